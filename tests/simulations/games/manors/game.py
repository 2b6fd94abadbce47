"""A deck-builder with supply piles. A setting says how its moves name what is bought."""

from typing import Literal

import playbench
from playbench import Field, action


class Settings(playbench.Settings):
    names: Literal["card", "pile", "word"] = Field("card", description="What a purchase names")


class Row(playbench.CardRow):
    kind: str
    cost: int
    coins: int
    points: int
    draws: int


class Manors(playbench.State):
    def setup(self):
        self.supply = {}
        for card in self.cards():
            if card.name not in self.supply:
                self.supply[card.name] = self.pile(card.name, face_up=True)
            self.supply[card.name].add(card)
        self.decks = [self.pile("Deck", owner=seat) for seat in self.seats]
        self.hands = [self.hand(seat) for seat in self.seats]
        self.discards = [self.pile("Discard", owner=seat, face_up=True) for seat in self.seats]
        self.points = [0] * self.players
        self.acted = False
        for seat in self.seats:
            for name in ["Penny"] * 7 + ["Cottage"] * 3:
                self.discards[seat].add(self.supply[name].take())
            self.draw(seat, 5)

    def draw(self, seat, count):
        deck, discard = self.decks[seat], self.discards[seat]
        for _ in range(count):
            if not deck:
                deck.add(*[discard.take() for _ in range(len(discard))])
                deck.shuffle()
            if deck:
                self.hands[seat].add(deck.take())

    def moves(self, seat):
        hand, moves = self.hands[seat], [("end",)]
        moves += [("play", card) for card in hand if card.draws and not self.acted][:1]
        for name, pile in self.supply.items():
            if pile and pile.top.cost <= sum(card.coins for card in hand):
                named = {"card": pile.top, "pile": pile, "word": name}
                moves.append(("buy", named[self.settings.names]))
        return moves

    @action("Play {0}")
    def play(self, seat, card):
        self.acted = True
        self.draw(seat, card.draws)

    @action("Buy {0}")
    def buy(self, seat, what):
        card = self.supply[getattr(what, "name", what)].take()
        self.discards[seat].add(card)
        self.points[seat] += card.points
        self.end(seat)

    @action("End the turn")
    def end(self, seat):
        hand = self.hands[seat]
        self.discards[seat].add(*[hand.take(card) for card in list(hand)])
        self.draw(seat, 5)
        self.acted = False
        if self.supply["Castle"] and self.turns < 59:
            self.end_turn()
        else:
            self.finish()

    def score(self, seat):
        return self.points[seat]


BIG_MONEY = """
Play Library
Buy {kind = points, dearest} if total coins in my hand >= 8
Buy {coins >= 3}
Buy {draws > 0} if times < 1
Buy Shilling
End the turn
"""


def dearest(sees, moves):
    return max(moves, key=lambda move: move.card.cost if move.card else -1)


GAME = playbench.Game(
    slug="manors",
    name="Manors",
    players=(2, 2),
    state=Manors,
    settings=Settings,
    sheets={"cards": Row},
    strategies={"Big money": BIG_MONEY, "dearest": dearest},
)
