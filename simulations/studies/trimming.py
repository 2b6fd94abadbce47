"""Once tuning is on target: candidates that may get there with fewer changes."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import Any

from simulations.studies.base import Run
from simulations.studies.choosing import Judge
from simulations.studies.parameters import Dial
from simulations.studies.tried_values import Cell, with_only

# So many lengths are tried of a list of changes.
CUTS = 8

Changes = dict[Cell, Any]


def _largest(changes: Changes, dials: Sequence[Dial], under: int) -> Iterator[Changes]:
    """Only the largest few of the changes, for several meanings of few."""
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
    """Those not yet tried. The first of `tried` is the variant as it is."""
    simplest = judge.changes(min(tried, key=judge.simplicity))
    start = judge.offsets(tried[0])

    def overshoot(run: Run) -> float:
        pairs = zip(start, judge.offsets(run), strict=True)
        return -sum(was * now for was, now in pairs if was < math.inf)

    # A part of what goes too far may go just far enough.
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
