"""Builds the DuelSetup that all games of one ruleset and player count share."""

from rules.games.shape_duel.box import Contents
from rules.games.shape_duel.state import DuelSetup


def set_up(box: Contents, players: int) -> DuelSetup:
    settings = box.settings
    return DuelSetup(
        box.deck(), box.fight_rules(), players, settings.stack_size, settings.turn_limit
    )
