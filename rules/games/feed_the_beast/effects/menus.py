# playbench: compile
"""Effects on the menus, and the reset."""

from typing import Final, final

from mypy_extensions import i64

from rules.games.feed_the_beast.effects.victims import FREE_VICTIM
from rules.games.feed_the_beast.feast import Feast
from rules.games.feed_the_beast.laws import ON_RESET
from rules.games.feed_the_beast.moves import MENU, first_of, make
from rules.games.feed_the_beast.piles import NONE
from rules.games.feed_the_beast.steps import Question, Step, Task


def draw_menu(feast: Feast) -> i64:
    """Draws the top menu, reshuffling the used ones if need be. Returns NONE if none is left."""
    if not feast.deck:
        if not feast.used:
            return NONE
        feast.deck = feast.used.copy()
        feast.used = []
        feast.rng.shuffle(feast.deck)
    menu: i64 = feast.deck[0]
    feast.deck = feast.deck[1:]
    for player in feast.seats:
        if player.foresight:
            player.foresight -= 1
    offer_menu(feast, menu)
    return menu


def offer_menu(feast: Feast, menu: i64) -> None:
    if feast.menus[menu].component != NONE:
        feast.offer(feast.menus[menu].component)


def offer_actions(feast: Feast, menu: i64) -> None:
    if feast.usage is not None:
        for recipe in feast.menus[menu].recipes:
            for action in recipe.actions:
                feast.offer(action)


def fill_market(feast: Feast) -> None:
    market = feast.market.copy()
    while len(market) < feast.terms.market_size and (menu := draw_menu(feast)) != NONE:
        market.append(menu)
    feast.market = market


def _put_away(feast: Feast, menu: i64) -> None:
    if menu != NONE:
        used = feast.used.copy()
        used.append(menu)
        feast.used = used


class NextMenu(Question):
    """Changes the menu, even if frozen, to one from the market or else to the deck's top card."""

    kind = "Pick a menu"
    prompt = "Pick the next menu: tap one in the market."
    doing = "Serve"

    def choices(self, feast: Feast, task: Task) -> list[int]:
        return [make(MENU, menu) for menu in feast.market]

    def run(self, feast: Feast, task: Task) -> None:
        if not self.possible(feast, task):
            if feast.events is not None:
                feast.tell("blocked", "The menu cannot change now.", {})
        elif feast.market and not feast.laws(task.seat).no_market:
            super().run(feast, task)
        elif (menu := draw_menu(feast)) != NONE:
            self.serve(feast, task.seat, menu)

    def possible(self, feast: Feast, task: Task) -> bool:
        return True

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        chosen: int = first_of(move)
        feast.market = [menu for menu in feast.market if menu != chosen]
        self.serve(feast, task.seat, chosen)
        fill_market(feast)

    def serve(self, feast: Feast, seat: i64, menu: i64) -> None:
        _put_away(feast, feast.menu)
        feast.menu = menu
        feast.counts.menu_changes += 1
        offer_actions(feast, menu)
        if feast.events is not None:
            feast.say("menu", seat, f"changes the menu to {feast.menus[menu].name}")


@final
class ChangeMenu(NextMenu):
    def possible(self, feast: Feast, task: Task) -> bool:
        return not feast.menu_frozen and not feast.laws(task.seat).no_menu_change


@final
class SecondMenu(NextMenu):
    prompt = "Pick a second menu: tap one in the market."

    def serve(self, feast: Feast, seat: i64, menu: i64) -> None:
        _put_away(feast, feast.second_menu)
        feast.second_menu = menu
        offer_actions(feast, menu)
        if feast.events is not None:
            feast.say("menu", seat, f"adds {feast.menus[menu].name} until the next reset")


@final
class NewMarket(Step):
    def run(self, feast: Feast, task: Task) -> None:
        if feast.events is not None and feast.market:
            feast.say("market", task.seat, "lays out a new market")
        feast.used = feast.used + feast.market
        feast.market = []
        fill_market(feast)


@final
class FreezeMenu(Step):
    def run(self, feast: Feast, task: Task) -> None:
        feast.menu_frozen |= 1 << task.seat
        if feast.events is not None:
            feast.say("freeze", task.seat, "freezes the menu for a round")


@final
class PlaceMenu(Question):
    """Asks which of the menus that the player has seen goes at index `task.about` in the deck."""

    kind = "Reorder the menus"
    doing = "Next, put"
    optional = True

    def prompt_for(self, feast: Feast, task: Task) -> str:
        return f"Reorder the deck: tap the menu that is to be number {task.about + 1} from the top."

    def choices(self, feast: Feast, task: Task) -> list[int]:
        unplaced = feast.deck[task.about : feast.seats[task.seat].foresight]
        return [make(MENU, menu) for menu in unplaced] if len(unplaced) > 1 else []

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        feast.deck = feast.deck.copy()
        feast.deck.remove(first_of(move))
        feast.deck.insert(task.about, first_of(move))
        feast.plan(self, task.seat, task.about + 1)


@final
class ReorderMenus(Step):
    def run(self, feast: Feast, task: Task) -> None:
        seen = min(self.amount, i64(len(feast.deck)))
        for player in feast.seats:
            player.foresight = 0
        feast.seats[task.seat].foresight = seen
        if feast.events is not None and seen:
            feast.say("reorder", task.seat, f"looks at the top {seen} of the deck, to reorder them")
        feast.plan(PlaceMenu(), task.seat)


@final
class EmptyBeast(Step):
    def run(self, feast: Feast, task: Task) -> None:
        feast.fed.pour_into(feast.supply)
        if feast.events is not None:
            feast.say("empty", task.seat, "empties the beast")


@final
class ClearAway(Step):
    def run(self, feast: Feast, task: Task) -> None:
        feast.fed.pour_into(feast.supply)
        _put_away(feast, feast.second_menu)
        feast.second_menu = NONE


_CLEAR_AWAY: Final = ClearAway()
_CHANGE_MENU: Final = ChangeMenu()
_NEXT_MENU: Final = NextMenu()


def reset(feast: Feast, seat: i64, forced: bool) -> None:
    """Plans a reset: reactions, emptying the beast, a menu change, and freeing a victim.

    The reactions run first, while the tokens are still on the beast.
    """
    feast.counts.resets += 1
    if feast.events is not None:
        feast.say("reset", seat, "resets the beast")
    if feast.captives:
        feast.plan(FREE_VICTIM, seat)
    if forced:
        feast.plan(_NEXT_MENU, seat)
    else:
        feast.plan(_CHANGE_MENU, seat)
    feast.plan(_CLEAR_AWAY, seat)
    feast.fire(ON_RESET, seat)


@final
class Reset(Step):
    def run(self, feast: Feast, task: Task) -> None:
        if self.possible(feast, task):
            reset(feast, task.seat, False)
        elif feast.events is not None:
            feast.tell("blocked", "The beast cannot be reset now.", {})

    def possible(self, feast: Feast, task: Task) -> bool:
        return not feast.laws(task.seat).no_reset
