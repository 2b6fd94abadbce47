"""A game made up for the tests: each player lays the top domino on a board of their own."""

import playbench
from playbench import action


class Allotments(playbench.State):
    def setup(self):
        self.beds = self.pile("Beds", face_up=True, cards=self.cards("beds"))
        self.plots = [self.board("Plot", 4, 4, owner=seat) for seat in self.seats]
        for plot in self.plots:
            plot.place(self.token("Well", owner=plot.owner), (1, 1))

    def moves(self, seat):
        plot = self.plots[seat]
        for spot in plot.spots():
            for turn in range(4):
                other = plot.step(spot, turn)
                if other and not plot[spot] and not plot[other]:
                    yield "plant", self.beds.top, spot.turned(turn)

    @action("Plant {0} at {1.x}, {1.y}, turned {1.turn}")
    def plant(self, seat, bed, spot):
        self.plots[seat].place(self.beds.take(bed), spot)
        if len(self.plots[seat]) > 2:
            self.finish([seat])
        else:
            self.end_turn()


GAME = playbench.Game(
    slug="allotments",
    name="Allotments",
    players=(2, 4),
    state=Allotments,
    sheets={"beds": playbench.CardRow},
    shapes={"beds": "domino"},
)
