"""Shares a page's width among a table's columns, and rules its rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from cards.export.booklet.lines import TINT
from cards.export.booklet.strips import Mark, Strip, paged
from rules.drawing.faces import Box

_ACROSS, _DOWN = 18, 12
_LINE, _THICKNESS = "#aaa8b5", 2
# A higher row is set in parts, so that it can run on to the next page.
_MOST_HEIGHT = 700

# The strips of each cell.
Row = Sequence[Sequence[Strip]]


def column_widths(
    needs: Sequence[Sequence[tuple[float, float]]], width: float
) -> tuple[list[float], bool]:
    """Returns the room for each column's content, and whether every word then stays whole.

    `needs` has the least and the most width of each row's cells.
    """
    columns = list(zip(*needs, strict=True))
    room = width - 2 * _ACROSS * len(columns)
    least = [max(cell[0] for cell in column) for column in columns]
    if sum(least) > room:
        return [max(each * room / sum(least), 1) for each in least], False
    # A column of short cells gets all that it wants first, and the wordy ones share the rest.
    wants = [max(cell[1] for cell in column) for column in columns]
    given, spare = list(least), room - sum(least)
    order = sorted(range(len(columns)), key=lambda at: wants[at] - least[at])
    for done, at in enumerate(order):
        more = min(wants[at] - least[at], spare / (len(order) - done))
        given[at], spare = given[at] + more, spare - more
    return given, True


def row_strips(
    rows: Iterator[Row], columns: Sequence[float], width: float, leftwards: bool
) -> Iterator[Strip]:
    """The first row is the header, which is repeated on each page unless it is very high."""
    step = -1 if leftwards else 1
    outer = [each + 2 * _ACROSS for each in columns[::step]]
    edges = list(accumulate(outer, initial=width - sum(outer) if leftwards else 0))
    head = next(rows)
    header = list(_parts(head[::step], edges, tinted=True)) if any(head) else []
    yield from (replace(each, clings=True) for each in header)
    for row in rows:
        for part in _parts(row[::step], edges, tinted=False):
            yield replace(part, header=header[0] if len(header) == 1 else None)


def _parts(row: Row, edges: list[float], tinted: bool) -> Iterator[Strip]:
    cells = [list(paged(cell, _MOST_HEIGHT, _MOST_HEIGHT)) for cell in row]
    count, left, wide = max(1, *map(len, cells)), edges[0], edges[-1] - edges[0] + _THICKNESS
    for number in range(count):
        parts = [cell[number] if number < len(cell) else Strip(0) for cell in cells]
        above, below = _DOWN * (number == 0), _DOWN * (number == count - 1)
        height = above + max(part.height for part in parts) + below
        marks = [Mark(TINT, Box(left, 0, wide, height))] if tinted else []
        marks += (Mark(_LINE, Box(x, 0, _THICKNESS, height)) for x in edges)
        ruled = (y for y, padded in ((0, above), (height, below)) if padded)
        marks += (Mark(_LINE, Box(left, y, wide, _THICKNESS)) for y in ruled)
        for x, part in zip(edges, parts, strict=False):
            marks += (mark.moved(x + _ACROSS, above) for mark in part.marks)
        yield Strip(height, tuple(marks))
