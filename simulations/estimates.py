"""Values with their intervals. docs/statistics.md gives the reasons for each method."""

import math
from collections.abc import Mapping
from typing import TypedDict

from scipy.special import betaincinv, stdtrit

from rules.tallies import PARTS, Moments

ALPHA = 0.05


class Estimate(TypedDict):
    value: float
    # None where one game is all there is to go by.
    low: float | None
    high: float | None


def exact_interval(successes: float, trials: float, alpha: float) -> tuple[float, float]:
    """Clopper-Pearson."""
    failures = trials - successes
    low = betaincinv(successes, failures + 1, alpha / 2) if successes > 0 else 0
    high = betaincinv(successes + 1, failures, 1 - alpha / 2) if failures > 0 else 1
    return float(low), float(high)


def share(moments: Moments, games_a_seed: int = 1) -> Estimate:
    """Korn-Graubard: a seed counts for as many games as the spread between seeds warrants."""
    value, trials = moments.mean, float(moments.count)
    if games_a_seed > 1 and moments.count > 1 and moments.variance:
        trials *= min(max(value * (1 - value) / moments.variance, 1), games_a_seed)
    low, high = exact_interval(value * trials, trials, ALPHA)
    return {"value": value, "low": low, "high": high}


def mean(moments: Moments, alpha: float = ALPHA) -> Estimate:
    """Student's t."""
    value = moments.mean
    if moments.count < 2:
        return {"value": value, "low": None, "high": None}
    error = math.sqrt(moments.variance / moments.count)
    margin = float(stdtrit(moments.count - 1, 1 - alpha / 2)) * error
    return {"value": value, "low": value - margin, "high": value + margin}


def within(estimate: Estimate, least: float, most: float) -> Estimate:
    low, high = estimate["low"], estimate["high"]
    return {
        "value": estimate["value"],
        "low": least if low is None else max(low, least),
        "high": most if high is None else min(high, most),
    }


def share_difference(moments: Moments, alpha: float) -> Estimate:
    """Bonett-Price: one made-up seed each way, so that agreement in a few is not certainty."""
    padded = mean(Moments(moments.count + 2, moments.total, moments.squares + 2 * PARTS**2), alpha)
    assert padded["low"] is not None
    assert padded["high"] is not None
    value = moments.mean
    low, high = min(padded["low"], value), max(padded["high"], value)
    return within({"value": value, "low": low, "high": high}, -1, 1)


def quantile(counts: Mapping[int, int], level: float) -> int:
    wanted, seen = level * sum(counts.values()), 0
    for value in sorted(counts):
        seen += counts[value]
        if seen >= wanted:
            break
    return value


def median(counts: Mapping[int, int], seeds: int) -> Estimate:
    """From order statistics. Under six seeds, even the extremes are no 95% interval."""
    if seeds < 6:
        return {"value": quantile(counts, 0.5), "low": None, "high": None}
    low, high = (quantile(counts, level) for level in exact_interval(seeds / 2, seeds, ALPHA))
    return {"value": quantile(counts, 0.5), "low": low, "high": high}
