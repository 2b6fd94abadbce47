"""The installed games' presets, stored as variants so that tables and jobs can point at them."""

import logging

from rules.game import Game
from rules.loading.registry import games
from rules.rulesets import preset
from variants.models import Variant, Version
from variants.versions import add_version

logger = logging.getLogger(__name__)


def preset_version(game: Game, name: str) -> Version:
    """Returns the preset's newest version, after saving a new one if the preset has changed."""
    name, ruleset = game.preset_name(name), preset(game, name)
    kept = Version.objects.filter(variant__game=game.slug, variant__name=name, variant__owner=None)
    if (newest := kept.order_by("number").last()) and newest.stores(ruleset):
        return newest
    variant, _ = Variant.objects.get_or_create(game=game.slug, name=name, owner=None)
    return add_version(variant, ruleset, None, game.presets[name].summary)


def store_presets() -> None:
    for game in games().values():
        for name in game.presets:
            try:
                preset_version(game, name)
            except ValueError as error:
                logger.error("The preset %s:%s is not valid: %s", game.slug, name, error)
