# playbench: compile
"""Deals tiles, from batches or by chance.

It holds finishers back while there are too few ends, and with `throw_a_bone` it puts a tile that
closes a segment in the last deal.
"""

from dataclasses import dataclass
from typing import Final, final

from mypy_extensions import i64

from rules.engine.rng import Rng
from rules.games.vines.pieces import FINISHER, GROUPS, SEPARATOR, Tile

GROUP_COUNT: Final = len(GROUPS)


@final
@dataclass
class DealRules:
    """The dealer's settings. Each list has an entry for each group of tiles."""

    tiles: list[list[Tile]]
    in_batches: bool
    batch_size: int
    fewest: list[int]
    most: list[int]
    curves: list[list[int]]
    curve_deals: int
    finisher_min_ends: int
    throw_a_bone: bool

    def chances(self, deal: i64) -> list[int]:
        """Returns the groups' weights in a deal (counted from 0), interpolated along each curve."""
        span: i64 = self.curve_deals - 1
        weights: list[int] = []
        for curve in self.curves:
            last: i64 = len(curve) - 1
            along = min(deal, span) * last
            point, part = along // span, along % span
            weights.append(curve[point] * (span - part) + curve[min(point + 1, last)] * part)
        return weights


@final
class Dealer:
    def __init__(
        self, rules: DealRules, waiting: list[Tile], batch: list[Tile], drawn: list[int]
    ) -> None:
        self.rules = rules
        # Tiles that lie face up on top of the stack. The first is dealt next.
        self.waiting = waiting
        # The rest of the batch, face down. The last is dealt next.
        self.batch = batch
        # How many tiles of each group have been drawn from this batch.
        self.drawn = drawn
        self.deals: i64 = 0

    def clone(self) -> "Dealer":
        twin = Dealer(self.rules, self.waiting.copy(), self.batch.copy(), self.drawn.copy())
        twin.deals = self.deals
        return twin

    def deal(self, size: i64, open_ends: i64, last: bool, rng: Rng) -> list[Tile]:
        finishers: i64 = open_ends - 1 if open_ends >= self.rules.finisher_min_ends else 0
        hand: list[Tile] = []
        withheld: list[Tile] = []
        while len(hand) < size:
            tile = self.waiting.pop(0) if self.waiting else self._draw(rng)
            if tile.group != FINISHER:
                hand.append(tile)
            elif finishers:
                finishers -= 1
                hand.append(tile)
            else:
                withheld.append(tile)
        if last and self.rules.throw_a_bone and not any(tile.closes for tile in hand):
            withheld.append(hand.pop())
            hand.append(self.one_of(SEPARATOR, rng))
        self.waiting = withheld + self.waiting
        self.deals += 1
        return hand

    def one_of(self, group: i64, rng: Rng) -> Tile:
        tiles = self.rules.tiles[group]
        return tiles[rng.weighted([tile.weight for tile in tiles])]

    def _draw(self, rng: Rng) -> Tile:
        if not self.rules.in_batches:
            return self.one_of(rng.weighted(self.rules.chances(self.deals)), rng)
        if not self.batch:
            self.drawn = [0] * GROUP_COUNT
            self.make_batch(rng)
        tile = self.batch.pop()
        self.drawn[tile.group] += 1
        return tile

    def make_batch(self, rng: Rng) -> None:
        """Generates the undrawn rest of a batch: each group's minimum, then any with room left."""
        rules = self.rules
        counts = [max(rules.fewest[group], self.drawn[group]) for group in range(GROUP_COUNT)]
        for _ in range(rules.batch_size - sum(counts)):
            room = [rules.most[group] - counts[group] for group in range(GROUP_COUNT)]
            counts[rng.weighted(room)] += 1
        self.batch = [
            self.one_of(group, rng)
            for group in range(GROUP_COUNT)
            for _ in range(counts[group] - self.drawn[group])
        ]
        rng.shuffle(self.batch)
