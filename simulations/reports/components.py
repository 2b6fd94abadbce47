"""Computes a report's figures for each component: a card, tile or effect."""

import math
from typing import Any

from simulations.play.plans import Plan
from simulations.play.tallies import PARTS, Moments, Tally
from simulations.reports import estimates
from simulations.reports.estimates import ALPHA, Estimate, exact_interval


def _share(total: float, games: int, plan: Plan) -> Estimate:
    """Estimates a share of games. A seed's rotations may all be alike, so they count as one."""
    alike = len(plan.lineups)
    low, high = exact_interval(total / alike, games / alike, ALPHA)
    return {"value": total / games, "low": low, "high": high}


def _mean(moments: Moments, plan: Plan, least: float = -math.inf) -> Estimate:
    plain = estimates.mean(moments)
    value, high = plain["value"], plain["high"]
    if high is None:
        return plain
    margin = (high - value) * math.sqrt(len(plan.lineups))
    return {"value": value, "low": max(value - margin, least), "high": value + margin}


def _uses(total: int, squares: int, plan: Plan) -> Estimate:
    if not total:
        return _share(0, plan.games, plan)
    return _mean(Moments(plan.games, total * PARTS, squares * PARTS**2), plan, least=0)


def is_held(tally: Tally, component: int) -> bool:
    """Whether it is a faction or role: where it was used at all, a seat mostly kept it all game."""
    return 2 * tally.held[component] > tally.components[component][1]


def component_figures(plan: Plan, variant: int, tally: Tally) -> list[dict[str, Any]]:
    figures = []
    pairs = zip(plan.components[variant], tally.components, strict=True)
    for index, (component, sums) in enumerate(pairs):
        held = is_held(tally, index)
        offered_in, used_in, _, uses, uses_squares, wins, _, *points = sums
        figures.append(
            {
                "kind": component.kind,
                "name": component.name,
                "held": held,
                "shows_up": _share(offered_in, plan.games, plan),
                "used": _share(used_in, plan.games, plan),
                "uses": _uses(uses, uses_squares, plan),
                "wins": _share(wins / PARTS, used_in, plan)
                if used_in and (plan.players > 1 or (held and bool(plan.teams[variant])))
                else None,
                "points": _mean(Moments(*points), plan) if any(points) else None,
            }
        )
    return figures
