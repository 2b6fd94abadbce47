# playbench: compile
"""Deals anew what a viewer cannot know: the order of the deck, and secret hands."""

from mypy_extensions import i64

from rules.engine.rng import Rng
from rules.engine.state import REFEREE
from rules.games.feed_the_beast.feast import Feast
from rules.games.feed_the_beast.piles import Pile, has


def is_hidden(hand: Pile, viewer: i64) -> bool:
    return hand.secret and hand.owner != viewer and viewer != REFEREE


def known_menus(feast: Feast, viewer: i64) -> i64:
    """Returns how many menus at the top of the deck the viewer has seen."""
    if viewer == REFEREE:
        return len(feast.deck)
    return feast.seats[viewer].foresight if viewer >= 0 else 0


def shuffle_deck(feast: Feast, viewer: i64, rng: Rng) -> None:
    known = known_menus(feast, viewer)
    unknown = sorted(feast.deck[known:])
    rng.shuffle(unknown)
    feast.deck = feast.deck[:known] + unknown


def shuffle_hands(feast: Feast, viewer: i64, rng: Rng) -> None:
    """Redeals secret hands from themselves and the supply, keeping which foods are in stock."""
    hands = [player.hand for player in feast.seats if is_hidden(player.hand, viewer)]
    if not hands:
        return
    supply, stocked = feast.supply, feast.supply.foods
    sizes: list[int] = [hand.size for hand in hands]
    pool = Pile("")
    for pile in [*hands, supply]:
        pile.pour_into(pool)
    held = Pile("")
    for food in range(feast.foods.count):
        if has(stocked, food):
            _move(food, 1, pool, supply)
        else:
            _move(food, pool.count(food), pool, held)
    for _ in range(sum(sizes) - held.size):
        _move(pool.pick(pool.foods, rng), 1, pool, held)
    pool.pour_into(supply)
    for index, hand in enumerate(hands):
        for _ in range(sizes[index]):
            _move(held.pick(held.foods, rng), 1, held, hand)


def _move(food: i64, count: i64, source: Pile, target: Pile) -> None:
    source.add(food, -count)
    target.add(food, count)
