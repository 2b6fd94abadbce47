"""Computes playtest figures with intervals, beside the bots'. Each game is one observation."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from rules.game import Metric
from simulations.play.tallies import Moments
from simulations.reports import estimates
from simulations.reports.estimates import ALPHA, Estimate
from simulations.wording import Report, figures, parts, sides_of, wins_label
from tables.models import BlindTest, Feedback, Table
from tables.review.playtests import MAX_GAMES, RATED, Sample

DOTS = 60
# Fewer games than this get no interval for a mean: it would rest on a guess at their spread.
LEAST_GAMES = 3
# With more rated games than this, a normal approximation replaces the permutation test.
MOST_SHUFFLED = 100
RATING_LABELS = {"fun": "Fun", "clarity": "Clarity", "choices": "Meaningful choices"}


def _estimate(values: Sequence[float], share: bool, least: float, most: float) -> Estimate:
    moments = Moments.of(np.array(values, dtype=float))
    if share:
        return estimates.share(moments)
    found = estimates.skewed_mean(moments)
    if len(values) < LEAST_GAMES or found["low"] is None:
        return {"value": found["value"], "low": None, "high": None}
    return estimates.within(found, least, most)


def row(
    label: str,
    values: Sequence[float],
    bots: Mapping[str, Any] | None = None,
    share: bool = False,
    scale: tuple[float, float] | None = None,
) -> dict[str, Any]:
    """Builds a chart row: a dot for each game, with people's and bots' means on one scale."""
    least, most = scale or (0 if min(values, default=0) >= 0 else -np.inf, np.inf)
    people = _estimate(values, share, least, most) if values else None
    dots = [] if share and set(values) <= {0, 1} else values[:DOTS]
    means: list[Mapping[str, Any]] = [each for each in (people, bots) if each]
    ends = [*dots, *(end for each in means for end in each.values() if end is not None)]
    start, stop = scale or ((0, 1) if share else (min(0, *ends, 0), max(*ends, 0, 1e-9)))

    def place(value: float) -> str:
        return f"{2 + 96 * (value - start) / (stop - start):.2f}%"

    def drawn(estimate: Mapping[str, Any] | None) -> dict[str, Any] | None:
        if estimate is None:
            return None
        marks = {name: place(end) for name, end in estimate.items() if end is not None}
        return marks | {"figure": parts(estimate, share)}

    shown = drawn(people)
    if shown and people:
        value, interval = shown["figure"]
        alike = people["low"] is None and len(values) >= LEAST_GAMES and len(set(values)) == 1
        # A rating keeps its decimal however wide its interval, so that two can be compared.
        value = f"{people['value']:.1f}" if scale and "." not in value else value
        shown["figure"] = value, "the same in every game" if alike else interval
    return {
        "label": label,
        "games": len(values),
        "dots": [{"x": place(each), "y": 6 + index * 7 % 11} for index, each in enumerate(dots)],
        "people": shown,
        "bots": drawn(bots),
    }


def _win_share(side: Sequence[int], sides: Sequence[Sequence[int]], winners: list[int]) -> float:
    return 1 / sum(each[0] in winners for each in sides) if side[0] in winners else 0


def game_rows(
    games: Sequence[Table], seats: int, metrics: Iterable[Metric], report: Report | None
) -> list[dict[str, Any]]:
    bots = {name: estimate for name, _, _, estimate in figures(report)} if report else {}
    results = [game.result for game in games if game.result]
    rows = [
        row("Minutes", [game.minutes or 0 for game in games]),
        row("Turns", [result["turns"] for result in results], bots.get("turns")),
        row("Cut off", [each["cut_off"] for each in results], bots.get("cut_off"), share=True),
    ]
    # People's games and the bots' are of one version and size, so they have the same teams.
    teams = (results[0] if results else report or {}).get("teams")
    sides = sides_of(seats, teams)
    for side in sides:
        wins = [_win_share(side, sides, each["winners"]) for each in results]
        rows.append(row(wins_label(side, seats), wins, bots.get(f"seat_wins.{side[0]}"), True))
    scores = [statistics.fmean(each["scores"]) for each in results if each["scores"]]
    rows.append(row("Score", scores, bots.get("score")))
    for metric in metrics:
        values = [g.metrics[metric.name] for g in games if metric.name in (g.metrics or {})]
        rows.append(row(metric.label, values, bots.get(metric.name), metric.share))
    return [each for each in rows if each["people"] or each["bots"]]


def _by_game(feedback: Iterable[Mapping[str, Any]], question: str) -> list[float]:
    """Averages a question's answers by table, since answers about one game are not independent."""
    games = defaultdict(list)
    for each in feedback:
        if each[question] is not None:
            games[each["player__table"]].append(each[question])
    return [statistics.fmean(answers) for answers in games.values()]


