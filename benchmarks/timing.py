"""Rates on one core, in CPU time."""

import statistics
import time
from collections.abc import Callable, Mapping, Sequence

# Does some work, and returns how many units that was.
Work = Callable[[], float]


def rate(work: Work, seconds: float) -> float:
    units, start = 0.0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        units += work()
    return units / spent


def rates(works: Mapping[str, Work], seconds: float, rounds: int = 5) -> dict[str, float]:
    """Returns each work's median rate. They run in rotation, so a slow spell hits them all."""
    for work in works.values():
        work()
    samples = [{name: rate(work, seconds) for name, work in works.items()} for _ in range(rounds)]
    return {name: statistics.median(sample[name] for sample in samples) for name in works}


def spread(ratios: Sequence[float]) -> str:
    return f"{statistics.median(ratios):.2f} x ({min(ratios):.2f} to {max(ratios):.2f})"
