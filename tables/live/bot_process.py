"""The search that the bots' pool runs. It loads no Django, so a process is quick and small."""

import secrets
import time
from typing import Any

from rules.bots import MctsBot, bot_named
from rules.engine.rng import from_hex
from rules.viewing import bot_move
from tables.log.lines import Line, built
from tables.log.setups import prepared

TRIAL_ITERATIONS = 50


def search(
    rules: dict[str, Any], players: int, line: Line, seat: int, name: str, seconds: float
) -> int:
    """Returns the bot's move. A short trial search measures how many iterations fit `seconds`."""
    state = built(prepared(rules, players)[1], line, checked=False)
    bot, rng = bot_named(name), from_hex(secrets.token_hex(16))
    if isinstance(bot, MctsBot) and bot.iterations > TRIAL_ITERATIONS:
        started = time.perf_counter()
        move = bot_move(MctsBot(TRIAL_ITERATIONS), state, seat, rng)
        fit = int(TRIAL_ITERATIONS * (seconds / (time.perf_counter() - started) - 1))
        if fit <= TRIAL_ITERATIONS:
            return move
        bot = MctsBot(min(fit, bot.iterations))
    return bot_move(bot, state, seat, rng)
