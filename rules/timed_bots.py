"""Asks a bot for its move while a person waits, so that a search must fit a time."""

import secrets
import time
from contextlib import suppress

from rules.bots import MctsBot, bot_named
from rules.bots.breathing import OutOfTime, at_most
from rules.engine.rng import from_hex
from rules.engine.state import State
from rules.viewing import bot_move

TRIAL_ITERATIONS = 50
# A search that was misjudged, or whose rules are very slow, is cut short this long after its time.
GRACE_SECONDS = 0.5


def timed_move(state: State, seat: int, name: str, seconds: float) -> int:
    """Returns the bot's move. A short trial search measures how many iterations fit `seconds`."""
    bot, rng, move = bot_named(name), from_hex(secrets.token_hex(16)), None
    with suppress(OutOfTime), at_most(seconds + GRACE_SECONDS):
        if isinstance(bot, MctsBot) and bot.iterations > TRIAL_ITERATIONS:
            started = time.perf_counter()
            move = bot_move(MctsBot(TRIAL_ITERATIONS), state, seat, rng)
            fit = int(TRIAL_ITERATIONS * (seconds / (time.perf_counter() - started) - 1))
            if fit <= TRIAL_ITERATIONS:
                return move
            bot = MctsBot(min(fit, bot.iterations))
        return bot_move(bot, state, seat, rng)
    return state.random_move(seat, rng) if move is None else move
