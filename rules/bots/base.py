# playbench: compile
"""The Bot base class, the random bot, and the functions by which bots judge a position."""

from abc import ABC, abstractmethod
from typing import final

from mypy_extensions import i64, mypyc_attr

from rules.engine.rng import Rng
from rules.engine.state import NOBODY, State


@mypyc_attr(allow_interpreted_subclasses=True)
class Bot(ABC):
    @abstractmethod
    def choose(self, state: State, seat: i64, rng: Rng) -> i64:
        """Picks a legal move. `rng` is the bots' generator, which is separate from the game's.

        A bot reads its seat's legal moves, and looks ahead only in copies from `state.redeal`.
        """


@final
class RandomBot(Bot):
    def choose(self, state: State, seat: i64, rng: Rng) -> i64:
        return state.random_move(seat, rng)


def decided(state: State) -> bool:
    """Whether the rules have ended the game, so that bots judge it by who won.

    False in a solo game, where a bot always plays for the estimate.
    """
    return state.seat == NOBODY and state.players > 1 and not state.cut_off


def win_share(state: State, seat: i64) -> float:
    winners = state.winners()
    return 1.0 / len(winners) if seat in winners else 0.0


def lead(state: State, seat: i64) -> float:
    """Returns a seat's estimate minus the mean estimate of the other seats."""
    others = 0.0
    for other in range(state.players):
        if other != seat:
            others += state.estimate(other)
    return state.estimate(seat) - (others / float(state.players - 1) if others else 0.0)
