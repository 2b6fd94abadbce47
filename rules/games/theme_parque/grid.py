# playbench: compile
"""Cells, sides and quarter turns. A cell is one int; x grows to the east and y to the south."""

from typing import Final

from mypy_extensions import i64

# Even the largest deck, laid in one line, fits these coordinates, so the park needs no edge.
MAX_DOMINOES: Final = 300
SPAN: Final = 2048
MIDDLE: Final = 1024
CELLS: Final = 4194304
NOWHERE: Final = -1

NORTH: Final = 0
EAST: Final = 1
SOUTH: Final = 2
WEST: Final = 3


def cell_at(x: i64, y: i64) -> i64:
    return (y + MIDDLE) * SPAN + x + MIDDLE


def x_of(cell: i64) -> i64:
    return cell % SPAN - MIDDLE


def y_of(cell: i64) -> i64:
    return cell // SPAN - MIDDLE


def beside(cell: i64, side: i64) -> i64:
    if side == NORTH:
        return cell - SPAN
    if side == EAST:
        return cell + 1
    return cell + SPAN if side == SOUTH else cell - 1


def opposite(side: i64) -> i64:
    return side ^ 2


def second_side(turn: i64) -> i64:
    """Returns the side of a domino's first half that its second is on, after `turn` turns."""
    return (EAST + turn) & 3


def turned(sides: i64, turn: i64) -> i64:
    """Rotates a bit mask of sides clockwise by `turn` quarter turns."""
    return ((sides << turn) | (sides >> (4 - turn))) & 15


def steps_between(cell: i64, other: i64) -> i64:
    """Returns the Manhattan distance between two cells."""
    across, down = x_of(cell) - x_of(other), y_of(cell) - y_of(other)
    return max(across, -across) + max(down, -down)


def offsets_around(nearby: i64) -> list[int]:
    straight = [-SPAN, 1, SPAN, -1]
    return straight if nearby == 4 else [*straight, -SPAN - 1, 1 - SPAN, SPAN - 1, SPAN + 1]
