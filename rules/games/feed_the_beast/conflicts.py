"""Finds settings and sheets that are each valid, but together make no playable game."""

from rules.games.feed_the_beast.box import Contents, box_of
from rules.games.feed_the_beast.cells import folded
from rules.games.feed_the_beast.settings import VICTIMS
from rules.problems import Problem, quoted, suggestion, too_many
from rules.rulesets import Ruleset

# Limits victims' recipes of over two foods. One player may free all those victims, and wildcards
# pay each such recipe in thousands of ways.
MAX_LONG_RECIPES = 8


def conflicts(ruleset: Ruleset, players: int) -> list[Problem]:
    settings, box = box_of(ruleset)
    if box.problems:
        return list(box.problems)
    name = folded(settings.beast)
    if name in box.unfit:
        return [box.unfit[name]]
    if name not in box.beasts:
        message = f"There is no beast {quoted(settings.beast)}. {suggestion(name, box.beasts)}"
        return [Problem(message, setting="beast")]
    problems = []
    foods, needed = box.foods, players * settings.hand_size
    stock = sum(copies for copies, tier in zip(foods.copies, foods.tiers, strict=True) if tier == 1)
    if stock < needed:
        message = (
            f"Too few tier-1 tokens: {players} players with {settings.hand_size} each need "
            f"{needed}, and the sheet foods has {stock}."
        )
        problems.append(Problem(message, setting="hand_size"))
    if (menus := len(box.menus) or settings.menus) <= settings.market_size:
        message = (
            f"Too few menus: one to play and a market of {settings.market_size} make "
            f"{settings.market_size + 1}, and the deck has {menus}."
        )
        problems.append(Problem(message, setting="market_size"))
    return problems


def excesses(box: Contents) -> list[Problem]:
    recipes = [victim.recipe for victim in box.victims if victim.recipe]
    count = sum(max(map(len, recipe.costs)) > 2 for recipe in recipes)
    return too_many(VICTIMS.name, count, MAX_LONG_RECIPES, "recipes of over two foods")
