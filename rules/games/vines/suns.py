# playbench: compile
"""Sun spots, and where new ones appear."""

from dataclasses import dataclass
from typing import Final, final

from mypy_extensions import i64

from rules.engine.rng import Rng
from rules.games.vines.garden import End, Garden
from rules.games.vines.geometry import Point, squared, turned

MAX_SUNS: Final = 20
# How many random places a new spot tries before it settles for the least crowded.
TRIES: Final = 20


@final
class Sun:
    def __init__(self, x: i64, y: i64, moves_at: i64) -> None:
        self.x = x
        self.y = y
        # The spot moves just before this deal, counted from 1.
        self.moves_at = moves_at


@final
@dataclass
class SunRules:
    count: int
    radius: int
    lifetime: int
    spacing: int
    near_ends: bool
    reach: int
    margin: int

    def shining_on(self, suns: list[Sun], x: i64, y: i64) -> i64:
        """Returns the index of the first sun spot that contains the point, or -1."""
        radius: i64 = self.radius
        for index, sun in enumerate(suns):
            if squared(sun.x - x, sun.y - y) <= radius * radius:
                return index
        return -1

    def in_reach(self, sun: Sun, garden: Garden) -> bool:
        reach: i64 = self.reach
        for end in garden.ends:
            if squared(sun.x - end.x, sun.y - end.y) <= reach * reach and garden.has_room(end):
                return True
        return False

    def new_spot(self, suns: list[Sun], garden: Garden, deal: i64, rng: Rng) -> Sun:
        """Returns a new spot, away from all of `suns`, including any that it is to replace."""
        ends = [end for end in garden.ends if garden.has_room(end)] if self.near_ends else []
        best = Point(0, 0)
        best_gap: i64 = -2
        for _ in range(TRIES):
            place = self._near(ends, rng) if ends else self._in_box(garden, rng)
            gap: i64 = self.spacing * self.spacing
            for sun in suns:
                gap = min(gap, squared(sun.x - place.x, sun.y - place.y))
            if any(each.within(0, place.x, place.y) for each in garden.plot.obstacles):
                gap = -1
            if gap > best_gap:
                best, best_gap = place, gap
            if gap == self.spacing * self.spacing:
                break
        return Sun(best.x, best.y, deal + self.lifetime)

    def _near(self, ends: list[End], rng: Rng) -> Point:
        """Returns a random point ahead of a random end, in the outer two thirds of `reach`."""
        end = ends[rng.below(len(ends))]
        nearest: i64 = self.reach // 3
        # Subtracts 2, which rounding may add back, so that the spot stays in reach.
        distance = nearest + rng.below(self.reach - nearest - 2)
        step = turned(Point(0, distance), end.heading - 90 + rng.below(181))
        radius: i64 = self.radius
        return Point(end.x + step.x, max(end.y + step.y, min(radius, end.y)))

    def _in_box(self, garden: Garden, rng: Rng) -> Point:
        margin: i64 = self.margin
        x = garden.left - margin + rng.below(garden.right - garden.left + 2 * margin + 1)
        return Point(x, rng.below(garden.top + margin + 1))
