"""Builds the FoodSetup that all games of one ruleset and player count share."""

from rules.games.finger_food.box import Contents
from rules.games.finger_food.state import FoodSetup


def set_up(box: Contents, players: int) -> FoodSetup:
    settings = box.settings
    return FoodSetup(
        box.terms(),
        box.pinned(),
        players,
        settings.fingers_two_players if players == 2 else settings.fingers,
        settings.show_scores,
        settings.turn_limit,
    )
