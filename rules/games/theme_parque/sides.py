# playbench: compile
"""The "looks" that a side of a half can have, which may touch, and why a domino is refused."""

from typing import Final

from mypy_extensions import i64

# The look of an open side has the same number as its half's kind.
OPEN_REGULAR: Final = 0
OPEN_COMMON: Final = 1
OPEN_RARE: Final = 2
OPEN_TRACK: Final = 3
CLOSED_PATH: Final = 4
CLOSED_TRACK: Final = 5
# Any side of an attraction, and a station's platform.
GATE: Final = 6
COUNTER: Final = 7
LAWN: Final = 8
LOOKS: Final = 9
ANY_LOOK: Final = 511
# The bits of a border that mean an open queue, on any of the four sides.
ANY_QUEUE: Final = 0b000000110_000000110_000000110_000000110

FITS: Final = 0
OPEN_MEETS_CLOSED: Final = 1
QUEUES_MIX: Final = 2
PATH_ONTO_RIDE: Final = 3
ONTO_STALL: Final = 4
ONTO_TRACK: Final = 5
TRACK_BROKEN: Final = 6
TWO_EXITS: Final = 7
TWO_RIDES: Final = 8
TWO_QUEUES: Final = 9
QUEUE_CLAIMED: Final = 10
KEPT_CLEAR: Final = 11
TAKEN: Final = 12
APART: Final = 13
NOT_ONE_DOMINO: Final = 14
COVERS_ENTRANCE: Final = 15
COVERS_PAWN: Final = 16


def clash(look: i64, other: i64) -> i64:
    """Returns why sides with these two looks may not touch, or FITS."""
    low, high = min(look, other), max(look, other)
    if low > OPEN_TRACK or low == high:
        return FITS
    if low == OPEN_TRACK or high == OPEN_TRACK:
        return TRACK_BROKEN
    if high <= OPEN_RARE:
        return FITS if low == OPEN_REGULAR else QUEUES_MIX
    if high == CLOSED_PATH:
        return OPEN_MEETS_CLOSED
    if high == CLOSED_TRACK:
        return ONTO_TRACK
    if high == GATE:
        return PATH_ONTO_RIDE if low == OPEN_REGULAR else FITS
    return ONTO_STALL if high == COUNTER else FITS


def meet(look: i64, other: i64) -> bool:
    """Whether two touching sides connect, so that a visitor or a coaster can cross."""
    return min(look, other) <= OPEN_TRACK and max(look, other) != LAWN and not clash(look, other)


def is_queue(look: i64) -> bool:
    return OPEN_COMMON <= look <= OPEN_RARE


def bit(side: i64, look: i64) -> i64:
    """Returns the border bit for a neighbour that shows this look on this side.

    A free cell's border is a mask with one such bit for each half that touches the cell.
    """
    one: i64 = 1
    return one << (side * LOOKS + look)


def bits_of(side: i64) -> i64:
    return ANY_LOOK * bit(side, 0)
