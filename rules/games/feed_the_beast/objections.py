# playbench: compile
"""Messages that tell a player why a food may not be fed, or a recipe may not be paid."""

from mypy_extensions import i64

from rules.engine.words import capitalized
from rules.games.feed_the_beast.feast import Feast
from rules.games.feed_the_beast.laws import always_barred
from rules.games.feed_the_beast.payments import Purse, counts_now
from rules.games.feed_the_beast.pieces import BEAST_SLOT, FIRST_VICTIM, SECOND_MENU
from rules.games.feed_the_beast.piles import NONE, has


def why_barred(feast: Feast, seat: i64, food: i64) -> str:
    if not has(feast.barred(seat), food):
        return ""
    barred = f"{capitalized(feast.foods.names[food])} is barred"
    if has(feast.banned, food):
        return f"{barred}: a player has named it, until their next turn."
    laws = feast.laws(seat)
    for trait in laws.traits:
        if has(always_barred(trait, feast.foods), food):
            return trait.text if trait.word == "bar" else f"{barred}. {trait.text}"
    if laws.bar_fed and has(feast.fed.foods, food):
        return f"{barred}: the beast refuses any food that is on it already."
    return f"{barred}: the beast refuses the food that it was fed last."


def why_due(feast: Feast, seat: i64, due: i64) -> str:
    cause = "A player has ordered it" if due == feast.seats[seat].ordered else "It was fed last"
    return f"You must feed {feast.foods.names[due]}. {cause}."


def why_unpaid(feast: Feast, seat: i64, slot: i64, due: i64) -> str:
    recipe = feast.recipe_at(slot)
    if recipe is None:
        return "There is no such recipe."
    laws = feast.laws(seat)
    if slot >= FIRST_VICTIM and slot - FIRST_VICTIM not in feast.seats[seat].victims:
        return "Only the player who has freed that victim may pay its recipe."
    if slot < BEAST_SLOT:
        recipes = feast.menus[feast.menu_at(slot)].recipes
        if not counts_now(laws, slot % SECOND_MENU, len(recipes)):
            return (
                f"Only a menu’s {'first' if laws.first_recipe_only else 'last'} recipe counts now."
            )
    cost = recipe.spelled(feast.foods)
    purse = Purse(feast, seat)
    purse.try_recipe(slot, recipe)
    if purse.moves:
        return f"Those tokens do not pay {cost}." if due == NONE else why_due(feast, seat, due)
    held = feast.hand(seat).foods
    for food in range(feast.foods.count):
        if has(recipe.foods & held & ~purse.right, food):
            name = capitalized(feast.foods.names[food])
            return why_barred(feast, seat, food) or f"{name} is most fed, so it counts as wrong."
    lack = f"You lack the tokens for {cost}."
    if purse.right & ~purse.wild & ~feast.foods.first and feast.terms.wildcards:
        if laws.wildcards and not feast.seats[seat].cursed:
            return f"{lack} A wildcard works only if its food is on the beast."
        return f"{lack} You have no wildcards."
    return lack
