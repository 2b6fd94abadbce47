"""A game with a choice in every place that can have one, and with secrets in its variables."""

from playbench import action, who
from tests.rules.own_games.course.base import Dealt


class Raid(Dealt):
    def setup(self):
        super().setup()
        self.sack = self.bag("Sack")
        self.deck.deal(self.sack, 3)
        self.traps = self.row("Traps", face_up=False)
        self.field = self.board("Field", 2, 2)
        self.luck = self.die()
        self.bidding = False
        for seat in self.seats:
            if (yield self.choose(seat, [True, False], "Take a new hand?")):
                self.deck.add(*self.hands[seat].take_all())
                self.deck.shuffle()
                self.deck.deal(self.hands[seat], 3)

    def moves(self, seat):
        if self.bidding:
            return [("bid", amount) for amount in range(3)]
        plain = [(name,) for name in ("scout", "rob", "dip", "riddle", "auction", "bury", "rest")]
        return plain + [(name, card) for card in self.hands[seat] for name in ("raid", "trap")]

    def refill(self):
        if len(self.deck) < 3:
            self.deck.add(*self.discard.take_all())
            self.deck.shuffle()

    def lose_card(self, seat):
        card = yield self.choose(seat, self.hands[seat], "Discard which card?", "Discard {0}")
        if card:
            self.discard.add(self.hands[seat].take(card))
            self.say(f"{who(seat)} discards {card}.")
        return card

    def defend(self, seat):
        shield = yield self.choose(seat, [*self.held(seat, "shield"), None], "Block?")
        if shield:
            self.discard.add(self.hands[seat].take(shield))
            return 0
        lost = yield from self.lose_card(seat)
        return lost.rank if lost else 0

    @action("Raid with {0}")
    def raid(self, seat, card):
        self.discard.add(self.hands[seat].take(card))
        points = self.points
        for other in self.seats:
            if other != seat:
                gain = yield from self.defend(other)
                points[seat].value += gain + self.luck.roll()
        self.refill()
        self.deck.deal(self.hands[seat])
        self.next_turn()

    @action("Scout")
    def scout(self, seat):
        self.deck.add(*self.discard.take_all())
        self.deck.shuffle()
        cards = [self.deck.take() for _ in range(min(3, len(self.deck)))]
        for zone in (self.hands[seat], self.discard, self.deck)[: len(cards)]:
            card = yield self.choose(seat, cards, f"Which goes to the {zone}?")
            cards.remove(card)
            zone.add(card)
        self.next_turn()

    @action("Rob")
    def rob(self, seat):
        hand = yield self.choose(seat, [each for each in self.hands if each.owner != seat], "Whom?")
        if hand:
            self.hands[seat].add(hand.take(hand[self.random(len(hand))]))
        yield from self.lose_card(seat)
        self.next_turn()

    @action("Dip into the sack")
    def dip(self, seat):
        self.sack.deal(self.hands[seat])
        card = yield self.choose(seat, self.hands[seat], "Put which card in?")
        if card:
            self.sack.add(self.hands[seat].take(card))
        yield from self.lose_card(self.rival(seat))
        self.next_turn()

    @action("Set {0} as a trap")
    def trap(self, seat, card):
        self.traps.add(self.hands[seat].take(card))
        spots = [self.traps.spot(place) for place in range(len(self.traps))]
        spot = yield self.choose(self.rival(seat), [*spots, None], "Spring which trap?")
        if spot:
            self.discard.add(self.traps.take(spot))
            self.points[seat].value += self.discard.top.rank
        self.next_turn()

    @action("Bury a card")
    def bury(self, seat):
        field = self.field
        if self.deck:
            card = self.deck.take()
            spots = [spot.turned(turn) for spot in field.spots() for turn in range(2)]
            field.place(card, (yield self.choose(seat, spots, "Where?")), face_up=False)
            field.add_tokens(card, "Earth")
        spot = yield self.choose(self.rival(seat), [each for each in field.spots() if field[each]])
        if spot:
            field.look(self.rival(seat), spot)
            if (yield self.choose(self.rival(seat), [True, False], "Dig it up?")):
                self.hands[self.rival(seat)].add(field.take(spot))
        self.next_turn()

    @action("Ask a riddle")
    def riddle(self, seat):
        hidden = yield self.choose(seat, ["left", "middle", "right"], "Hide it where?")
        prize = 1 + self.random(3)
        guess = yield self.choose(self.rival(seat), ["left", "middle", "right"], "Where is it?")
        self.points[self.rival(seat) if guess == hidden else seat].value += prize
        self.say(f"It was {hidden}, and the guess was {guess}.")
        self.next_turn()

    @action("Hold an auction")
    def auction(self, seat):
        self.bidding = True
        self.ask_all(then="sell")
        yield from self.lose_card(seat)

    @action("Bid {0}")
    def bid(self, seat, amount):
        self.points[seat].value -= amount
        if amount == 2:
            yield from self.lose_card(self.rival(seat))

    def sell(self):
        self.bidding = False
        self.next_turn()
        pair = yield self.choose(0, [(0, 1), (1, 2)], "Who gains?", "Seat {0} gains {1}")
        self.points[pair[0]].value += pair[1]

    @action("Rest")
    def rest(self, seat):
        self.refill()
        self.deck.deal(self.hands[seat])
        self.next_turn()
