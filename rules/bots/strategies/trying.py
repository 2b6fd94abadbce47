"""Plays a strategy against itself for a moment, to learn which of its lines do anything."""

from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from rules.bots.base import Bot
from rules.bots.playouts import next_move, restart
from rules.bots.strategies.following import ListBot
from rules.bots.strategies.functions import FunctionBot
from rules.bots.strategies.lists import USUAL_OTHERWISE, ListStrategy
from rules.bots.strategies.naming import PREFIX, Strategy
from rules.bots.strategies.remarks import remarks_on, uses_by_line
from rules.bots.strategies.samples import WORK, names_in
from rules.bots.table import Briefing, bot_named
from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import NOBODY
from rules.problems import Problem, Refused
from rules.rulesets import Ruleset

GAMES = 100


@dataclass(frozen=True)
class Trial:
    games: int
    lines: list[dict[str, Any]]
    remarks: list[Problem]


def tried(strategy: Strategy, ruleset: Ruleset, players: int) -> Trial:
    """What a list leaves open is chosen at random here, since another bot may be slow."""
    if isinstance(strategy, ListStrategy):
        strategy = replace(strategy, otherwise=USUAL_OTHERWISE)
    briefing = Briefing(ruleset, players, strategies={"tried": strategy})
    bot = bot_named(PREFIX + "tried", briefing)
    assert isinstance(bot, ListBot | FunctionBot)
    bots: list[Bot] = [bot] * players
    setup, games, work = ruleset.prepare(players), 0, 0
    try:
        while games < GAMES and work < WORK:
            state, rng = setup.start(seeded(1, games), None), seeded(1, games, BOT_STREAM)
            games += 1
            restart(bots)
            while state.seat != NOBODY and work < WORK:
                work += len(state.distinct_moves(state.seat)) + 1
                state.apply(state.seat, next_move(state, bots, rng))
    except Exception as error:
        raise Refused(f"A sample game stopped with an error: {error}") from None
    counts, names = bot.take_counts(), cache(partial(names_in, ruleset, players))
    return Trial(games, uses_by_line(strategy, counts), remarks_on(strategy, counts, names))
