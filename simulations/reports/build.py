"""Builds a finished run's reports and differences from its totals, as JSON data."""

import math
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from rules import ENGINE
from rules.bots.playouts import WATCHED
from rules.bots.table import revisions_of
from rules.engine.words import listed
from rules.game import Metric
from rules.written_game import WrittenGame
from simulations.play.examples import by_length
from simulations.play.metrics import Target
from simulations.play.plans import MAX_GAMES, Plan
from simulations.play.tallies import Moments, Tally
from simulations.play.totals import Totals
from simulations.reports import estimates
from simulations.reports.components import component_figures
from simulations.reports.estimates import ENOUGH_SEEDS, Estimate
from simulations.reports.findings import Evidence, findings
from simulations.reports.habits import how_they_play
from simulations.shared_metrics import ENDINGS, ending_names, is_shared
from simulations.wording import MOST_NAMED, OTHER_RULES, named, sides_of, unmeasured

FORMAT = 1
# Under this many seeds, a mean's interval falls short of 95% where lengths have a long tail.
TAIL_SEEDS = 100
OWN_TRAINING = (
    "Each version has a bot of its own, trained alike. The intervals leave out the luck of that "
    "training, so a small difference may lie in the bots."
)


def _metric_estimate(metric: Metric, moments: Moments) -> Estimate:
    # A game's own share may be of many fights or of one event, so the spread alone sets its weight.
    return estimates.share(moments, math.inf) if metric.share else estimates.skewed_mean(moments)


def figures(plan: Plan, index: int, tally: Tally) -> dict[str, Any]:
    """Builds a report's main figures, which are enough to judge one candidate of a search."""
    ruleset, columns = plan.rulesets[index], tally.columns
    limit, teams = ruleset.settings.turn_limit, plan.scouted[index].teams
    metrics = [each for each in plan.metrics[index] if columns.get(each.name, Moments()).count]
    more = plan.more_figures(index, tally)

    def share(name: str) -> Estimate:
        return estimates.share(columns[name], len(plan.lineups))

    endings = dict(zip(ENDINGS, ending_names(e.name for e in plan.metrics[index]), strict=True))
    # Totals that release 58a2cdc began lack these, and end as its reports did: see stored.py.
    if columns.get(endings["draws"], Moments()).count < columns["turns"].count:
        endings = {}
    elif not plan.tells_losses(index):
        del endings["shared_losses"]
    return {
        "format": FORMAT,
        "variant": plan.names[index],
        "game": ruleset.game.slug,
        "revision": ruleset.game.revision,
        "players": plan.players,
        "games": plan.games,
        "seed": plan.seed,
        "bots": plan.bots,
        "bot_revisions": revisions_of(plan.bots),
        "engine": ENGINE,
        "moves": tally.moves,
        "seconds": tally.seconds,
        "turn_limit": limit,
        "cut_off": share("cut_off"),
        **{key: share(name) for key, name in endings.items()},
        **({"teams": teams} if teams else {}),
        "seat_wins": [share(f"seat_wins.{seat}") for seat in range(plan.players)],
        "bot_wins": {bot: share(f"bot_wins.{bot}") for bot in plan.bots},
        "metrics": {
            "turns": estimates.within(estimates.skewed_mean(columns["turns"]), 0, limit),
            **{each.name: _metric_estimate(each, columns[each.name]) for each in metrics},
            **{each.name: estimate for each, estimate in more.items()},
        },
        "metric_labels": [asdict(metric) for metric in (*metrics, *more)],
        **({"strengths": found} if (found := plan.strengths(index, tally)) else {}),
        "median_turns": estimates.median(tally.lengths, plan.seeds),
    }


def seeds_with_a_value(tally: Tally) -> dict[str, int]:
    return {name: moments.count for name, moments in tally.columns.items()}


def _checked(target: Target, estimate: Mapping[str, Any] | None) -> dict[str, Any]:
    return {
        "metric": target.metric.name,
        "range": [target.low, target.high],
        **(estimate or dict.fromkeys(("value", "low", "high"))),
        "verdict": target.verdict(estimate),
    }


def _has_other_rules(plan: Plan, index: int) -> bool:
    """Says whether the variant's written rules differ from the first's, in their text or cells."""
    first, own = (plan.rulesets[each] for each in (0, index))
    if not (isinstance(first.game, WrittenGame) and isinstance(own.game, WrittenGame)):
        return False
    same_cells = first.game.cell_rules(first) == own.game.cell_rules(own)
    return first.game.rules != own.game.rules or not same_cells


def _noticed(plan: Plan, index: int) -> dict[str, Any]:
    """Returns what a report says of the sides that its game does not declare."""
    found = plan.scouted[index]
    if found.shifting:
        return {"shifting_sides": found.roles}
    return {"teams_noticed": True} if found.teams and not plan.teams[index] else {}


