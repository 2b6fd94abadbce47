"""The declared odds of negative recipes, which `checkgame` compares with the log."""

from rules.game import Chance
from rules.games.finger_food.box import Contents


def chances(box: Contents) -> list[Chance]:
    settings = box.settings
    if not settings.recipe_book or box.pinned():
        return []
    return [
        Chance(
            "the sign of each recipe after the first",
            {"bad": settings.negative_recipes, "good": 1 - settings.negative_recipes},
            lambda events: [
                "bad" if points < 0 else "good" for points in events[0]["details"]["recipes"][1:]
            ],
        )
    ]
