"""Finds which figures changed, and which changed most. docs/statistics.md gives the method.

It uses only the estimates that a report stores, so it works on old reports too.
"""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean, pvariance
from typing import Any

from rules.bots.playouts import WATCHED
from simulations.play.plans import WATCHED_SEEDS
from simulations.shared_metrics import ENDINGS
from simulations.wording import Report, named

Estimate = Mapping[str, Any]

# The figures of a game's outcome. Most others follow from these, so they weigh more in a ranking.
OUTCOMES = ("turns", "score", "cut_off", "seat_wins", "bot_wins")
OUTCOME_WEIGHT = 3
# The width of a 95% interval, in standard errors.
_WIDTH = 3.92


def _group(name: str) -> str:
    return name.partition(".")[0]


def _size(name: str, means: Sequence[float], estimates: Sequence[Estimate], games: int) -> float:
    """Returns an effect size: the means' spread over all single games' spread, times a weight."""
    games = min(games, WATCHED_SEEDS) if name in WATCHED else games
    widths = [each["high"] - each["low"] for each in estimates if each["low"] is not None]
    between, within = pvariance(means), games * fmean((w / _WIDTH) ** 2 for w in widths or [0])
    size = math.sqrt(between / (between + within)) if between else 0
    return size * (OUTCOME_WEIGHT if _group(name) in OUTCOMES else 1)


def _largest_first(sizes: Mapping[str, float]) -> list[str]:
    return sorted(sizes, key=lambda name: -round(sizes[name], 9))


def without_mirrors(names: Sequence[str]) -> list[str]:
    """Keeps only the first seat's and first bot's wins, since one's gain is the others' loss."""
    firsts: dict[str, str] = {}
    for name in names:
        firsts.setdefault(_group(name) if _group(name) in OUTCOMES else name, name)
    return list(firsts.values())


def by_size(base: Report, other: Report, differences: Sequence[Estimate]) -> list[Estimate]:
    """Sorts the differences between two reports by effect size, the largest first."""
    ours, theirs = named(base), named(other)
    found = {each["metric"]: each for each in differences}
    sizes = {
        name: _size(name, [0, each["value"]], [ours[name], theirs[name]], base["games"])
        for name, each in found.items()
        if name in ours and name in theirs
    }
    return [found[name] for name in without_mirrors(_largest_first(sizes))]


def clear_changes(reports: Sequence[Report], differences: Sequence[Estimate]) -> list[str]:
    """Names the figures in which any variant clearly differs from the first variant.

    Every variant's largest change comes first, then every variant's second largest, and so on.
    """
    ranked = [
        by_size(
            reports[0],
            report,
            [e for e in differences if e["variant"] == index and e["verdict"] != "unclear"],
        )
        for index, report in enumerate(reports)
    ]
    places = sorted((pair for each in ranked for pair in enumerate(each)), key=lambda p: p[0])
    return list(dict.fromkeys(each["metric"] for _, each in places))


def _ends_differ(estimates: Sequence[Estimate], seeds: int, alpha: float) -> bool:
    """Whether some estimate lies above another, once their intervals are widened to `alpha`."""
    from simulations.reports.estimates import widening

    reach = widening(seeds, alpha)
    low = min(estimates, key=lambda e: e["value"] + reach * (e["high"] - e["value"]))
    high = max(estimates, key=lambda e: e["value"] - reach * (e["value"] - e["low"]))
    error = math.hypot(low["high"] - low["value"], high["value"] - high["low"])
    return bool(high["value"] - low["value"] > reach * error + 1e-9)


def varying(
    candidates: Sequence[Mapping[str, Estimate]], games: int, seeds: Sequence[Mapping[str, int]]
) -> list[str]:
    """The figures that clearly differ among many candidates, the largest first.

    `seeds` says for each candidate how many seeds had a value for each figure.
    """
    from simulations.reports.estimates import ALPHA, ENOUGH_SEEDS

    columns: dict[str, list[tuple[Estimate, int]]] = {}
    for figures, counts in zip(candidates, seeds, strict=True):
        for name, estimate in figures.items():
            if name == "median_turns" or estimate["low"] is None:
                continue
            if counts[name] >= ENOUGH_SEEDS:
                columns.setdefault(name, []).append((estimate, counts[name]))
    # Most games have neither, and every figure that is tested makes the test stricter.
    for name in ENDINGS:
        if not any(each["value"] for each, _ in columns.get(name, ())):
            columns.pop(name, None)
    pairs = sum(math.comb(len(column), 2) for column in columns.values())
    sizes = {}
    for name, column in columns.items():
        estimates, least = [each for each, _ in column], min(count for _, count in column)
        if len(column) > 1 and _ends_differ(estimates, least, ALPHA / pairs):
            sizes[name] = _size(name, [each["value"] for each in estimates], estimates, games)
    return _largest_first(sizes)
