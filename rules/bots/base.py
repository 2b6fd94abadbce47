# playbench: compile
"""What a bot is, the simplest one, and how the others judge a position."""

from abc import ABC, abstractmethod
from typing import final

from mypy_extensions import i64, mypyc_attr

from rules.engine.rng import Rng
from rules.engine.state import NOBODY, State


@mypyc_attr(allow_interpreted_subclasses=True)
class Bot(ABC):
    @abstractmethod
    def choose(self, state: State, seat: i64, rng: Rng) -> i64:
        """Pick a legal move, with the bots' generator.

        A bot reads its seat's legal moves, and looks further only in copies from `state.redeal`.
        """


@final
class RandomBot(Bot):
    def choose(self, state: State, seat: i64, rng: Rng) -> i64:
        return state.random_move(seat, rng)


def decided(state: State) -> bool:
    """Whether only winning counts now. A lone player always plays for the estimate."""
    return state.seat == NOBODY and state.players > 1 and not state.cut_off


def win_share(state: State, seat: i64) -> float:
    winners = state.winners()
    return 1.0 / len(winners) if seat in winners else 0.0


def lead(state: State, seat: i64) -> float:
    """A seat's estimate, less the mean of the others'."""
    others = 0.0
    for other in range(state.players):
        if other != seat:
            others += state.estimate(other)
    return state.estimate(seat) - (others / float(state.players - 1) if others else 0.0)
