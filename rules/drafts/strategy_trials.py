"""Answers the strategy editor, in a child of the web process."""

import time
from collections.abc import Mapping
from dataclasses import asdict
from functools import cache, partial
from typing import Any

from rules.bots.base import Bot, RandomBot
from rules.bots.playouts import next_move, restart
from rules.bots.strategies.binding import Binding
from rules.bots.strategies.following import ListBot
from rules.bots.strategies.lists import read_list
from rules.bots.strategies.matching import Cards
from rules.bots.strategies.remarks import remarks_on, uses_by_line
from rules.bots.strategies.samples import names_in
from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import NOBODY
from rules.problems import Refused
from rules.rulesets import from_data

GAMES = 100
# Of the processor.
SECONDS = 1.5


def names(data: Mapping[str, Any]) -> dict[str, Any]:
    ruleset = from_data(data)
    return asdict(names_in(ruleset, ruleset.usual_players()))


def tried(data: Mapping[str, Any], text: str) -> dict[str, Any]:
    """Plays the list in every seat, with random play for what it leaves open."""
    ruleset, strategy = from_data(data), read_list(text)
    players = ruleset.usual_players()
    binding = Binding(strategy, Cards(ruleset), players)
    bot = ListBot(binding, ruleset.game.reader(ruleset, players), RandomBot())
    bots: list[Bot] = [bot] * players
    setup, end, games = ruleset.prepare(players), time.process_time() + SECONDS, 0
    try:
        while games < GAMES and time.process_time() < end:
            state, rng = setup.start(seeded(1, games), None), seeded(1, games, BOT_STREAM)
            games += 1
            restart(bots)
            while state.seat != NOBODY and time.process_time() < end:
                state.apply(state.seat, next_move(state, bots, rng))
    except Exception as error:
        raise Refused(
            f"The game stopped with an error, which a simulation shows: {error}"
        ) from None
    counts = bot.take_counts()
    remarks = remarks_on(strategy, counts, cache(partial(names_in, ruleset, players)))
    lines = uses_by_line(strategy, counts)
    return {"games": games, "lines": lines, "remarks": list(map(asdict, remarks))}
