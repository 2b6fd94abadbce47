# playbench: compile
"""Scores a segment: a run of tiles that a separator, a branch or a finisher closes."""

from typing import final

from mypy_extensions import i64

from rules.games.vines.pieces import APHID, BIRD, FRUIT, LEAF, TENDRIL, WASP, Item


@final
class Segment:
    """The objects since the last separator, branch or the root, scored as if it closed now."""

    def __init__(self, items: list[Item]) -> None:
        self.items = items
        self.fruit: i64 = 0
        self.tendrils: i64 = 0
        self.leaves: i64 = 0
        self.buds: i64 = 0
        self.leaf_count: i64 = 0
        self.aphids: i64 = 0
        self.wasps: i64 = 0
        # The points that aphids and wasps have cancelled.
        self.lost: i64 = 0
        bird = False
        for item in items:
            if item.effect == FRUIT:
                self.fruit += item.points
            elif item.effect == TENDRIL:
                self.tendrils += item.points
            elif item.effect == LEAF:
                self.leaf_count += 1
                self.leaves += self.leaf_count * item.points
            elif item.effect == APHID:
                self.aphids += 1
            elif item.effect == WASP:
                self.wasps += 1
            elif item.effect == BIRD:
                bird = True
            else:
                self.buds += item.points
        if bird:
            self.aphids = self.wasps = 0
        if self.aphids:
            self.lost = self.leaves
            self.leaves = 0
        if self.wasps and self.fruit:
            eaten = _best_fruit(items, self.wasps)
            self.lost += eaten
            self.fruit -= eaten
        self.points = self.fruit + self.tendrils + self.leaves + self.buds


def _best_fruit(items: list[Item], count: i64) -> i64:
    points: list[int] = sorted([item.points for item in items if item.effect == FRUIT])
    return sum(points[-count:])
