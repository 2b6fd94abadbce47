"""Raises a report's findings, such as a seat advantage, where the data clearly shows them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from rules.engine.words import listed
from simulations.play.examples import example
from simulations.play.plans import Plan
from simulations.play.tallies import PARTS, Tally
from simulations.reports.estimates import ALPHA, exact_interval
from simulations.reports.stored import (
    GOES_WITH_WINNING,
    RELEASED_CODE,
    is_from_a_release,
    with_no_cause,
)
from simulations.wording import MOST_NAMED, figure, named, sides_of, wins_label

# Thresholds, since a large run proves differences that nobody at a table could notice.
NOTABLE_SHARE = 0.01
DOMINANT_LEAD = 0.10
SELDOM = 0.05
MOSTLY_FORCED = 0.5

# Each finding's message, the name of the example game that shows it ("" for a typical one), and
# further keys that say what it is about.
Found = Iterator[tuple[str, str, dict[str, Any]]]


@dataclass(frozen=True)
class Evidence:
    plan: Plan
    variant: int
    tally: Tally
    report: Mapping[str, Any]

    def kinds(self) -> Iterator[tuple[str, list[int]]]:
        """Groups the components by their kind. Factions and roles are set apart from the rest."""
        keys = [(each["kind"], each["held"]) for each in self.report["components"]]
        ordered = sorted(range(len(keys)), key=keys.__getitem__)
        for (kind, _), members in groupby(ordered, key=keys.__getitem__):
            yield kind, list(members)


def _endless_games(seen: Evidence) -> Found:
    report = seen.report
    if report["cut_off"]["low"] > NOTABLE_SHARE:
        share, limit = figure(report["cut_off"], share=True), report["turn_limit"]
        yield f"{share} of games had not ended after {limit:,} turns.", "most.cut_off", {}


def _seat_advantage(seen: Evidence) -> Found:
    """Reports if a seat or team takes clearly more or less than an equal share of the games won."""
    report, seeds = seen.report, seen.plan.seeds
    sides = sides_of(report["players"], report.get("teams"))
    wins = [report["seat_wins"][side[0]] for side in sides]
    shares = [estimate["value"] for estimate in wins]
    count, won = len(shares), sum(shares)
    if count < 2 or not won:
        return
    # With two sides, one test is the mirror of the other.
    alpha = ALPHA / (count if count > 2 else 1)
    clear = False
    for value in shares:
        low, high = exact_interval(value * seeds, won * seeds, alpha)
        clear |= not low <= 1 / count <= high and abs(value - won / count) >= NOTABLE_SHARE
    if clear:
        best, worst = shares.index(max(shares)), shares.index(min(shares))
        most, least = (
            f"{wins_label(sides[each], report['players']).lower()} {figure(wins[each], share=True)}"
            for each in (best, worst)
        )
        kind = "teams" if "teams" in report else "seats"
        message = (
            f"The {kind} are not equal: {most} of games and {least}. "
            f"Equal {kind} would win {won / count:.1%} each."
        )
        yield (
            message,
            f"most.seat_wins.{sides[best][0]}",
            {"seats": [sides[best][0], sides[worst][0]]},
        )


def _goes_with_winning(seen: Evidence) -> Found:
    """Reports components whose users win clearly more often than users of the rest of their kind.

    The rest of the kind is the baseline because winners may use more of everything. That is still
    no cause: only the study `balance` measures a card's strength.
    """
    figures, alike = seen.report["components"], len(seen.plan.lineups)
    used = [sums[1] for sums in seen.tally.components]
    wins = [sums[5] / PARTS for sums in seen.tally.components]
    for kind, members in seen.kinds() if seen.plan.players > 1 else ():
        all_used, all_wins = (
            sum(used[each] for each in members),
            sum(wins[each] for each in members),
        )
        ahead = []
        for each in members:
            if 0 < used[each] < all_used:
                rest = (all_wins - wins[each]) / (all_used - used[each])
                low, _ = exact_interval(wins[each] / alike, used[each] / alike, ALPHA / len(used))
                if low > rest + DOMINANT_LEAD:
                    ahead.append((wins[each] / used[each], rest, each))
        if ahead:
            (_, rest, best), *others = sorted(ahead, reverse=True)
            name, held = figures[best]["name"], figures[best]["held"]
            verb, rival = (
                ("hold", "those that hold another") if held else ("use", f"any other {kind}")
            )
            message = (
                f"Seats that {verb} {name} win {figure(figures[best]['wins'], share=True)} of the "
                f"time, against {rest:.0%} for {rival}."
            )
            if others:
                also = listed([figures[each]["name"] for *_, each in others], "and", MOST_NAMED)
                message += f" Also well ahead: {also}."
            if not is_from_a_release(seen.report):
                message = with_no_cause(name, message, held)
            yield message, f"won.{best}", {"components": [best]}


def _unused_component(seen: Evidence) -> Found:
    figures, sums = seen.report["components"], seen.tally.components
    for kind, members in seen.kinds():
        # Skip a kind of which nothing was used: some kinds of component are not meant to be.
        if not any(sums[each][1] for each in members):
            continue
        alike, alpha = len(seen.plan.lineups), ALPHA / len(sums)
        idle = [each for each in members if not sums[each][1]]
        passed = [e for e in idle if exact_interval(0, sums[e][0] / alike, alpha)[1] < SELDOM]
        if passed:
            names = listed([figures[each]["name"] for each in passed], "and", MOST_NAMED)
            least = min(sums[each][0] for each in passed)
            shown = f"it showed up in {least:,} games"
            if len(passed) > 1:
                shown = f"each showed up in {least:,} games or more"
            named = names if passed[1:] else f"the {kind} {names}"
            message = (
                f"No seat ever used {named}, though {shown}. That is no verdict: better players "
                f"may find a use for {'them' if passed[1:] else 'it'}."
            )
            yield message, f"unused.{passed[0]}", {"components": passed}
        absent = [each for each in idle if not sums[each][0]]
        if absent and exact_interval(0, seen.plan.seeds, alpha)[1] < NOTABLE_SHARE:
            names = listed([figures[each]["name"] for each in absent], "and", MOST_NAMED)
            several = f"These never came into play: {names}."
            message = several if absent[1:] else f"The {kind} {names} never came into play."
            yield message, "", {"components": absent}


def _few_choices(seen: Evidence) -> Found:
    forced = seen.report["metrics"].get("forced_share")
    if forced and forced["low"] > MOSTLY_FORCED:
        share = figure(forced, share=True)
        yield f"Players seldom have a real choice: {share} of moves are the only legal one.", "", {}


def _supply_runs_out(seen: Evidence) -> Found:
    for metric in seen.plan.rulesets[seen.variant].game.metrics:
        share = seen.report["metrics"].get(metric.name)
        if metric.shortage and share and (share["low"] or 0) > NOTABLE_SHARE:
            message = f"A supply runs out. {metric.label}: {figure(share, share=True)}."
            yield message, f"most.{metric.name}", {"metric": metric.name}


def _off_target(seen: Evidence) -> Found:
    figures = named(seen.report)
    for target in seen.plan.targets:
        metric = target.metric
        if target.verdict(figures.get(metric.name)) == "missed":
            above = figures[metric.name]["value"] > target.high
            message = (
                f"{metric.label}: {figure(figures[metric.name], metric.share)}, which is "
                f"{'above' if above else 'below'} your target of {target}."
            )
            column = metric.name.removeprefix("median_")
            shown = "" if column == "turns" else f"{'most' if above else 'least'}.{column}"
            yield message, "" if target.card else shown, {"metric": metric.name}


_FINDERS = {
    "endless_games": _endless_games,
    "off_target": _off_target,
    "seat_advantage": _seat_advantage,
    "supply_runs_out": _supply_runs_out,
    GOES_WITH_WINNING: _goes_with_winning,
    "unused_component": _unused_component,
    "few_choices": _few_choices,
}


def findings(seen: Evidence) -> Iterator[dict[str, Any]]:
    typical = {part: seen.report["examples"]["typical"][part] for part in ("game", "rotation")}
    # A job that a release began ends with that release's code, for the program that asked for it.
    codes = {GOES_WITH_WINNING: RELEASED_CODE} if is_from_a_release(seen.report) else {}
    for code, find in _FINDERS.items():
        for message, name, about in find(seen):
            shown = example(seen.tally, name) if name else typical
            yield {"code": codes.get(code, code), "message": message, "example": shown, **about}
