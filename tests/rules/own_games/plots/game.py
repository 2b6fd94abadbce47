"""A game made up for the tests, with every kind of part, and faces of its own."""

import playbench
from playbench import Box, Figure, action, who


class Seed(playbench.CardRow):
    worth: int


class Plots(playbench.State):
    def setup(self):
        self.deck = self.pile("Seeds")
        self.deck.add(*self.cards("seeds"))
        self.deck.shuffle()
        self.shed = self.row("Shed", face_up=False)
        self.deck.deal(self.shed, 3)
        self.garden = self.grid("Garden", 3, 2)
        self.weather = self.die("Weather", 8)
        self.hands = [self.hand(seat) for seat in self.seats]
        self.points = [self.counter("Points", owner=seat) for seat in self.seats]
        for hand in self.hands:
            self.deck.deal(hand, 2)
        self.owners = {}

    def free(self):
        return [spot for spot in self.garden.spots() if self.garden[spot] is None]

    def moves(self, seat):
        for spot in self.free():
            yield "fence", self.weather, spot
            for card in self.hands[seat]:
                yield "plant", card, spot
        for place in range(len(self.shed)):
            yield "fetch", self.shed.spot(place)

    @action("Plant {0} at {1.x}, {1.y}")
    def plant(self, seat, card, spot):
        self.garden[spot] = self.hands[seat].take(card)
        self.settle(seat, spot, card.worth)

    @action("Fence {1.x}, {1.y}")
    def fence(self, seat, die, spot):
        self.garden[spot] = who(seat)
        self.settle(seat, spot, die.roll())

    @action("Fetch card {0.x}")
    def fetch(self, seat, spot):
        self.hands[seat].add(self.shed.take(self.shed[spot.x]))
        self.end_turn()

    def settle(self, seat, spot, points):
        self.owners[spot] = seat
        self.points[seat].value += points
        self.say(f"{who(seat)} scores {points}.")
        if self.free():
            self.end_turn()
        else:
            self.finish()

    def score(self, seat):
        return self.points[seat].value


def face(row):
    stripe = Figure((Box(-38, 900, 826, 60),), "#ff00ff")
    return [*playbench.card_face(row.name, icon=row.icon, corners=[str(row.worth)]), stripe]


GAME = playbench.Game(
    slug="plots",
    name="Plots",
    summary="Fill the garden.",
    players=(2, 3),
    state=Plots,
    sheets={"seeds": Seed},
    face=face,
)
