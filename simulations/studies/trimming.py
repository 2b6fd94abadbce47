"""Proposes candidates that may meet the targets with fewer changes, once tuning is on target."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import Any

from simulations.studies.base import Run
from simulations.studies.choosing import Judge
from simulations.studies.parameters import Dial
from simulations.studies.tried_values import Cell, with_only

# How many shortened copies of a list of changes are tried.
CUTS = 8

Changes = dict[Cell, Any]


def _largest(changes: Changes, dials: Sequence[Dial], under: int) -> Iterator[Changes]:
    """Yields the n largest changes, for CUTS evenly spaced values of n below `under`."""
    by_name = {dial.name: dial for dial in dials}

    def size(cell: Cell) -> float:
        dial = by_name[cell.name]
        return abs(dial.nearest(changes[cell]) - dial.nearest(cell.now)) / dial.size

    ordered = sorted(changes, key=size, reverse=True)
    for cut in range(1, CUTS + 1):
        yield {cell: changes[cell] for cell in ordered[: math.ceil((under - 1) * cut / CUTS)]}


def _by_dial(changes: Changes) -> Iterator[Changes]:
    for alone in (True, False):
        for name in dict.fromkeys(cell.name for cell in changes):
            yield {cell: new for cell, new in changes.items() if (cell.name == name) == alone}


def fewer_changes(judge: Judge, dials: Sequence[Dial], tried: Sequence[Run]) -> list[Run]:
    """Returns untried candidates that change fewer values than the simplest trial so far.

    The first of `tried` must be the unchanged variant.
    """
    simplest = judge.changes(min(tried, key=judge.simplicity))
    start = judge.offsets(tried[0])

    def overshoot(run: Run) -> float:
        pairs = zip(start, judge.offsets(run), strict=True)
        return -sum(was * now for was, now in pairs if was < math.inf)

    # Some of the changes of a trial that overshoots the targets may be just enough to meet them.
    furthest = judge.changes(max((r for r in tried if judge.loss(r) < math.inf), key=overshoot))
    sources = [
        _by_dial(simplest),
        *(_largest(e, dials, len(simplest)) for e in (furthest, simplest)),
    ]
    known = {frozenset(judge.changes(run).items()) for run in tried}
    fresh = {
        frozenset(changes.items()): changes
        for changes in chain(*zip_longest(*sources))
        if changes and len(changes) < len(simplest)
    }
    return [
        {"space": "fewer", "values": with_only(judge.cells, changes)}
        for key, changes in fresh.items()
        if key not in known
    ]
