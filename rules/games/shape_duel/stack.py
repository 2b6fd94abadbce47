# playbench: compile
"""A player's face-down stack."""

from typing import final

from mypy_extensions import i64

from rules.games.shape_duel.fight import Card


@final
class Stack:
    """A stack of cards in a ring buffer that fits all cards in play, so no fight resizes a list."""

    def __init__(self, ring: list[Card], top: i64, size: i64, unseen: i64) -> None:
        self.ring = ring
        self.room: i64 = len(ring)
        self.top = top
        self.size = size
        # The number of cards never shown. They are all on top, as shown cards go underneath.
        self.unseen = unseen

    def place(self, depth: i64) -> i64:
        place = self.top + depth
        return place - self.room if place >= self.room else place

    def draw(self) -> Card:
        card = self.ring[self.top]
        self.top = self.place(1)
        self.size -= 1
        if self.unseen:
            self.unseen -= 1
        return card

    def put_under(self, card: Card) -> None:
        self.ring[self.place(self.size)] = card
        self.size += 1

    def cards(self) -> list[Card]:
        return [self.ring[self.place(depth)] for depth in range(self.size)]

    def clone(self) -> "Stack":
        return Stack(self.ring.copy(), self.top, self.size, self.unseen)
