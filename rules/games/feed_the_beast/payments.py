# playbench: compile
"""The ways in which a player can pay a recipe."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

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
    verb_of,
    with_token,
)
from rules.games.feed_the_beast.pieces import (
    BEAST_SLOT,
    FIRST_VICTIM,
    MAX_COST,
    SECOND_MENU,
    Recipe,
)
from rules.games.feed_the_beast.piles import NONE, has, lowest

# The most payments listed at a table. Wildcards and a bundle can pay a recipe in thousands of ways.
MAX_LISTED: Final = 1000
# Stands in for a bundle's food during the search, until `_add_bundles` picks it.
SOME_BUNDLE: Final = 31


def counts_now(laws: Laws, place: i64, recipes: i64) -> bool:
    """Whether the recipe at this place on a menu may be paid."""
    if laws.first_recipe_only and place > 0:
        return False
    return not laws.last_recipe_only or place == recipes - 1


def due_food(feast: Feast, seat: i64) -> i64:
    """Returns the food that a seat's feeding must include, or NONE if none is due and playable."""
    ordered = feast.seats[seat].ordered
    repeated = feast.last_food if feast.laws(seat).repeat_last else NONE
    if ordered == NONE and repeated == NONE:
        return NONE
    playable = feast.hand(seat).foods & ~feast.barred(seat)
    if ordered != NONE and has(playable, ordered):
        return ordered
    return repeated if repeated != NONE and has(playable, repeated) else NONE


@final
@mypyc_attr(free_list_len=1)
class Purse:
    """Finds a seat's legal payments. Each `try_` method appends those that it finds to `moves`."""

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
        self.wild: i64 = 0
        if laws.wildcards and not player.cursed:
            self.wild = self.right & ~feast.foods.first
        if laws.wildcards_if_fed:
            self.wild &= feast.fed.foods
        self.bundle: i64 = 0 if player.bundle_spent else laws.bundle
        self.longest: i64 = MAX_COST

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
        choosy = self.laws.first_recipe_only or self.laws.last_recipe_only
        for place in range(count):
            if not choosy or counts_now(self.laws, place, count):
                self.try_recipe(first_slot + place, recipes[place])

    def try_recipe(self, slot: i64, recipe: Recipe | None) -> None:
        if recipe is None:
            return
        if recipe.single == NONE or self.bundle:
            if self.wild or self.bundle or not recipe.needed & ~self.right:
                self._search(slot, recipe)
            return
        # Most recipes are one food, which needs no search.
        fitting = self.right & recipe.foods
        if self.wild:
            foods = self.feast.foods
            fitting |= self.wild & foods.above(foods.tier(recipe.single))
        if self.due != NONE:
            fitting &= 1 << self.due
        while fitting:
            self.moves.append(make(PAY, slot, 0, lowest(fitting) + 1))
            fitting &= fitting - 1

    def try_single_tokens(self) -> None:
        """Finds the payments that take just one token, with no bundle."""
        self.bundle = 0
        self.longest = 1
        self.try_everything()

    def _search(self, slot: i64, recipe: Recipe) -> None:
        start: i64 = len(self.moves)
        wild = self.wild
        for cost in recipe.costs:
            if len(cost) <= self.longest:
                self._complete(make(PAY, slot), cost, 0, wild, wild)
        if self.bundle:
            for cost in recipe.shortened():
                self._complete(make(PAY, slot, SOME_BUNDLE), cost, 0, wild, wild)
        found: i64 = len(self.moves) - start
        if found > 1 or (found and (self.bundle or self.due != NONE)):
            self._settle(start)

    def _complete(self, move: i64, cost: list[int], place: i64, for_1: i64, for_2: i64) -> None:
        """Appends each way to extend the move's tokens to pay `cost` from index `place` on.

        `for_1` and `for_2` are the wildcards still allowed for foods of tier 1 and 2. They are used
        in rising order, so that each set of them is tried once.
        """
        if place == len(cost):
            self.moves.append(move)
            return
        wanted: i64 = cost[place]
        foods, tokens = self.feast.foods, third_of(move)
        tier = foods.tier(wanted)
        fitting = self.right & 1 << wanted | (for_1 if tier == 1 else for_2) & foods.above(tier)
        while fitting:
            food = lowest(fitting)
            fitting &= fitting - 1
            if self.player.hand.count(food) > count_in(tokens, food):
                longer = make(PAY, first_of(move), second_of(move), with_token(tokens, food))
                later: i64 = -1 if food == wanted else -(1 << food)
                if tier == 1:
                    self._complete(longer, cost, place + 1, for_1 & later, for_2)
                else:
                    self._complete(longer, cost, place + 1, for_1, for_2 & later)

    def _settle(self, start: i64) -> None:
        """Sorts the moves from index `start`, drops repeats, and fills in each bundle's food."""
        found = self.moves[start:]
        found.sort()
        for _ in found:
            self.moves.pop()
        last: i64 = NONE
        for each in found:
            move: i64 = each
            if move == last:
                continue
            last = move
            has_due = self.due == NONE or count_in(third_of(move), self.due) > 0
            if second_of(move):
                self._add_bundles(move, self.right if has_due else self.right & 1 << self.due)
            elif has_due:
                self.moves.append(each)

    def _add_bundles(self, move: i64, foods: i64) -> None:
        hand, tokens = self.player.hand, third_of(move)
        while foods:
            food = lowest(foods)
            foods &= foods - 1
            if hand.count(food) - count_in(tokens, food) >= self.bundle:
                self.moves.append(make(PAY, first_of(move), food + 1, tokens))


def shortlist(moves: list[int], recipes: i64) -> list[int]:
    """Cuts a list of over MAX_LISTED moves to each recipe's first few with and without a bundle."""
    if len(moves) <= MAX_LISTED:
        return moves.copy()
    share = MAX_LISTED // (2 * recipes)
    listed: list[int] = []
    slot: i64 = NONE
    plain: i64 = 0
    bundled: i64 = 0
    for each in moves:
        move: i64 = each
        if verb_of(move) != PAY:
            listed.append(each)
            continue
        if first_of(move) != slot:
            slot, plain, bundled = first_of(move), 0, 0
        if second_of(move):
            bundled += 1
        else:
            plain += 1
        if (bundled if second_of(move) else plain) <= share:
            listed.append(each)
    return listed


def pay(feast: Feast, seat: i64, move: i64) -> Recipe:
    """Moves a payment's tokens onto the beast, and returns the recipe that was paid."""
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
