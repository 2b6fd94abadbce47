# playbench: compile
"""Points and headings in whole numbers, so that every machine finds the same contacts.

x runs to the right of the root and y up from the ground. A heading is degrees clockwise from up.
"""

import math
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

UNIT: Final = 1000
SINE_BITS: Final = 14
HALF: Final = 1 << (SINE_BITS - 1)
# None of these is near a tie, so the last bits of a machine's sine cannot change one.
SINES: Final = [round(math.sin(math.radians(each)) * (1 << SINE_BITS)) for each in range(360)]


@final
@mypyc_attr(acyclic=True)
class Point:
    def __init__(self, x: i64, y: i64) -> None:
        self.x = x
        self.y = y


def squared(x: i64, y: i64) -> i64:
    return x * x + y * y


def turned(point: Point, heading: i64) -> Point:
    sine: i64 = SINES[heading % 360]
    cosine: i64 = SINES[(heading + 90) % 360]
    return Point(
        (point.x * cosine + point.y * sine + HALF) >> SINE_BITS,
        (point.y * cosine - point.x * sine + HALF) >> SINE_BITS,
    )


@final
class Obstacle:
    """All within `radius` of a box. A circle has no box, and a box has no radius."""

    def __init__(
        self, name: str, center: Point, half_width: i64, half_height: i64, radius: i64
    ) -> None:
        self.name = name
        self.x = center.x
        self.y = center.y
        self.half_width = half_width
        self.half_height = half_height
        self.radius = radius

    def within(self, distance: i64, x: i64, y: i64) -> bool:
        across = max(x - self.x, self.x - x) - self.half_width
        up = max(y - self.y, self.y - y) - self.half_height
        reach = self.radius + distance
        return squared(across if across > 0 else 0, up if up > 0 else 0) <= reach * reach
