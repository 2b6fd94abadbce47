"""Caches prepared games for the tables of a version, since checking its sheets again is slow."""

from functools import lru_cache

import orjson

from rules.engine.state import Setup
from rules.game import Game
from rules.loading.registry import game_named
from rules.rulesets import from_data


@lru_cache(64)
def _prepared(installed: Game, data: bytes, players: int) -> tuple[Game, Setup]:
    ruleset = from_data(orjson.loads(data), installed)
    return ruleset.game, ruleset.prepare(players)


def prepared(data: dict[str, object], players: int) -> tuple[Game, Setup]:
    """Returns the game that a version's data plays, and its setup for this many players."""
    return _prepared(game_named(str(data["game"])), orjson.dumps(data), players)
