"""Converts a generated deck to rows of the sheet `menus`, so that a designer can freeze it."""

from collections.abc import Sequence

from rules.fields import Row
from rules.games.feed_the_beast.box import Contents
from rules.games.feed_the_beast.pieces import Menu
from rules.games.feed_the_beast.preparing import deck_of
from rules.games.feed_the_beast.settings import MENUS, BeastSettings, MenuRow
from rules.games.feed_the_beast.steps import Action


def generated_sheets(settings: BeastSettings, box: Contents) -> dict[str, Sequence[Row]]:
    if box.menus:
        return {}
    return {MENUS.name: [_row(menu, box) for menu in deck_of(settings, box)]}


def _row(menu: Menu, box: Contents) -> MenuRow:
    cells = {"name": menu.name}
    for number, recipe in enumerate(menu.recipes, 1):
        reward = recipe.reward
        cells[f"recipe_{number}"] = recipe.spelled(box.foods)
        if isinstance(reward, Action):
            cells[f"reward_{number}"] = reward.name
        elif reward.subject >= 0:
            cells[f"reward_{number}"] = box.foods.names[reward.subject]
    return MenuRow(**cells)
