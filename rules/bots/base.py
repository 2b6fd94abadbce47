# playbench: compile
"""The Bot base class, and the random bot."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rules.engine.rng import Rng
from rules.engine.state import State

# A bot that looks ahead counts its work in `looked`: 1 for each move that it imagines, and these.
CLONE_WORK: Final = 2
REDEAL_WORK: Final = 5


@mypyc_attr(allow_interpreted_subclasses=True)
class Bot:
    """Plays any number of seats, of one game at a time."""

    def choose(self, state: State, seat: i64, rng: Rng) -> i64:
        """Picks a legal move. `rng` is the bots' generator, which is separate from the game's."""
        return self.pick(state, seat, state.distinct_moves(seat), rng)

    def pick(self, state: State, seat: i64, moves: list[int], rng: Rng) -> i64:
        """Picks one of these legal moves, and leaves the list as it is.

        A bot reads the state with a `Reader`, and looks ahead only in copies from `state.redeal`.
        """
        raise NotImplementedError

    def restart(self) -> None:
        """Forgets the last game."""

    def note(self, state: State, seat: i64, move: i64) -> None:
        """Is told each move of one of its seats, whoever chose it, just before it is made."""


@final
class RandomBot(Bot):
    def choose(self, state: State, seat: i64, rng: Rng) -> i64:
        return state.random_move(seat, rng)

    def pick(self, state: State, seat: i64, moves: list[int], rng: Rng) -> i64:
        return moves[rng.below(len(moves))]
