# playbench: compile
"""The loop in which bots play whole games."""

from typing import Final

from mypy_extensions import i64

from rules.bots.base import Bot
from rules.rng import BOT_STREAM, Rng, seeded
from rules.state import NOBODY, Setup, State
from rules.usage import Usage

# The turn limit cannot stop a game that never ends its turn.
MOVE_LIMIT: Final = 1_000_000


def play_out(state: State, bots: list[Bot], rng: Rng) -> i64:
    """Play to the end with a bot a seat, and return the number of moves."""
    moves: i64 = 0
    while state.seat != NOBODY:
        seat = state.seat
        state.apply(seat, bots[seat].choose(state, seat, rng))
        moves += 1
        if moves > MOVE_LIMIT:
            raise RuntimeError("The game made a million moves without ending.")
    return moves


def play_games(
    setup: Setup,
    bots: list[Bot],
    seed: i64,
    first: i64,
    count: i64,
    rows: list[float],
    usage: Usage | None = None,
) -> None:
    """Play a run's games from index `first`, and add a row of numbers to `rows` for each.

    A row is: moves, turns, cut off, mean score, each seat's share of the win, the game's metrics.
    """
    unscored = float("nan")
    for index in range(first, first + count):
        state = setup.start(seeded(seed, index), None)
        if usage is not None:
            state.usage = usage
            state.offer_opening()
        moves = play_out(state, bots, seeded(seed, index, BOT_STREAM))
        outcome = state.outcome()
        assert outcome is not None
        if usage is not None:
            usage.end_game(state.players, outcome.winners)
        metrics = state.metrics()
        scores = outcome.scores
        rows.append(float(moves))
        rows.append(float(state.turns))
        rows.append(1.0 if outcome.cut_off else 0.0)
        rows.append(unscored if scores is None else sum(scores) / len(scores))
        wins = [0.0] * state.players
        for winner in outcome.winners:
            wins[winner] = 1.0 / len(outcome.winners)
        rows.extend(wins)
        rows.extend(metrics)
