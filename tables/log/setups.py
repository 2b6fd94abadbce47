"""Prepared games, shared by the tables of a version: checking its sheets again is slow."""

from functools import lru_cache

import orjson

from rules.engine.state import Setup
from rules.game import Game
from rules.loading.registry import game_named
from rules.rulesets import from_data


@lru_cache(64)
def _prepared(game: Game, rules: bytes, players: int) -> Setup:
    return from_data(orjson.loads(rules), game).prepare(players)


def prepared(rules: dict[str, object], players: int) -> tuple[Game, Setup]:
    """From a version's data."""
    game = game_named(str(rules["game"]))
    return game, _prepared(game, orjson.dumps(rules), players)
