"""Asks a bot for its move while a person waits, so that a search must fit a time."""

import json
import secrets
import time
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from rules.bots import Bot, MctsBot, bot_named
from rules.bots.breathing import OutOfTime, at_most
from rules.bots.learning.weights import Weights
from rules.bots.table import STAND_IN, Briefing, learns
from rules.engine.rng import from_hex
from rules.engine.state import State
from rules.rulesets import Ruleset
from rules.viewing import bot_move

Step = TypeVar("Step")

THINKING_SECONDS = 0.7
TRIAL_ITERATIONS = 50
# A search that was misjudged, or whose rules are very slow, is cut short this long after its time.
GRACE_SECONDS = 0.25
MOST_KEPT = 16


class Trained(NamedTuple):
    """Weights on their way to a bot's process. The web process need not read their JSON."""

    key: str
    text: str


# Bots that remember, each with the steps that it was told of and the position after those.
_told: dict[Hashable, tuple[Bot, Sequence[object], State]] = {}


def untrained(name: str) -> Bot:
    """Returns the bot, or its stand-in if it would need weights."""
    return bot_named(STAND_IN if learns(name) else name)


def caught_up(
    name: str,
    trained: Trained,
    ruleset: Ruleset,
    game: Hashable,
    deal: Callable[[], State],
    steps: tuple[Step, ...],
    play: Callable[[State, Step, Bot], None],
) -> Bot:
    """Returns a trained bot that has been told of these steps since the deal, and of no others.

    `game` names the deal. `play` makes one step, and has the bot `note` it first if it is a move.
    """
    key = name, trained.key, game
    kept = _told.pop(key, None)
    if kept and steps[: len(kept[1])] == kept[1]:
        bot, known, state = kept
    else:
        known, state = (), deal()
        weights = Weights.from_data(json.loads(trained.text))
        bot = bot_named(name, Briefing(ruleset, state.players, weights))
    for step in steps[len(known) :]:
        play(state, step, bot)
    _told[key] = bot, steps, state
    if len(_told) > MOST_KEPT:
        del _told[next(iter(_told))]
    return bot


def timed_move(state: State, seat: int, bot: Bot, seconds: float) -> int:
    """Returns the bot's move. A short trial search measures how many iterations fit `seconds`."""
    rng, move = from_hex(secrets.token_hex(16)), None

    def search(searcher: MctsBot, iterations: int) -> int:
        most, searcher.iterations = searcher.iterations, min(iterations, searcher.iterations)
        try:
            return bot_move(searcher, state, seat, rng)
        finally:
            searcher.iterations = most

    with suppress(OutOfTime), at_most(seconds + GRACE_SECONDS):
        if not isinstance(bot, MctsBot) or bot.iterations <= TRIAL_ITERATIONS:
            return bot_move(bot, state, seat, rng)
        started = time.perf_counter()
        move = search(bot, TRIAL_ITERATIONS)
        fit = int(TRIAL_ITERATIONS * (seconds / (time.perf_counter() - started) - 1))
        return move if fit <= TRIAL_ITERATIONS else search(bot, fit)
    return state.random_move(seat, rng) if move is None else move