def _report(plan: Plan, index: int, tally: Tally) -> dict[str, Any]:
    report = figures(plan, index, tally) | _noticed(plan, index)
    report |= {
        "components": component_figures(plan, index, tally),
        "lengths": [list(pair) for pair in sorted(tally.lengths.items())],
        "watched_games": min(plan.seeds, plan.watched) * len(plan.lineups),
        "targets": [_checked(each, named(report).get(each.metric.name)) for each in plan.targets],
        "examples": by_length(tally, report["median_turns"]["value"]),
        "notes": [f"A cut-off game counts in the turns at the limit of {report['turn_limit']:,}."],
    }
    if tally.habits:
        report["play"] = how_they_play(plan, index, tally.habits, tally.lines)
    if "teams" in report and len(plan.bots) > 1:
        report["notes"].append("A bot's wins are the share of games that a seat of it won.")
    if "random" in plan.bots and _has_other_rules(plan, index):
        report["notes"].append(OTHER_RULES)
    if plan.learns and index:
        report["notes"].append(OWN_TRAINING)
    if plan.learns and plan.effort < 1 and not plan.start:
        report["notes"].append(f"The bot had {plan.effort:.0%} of its usual training.")
    if plan.learns and plan.start:
        report["notes"].append("The bot's training went on from an earlier one.")
    if plan.seeds > plan.watched:
        report["notes"].append(
            f"Choices, forced moves and leads are from the first {report['watched_games']:,} games."
        )
    if plan.seeds < TAIL_SEEDS:
        report["notes"].append(
            "Rare long games may be missing, and the intervals of averages too narrow."
        )
    if plan.seeds < ENOUGH_SEEDS:
        report["notes"].append("So few games prove next to nothing. Play a thousand or more.")
    return report | {"findings": list(findings(Evidence(plan, index, tally, report)))}


def _more_games(plan: Plan, name: str, moments: Moments, alpha: float) -> int | None:
    """Estimates how many more games would make a difference clear, or None if over the limits."""
    needed = estimates.seeds_to_tell(moments, alpha)
    played = min(plan.seeds, plan.watched) if name in WATCHED else plan.seeds
    seeds = played * max(needed / moments.count, 1.5)
    if seeds * len(plan.lineups) > MAX_GAMES or (name in WATCHED and seeds > plan.watched):
        return None
    # Two significant digits: it is a rough guess, and should look like one.
    return math.ceil(float(f"{(seeds - played) * len(plan.lineups):.2g}"))


def _difference(
    plan: Plan, name: str, share: bool, moments: Moments, alpha: float
) -> dict[str, Any]:
    estimate = (estimates.share_difference if share else estimates.mean)(moments, alpha)
    # A skewed metric's t interval from so few seeds is too narrow to rest a verdict on.
    if not share and moments.count < ENOUGH_SEEDS:
        estimate["low"] = estimate["high"] = None
    low = -math.inf if estimate["low"] is None else estimate["low"]
    high = math.inf if estimate["high"] is None else estimate["high"]
    verdict = "higher" if low > 0 else "lower" if high < 0 else "unclear"
    more = _more_games(plan, name, moments, alpha) if verdict == "unclear" else None
    return {"metric": name, **estimate, "verdict": verdict, "more_games": more}


def _kind(metric: Metric) -> tuple[str, bool, bool]:
    return metric.name, metric.share, is_shared(asdict(metric))


def _compared(plan: Plan, index: int, tally: Tally) -> list[tuple[str, bool]]:
    """The name of each figure that both variants have, and whether it is a share."""
    shared = [("turns", False), ("cut_off", True)]
    theirs, ours = (sides_of(plan.players, plan.scouted[each].teams) for each in (0, index))
    shared += [(f"seat_wins.{side[0]}", True) for side in ours if side in theirs]
    # Every comparison widens the others' intervals, so these count only where some game differs.
    own = {each.name for variant in (0, index) for each in plan.metrics[variant]}
    for name in ENDINGS:
        drawn = name == ENDINGS[0]
        shown = all(plan.tells_losses(each) != drawn for each in (0, index))
        if shown and name not in own and tally.columns.get(name, Moments()).squares:
            shared.append((name, True))
    if len(plan.bots) > 1:
        shared += [(f"bot_wins.{bot}", True) for bot in plan.bots]
    # New rules may turn a count into a share, or give a metric of their own a built-in one's name.
    alike = set(map(_kind, plan.metrics[0]))
    shared += [(each.name, each.share) for each in plan.metrics[index] if _kind(each) in alike]
    return [each for each in shared if tally.columns.get(each[0], Moments()).count]


def reports(plan: Plan, totals: Totals) -> list[dict[str, Any]]:
    found = [_report(plan, index, tally) for index, tally in enumerate(totals.variants)]
    for report in found:
        if lacking := [f"“{each['label']}”" for each in unmeasured(report, found)]:
            names = listed(lacking, "or", MOST_NAMED)
            report["notes"].append(f"{report['variant']} does not measure {names}.")
    return found


def differences(plan: Plan, totals: Totals) -> list[dict[str, Any]]:
    """Compares each variant with the first, seed by seed, with Bonferroni-corrected intervals."""
    compared = [
        (index, name, share, tally.columns[name])
        for index, tally in enumerate(totals.differences, 1)
        for name, share in _compared(plan, index, tally)
    ]
    alpha = estimates.ALPHA / max(1, len(compared))
    return [
        {"variant": index, **_difference(plan, name, share, moments, alpha)}
        for index, name, share, moments in compared
    ]
