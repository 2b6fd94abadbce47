"""From a finished run's totals to its reports and differences, as JSON data."""

import math
from dataclasses import asdict
from typing import Any

from rules import ENGINE
from rules.game import Game, Metric
from rules.tallies import Moments, Tally
from simulations import estimates
from simulations.chunks import Totals
from simulations.components import component_figures
from simulations.estimates import ENOUGH_SEEDS, Estimate
from simulations.findings import findings
from simulations.plans import Plan

FORMAT = 1
# Under this many seeds, a mean's interval falls short of 95% where lengths have a long tail.
TAIL_SEEDS = 100


def _metrics(game: Game) -> list[Metric]:
    return [Metric("score", "Score"), *game.metrics]


def _metric_estimate(metric: Metric, moments: Moments) -> Estimate:
    # A game's own share may be of many fights or of one event, so the spread alone sets its weight.
    return estimates.share(moments, math.inf) if metric.share else estimates.skewed_mean(moments)


def _report(plan: Plan, index: int, tally: Tally) -> dict[str, Any]:
    ruleset, columns = plan.rulesets[index], tally.columns
    limit = ruleset.settings.turn_limit
    metrics = [metric for metric in _metrics(ruleset.game) if columns[metric.name].count]

    def share(name: str) -> Estimate:
        return estimates.share(columns[name], len(plan.lineups))

    report: dict[str, Any] = {
        "format": FORMAT,
        "variant": plan.names[index],
        "game": ruleset.game.slug,
        "revision": ruleset.game.revision,
        "players": plan.players,
        "games": plan.games,
        "seed": plan.seed,
        "bots": plan.bots,
        "engine": ENGINE,
        "moves": tally.moves,
        "seconds": tally.seconds,
        "turn_limit": limit,
        "cut_off": share("cut_off"),
        "seat_wins": [share(f"seat_wins.{seat}") for seat in range(plan.players)],
        "bot_wins": {bot: share(f"bot_wins.{bot}") for bot in plan.bots},
        "metrics": {
            "turns": estimates.within(estimates.skewed_mean(columns["turns"]), 0, limit),
            **{each.name: _metric_estimate(each, columns[each.name]) for each in metrics},
        },
        "metric_labels": [asdict(metric) for metric in metrics],
        "components": component_figures(plan, index, tally),
        "median_turns": estimates.median(tally.lengths, plan.seeds),
        "lengths": [list(pair) for pair in sorted(tally.lengths.items())],
        "notes": [f"A cut-off game counts in the turns at the limit of {limit:,}."],
    }
    if plan.seeds < TAIL_SEEDS:
        report["notes"].append(
            "Rare long games may be missing, and the intervals of averages too narrow."
        )
    if plan.seeds < ENOUGH_SEEDS:
        report["notes"].append("So few games prove next to nothing. Play a thousand or more.")
    return report | {"findings": list(findings(report, plan.seeds))}


def _difference(name: str, share: bool, moments: Moments, alpha: float) -> dict[str, Any]:
    estimate = (estimates.share_difference if share else estimates.mean)(moments, alpha)
    # A skewed metric's t interval from so few is too narrow to rest a verdict on.
    if not share and moments.count < ENOUGH_SEEDS:
        estimate["low"] = estimate["high"] = None
    low = -math.inf if estimate["low"] is None else estimate["low"]
    high = math.inf if estimate["high"] is None else estimate["high"]
    verdict = "higher" if low > 0 else "lower" if high < 0 else "unclear"
    return {"metric": name, **estimate, "verdict": verdict}


def _compared(plan: Plan, index: int, tally: Tally) -> list[tuple[str, bool]]:
    """The name of each figure that both variants have, and whether it is a share."""
    figures = [("turns", False), ("cut_off", True)]
    if plan.players > 1:
        figures += [(f"seat_wins.{seat}", True) for seat in range(plan.players)]
    if len(plan.bots) > 1:
        figures += [(f"bot_wins.{bot}", True) for bot in plan.bots]
    figures += [(metric.name, metric.share) for metric in _metrics(plan.rulesets[index].game)]
    return [each for each in figures if tally.columns.get(each[0], Moments()).count]


def reports(plan: Plan, totals: Totals) -> list[dict[str, Any]]:
    return [_report(plan, index, tally) for index, tally in enumerate(totals.variants)]


def differences(plan: Plan, totals: Totals) -> list[dict[str, Any]]:
    """Each against the first variant, paired by seed, and corrected for their number."""
    compared = [
        (index, name, share, tally.columns[name])
        for index, tally in enumerate(totals.differences, 1)
        for name, share in _compared(plan, index, tally)
    ]
    return [
        {"variant": index, **_difference(name, share, moments, estimates.ALPHA / len(compared))}
        for index, name, share, moments in compared
    ]
