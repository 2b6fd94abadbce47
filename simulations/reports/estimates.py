"""Computes estimates with confidence intervals. docs/statistics.md explains each method."""

import math
from bisect import bisect_right
from collections.abc import Mapping
from typing import TypedDict

from scipy.special import betainc, betaincinv, ndtri, stdtrit

from simulations.play.tallies import PARTS, Moments

ALPHA = 0.05
POWER = 0.8
# Under this many seeds, the spread between them says little about the game.
ENOUGH_SEEDS = 20


class Estimate(TypedDict):
    value: float
    # None where there are too few games to go by.
    low: float | None
    high: float | None


def exact_interval(successes: float, trials: float, alpha: float) -> tuple[float, float]:
    """Returns the Clopper-Pearson interval of a binomial share."""
    failures = trials - successes
    low = betaincinv(successes, failures + 1, alpha / 2) if successes > 0 else 0
    high = betaincinv(successes + 1, failures, 1 - alpha / 2) if failures > 0 else 1
    return float(low), float(high)


def share(moments: Moments, games_a_seed: float = 1, alpha: float = ALPHA) -> Estimate:
    """Estimates a share, with a Clopper-Pearson interval.

    A seed counts for as many games as the spread between seeds warrants (Korn-Graubard).
    """
    value, trials = moments.mean, float(moments.count)
    if games_a_seed > 1 and moments.count >= ENOUGH_SEEDS and moments.variance:
        doubt = float(ndtri(alpha / 2) / stdtrit(moments.count - 1, alpha / 2)) ** 2
        trials *= min(max(doubt * value * (1 - value) / moments.variance, 1), games_a_seed)
    low, high = exact_interval(value * trials, trials, alpha)
    return {"value": value, "low": low, "high": high}


def mean(moments: Moments, alpha: float = ALPHA) -> Estimate:
    """Estimates a mean, with a Student's t interval."""
    value = moments.mean
    # A few games that happen to agree are no certainty.
    if moments.count < 2 or (moments.count < ENOUGH_SEEDS and not moments.variance):
        return {"value": value, "low": None, "high": None}
    error = math.sqrt(moments.variance / moments.count)
    margin = float(stdtrit(moments.count - 1, 1 - alpha / 2)) * error
    return {"value": value, "low": value - margin, "high": value + margin}


def skewed_mean(moments: Moments) -> Estimate:
    """Estimates a mean, with a t interval widened on a long tail's side (Hall's transformation)."""
    plain = mean(moments)
    value, low, high = plain["value"], plain["low"], plain["high"]
    if low is None or high is None:
        return plain
    lean = moments.skewness / math.sqrt(moments.count)
    if abs(lean) < 1e-6:
        return plain
    error = math.sqrt(moments.variance / moments.count)
    point = float(stdtrit(moments.count - 1, 1 - ALPHA / 2))
    ends = [
        value - error * 3 / lean * (math.cbrt(1 + lean * (end - lean / 6)) - 1)
        for end in (point, -point)
    ]
    return {"value": value, "low": min(low, *ends), "high": max(high, *ends)}


def within(estimate: Estimate, least: float, most: float) -> Estimate:
    low, high = estimate["low"], estimate["high"]
    return {
        "value": estimate["value"],
        "low": least if low is None else max(low, least),
        "high": most if high is None else min(high, most),
    }


def share_difference(moments: Moments, alpha: float) -> Estimate:
    """Estimates the paired difference of two shares (Bonett-Price).

    One made-up seed is added each way, so that agreement in a few seeds is not certainty.
    """
    padded = mean(Moments(moments.count + 2, moments.total, moments.squares + 2 * PARTS**2), alpha)
    assert padded["low"] is not None
    assert padded["high"] is not None
    value = moments.mean
    low, high = min(padded["low"], value), max(padded["high"], value)
    return within({"value": value, "low": low, "high": high}, -1, 1)


def widening(seeds: int, alpha: float) -> float:
    """Returns the width of an interval at the level `alpha`, as a multiple of a 95% interval's."""
    return float(stdtrit(seeds - 1, alpha / 2) / stdtrit(seeds - 1, ALPHA / 2))


def seeds_to_tell(moments: Moments, alpha: float) -> float:
    """Returns how many seeds would detect a difference of the size seen, four times in five."""
    if not moments.total or moments.count < 2:
        return math.inf
    reach = float(ndtri(1 - alpha / 2) + ndtri(POWER))
    # Allow for the made-up seeds of share_difference, which matter where differences are rare.
    spread = moments.variance + 2 * min(1, moments.variance * moments.count) / moments.count
    return max(reach**2 * spread / moments.mean**2, ENOUGH_SEEDS)


def quantile(counts: Mapping[int, int], level: float) -> int:
    wanted, seen = level * sum(counts.values()), 0
    for value in sorted(counts):
        seen += counts[value]
        if seen >= wanted:
            break
    return value


def median(counts: Mapping[int, int], seeds: int) -> Estimate:
    """Estimates a median from order statistics. Under six seeds, there is no 95% interval."""

    def chance_of_at_most(below: int) -> float:
        """Returns the chance that at most `below` seeds lie below the true median."""
        return float(betainc(seeds - below, below + 1, 0.5))

    rank = bisect_right(range(seeds), ALPHA / 2, key=chance_of_at_most)
    if not rank:
        return {"value": quantile(counts, 0.5), "low": None, "high": None}
    level = (rank - 0.5) / seeds
    low, high = quantile(counts, level), quantile(counts, 1 - level)
    return {"value": quantile(counts, 0.5), "low": low, "high": high}
