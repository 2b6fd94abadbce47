# playbench: compile
"""Recipes, menus, beasts and victims as parsed from the sheets. No game changes them."""

from typing import Any, Final, final

from mypy_extensions import i64

from rules.games.feed_the_beast.laws import Trait
from rules.games.feed_the_beast.piles import NONE, Foods
from rules.games.feed_the_beast.steps import Step

MAX_RECIPES: Final = 4
MAX_COST: Final = 4
# A slot numbers a recipe in play. The active menu's start at 0, and the others' start here.
SECOND_MENU: Final = 4
BEAST_SLOT: Final = 8
FIRST_VICTIM: Final = 9


@final
class Recipe:
    def __init__(self, costs: list[list[int]], reward: Step, actions: list[int]) -> None:
        # The alternatives, each a list of foods.
        self.costs = costs
        self.reward = reward
        # The component numbers of the actions in the reward, for usage counts.
        self.actions = actions
        self.single: i64 = costs[0][0] if len(costs) == 1 and len(costs[0]) == 1 else NONE
        self.foods: i64 = 0
        for cost in costs:
            for each in cost:
                food: i64 = each
                self.foods |= 1 << food
        # The foods without which it cannot be paid, unless with a wildcard or a bundle.
        self.needed: i64 = self.foods if len(costs) == 1 else 0

    def shortened(self) -> list[list[int]]:
        """Returns each cost that can remain after a bundle has paid for one food."""
        found: list[list[int]] = []
        for cost in self.costs:
            for place in range(len(cost)):
                rest = sorted(cost[:place] + cost[place + 1 :])
                if rest not in found:
                    found.append(rest)
        return found

    def spelled(self, foods: Foods) -> str:
        return " or ".join(
            [" + ".join([foods.names[food] for food in cost]) for cost in self.costs]
        )


@final
class Menu:
    def __init__(self, name: str, recipes: list[Recipe], component: i64) -> None:
        self.name = name
        self.recipes = recipes
        # NONE in a fresh deck, whose menus differ from game to game and so are not counted.
        self.component = component
        # Caches the menu's views, keyed by its first slot and by which recipes may be paid.
        self.shown: dict[int, dict[str, Any]] | None = None


@final
class Beast:
    def __init__(
        self,
        name: str,
        icon: str,
        level: int,
        parts: dict[str, list[Trait]],
        recipe: Recipe | None,
    ) -> None:
        self.name = name
        self.icon = icon
        self.level = level
        self.rule = parts["rule"]
        self.sun = parts["sun"]
        self.moon = parts["moon"]
        self.fury = parts["fury"]
        self.fail = parts["fail"]
        self.rule_text = in_words(self.rule + self.fury + self.fail)
        self.sun_text = in_words(self.sun)
        self.moon_text = in_words(self.moon)
        self.recipe = recipe

    def traits(self, moon: bool) -> list[Trait]:
        return self.rule + self.fury + (self.moon if moon else self.sun)


@final
class Victim:
    def __init__(
        self, name: str, icon: str, power: list[Trait], recipe: Recipe | None, component: i64
    ) -> None:
        self.name = name
        self.icon = icon
        self.power = power
        self.recipe = recipe
        self.component = component


def in_words(traits: list[Trait]) -> str:
    return " ".join([trait.text for trait in traits])
