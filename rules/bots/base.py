# playbench: compile
"""The Bot base class, and the random bot."""

from abc import ABC, abstractmethod
from typing import final

from mypy_extensions import i64, mypyc_attr

from rules.engine.rng import Rng
from rules.engine.state import State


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
