# playbench: compile
"""Turns a tile's Bezier curves into strings of beads, and checks that they are playable."""

from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate, combinations, pairwise
from math import isqrt
from typing import Final

from mypy_extensions import i64

from rules.games.vines.geometry import UNIT, Point, heading_of, squared
from rules.games.vines.pieces import Stem

NUMBERS_A_STEM: Final = 6
SHORTEST: Final = UNIT // 2
LONGEST: Final = 2 * UNIT
# A branch's stems may touch each other up to this distance from the joint.
FORK: Final = 7 * UNIT // 10
# The sharpest bend, in degrees, from one bead to the next. Contact is allowed at a joint, so this
# is what keeps a stem turned by 90 degrees from bending back across its parent.
SHARPEST: Final = 22
_SAMPLES: Final = 256
_FINE: Final = 64


def length(units: float) -> int:
    """A designer's number, which has at most four decimal places, in whole thousandths."""
    return (round(units * 10 * UNIT) + 5) // 10


def _along(a: i64, b: i64, c: i64, step: i64) -> int:
    rest = _SAMPLES - step
    weighted = 3 * rest * step * (rest * a + step * b) + step * step * step * c
    return _FINE * weighted // (_SAMPLES * _SAMPLES * _SAMPLES)


def _trace(numbers: list[int], width: int) -> tuple[Stem, int]:
    """Returns a curve as a Stem, with beads evenly under half a width apart, and its length."""
    xs, ys = numbers[0::2], numbers[1::2]
    curve = [
        (_along(xs[0], xs[1], xs[2], step), _along(ys[0], ys[1], ys[2], step))
        for step in range(_SAMPLES + 1)
    ]
    steps = (isqrt(squared(x - px, y - py)) for (px, py), (x, y) in pairwise(curve))
    covered = list(accumulate(steps, initial=0))
    count = covered[-1] // (_FINE * width * 9 // 20) + 1
    places = [curve[bisect_left(covered, covered[-1] * bead // count)] for bead in range(1, count)]
    beads = [Point((x + _FINE // 2) // _FINE, (y + _FINE // 2) // _FINE) for x, y in places]
    heading = heading_of(curve[-1][0] - curve[-2][0], curve[-1][1] - curve[-2][1])
    return Stem([*beads, Point(xs[2], ys[2])], heading), covered[-1] // _FINE


@lru_cache(1024)
def _traced(numbers: tuple[float, ...], width: int) -> list[tuple[Stem, int]]:
    whole = [length(number) for number in numbers]
    starts = range(0, len(whole), NUMBERS_A_STEM)
    return [_trace(whole[start : start + NUMBERS_A_STEM], width) for start in starts]


def stems_of(numbers: tuple[float, ...], width: int) -> list[Stem]:
    return [stem for stem, _ in _traced(numbers, width)]


def step_headings(stem: Stem) -> list[int]:
    """Returns the heading of the step that leads to each bead."""
    return [heading_of(b.x - a.x, b.y - a.y) for a, b in pairwise([Point(0, 0), *stem.beads])]


def _touch(one: Point, other: Point, width: i64) -> bool:
    # Turning a tile rounds each bead, which may bring two of them closer.
    return squared(one.x - other.x, one.y - other.y) < (width + 2) * (width + 2)


def _side(a: Point, b: Point, point: Point) -> i64:
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x)


def _stem_flaw(stem: Stem, size: int, width: int) -> str:
    if not SHORTEST <= size + 2 <= LONGEST + 4:
        return f"is {size / UNIT:g} long; it must be from {SHORTEST / UNIT:g} to {LONGEST / UNIT:g}"
    headings = [0, *step_headings(stem), stem.heading]
    turns = [abs((after - before + 180) % 360 - 180) for before, after in pairwise(headings)]
    if turns[0] > SHARPEST:
        return "must start straight up, with its first control point above the joint"
    if max(turns) > SHARPEST:
        return "bends too sharply for a stem of this width"
    beads = [Point(0, 0), *stem.beads]
    if any(_touch(a, b, width) for index, a in enumerate(beads) for b in beads[index + 4 :]):
        return "curls back onto itself"
    return ""


def _fork_beads(stem: Stem, size: int) -> int:
    """Returns how many of a stem's first beads may touch another stem. The tip never may."""
    return min(len(stem.beads) - 1, FORK * len(stem.beads) // size)


def _cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    return _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0


def _tangled(one: tuple[Stem, int], other: tuple[Stem, int], width: int) -> bool:
    ours, theirs = one[0].beads, other[0].beads
    our_fork, their_fork = _fork_beads(one[0], one[1]), _fork_beads(other[0], other[1])
    for i, a in enumerate(ours):
        for j, b in enumerate(theirs):
            if _touch(a, b, width) and not (i < our_fork and j < their_fork):
                return True
            if i and j and _cross(ours[i - 1], a, theirs[j - 1], b):
                return True
    return False


@lru_cache(1024)
def flaw(numbers: tuple[float, ...], width: int) -> str:
    """Returns why these stems make no valid tile, or "" if they make one."""
    traced = _traced(numbers, width)
    for number, (stem, size) in enumerate(traced, 1):
        if found := _stem_flaw(stem, size, width):
            return f"Stem {number} {found}."
    for (first, one), (second, other) in combinations(enumerate(traced, 1), 2):
        if _tangled(one, other, width):
            return (
                f"Stems {first} and {second} cross or touch. They must part within "
                f"{FORK / UNIT:g} of the joint, and stay apart."
            )
    return ""
