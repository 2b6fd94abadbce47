# playbench: compile
"""Finds out, by a few random games, how far a bot must look to tell its moves apart."""

import math
from typing import Final

from mypy_extensions import i64

from rules.engine.rng import Rng
from rules.engine.state import NOBODY, State

PROBES: Final = 8
# An end so few moves away says more than any estimate.
NEAR_MOVES: Final = 12
# After more moves than this, chance drowns what the first one did.
FAR_MOVES: Final = 200


def a_round(state: State) -> i64:
    """Returns the turns until every seat has had another."""
    return max(state.players + 1, 3)


def _play(state: State, until: i64, most: i64, rng: Rng) -> i64:
    """Plays at random until that turn, or for `most` moves. Returns the moves made."""
    made: i64 = 0
    while state.seat != NOBODY and state.turns < until and made < most:
        state.apply(state.seat, state.random_move(state.seat, rng))
        made += 1
    return made


def _is_near_its_end(deal: State, seat: i64, rng: Rng) -> bool:
    """Whether random games all end within a few moves, and not all alike."""
    worths: set[float] = set()
    for _ in range(PROBES):
        state = deal.clone()
        _play(state, state.turn_limit, NEAR_MOVES, rng)
        if not state.decided():
            return False
        worths.add(state.end_worth(seat))
    return len(worths) > 1


def _turns_to_a_sign(deal: State, seat: i64, rng: Rng) -> i64:
    """Returns after how many turns the seat's lead depends on the play, in steps of a round.

    That is 0 if only the game's end does, and a round if nothing within reach does.
    """
    step = a_round(deal)
    states: list[State] = []
    turns: i64 = 0
    left: i64 = PROBES * FAR_MOVES
    ended = False
    while left > 0:
        turns += step
        first, going = math.nan, False
        for index in range(PROBES):
            if index == len(states):
                states.append(deal.clone())
            state = states[index]
            if state.seat == NOBODY:
                continue
            left -= _play(state, deal.turns + turns, FAR_MOVES, rng)
            if state.decided():
                ended = True
                continue
            going = going or state.seat != NOBODY
            lead = state.lead(seat)
            if math.isnan(first):
                first = lead
            elif lead != first:
                return turns
        if not going:
            return 0 if ended else turns
    return 0 if ended else step


def turns_ahead(deal: State, seat: i64, rng: Rng) -> i64:
    """Returns how many turns a playout should last, or 0 if it should go to the game's end."""
    return 0 if _is_near_its_end(deal, seat, rng) else _turns_to_a_sign(deal, seat, rng)


def common_fate(deal: State, seat: i64, move: i64, rng: Rng) -> tuple[float, i64]:
    """Plays a move and then at random, and returns the end's worth and the moves that it took.

    The worth is NaN once it is plain that the game has an estimate, or is a contest.
    """
    state, before = deal.clone(), deal.lead(seat)
    state.apply(seat, move)
    made: i64 = 1
    while state.seat != NOBODY and made < FAR_MOVES:
        if state.lead(seat) != before:
            return math.nan, made
        made += _play(state, state.turns + 1, FAR_MOVES, rng)
    if not state.decided() or 0 < len(state.winners()) < state.players:
        return math.nan, made
    return state.end_worth(seat), made
