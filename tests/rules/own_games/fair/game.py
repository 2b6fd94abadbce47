"""A game made up for the tests. Its moves make no sense, and do all that parts can do."""

import playbench
from playbench import action


class Person(playbench.CardRow):
    power: int
    hunch: int


class Fair(playbench.State):
    def setup(self):
        self.deck = self.pile("Deck")
        self.deck.add(*self.cards())
        self.deck.shuffle()
        self.discard = self.pile("Discard", face_up=True)
        self.tent = self.row("Tent", face_up=False)
        self.stage = self.row("Stage")
        self.sack = self.bag("Sack", cards=self.cards("stalls"))
        self.lanes = self.pile("Lanes", face_up=True, cards=self.cards("lanes"))
        self.town = self.board("Town")
        self.green = self.board("Green", 3, 2, grid="hex")
        self.hands = [self.hand(seat) for seat in self.seats]
        self.own = [
            self.pile("Helpers", owner=seat, cards=self.cards("helpers", owner=seat))
            for seat in self.seats
        ]
        self.pawns = [self.pawn(owner=seat) for seat in self.seats]
        for seat in self.seats:
            self.deck.deal(self.hands[seat], 2)
            self.green.place(self.pawns[seat], (0, 0))
        self.deck.deal(self.tent, 2)
        self.layout([self.deck, self.discard, *self.own], [self.town, self.green])

    def moves(self, seat):
        hand, green = self.hands[seat], self.green
        yield from (("draw", zone) for zone in (self.deck, self.own[seat], self.sack) if zone)
        yield from ((name,) for name in ("reshuffle", "peek", "steal", "scatter", "pass_hands"))
        yield from ((name,) for name in ("dredge", "sort", "search", "spy", "trade"))
        for card in hand:
            for zone in (self.discard, self.deck, self.tent, self.stage, self.sack):
                yield "put", card, zone
            yield from ((name, card) for name in ("bury", "flash"))
            yield "hide", card, green.spot(1, 1)
        for place in range(len(self.tent)):
            yield from ((name, self.tent.spot(place)) for name in ("fetch", "wound", "tie"))
        for card in self.stage:
            yield from ((name, card) for name in ("recall", "tire"))
        if self.lanes:
            for spot in self.town.spots()[:2]:
                yield from (("lay", self.lanes.top, spot.turned(turn)) for turn in (0, 3))
        for spot in green.neighbours(green.where(self.pawns[seat]))[:2]:
            yield "walk", self.pawns[seat], spot
        if self.hidden():
            yield from ((name, green.spot(1, 1)) for name in ("flip", "lift", "pry"))

    def hidden(self):
        return [card for card in self.green[1, 1] if isinstance(card, playbench.Card)]

    def rival(self, seat):
        return self.hands[(seat + 1) % self.players]

    def done(self):
        self.end_turn()
        if self.turns == 60:
            self.finish()

    def score(self, seat):
        return len(self.hands[seat])

    @action("Draw from {0}")
    def draw(self, seat, zone):
        zone.deal(self.hands[seat])
        self.done()

    @action("Draw from the bottom")
    def dredge(self, seat):
        self.deck.deal(self.hands[seat], bottom=True)
        self.done()

    @action("Put {0} in {1}")
    def put(self, seat, card, zone):
        zone.add(self.hands[seat].take(card))
        self.done()

    @action("Put {0} under the deck")
    def bury(self, seat, card):
        self.deck.add(self.hands[seat].take(card), bottom=True)
        self.done()

    @action("Shuffle the discards in")
    def reshuffle(self, seat):
        self.deck.add(*self.discard.take_all())
        self.deck.shuffle()
        self.done()

    @action("Look at the top cards")
    def peek(self, seat):
        self.deck.look(seat, 2)
        self.done()

    @action("Look at a hand")
    def spy(self, seat):
        self.rival(seat).look(seat)
        self.done()

    @action("Show {0}")
    def flash(self, seat, card):
        self.hands[seat].show(card)
        self.done()

    @action("Steal a card")
    def steal(self, seat):
        if hand := self.rival(seat):
            self.hands[seat].add(hand.take(hand[self.random(len(hand))]))
        self.done()

    @action("Deal out the stage by lot")
    def scatter(self, seat):
        for hand in self.hands[: len(self.stage)]:
            hand.add(self.stage.take(self.stage[self.random(len(self.stage))]))
        self.done()

    @action("Pass the hands on")
    def pass_hands(self, seat):
        held = [hand.take_all() for hand in self.hands]
        for giver, cards in enumerate(held):
            self.rival(giver).add(*cards)
        self.done()

    @action("Sort the deck")
    def sort(self, seat):
        self.deck.add(*sorted(self.deck.take_all(), key=lambda card: card.name))
        self.done()

    @action("Search the deck")
    def search(self, seat):
        if self.deck:
            self.hands[seat].add(self.deck.take(max(self.deck, key=lambda card: card.name)))
        self.done()

    @action("Trade the top cards of the deck and the tent")
    def trade(self, seat):
        if self.deck and self.tent:
            first, second = self.deck.take(), self.tent.take()
            self.deck.add(second)
            self.tent.add(first)
        self.done()

    @action("Fetch card {0.x}")
    def fetch(self, seat, spot):
        self.hands[seat].add(self.tent.take(spot))
        self.done()

    @action("Wound card {0.x}")
    def wound(self, seat, spot):
        self.tent.add_tokens(self.tent[spot.x], "Wound")
        self.done()

    @action("Tie card {0.x} to the first")
    def tie(self, seat, spot):
        self.tent.attach(self.tent[spot.x], self.tent[0] if spot.x else None)
        self.done()

    @action("Recall {0}")
    def recall(self, seat, card):
        self.hands[seat].add(self.stage.take(card))
        self.done()

    @action("Tire {0}")
    def tire(self, seat, card):
        self.stage.turn(card, 1 - self.stage.turned(card))
        self.stage.add_tokens(card, "Sweat", 2)
        self.done()

    @action("Lay {0} at {1.x}, {1.y}, turned by {1.turn}")
    def lay(self, seat, lane, spot):
        self.town.place(self.lanes.take(), spot)
        self.done()

    @action("Walk to {1.x}, {1.y}")
    def walk(self, seat, pawn, spot):
        self.green.place(self.token("Footprint", color="brown"), self.green.where(pawn))
        self.green.place(pawn, spot)
        self.done()

    @action("Hide {0}")
    def hide(self, seat, card, spot):
        self.green.place(self.hands[seat].take(card), spot, face_up=False)
        self.done()

    @action("Flip the hidden card")
    def flip(self, seat, spot):
        self.green.flip(self.hidden()[-1])
        self.done()

    @action("Lift the hidden card")
    def lift(self, seat, spot):
        self.hands[seat].add(self.green.take(self.hidden()[0]))
        self.done()

    @action("Look at the hidden cards")
    def pry(self, seat, spot):
        self.green.look(seat, spot)
        self.done()


GAME = playbench.Game(
    slug="fair",
    name="Fair",
    summary="Hold the most cards after 60 turns.",
    players=(2, 3),
    state=Fair,
    sheets={
        "cards": Person,
        "helpers": Person,
        "lanes": playbench.CardRow,
        "stalls": playbench.CardRow,
    },
    shapes={"lanes": "domino", "stalls": "hex"},
    own_decks=["helpers"],
    hidden_columns=["hunch"],
)
