# playbench: compile
"""Estimates how well a seat stands, for bots. The weights are in hundredths of a token."""

from typing import Final

from mypy_extensions import i64

from rules.games.feed_the_beast.feast import Feast
from rules.games.feed_the_beast.piles import NONE, has

TOKEN: Final = 100
# A token above tier 1 pays for nearly anything, but a hand needs only a few.
WILDCARD: Final = 25
USEFUL_WILDCARDS: Final = 4
SKIP: Final = 120
STUCK: Final = 80
VICTIM: Final = 30


def estimate_of(feast: Feast, seat: i64) -> float:
    player = feast.seats[seat]
    hand, laws = player.hand, feast.laws(seat)
    points: i64 = VICTIM * len(player.victims) - TOKEN * hand.size - SKIP * player.skips
    wild: i64 = 0
    if laws.wildcards and not player.cursed:
        wild = feast.foods.above(1)
        points += WILDCARD * min(hand.total(wild), USEFUL_WILDCARDS)
    playable = hand.foods & ~feast.barred(seat)
    if player.ordered != NONE and has(playable, player.ordered):
        playable = 1 << player.ordered
    if hand.size and not _seems_able(feast, playable, wild):
        points -= STUCK
    return float(points) / 100.0


def _seems_able(feast: Feast, playable: i64, wild: i64) -> bool:
    """Whether these foods could pay a recipe on the menu, ignoring how many tokens each has."""
    for recipe in feast.menus[feast.menu].recipes:
        if not recipe.foods & ~playable:
            return True
        if recipe.single != NONE and playable & wild & feast.foods.above(
            feast.foods.tier(recipe.single)
        ):
            return True
    return False
