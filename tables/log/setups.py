"""Caches prepared games for the tables of a version, since checking its sheets again is slow."""

from functools import lru_cache
from typing import Any

import orjson

from rules.drawing.sizes import CARD_SIZE
from rules.drawing.templates.text import TEMPLATES
from rules.engine.state import Setup
from rules.game import Game
from rules.loading.registry import game_named
from rules.rulesets import Ruleset, from_data


@lru_cache(64)
def _prepared(installed: Game, data: bytes, players: int) -> tuple[Ruleset, Setup]:
    ruleset = from_data(orjson.loads(data), installed)
    return ruleset, ruleset.prepare(players)


def is_slow_to_prepare(data: dict[str, Any]) -> bool:
    """Says whether its cards have templates, which may take most of a second."""
    return bool(data.get("texts", {}).get(TEMPLATES.name) or data["settings"].get(CARD_SIZE))


def ruleset_and_setup(data: dict[str, object], players: int) -> tuple[Ruleset, Setup]:
    return _prepared(game_named(str(data["game"])), orjson.dumps(data), players)


def prepared(data: dict[str, object], players: int) -> tuple[Game, Setup]:
    """Returns the game that a version's data plays, and its setup for this many players."""
    ruleset, setup = ruleset_and_setup(data, players)
    return ruleset.game, setup
