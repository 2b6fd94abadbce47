# playbench: compile
"""Points and headings in whole numbers, so that every machine finds the same contacts.

x runs to the right of the root and y up from the ground. A heading is degrees clockwise from up.
"""

import math
from typing import Final, final

from mypy_extensions import i64

UNIT: Final = 1000
SINE_BITS: Final = 14
HALF: Final = 1 << (SINE_BITS - 1)
# No scaled sine is near a rounding tie, so every machine computes the same table.
SINES: Final = [round(math.sin(math.radians(each)) * (1 << SINE_BITS)) for each in range(360)]


@final
class Point:
    def __init__(self, x: i64, y: i64) -> None:
        self.x = x
        self.y = y


def squared(x: i64, y: i64) -> i64:
    return x * x + y * y


def turned(point: Point, heading: i64) -> Point:
    sine, cosine = sine_of(heading), sine_of(heading + 90)
    return Point(turned_x(point, sine, cosine), turned_y(point, sine, cosine))


def sine_of(heading: i64) -> i64:
    return SINES[heading % 360]


def turned_x(point: Point, sine: i64, cosine: i64) -> i64:
    return (point.x * cosine + point.y * sine + HALF) >> SINE_BITS


def turned_y(point: Point, sine: i64, cosine: i64) -> i64:
    return (point.y * cosine - point.x * sine + HALF) >> SINE_BITS


def heading_of(x: i64, y: i64) -> i64:
    """Returns a vector's heading to the nearest degree.

    Floats only narrow the search and integers decide, so that every machine agrees.
    """
    rough: i64 = int(math.degrees(math.atan2(float(x), float(y))))
    best: i64 = 0
    least: i64 = -1
    for each in range(rough - 2, rough + 3):
        heading = each % 360
        sine, cosine = sine_of(heading), sine_of(heading + 90)
        aside = max(x * cosine - y * sine, y * sine - x * cosine)
        nearer = least < 0 or aside < least or (aside == least and heading < best)
        if nearer and x * sine + y * cosine > 0:
            best, least = heading, aside
    return best


@final
class Obstacle:
    """A box or a circle, stored as all the points within `radius` of a box.

    A circle's box has no size, and a box's radius is 0.
    """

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
