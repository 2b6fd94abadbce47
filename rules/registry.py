"""Finds the installed games. Ours register through the entry point like anyone's."""

import logging
from functools import cache
from importlib.metadata import entry_points

from rules.game import Game
from rules.problems import Refused, quoted, suggestion

logger = logging.getLogger(__name__)


@cache
def games() -> dict[str, Game]:
    found: dict[str, Game] = {}
    for entry in entry_points(group="playbench.games"):
        try:
            game = entry.load()
            found[game.slug] = game
        except Exception:
            logger.exception("The game %s failed to load, and is left out.", entry.name)
    return dict(sorted(found.items()))


def games_with_bots() -> dict[str, Game]:
    return {slug: game for slug, game in games().items() if game.has_bots}


def game_named(slug: str) -> Game:
    if slug not in games():
        raise Refused(f"There is no game {quoted(slug)}. {suggestion(slug, games())}")
    return games()[slug]
