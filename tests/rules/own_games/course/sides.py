"""Games with teams, a common goal, or draws."""

from playbench import action
from tests.rules.own_games.course.base import Dealt


class Gifts(Dealt):
    """Each turn, give a point to any seat."""

    def moves(self, seat):
        return [("give", each) for each in self.seats if each != seat]

    @action("Give to {0}")
    def give(self, seat, to):
        self.points[to].value += 1
        self.next_turn()


class Harvest(Dealt):
    """Each turn, take a point for all or leave it. Six of the eight win."""

    def moves(self, seat):
        return [("take", 0), ("take", 1)]

    @action("Take {0}")
    def take(self, seat, amount):
        self.points[0].value += amount
        if self.turns < 7:
            self.end_turn()
        else:
            self.end()

    def end(self):
        self.finish(self.seats if self.points[0].value >= 6 else [])

    def score(self, seat):
        return self.points[0].value


class HarvestForScore(Harvest):
    def end(self):
        self.finish()


class Ends(Dealt):
    """Seat 0 picks the ending."""

    OFFERED = ("win", "draw", "nobody", "lose")

    def moves(self, seat):
        return [("end", how) for how in self.OFFERED]

    @action("{0}")
    def end(self, seat, how):
        if how == "draw":
            self.finish(draw=True)
        else:
            self.finish({"win": [0], "nobody": [], "lose": [1]}[how])


def offering(*endings):
    return type("Ends", (Ends,), {"OFFERED": endings, "__module__": __name__})


class OwnNames(Dealt):
    """A game from before these words were the engine's, which uses them as its own."""

    def setup(self):
        super().setup()
        self.teams, self.draws, self.ending, self.pause = [[0], [1]], 0, "soon", None

    def moves(self, seat):
        yield from self.choices()

    def choices(self):
        yield from (("choose", number) for number in range(2))

    @action("Choose {0}")
    def choose(self, seat, number):
        self.draw(seat, number)
        self.next_turn()
        return number

    def draw(self, seat, number):
        self.draws += number
        self.points[seat].value += len(self.deck.deal(self.hands[seat], number))

    def finish(self, winners=None):
        super().finish(winners)
