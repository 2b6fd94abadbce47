# playbench: compile
"""The ways in which a player can pay a recipe."""

from typing import final

from mypy_extensions import i64

from rules.games.feed_the_beast.feast import Feast
from rules.games.feed_the_beast.laws import Laws
from rules.games.feed_the_beast.moves import (
    PAY,
    count_in,
    first_of,
    foods_paid,
    make,
    second_of,
    third_of,
    with_token,
)
from rules.games.feed_the_beast.pieces import (
    BEAST_SLOT,
    FIRST_VICTIM,
    SECOND_MENU,
    Recipe,
)
from rules.games.feed_the_beast.piles import NONE, has


def counts_now(laws: Laws, place: i64, recipes: i64) -> bool:
    """Whether the recipe at this place on a menu may be paid."""
    if laws.first_recipe_only and place > 0:
        return False
    return not laws.last_recipe_only or place == recipes - 1


def due_food(feast: Feast, seat: i64) -> i64:
    """The food that a seat's feeding must include, or NONE. Nobody must play what they cannot."""
    ordered = feast.seats[seat].ordered
    repeated = feast.last_food if feast.laws(seat).repeat_last else NONE
    if ordered == NONE and repeated == NONE:
        return NONE
    playable = feast.hand(seat).foods & ~feast.barred(seat)
    if ordered != NONE and has(playable, ordered):
        return ordered
    return repeated if repeated != NONE and has(playable, repeated) else NONE


@final
class Purse:
    """What a seat can pay with now. It collects the moves that do."""

    def __init__(self, feast: Feast, seat: i64, due: i64 = NONE) -> None:
        player = feast.seats[seat]
        laws = feast.laws(seat)
        self.feast = feast
        self.player = player
        self.laws = laws
        self.due = due
        self.moves: list[int] = []
        self.playable = player.hand.foods & ~feast.barred(seat)
        self.right = self.playable
        if laws.most_fed_is_wrong:
            self.right &= ~feast.fed.extremes(1)
        self.wild: i64 = self.right if laws.wildcards and not player.cursed else 0
        if laws.wildcards_if_fed:
            self.wild &= feast.fed.foods
        self.bundle: i64 = 0 if player.bundle_spent else laws.bundle

    def fitting(self, food: i64) -> i64:
        """The foods in hand that can pay for this one."""
        foods = self.feast.foods
        return self.right & 1 << food | self.wild & foods.above(foods.tier(food))

    def try_everything(self) -> None:
        self.try_menus()
        self.try_recipe(BEAST_SLOT, self.feast.terms.beast.recipe)
        for victim in self.player.victims:
            self.try_recipe(FIRST_VICTIM + victim, self.feast.terms.victims[victim].recipe)

    def try_menus(self) -> None:
        self._try_menu(self.feast.menu, 0)
        if self.feast.second_menu != NONE:
            self._try_menu(self.feast.second_menu, SECOND_MENU)

    def _try_menu(self, menu: i64, first_slot: i64) -> None:
        recipes = self.feast.menus[menu].recipes
        count: i64 = len(recipes)
        for place in range(count):
            if counts_now(self.laws, place, count):
                self.try_recipe(first_slot + place, recipes[place])

    def try_recipe(self, slot: i64, recipe: Recipe | None) -> None:
        if recipe is None:
            return
        if recipe.single == NONE or self.bundle:
            start: i64 = len(self.moves)
            for cost in recipe.costs:
                self._complete(slot, cost, 0, 0, NONE)
            if len(self.moves) > start + 1:
                self._drop_repeats(start)
            return
        # Most recipes are one food, which needs no search.
        fitting = self.fitting(recipe.single)
        if self.due != NONE:
            fitting &= 1 << self.due
        food: i64 = 0
        while fitting >> food:
            if has(fitting, food):
                self.moves.append(make(PAY, slot, 0, food + 1))
            food += 1

    def _complete(self, slot: i64, cost: list[int], place: i64, tokens: i64, bundled: i64) -> None:
        """Add each way to pay the cost's foods from `place` on, beside the tokens chosen."""
        if place == len(cost):
            if self.due == NONE or self.due == bundled or count_in(tokens, self.due):
                self.moves.append(make(PAY, slot, bundled + 1, tokens))
            return
        fitting = self.fitting(cost[place])
        may_bundle = self.bundle > 0 and bundled == NONE
        candidates = self.right if may_bundle else fitting
        food: i64 = 0
        while candidates >> food:
            if has(candidates, food):
                left = self.player.hand.count(food) - count_in(tokens, food)
                if food == bundled:
                    left -= self.bundle
                if left > 0 and has(fitting, food):
                    self._complete(slot, cost, place + 1, with_token(tokens, food), bundled)
                if may_bundle and left >= self.bundle:
                    self._complete(slot, cost, place + 1, tokens, food)
            food += 1

    def _drop_repeats(self, start: i64) -> None:
        """The same tokens can often be matched with a cost's foods in several ways."""
        found = self.moves[start:]
        found.sort()
        for _ in found:
            self.moves.pop()
        last = NONE
        for move in found:
            if move != last:
                self.moves.append(move)
            last = move


def pay(feast: Feast, seat: i64, move: i64) -> Recipe:
    """Put a payment on the beast."""
    slot = first_of(move)
    recipe = feast.recipe_at(slot)
    assert recipe is not None
    bundle = feast.laws(seat).bundle
    if feast.events is not None:
        cost = recipe.spelled(feast.foods)
        words = f" for the {'beast’s ' if slot == BEAST_SLOT else ''}recipe {cost}"
        foods = foods_paid(move, bundle)
        exact = any(sorted(each) == foods for each in recipe.costs) and slot != BEAST_SLOT
        feast.tell_fed("right", seat, foods, ": right food" if exact else words)
    if second_of(move):
        feast.seats[seat].bundle_spent = True
        for _ in range(bundle):
            feast.feed(seat, second_of(move) - 1)
    tokens = third_of(move)
    while tokens:
        feast.feed(seat, (tokens & 31) - 1)
        tokens >>= 5
    if slot < BEAST_SLOT and (component := feast.menus[feast.menu_at(slot)].component) != NONE:
        feast.use(component, seat)
    return recipe
