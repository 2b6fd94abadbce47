"""The declared odds of the deal, which `checkgame` compares with the log."""

from collections.abc import Hashable, Iterator
from typing import Any

from rules.game import Chance
from rules.games.feed_the_beast.box import Contents


def _first_hand(events: list[dict[str, Any]]) -> Iterator[Hashable]:
    """Yields the foods dealt to the first seat.

    They are drawn without replacement, which only makes them more even than independent draws.
    """
    for food, count in enumerate(events[0]["details"]["hands"][0]):
        yield from [food] * count


def chances(box: Contents) -> list[Chance]:
    foods = box.foods
    weights: dict[Hashable, float] = {
        food: foods.copies[food] for food in range(foods.count) if foods.tier(food) == 1
    }
    return [Chance("the deal", weights, _first_hand)]
