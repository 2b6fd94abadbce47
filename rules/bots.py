# playbench: compile
"""Bots, for any game."""

from abc import ABC, abstractmethod
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rules.rng import Rng
from rules.state import State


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


BOT_NAMES: Final = ("random",)


def bot_named(name: str) -> Bot | None:
    return RandomBot() if name == "random" else None
