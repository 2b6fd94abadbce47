"""Finds out, in a few dozen games, whether one bot plays better than another."""

from collections.abc import Sequence

import numpy as np

from rules.bots.base import Bot
from rules.bots.learning.practice import margin
from rules.bots.learning.school import MOST_MOVES, School
from rules.bots.playouts import next_move, restart
from rules.engine.state import NOBODY

# The deals of trials follow those of any course.
FIRST_DEAL = 1_000_000
LEAST_PAIRS = 8

# One deal, played twice: the challenger's result and margin, and the holder's in the same seat.
Pair = list[float]


def _played(school: School, bots: list[Bot], deal: int, seat: int) -> list[float]:
    state, rng = school.deal(FIRST_DEAL + deal)
    restart(bots)
    for _ in range(MOST_MOVES):
        if state.seat == NOBODY:
            break
        state.apply(state.seat, next_move(state, bots, rng))
    ahead = float(np.nan_to_num(margin(state, seat), posinf=0, neginf=0))
    return [state.end_worth(seat) if state.decided() else 0.0, ahead]


def play_pair(school: School, challenger: Bot, holder: Bot, deal: int) -> Pair:
    """The challenger takes one side against the holder, and then the holder takes all."""
    seat = deal % school.players
    bots = [challenger if side == school.sides[seat] else holder for side in school.sides]
    return _played(school, bots, deal, seat) + _played(school, [holder] * len(bots), deal, seat)


def tells_nothing(pairs: Sequence[Pair]) -> bool:
    """Whether each deal ended alike for both, in a game that has no margins."""
    return all(ours == theirs and not (ahead or behind) for ours, ahead, theirs, behind in pairs)


def verdict(pairs: Sequence[Pair], enough: float, last: bool) -> bool | None:
    """Whether the challenger gains `enough`, in standard deviations of a game; None to play on."""
    if len(pairs) < LEAST_PAIRS and not last:
        return None
    games = np.array(pairs).reshape(-1, 2, 2)
    spreads = games.std(axis=(0, 1))
    if not spreads.any():
        return False if last else None
    gains = ((games[:, 0] - games[:, 1])[:, spreads > 0] / spreads[spreads > 0]).mean(axis=1)
    beyond, error = gains.mean() - enough, gains.std() / np.sqrt(len(gains))
    return bool(beyond > 0) if last or abs(beyond) > 2.5 * error else None
