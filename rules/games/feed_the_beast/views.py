# playbench: compile
"""What a viewer sees of the game. Views share cached menus, so never change one in place."""

from typing import Any

from mypy_extensions import i64

from rules.engine.words import capitalized
from rules.games.feed_the_beast.feast import Feast
from rules.games.feed_the_beast.hidden import is_hidden, known_menus
from rules.games.feed_the_beast.objections import why_barred
from rules.games.feed_the_beast.payments import counts_now
from rules.games.feed_the_beast.pieces import (
    BEAST_SLOT,
    FIRST_VICTIM,
    SECOND_MENU,
    Recipe,
    in_words,
)
from rules.games.feed_the_beast.piles import NONE, has


def view_of(feast: Feast, viewer: i64) -> dict[str, Any]:
    """Builds a view. It shows the viewer's own Laws, or the active seat's to a spectator."""
    seat = viewer if viewer >= 0 else feast.active
    foods = feast.foods
    # The supply's counts would give a secret hand away.
    counted = not any(is_hidden(player.hand, viewer) for player in feast.seats)
    served = [_menu(feast, feast.menu, 0, seat)]
    if feast.second_menu != NONE:
        served.append(_menu(feast, feast.second_menu, SECOND_MENU, seat))
    return {
        "turns": feast.turns,
        "active": feast.active,
        "direction": feast.direction,
        "asking": _asking(feast),
        "foods": [
            {
                "name": foods.names[food],
                "icon": foods.icons[food],
                "tier": foods.tiers[food],
                "stocked": has(feast.supply.foods, food),
                "supply": int(feast.supply.count(food)) if counted else None,
                "barred": why_barred(feast, seat, food),
            }
            for food in range(foods.count)
        ],
        "beast": _beast(feast, seat),
        "menus": served,
        "menu_frozen": feast.menu_frozen != 0,
        "market": [_menu(feast, menu, NONE, seat) for menu in feast.market],
        "deck": len(feast.deck),
        "foreseen": [
            _menu(feast, menu, NONE, seat) for menu in feast.deck[: known_menus(feast, viewer)]
        ],
        "captives": [_victim(feast, victim) for victim in feast.captives],
        "players": [_player(feast, each, viewer) for each in range(feast.players)],
    }


def same_view(feast: Feast, seat: i64, other: i64) -> bool:
    first, second = feast.seats[seat], feast.seats[other]
    if first.hand.secret or second.hand.secret or first.foresight != second.foresight:
        return False
    return feast.laws(seat) is feast.laws(other)


def _asking(feast: Feast) -> dict[str, Any] | None:
    question, task = feast.question, feast.asked
    if question is None or task is None:
        return None
    return {"kind": question.kind, "prompt": question.prompt_for(feast, task), "left": task.left}


def _beast(feast: Feast, seat: i64) -> dict[str, Any]:
    beast, laws = feast.terms.beast, feast.laws(seat)
    return {
        "name": beast.name,
        "icon": beast.icon,
        "rule": beast.rule_text,
        "sun": beast.sun_text,
        "moon": beast.moon_text,
        "state": "moon" if feast.moon else "sun",
        "frozen": feast.state_frozen != 0 or feast.sun_for_good,
        "recipe": _recipe(beast.recipe, BEAST_SLOT, True),
        "penalty": laws.penalty.text,
        "fed": feast.fed.counts(feast.foods),
        "last_food": _food(feast.last_food),
        "capacity": None if laws.no_reset else int(laws.capacity),
        "markers": feast.markers.counts(feast.foods),
        "lives": int(feast.lives) if beast.fail else None,
    }


def _menu(feast: Feast, number: i64, first_slot: i64, seat: i64) -> dict[str, Any]:
    menu, laws = feast.menus[number], feast.laws(seat)
    known = menu.shown
    if known is None:
        known = menu.shown = {}
    key: int = 4 * first_slot + 2 * int(laws.first_recipe_only) + int(laws.last_recipe_only)
    shown = known.get(key)
    if shown is None:
        recipes = [
            _recipe(
                recipe,
                NONE if first_slot == NONE else first_slot + place,
                counts_now(laws, place, len(menu.recipes)),
            )
            for place, recipe in enumerate(menu.recipes)
        ]
        shown = known[key] = {"id": number, "name": menu.name, "recipes": recipes}
    return shown


def _recipe(recipe: Recipe | None, slot: i64, counts: bool) -> dict[str, Any] | None:
    if recipe is None:
        return None
    return {
        "slot": None if slot == NONE else int(slot),
        "costs": [cost.copy() for cost in recipe.costs],
        "reward": capitalized(recipe.reward.text),
        "icon": recipe.reward.icon,
        "counts": counts,
    }


def _victim(feast: Feast, number: i64) -> dict[str, Any]:
    victim = feast.terms.victims[number]
    return {
        "id": number,
        "name": victim.name,
        "icon": victim.icon,
        "power": in_words(victim.power),
        "recipe": _recipe(victim.recipe, FIRST_VICTIM + number, True),
    }


def _player(feast: Feast, seat: i64, viewer: i64) -> dict[str, Any]:
    player = feast.seats[seat]
    hand = player.hand
    return {
        "size": hand.size,
        "hand": None if is_hidden(hand, viewer) else hand.counts(feast.foods),
        "secret": hand.secret,
        "skips": player.skips,
        "ordered": _food(player.ordered),
        "wildcards": feast.laws(seat).wildcards and not player.cursed,
        "bundle_spent": player.bundle_spent,
        "victims": [_victim(feast, victim) for victim in player.victims],
    }


def _food(food: i64) -> int | None:
    return None if food == NONE else int(food)