def rating_rows(sample: Sample) -> list[dict[str, Any]]:
    rows = [
        row(f"{RATING_LABELS[name]}, 1 to 5", _by_game(sample.feedback, name), scale=(1, 5))
        for name in RATED
    ]
    rows.append(row("Would play again", _by_game(sample.feedback, "play_again"), share=True))
    return [each for each in rows if each["people"]]


def thinking_rows(sample: Sample) -> list[dict[str, Any]]:
    """Builds a row of thinking times for each kind of decision.

    Each game gives its median, since one player's night of sleep would swamp a mean.
    """
    return [
        row(decision, [statistics.median(game) for game in games])
        | {"decisions": sum(map(len, games))}
        for decision, games in sample.thinking.items()
    ]


def length_answers(sample: Sample) -> list[tuple[str, int]]:
    counts: Counter[str] = sample.answers("length")
    return [(str(label), counts[value]) for value, label in Feedback.Length.choices if counts]


def chance_of_gap(a: Sequence[float], b: Sequence[float]) -> float:
    """Returns the p-value of the gap between the mean ratings of `a` and `b`.

    It is a permutation test, which needs no spread: a few ratings from 1 to 5 often have none.
    """
    if len({*a, *b}) == 1:
        return 1.0
    if len(a) + len(b) > MOST_SHUFFLED:
        error = statistics.stdev([*a, *b]) * math.sqrt(1 / len(a) + 1 / len(b))
        return math.erfc(abs(statistics.fmean(b) - statistics.fmean(a)) / error / math.sqrt(2))

    # It takes a second to import, and only blind tests need it.
    from scipy.stats import permutation_test

    def gap(first: Any, second: Any, axis: int) -> Any:
        return second.mean(axis) - first.mean(axis)

    # Sorted and seeded, so that the same ratings always get the same answer.
    return float(permutation_test((sorted(a), sorted(b)), gap, rng=0).pvalue)


def compared(a: Sequence[float], b: Sequence[float]) -> dict[str, Any]:
    """Judges whether `b` is rated higher or lower than `a`, corrected for the three questions."""
    level = ALPHA / len(RATED)
    # With too few games, not even the widest gap would be significant.
    if min(len(a), len(b)) < LEAST_GAMES or 2 / math.comb(len(a) + len(b), len(a)) > level:
        return {"verdict": "unclear", "too_few": True}
    change, chance = statistics.fmean(b) - statistics.fmean(a), chance_of_gap(a, b)
    verdict = "unclear" if chance > level else "higher" if change > 0 else "lower"
    return {"verdict": verdict, "too_few": False, "gap": abs(change), "percent": 100 * chance}


def blind_ratings(test: BlindTest) -> list[dict[str, Any]]:
    versions, newest = (test.a, test.b), test.tables.filter(trial=False).order_by("-pk")
    given = Feedback.objects.filter(player__table__in=newest.values("pk")[:MAX_GAMES])
    forms = [list(given.filter(version=each).values("player__table", *RATED)) for each in versions]
    rows = []
    for name in RATED:
        a, b = (_by_game(side, name) for side in forms)
        sides = [row(str(test.a), a, scale=(1, 5)), row(str(test.b), b, scale=(1, 5))]
        rows.append({"label": RATING_LABELS[name], "sides": sides} | compared(a, b))
    return rows
