"""The toy games, each with one fault, and the check that must find it."""

import os
import random
from dataclasses import dataclass

from pydantic import Field

from rules.engine.rng import seeded
from rules.engine.state import NOBODY
from rules.game import Game
from tests.toy_games import (
    PASS,
    HighCard,
    HighCardSettings,
    HighCardState,
    SealedBid,
    SealedBidState,
)


@dataclass(frozen=True)
class Broken:
    game: Game
    check: str
    words: str


BROKEN = {}


def caught_by(check, words, **game_fields):
    def register(state_class):
        game = SealedBid() if issubclass(state_class, SealedBidState) else HighCard()
        vars(game).update(game_fields, state_class=state_class)
        BROKEN[state_class.__name__] = Broken(game, check, words)
        return state_class

    return register


def rolls_in(method):
    def asked(self, *arguments):
        self.roll()
        return getattr(HighCardState, method)(self, *arguments)

    asked.__name__ = method
    state_class = type(f"RollsIn_{method}", (HighCardState,), {method: asked})
    caught_by("read-only", f"{method}() advanced the game's generator")(state_class)


for method in ("view", "label", "legal_moves", "why_not", "estimate", "random_move"):
    rolls_in(method)


@caught_by("read-only", "view() changed the game's state")
class ViewSortsDeck(HighCardState):
    def view(self, viewer):
        self.deck.sort()
        return super().view(viewer)


@caught_by("clones", "in a clone changed the game's state")
class CloneSharesHands(HighCardState):
    def clone(self):
        twin = super().clone()
        twin.hands = self.hands.copy()
        return twin


@caught_by("clones", "in a clone advanced the game's generator")
class CloneSharesDice(HighCardState):
    def clone(self):
        twin = super().clone()
        twin.rng = self.rng
        return twin


@caught_by("clones", "result or metrics")
class CloneForgetsTally(HighCardState):
    tally = 0.0

    def draw(self, seat):
        self.tally += 1
        super().draw(seat)

    def metrics(self):
        return [self.tally]


@caught_by("replay", "when nobody listens")
class RollsForTheLog(HighCardState):
    def draw(self, seat):
        if self.events is not None:
            self.tell("cheer", "Hooray" + "!" * self.roll(), {})
        super().draw(seat)


@caught_by("replay", "played again")
class UnseededDie(HighCardState):
    def roll(self):
        return random.randint(1, 6)


@caught_by("processes", "PYTHONHASHSEED=")
class DealsFromSet(HighCardState):
    def deal(self):
        super().deal()
        self.deck = [int(card) for card in {str(card) for card in self.deck}]


@caught_by("processes", "PYTHONHASHSEED=")
class DependsOnEngine(HighCardState):
    def roll(self):
        return super().roll() + (os.environ.get("PLAYBENCH_PURE") == "1")


@caught_by("seeds", "must use the one it gets")
class IgnoresSeed(HighCardState):
    def deal(self):
        self.rng = seeded(42)
        super().deal()


@caught_by("seeds", "the same deal")
class FixedDeal(HighCardState):
    def deal(self):
        given, self.rng = self.rng, seeded(42)
        super().deal()
        self.rng = given


@caught_by("chance", "In the die, 6 came up")
class LoadedDie(HighCardState):
    def roll(self):
        return min(self.rng.below(7) + 1, 6)


@caught_by("chance", "0 came up, which should be impossible")
class DieFromZero(HighCardState):
    def roll(self):
        return super().roll() - 1


@caught_by("legal-moves", "why_not allows 0")
class ForgetsPassing(HighCardState):
    def legal_moves(self, seat):
        return self.hands[seat].copy()


@caught_by("legal-moves", "You may not pass")
class AlwaysOffersPass(HighCardState):
    def legal_moves(self, seat):
        return [PASS, *self.hands[seat]]


@caught_by("legal-moves", "twice")
class ListsMoveTwice(HighCardState):
    def legal_moves(self, seat):
        return super().legal_moves(seat) + self.hands[seat][:1]


@caught_by("legal-moves", "IndexError was raised in why_not")
class WhyNotTrustsMove(HighCardState):
    def why_not(self, seat, move):
        return super().why_not(seat, range(100)[move] if move > 0 else move)


@caught_by("random-move", "chi-square")
class FavoursLowCards(HighCardState):
    def random_move(self, seat, rng):
        moves = self.legal_moves(seat)
        return moves[min(rng.below(len(moves)), rng.below(len(moves)))]


@caught_by("random-move", "0 came up, which should be impossible")
class RandomlyPasses(HighCardState):
    def random_move(self, seat, rng):
        return super().random_move(seat, rng) if rng.below(5) else PASS


@caught_by("pieces", "Gone: {'card 7': 1}")
class LosesTheSeven(HighCardState):
    def play(self, seat, card):
        super().play(seat, card)
        self.played = [each for each in self.played if each != 7]


class BonusSettings(HighCardSettings):
    bonus: int = Field(3, ge=0, le=9)


@caught_by("settings", "Changing bonus changed no", settings=BonusSettings)
class IgnoresBonus(HighCardState):
    def snapshot(self):
        return {**super().snapshot(), "bonus": self.settings.bonus}


class MottoSettings(HighCardSettings):
    motto: str = Field("aha", pattern="^[a-z]+$")


@caught_by("settings", "No other valid value was found for motto", settings=MottoSettings)
class NoOtherMotto(HighCardState):
    pass


@caught_by("endings", "has no legal move")
class JamsWithEmptyHand(HighCardState):
    def end_turn(self, next_seat):
        super().end_turn(0 if next_seat == NOBODY else next_seat)


@caught_by("endings", "One turn has lasted")
class NeverEndsTurn(SealedBidState):
    def show_bids(self):
        self.bids, self.seat = [None] * self.players, 0


@caught_by("endings", "after its turn limit")
class IgnoresTurnLimit(HighCardState):
    def deal(self):
        super().deal()
        self.turn_limit = 1000


@caught_by("endings", "but to_move() gives")
class SeatNotToMove(SealedBidState):
    def apply(self, seat, move):
        super().apply(seat, move)
        self.seat = min(self.seat, 0)


@caught_by("endings", "the game declares 1")
class ExtraMetric(HighCardState):
    def metrics(self):
        return [1.0, 2.0]


@caught_by("endings", "are not distinct seats")
class WinnersFromOne(HighCardState):
    def winners(self):
        return [seat + 1 for seat in super().winners()]


@caught_by("endings", "ZeroDivisionError was raised in draw (broken_games.py")
class RaisesOnLastDraw(HighCardState):
    def draw(self, seat):
        super().draw(seat)
        self.points[seat] += 0 // len(self.deck)


@caught_by("endings", "The process died, with exit code 3")
class EndsTheProcess(HighCardState):
    def draw(self, seat):
        os._exit(3)


@caught_by("json", "view(0) is not plain JSON")
class SetInView(HighCardState):
    def view(self, viewer):
        return {**super().view(viewer), "played": set(self.played)}


@caught_by("json", 'The event "odds" is not plain JSON')
class NanInEvent(HighCardState):
    def draw(self, seat):
        super().draw(seat)
        self.tell("odds", "Who knows?", {"odds": float("nan")})


@caught_by("json", "A move of seat 0 is not plain JSON")
class BytesInMove(HighCardState):
    def move_details(self, seat, move):
        return {"card": bytes([move])}


@caught_by("print", "The rulebook is empty", rulebook=lambda ruleset: [])
class NoRulebook(HighCardState):
    pass
