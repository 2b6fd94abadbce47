"""A game made up for the tests: hexes from a bag are laid on a board that grows."""

import playbench
from playbench import action


class Meadow(playbench.State):
    def setup(self):
        self.land = self.board("Meadow", grid="hex")
        self.tiles = self.bag("Tiles", cards=self.cards("tiles"))
        self.hands = [self.hand(seat) for seat in self.seats]
        self.sheep = [self.pawn("Sheep", owner=seat) for seat in self.seats]
        self.land.place(self.tiles.take(), (0, 0))
        for hand, sheep in zip(self.hands, self.sheep, strict=True):
            self.tiles.deal(hand, 2)
            self.land.place(sheep, (0, 0))

    def moves(self, seat):
        for spot in self.land.spots():
            if not self.land[spot]:
                for tile in self.hands[seat]:
                    yield from (("lay", tile, spot.turned(turn)) for turn in (0, 2, 4))
            elif spot != self.land.where(self.sheep[seat]):
                yield "graze", self.sheep[seat], spot

    @action("Lay {0} at {1.x}, {1.y}, turned {1.turn}")
    def lay(self, seat, tile, spot):
        self.land.place(self.hands[seat].take(tile), spot)
        self.tiles.deal(self.hands[seat])
        if not self.hands[seat]:
            self.finish()

    @action("Graze at {1.x}, {1.y}")
    def graze(self, seat, sheep, spot):
        self.land.add_tokens(self.land[spot][0], "Wool")
        self.land.place(sheep, spot)

    def score(self, seat):
        return 0


GAME = playbench.Game(
    slug="meadow",
    name="Meadow",
    players=(1, 4),
    state=Meadow,
    sheets={"tiles": playbench.CardRow},
    shapes={"tiles": "hex"},
)
