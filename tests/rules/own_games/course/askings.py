"""Games that give a hidden card away by who is asked or by the log, and honest ones like them."""

from playbench import action, who
from tests.rules.own_games.course.base import Dealt


class Attack(Dealt):
    """A hit scores a point, unless the rival shows the shield."""

    def setup(self):
        super().setup()
        self.attacker = None

    def moves(self, seat):
        if self.attacker is None:
            return [("go",), ("swap",)]
        return [*(("block", card) for card in self.held(seat, "shield")), ("suffer",)]

    @action("Attack")
    def go(self, seat):
        self.attacker = seat
        self.strike(self.rival(seat))

    def strike(self, target):
        self.ask(target)

    @action("Swap a card")
    def swap(self, seat):
        self.deck.deal(self.hands[seat])
        self.next_turn()

    @action("Block with {0}")
    def block(self, seat, card):
        self.discard.add(self.hands[seat].take(card))
        self.resolve(0)

    @action("Take the hit")
    def suffer(self, seat):
        self.resolve(1)

    def resolve(self, points):
        if self.attacker is not None:
            self.points[self.attacker].value += points
        self.attacker = None
        self.next_turn()


class AskedWithShield(Attack):
    def strike(self, target):
        if self.held(target, "shield"):
            self.say(f"{who(target)} may block.")
            self.ask(target)
        else:
            self.resolve(1)


class AskedWithNoWayToPass(Attack):
    def moves(self, seat):
        return [("suffer",)] if self.attacker is not None else super().moves(seat)

    def strike(self, target):
        if self.held(target, "shield"):
            self.ask(target)
        else:
            self.resolve(0)


class ReactsInATurn(Attack):
    def strike(self, target):
        if self.held(target, "shield"):
            self.end_turn(target)
        else:
            self.resolve(1)

    def resolve(self, points):
        attacker = self.attacker
        self.points[attacker].value += points
        self.attacker = None
        self.next_turn(self.rival(attacker))


class HoldersSeal(Attack):
    def strike(self, target):
        others = [seat for seat in self.seats if seat != self.attacker]
        if holders := [seat for seat in others if self.held(seat, "shield")]:
            self.ask_all(then="settled", seats=holders)
        else:
            self.resolve(1)

    def settled(self):
        pass


class Chooses(Dealt):
    def options(self, seat):
        return [*self.held(seat, "shield"), None]

    @action("Attack")
    def go(self, seat):
        target = self.rival(seat)
        if card := (yield self.choose(target, self.options(target), "Block?")):
            self.discard.add(self.hands[target].take(card))
        else:
            self.points[seat].value += 1
        self.next_turn()


class ChoosesWithShield(Chooses):
    def options(self, seat):
        return super().options(seat) if self.held(seat, "shield") else []


class TurnGoesToHolder(Dealt):
    @action("Go")
    def go(self, seat):
        self.next_turn(next((each for each in self.seats if self.held(each, "shield")), None))


class KeepsTurnAfterGoodDraw(Dealt):
    @action("Draw")
    def go(self, seat):
        drawn = self.deck.deal(self.hands[seat])
        if not (drawn and drawn[0].kind == "shield"):
            self.next_turn()


class HolderStarts(Dealt):
    def setup(self):
        super().setup()
        self.ask(max(self.seats, key=lambda seat: len(self.held(seat, "shield"))))

    @action("Go")
    def go(self, seat):
        self.next_turn()


class HolderMustLead(HolderStarts):
    def moves(self, seat):
        return [("lead", card) for card in self.held(seat, "shield") * (not self.turns)] or [
            ("go",)
        ]

    @action("Lead {0}")
    def lead(self, seat, card):
        self.discard.add(self.hands[seat].take(card))
        self.next_turn()


class ShowsThenAsks(Attack):
    def strike(self, target):
        if shields := self.held(target, "shield"):
            self.hands[target].show(*shields)
            self.ask(target)
        else:
            self.resolve(1)


class Fishes(Dealt):
    def moves(self, seat):
        return [("fish", kind) for kind in ("sun", "moon")]

    @action("Ask for {0}")
    def fish(self, seat, kind):
        caught = self.held(self.rival(seat), kind)
        for card in caught:
            self.hands[seat].add(self.hands[self.rival(seat)].take(card))
        if not caught:
            self.deck.deal(self.hands[seat])
            self.next_turn()


class GuessesOpenly(Dealt):
    """A right guess earns another go, which only the log and an attribute record."""

    def setup(self):
        super().setup()
        self.hits = 0

    def moves(self, seat):
        return [("guess", kind) for kind in ("sun", "moon")]

    @action("Guess {0}")
    def guess(self, seat, kind):
        right = self.deck.top.kind == kind
        self.hits += right
        self.say("Right!" if right else "Wrong.")
        self.deck.shuffle()
        if not right:
            self.next_turn()


class FlipDecides(Dealt):
    @action("Turn a card up")
    def go(self, seat):
        self.deck.deal(self.discard)
        self.next_turn(self.discard.top.rank % self.players)


class ChanceDecides(Dealt):
    @action("Go")
    def go(self, seat):
        self.next_turn(self.random(self.players))


class LoserIsAsked(Dealt):
    """Two hands are compared in secret, and the outcome is open."""

    @action("Duel")
    def go(self, seat):
        pair = sorted((seat, self.rival(seat)), key=lambda each: self.hands[each][0].rank)
        self.points[pair[1]].value += 1
        price = yield self.choose(pair[0], [1, 2], "Pay how much?")
        self.points[pair[0]].value -= price
        self.next_turn()


LEAKY = [AskedWithShield, AskedWithNoWayToPass, HoldersSeal, ChoosesWithShield]
LEAKY += [ReactsInATurn, TurnGoesToHolder, KeepsTurnAfterGoodDraw, HolderStarts]
HONEST = [Attack, Chooses, HolderMustLead, ShowsThenAsks, Fishes, GuessesOpenly]
HONEST += [FlipDecides, ChanceDecides, LoserIsAsked]


class Peeks(Dealt):
    def tell(self, seat):
        self.say(f"The top card is {self.deck.top}.", to=seat)

    @action("Peek")
    def go(self, seat):
        self.tell(seat)
        self.next_turn()


class PeeksInSetup(Peeks):
    def setup(self):
        super().setup()
        self.say(f"Your rival holds {self.hands[1][0]}.", to=0)


class PeeksInEffect(Peeks):
    @action("Peek")
    def go(self, seat):
        self.tell(seat)
        self.points[seat].value += yield self.choose(seat, [0, 1])
        self.next_turn()


class Blurts(Peeks):
    def tell(self, seat):
        super().tell(seat)
        self.say(f"{who(seat)} sees {self.deck.top}.")


class BlurtsToEach(Peeks):
    def tell(self, seat):
        for each in self.seats:
            super().tell(each)


class BlurtsInEffect(Blurts, PeeksInEffect):
    pass


class DealsTwice(Dealt):
    def setup(self):
        self.decks = [self.pile("Deck", owner=seat) for seat in self.seats]
        for deck in self.decks:
            deck.add(*self.cards())


class DoublesTheDeck(Dealt):
    def setup(self):
        self.pile("Deck").add(*self.cards() * 2)


class ForgetsToTake(Dealt):
    @action("Go")
    def go(self, seat):
        self.discard.add(self.hands[seat][0])
