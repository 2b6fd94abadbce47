# playbench: compile
"""Finds out, by a few random games, how far a bot must look to tell its moves apart."""

import math
from typing import Final, final

from mypy_extensions import i64

from rules.bots.base import CLONE_WORK, REDEAL_WORK
from rules.engine.rng import Rng
from rules.engine.state import NOBODY, State

PROBES: Final = 8
# An end so few moves away says more than any estimate.
NEAR_MOVES: Final = 12
# After more moves than this, chance drowns what the first one did.
FAR_MOVES: Final = 200
# In place of a number of turns. Playouts go to the end in both cases.
TO_THE_END: Final = 0
NEAR_THE_END: Final = -1


def a_round(state: State) -> i64:
    """Returns the turns until every seat has had another."""
    return max(state.players + 1, 3)


@final
class Scout:
    """Plays random games from one deal of what the seat cannot see."""

    def __init__(self, state: State, seat: i64, rng: Rng) -> None:
        self.deal = state.redeal(seat, rng)
        self.seat = seat
        self.rng = rng
        self.looked: i64 = REDEAL_WORK

    def turns_ahead(self) -> i64:
        """Returns how many turns a playout should last, or NEAR_THE_END or TO_THE_END."""
        return NEAR_THE_END if self._is_near_its_end() else self._turns_to_a_sign()

    def common_fate(self, move: i64, dice: Rng) -> float:
        """Plays a move and then at random, and returns the end's worth.

        That is NaN once it is plain that the game has an estimate, or is a contest.
        """
        seat, state, until = self.seat, self._copy(), self.looked + FAR_MOVES
        before = state.lead(seat)
        state.apply(seat, move)
        while state.seat != NOBODY and self.looked < until:
            if state.lead(seat) != before:
                return math.nan
            self._play(state, state.turns + 1, FAR_MOVES, dice)
        if not state.decided() or 0 < len(state.winners()) < state.players:
            return math.nan
        return state.end_worth(seat)

    def _copy(self) -> State:
        self.looked += CLONE_WORK
        return self.deal.clone()

    def _play(self, state: State, until: i64, most: i64, dice: Rng) -> None:
        """Plays at random until that turn, or for `most` moves."""
        most += self.looked
        while state.seat != NOBODY and state.turns < until and self.looked < most:
            state.apply(state.seat, state.random_move(state.seat, dice))
            self.looked += 1

    def _is_near_its_end(self) -> bool:
        """Whether random games all end within a few moves, and not all alike."""
        worths: set[float] = set()
        for _ in range(PROBES):
            state = self._copy()
            self._play(state, state.turn_limit, NEAR_MOVES, self.rng)
            if not state.decided():
                return False
            worths.add(state.end_worth(self.seat))
        return len(worths) > 1

    def _turns_to_a_sign(self) -> i64:
        """Returns after how many turns the seat's lead depends on the play, in steps of a round.

        That is TO_THE_END if only the game's end does, and a round if nothing within reach does.
        """
        step, until = a_round(self.deal), self.looked + PROBES * FAR_MOVES
        states: list[State] = []
        turns: i64 = 0
        ended = False
        while self.looked < until:
            turns += step
            first, going = math.nan, False
            for index in range(PROBES):
                if index == len(states):
                    states.append(self._copy())
                state = states[index]
                if state.seat == NOBODY:
                    continue
                self._play(state, self.deal.turns + turns, FAR_MOVES, self.rng)
                if state.decided():
                    ended = True
                    continue
                going = going or state.seat != NOBODY
                lead = state.lead(self.seat)
                if math.isnan(first):
                    first = lead
                elif lead != first:
                    return turns
            if not going:
                return TO_THE_END if ended and turns > step else turns
        return TO_THE_END if ended else step
