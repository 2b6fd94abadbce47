"""Games that try what a reader makes of cards."""

from playbench import action
from tests.rules.own_games.course.base import Dealt


class Guessing(Dealt):
    """A move names any card, wherever that lies."""

    def setup(self):
        super().setup()
        self.field = self.board("Field", 2, 1)
        for x in range(2):
            self.field.place(self.deck.take(), (x, 0), face_up=bool(x))

    def moves(self, seat):
        return [("guess", card) for card in self.cards()]

    @action("Guess {0}")
    def guess(self, seat, card):
        self.points[seat].value += card in self.hands[self.rival(seat)]
        self.next_turn()


class Kept(Dealt):
    def setup(self):
        super().setup()
        first = self.cards()[0]
        self.coins, self.lives = {0: 3, 1: 5}, (7, 9)
        self.tableau = [[], [first, first.name]]
        self.map, self.walls = [[0, 0], [0, 4], [0, 0]], {(1, 2)}
        self.history = "x" * 41
