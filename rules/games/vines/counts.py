# playbench: compile
"""The counters that one game keeps for its metrics."""

import math
from typing import Final, final

from mypy_extensions import i64

from rules.engine.state import NO_VALUE, mean
from rules.games.vines.pieces import BRANCH, FINISHER, REWARD_KINDS
from rules.games.vines.segments import Segment

# The numbers of tiles from which a plant counts as medium, and as large.
MEDIUM: Final = 15
LARGE: Final = 40

# Indexes into `totals`. From SPOTS on, each starts three: one per plant size or reward kind.
SEGMENTS: Final = 0
FLOWERS: Final = 1
DISCARDS: Final = 2
FRUIT_POINTS: Final = 3
TENDRIL_POINTS: Final = 4
LEAF_POINTS: Final = 5
BUD_POINTS: Final = 6
LOST_POINTS: Final = 7
SPOTS: Final = 8
SPOTS_IN_REACH: Final = 11
CHOSEN: Final = 14
SCORES_WHEN_CHOSEN: Final = 17
TOTALS: Final = 20


@final
class Counts:
    def __init__(self, totals: list[int], dealt: list[int]) -> None:
        self.totals = totals
        # The group of each tile that was dealt.
        self.dealt = dealt

    def clone(self) -> "Counts":
        return Counts(self.totals.copy(), self.dealt.copy())

    def closed(self, segment: Segment) -> None:
        self.totals[SEGMENTS] += 1
        self.totals[FRUIT_POINTS] += segment.fruit
        self.totals[TENDRIL_POINTS] += segment.tendrils
        self.totals[LEAF_POINTS] += segment.leaves
        self.totals[BUD_POINTS] += segment.buds
        self.totals[LOST_POINTS] += segment.lost

    def spot_seen(self, tiles: i64, in_reach: bool) -> None:
        size = 0 if tiles < MEDIUM else 1 if tiles < LARGE else 2
        self.totals[SPOTS + size] += 1
        self.totals[SPOTS_IN_REACH + size] += int(in_reach)

    def chose(self, kind: i64, score: i64) -> None:
        self.totals[CHOSEN + kind] += 1
        self.totals[SCORES_WHEN_CHOSEN + kind] += score

    def metrics(self, score: i64, run: i64) -> list[float]:
        totals = self.totals
        values = [float(count) for count in totals[:SPOTS]]
        values += [mean(totals[SPOTS_IN_REACH + size], totals[SPOTS + size]) for size in range(3)]
        for kind in range(len(REWARD_KINDS)):
            times = totals[CHOSEN + kind]
            values.append(float(times))
            values.append(mean(times * score - totals[SCORES_WHEN_CHOSEN + kind], times))
        for group in (BRANCH, FINISHER):
            values.append(float(self.dealt.count(group)))
            values.append(self._spread(group, run))
        return values

    def _spread(self, group: int, run: int) -> float:
        """Returns the standard deviation of a group's count over each `run` tiles dealt."""
        runs = len(self.dealt) // run
        if runs < 2:
            return NO_VALUE
        counts = [self.dealt[each * run : (each + 1) * run].count(group) for each in range(runs)]
        total = sum(counts)
        squares = sum(count * count for count in counts)
        return math.sqrt((runs * squares - total * total) / (runs * (runs - 1)))
