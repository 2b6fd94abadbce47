"""What the small games of this folder share: twenty cards, a deck, and a hand each."""

import playbench
from rules.engine.rng import seeded
from rules.rulesets import preset


class Row(playbench.CardRow):
    rank: int
    kind: str


class Dealt(playbench.State):
    def setup(self):
        self.deck = self.pile("Deck")
        self.discard = self.pile("Discard", face_up=True)
        self.hands = [self.hand(seat) for seat in self.seats]
        self.points = [self.counter("Points", owner=seat) for seat in self.seats]
        self.deck.add(*self.cards())
        self.deck.shuffle()
        for hand in self.hands:
            self.deck.deal(hand, 3)

    def moves(self, seat):
        return [("go",)]

    def score(self, seat):
        return self.points[seat].value

    def rival(self, seat):
        return (seat + 1) % self.players

    def held(self, seat, kind):
        return [card for card in self.hands[seat] if card.kind == kind]

    def next_turn(self, seat=None):
        if self.turns >= 7:
            self.finish()
        else:
            self.end_turn(seat)


def game_of(state, players=(2, 3), **more):
    slug = state.__name__.lower()
    sheets = {"cards": Row}
    return playbench.Game(slug=slug, name=slug, state=state, players=players, sheets=sheets, **more)


def started(state, players=2, seed=1, events=None, **more):
    game = game_of(state, (players, players), **more)
    return preset(game).prepare(players).start(seeded(seed), events)
