"""Follows a sheet's rows from one version to a later one, where some may have new names."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

Record = Mapping[str, Any]
Cells = frozenset[tuple[str, str]]
# How many removed rows are compared with a new row, to see if it is one of them renamed.
_NEARBY = 20


def _cells(row: Record) -> Cells:
    return frozenset((name, repr(cell)) for name, cell in row.items() if name != "name" and cell)


def origins(old: Sequence[Record], new: Sequence[Record]) -> dict[int, int]:
    """Maps the index of each row in `new` to its index in `old`. Added rows are left out."""
    found: dict[int, int] = {}
    old_cells, new_cells = [*map(_cells, old)], [*map(_cells, new)]

    def match(key: Callable[[Record, Cells], Hashable]) -> None:
        free: dict[Hashable, list[int]] = {}
        for place in sorted({*range(len(old))} - {*found.values()}):
            free.setdefault(key(old[place], old_cells[place]), []).append(place)
        free.pop(None, None)
        for place, row in enumerate(new):
            if place not in found and (places := free.get(key(row, new_cells[place]))):
                found[place] = places.pop(0)

    # Untouched rows go first, which tells apart those that share a name.
    match(lambda row, cells: (row["name"], cells))
    match(lambda row, _: row["name"])
    # A row that was only renamed may also have moved.
    counts = Counter(old_cells)
    match(lambda _, cells: cells if counts[cells] == 1 and len(cells) > 1 else None)
    _match_in_place(old_cells, new_cells, found)
    return found


def _match_in_place(old: list[Cells], new: list[Cells], found: dict[int, int]) -> None:
    """Matches each new row to a removed row in the same position, if half of their cells agree."""
    # Cells that most rows share, such as defaults, do not help to identify a row.
    uses = Counter(cell for cells in old for cell in cells)
    usual = {cell for cell, count in uses.items() if count > max(1, len(old) / 2)}
    taken, before = {*found.values()}, -1
    for place, cells in enumerate(new):
        if place not in found:
            shares = {}
            for gone in range(before + 1, min(before + 1 + _NEARBY, len(old))):
                if gone in taken:
                    break
                telling = old[gone] - usual or old[gone]
                shares[gone] = len(cells & telling) / len(telling) if telling else 1
            if shares and shares[best := max(shares, key=shares.__getitem__)] >= 0.5:
                found[place] = best
                taken.add(best)
        before = found.get(place, before)
