"""Games in which seat 1 must guess a secret that an effect keeps in a variable."""

from playbench import action
from tests.rules.own_games.course.base import Dealt


class Guess(Dealt):
    @action("Go")
    def go(self, seat):
        secret = yield from self.secret()
        guess = yield self.choose(1, [0, 1], "Which?")
        self.finish([1] if guess == secret else [0])

    def secret(self):
        yield from ()
        return self.read() % 2


class TopCard(Guess):
    def read(self):
        return self.deck.top.rank


class RivalsHand(Guess):
    def read(self):
        return sum(card.rank for card in self.hands[0])


class Number(Guess):
    def read(self):
        return self.random(2)


class Reshuffled(Guess):
    """Everyone saw the cards' order before the effect shuffled them."""

    def setup(self):
        super().setup()
        self.deck.deal(self.discard, 20)

    def read(self):
        self.deck.add(*self.discard.take_all())
        self.deck.shuffle()
        return self.deck.top.rank


class FromBag(Guess):
    def setup(self):
        super().setup()
        self.sack = self.bag("Sack")
        self.deck.deal(self.discard, 20)

    def read(self):
        self.sack.add(*self.discard.take_all())
        return self.sack.deal(self.hands[0])[0].rank


class SeenThenShuffled(Guess):
    def read(self):
        self.deck.look(1)
        self.deck.shuffle()
        return self.deck.top.rank


class RivalsAnswer(Guess):
    def secret(self):
        return (yield self.choose(0, [0, 1], "Hide which?"))


class RivalsMove(Guess):
    def moves(self, seat):
        return [("hide", 0), ("hide", 1)]

    @action("Hide {0}")
    def hide(self, seat, secret):
        self.finish([1] if (yield self.choose(1, [0, 1])) == secret else [0])


class SealedMove(Guess):
    def setup(self):
        super().setup()
        self.ask_all(then="setup")

    def moves(self, seat):
        return [("hide", 0), ("hide", 1)] if seat == 0 else [("wait",)]

    hide = RivalsMove.hide

    @action("Wait")
    def wait(self, seat):
        pass


class AfterATelling(Guess):
    """Hardly any whole deal fits what seat 1 is told, and yet the top card stays a secret."""

    def read(self):
        self.say(f"The lowest cards are {self.deck[0]} and {self.deck[1]}.", to=1)
        return self.deck.top.rank


class LookedAt(Guess):
    def read(self):
        return self.deck.look(1, 1)[0].rank


class Told(Guess):
    def read(self):
        self.say(f"The top card is {self.deck.top}.", to=1)
        return self.deck.top.rank


class AnnouncedAnswer(Guess):
    def secret(self):
        answer = yield self.choose(0, [0, 1], "Name which?")
        self.say(f"It is {answer}.")
        return answer


class RolledOpenly(Guess):
    def read(self):
        rolls = [self.random(6) for _ in range(5)]
        self.say(f"The rolls are {rolls}.")
        return sum(rolls)


SECRET = [TopCard, RivalsHand, Number, Reshuffled, FromBag, SeenThenShuffled, RivalsAnswer]
SECRET += [RivalsMove, SealedMove, AfterATelling]
OPEN = [LookedAt, Told, AnnouncedAnswer, RolledOpenly]
