"""Pearson's chi-square test, for counts against declared weights."""

from collections import Counter
from collections.abc import Hashable, Mapping

# The p-value at which a test fails. It is tiny because a run makes hundreds of tests.
FALSE_ALARM = 1e-6
# Cells that expect fewer draws than this are pooled, or small p-values would be wrong.
THIN = 10


def pooled(counts: Counter[Hashable], weights: Mapping[Hashable, float]) -> list[tuple[int, float]]:
    """Returns (seen, expected) cells, merged until each expects THIN draws or only one is left."""
    scale = counts.total() / sum(weights.values())
    cells: list[tuple[int, float]] = []
    for outcome in sorted(weights, key=weights.__getitem__):
        seen, expected = cells.pop() if cells and cells[-1][1] < THIN else (0, 0.0)
        cells.append((seen + counts[outcome], expected + weights[outcome] * scale))
    if len(cells) > 1 and cells[-1][1] < THIN:
        last, before = cells.pop(), cells.pop()
        cells.append((before[0] + last[0], before[1] + last[1]))
    return cells


def misfit(counts: Counter[Hashable], weights: Mapping[Hashable, float]) -> str:
    """Describes how the counts contradict the weights, or returns "" if they do not."""
    for outcome in counts:
        if weights.get(outcome, 0) <= 0:
            return f"{outcome!r} came up, which should be impossible"
    cells = pooled(counts, weights)
    if len(cells) < 2:
        return ""
    statistic, freedom = sum((seen - due) ** 2 / due for seen, due in cells), len(cells) - 1
    # Within four standard deviations no test fails, so most runs skip the slow import of SciPy.
    if statistic < freedom + 4 * (2 * freedom) ** 0.5:
        return ""
    from scipy.special import chdtrc

    if (p := float(chdtrc(freedom, statistic))) >= FALSE_ALARM:
        return ""
    scale = counts.total() / sum(weights.values())
    due = {outcome: weight * scale for outcome, weight in weights.items() if weight > 0}
    worst = max(due, key=lambda outcome: (counts[outcome] - due[outcome]) ** 2 / due[outcome])
    return (
        f"{worst!r} came up {counts[worst]:,} times in {counts.total():,}, "
        f"where about {due[worst]:,.0f} were due (chi-square, p = {p:.1g})"
    )
