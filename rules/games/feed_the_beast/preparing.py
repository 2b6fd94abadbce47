"""Builds the BeastSetup that all games of one ruleset and player count share."""

from rules.games.feed_the_beast.box import Contents, parts
from rules.games.feed_the_beast.cells import folded
from rules.games.feed_the_beast.generator import DeckPlan
from rules.games.feed_the_beast.pieces import Beast, Menu
from rules.games.feed_the_beast.settings import BeastSettings
from rules.games.feed_the_beast.state import BeastSetup
from rules.games.feed_the_beast.steps import Step
from rules.games.feed_the_beast.terms import Terms
from rules.layout_seeds import FRESH, SAMPLE_SEED

_COUNTS = (
    "menus",
    "recipes_per_menu",
    "picker_margin",
    "max_foods",
    "max_value",
    "food_reward_bonus",
)
_FRACTIONS = (
    "tier_2_menus",
    "tier_3_menus",
    "multi_food",
    "multi_food_factor",
    "food_rewards",
    "value_tolerance",
)


def beast_of(settings: BeastSettings, box: Contents) -> Beast:
    return box.beasts[folded(settings.beast)]


def is_fresh(settings: BeastSettings, box: Contents) -> bool:
    return settings.layout_seed == FRESH and not box.menus


def deck_plan(settings: BeastSettings, box: Contents) -> DeckPlan:
    numbers = {name: getattr(settings, name) for name in _COUNTS}
    numbers |= {name: parts(getattr(settings, name)) for name in _FRACTIONS}
    gains = [box.reader.effects(f"gain 1 {name}") for name in box.foods.names]
    return DeckPlan(box.foods, gains, box.quotas, numbers)


def deck_of(settings: BeastSettings, box: Contents) -> list[Menu]:
    seed = settings.layout_seed if isinstance(settings.layout_seed, int) else SAMPLE_SEED
    return box.menus or deck_plan(settings, box).generate(seed, len(box.components))


def upgrade_of(settings: BeastSettings, box: Contents) -> Step:
    return box.reader.effects(f"upgrade {settings.upgrade_size}")


def penalty_of(settings: BeastSettings, box: Contents) -> Step:
    first, joint, second = settings.penalty.split("_")
    size = settings.penalty_size
    return box.reader.effects(f"{first} {size} {joint} {second} {size}")


def set_up(settings: BeastSettings, box: Contents, players: int) -> BeastSetup:
    terms = Terms(
        box.foods,
        beast_of(settings, box),
        box.victims,
        upgrade_of(settings, box),
        penalty_of(settings, box),
        players=players,
        turn_limit=settings.turn_limit,
        hand_size=settings.hand_size,
        supply_left=parts(settings.supply_left),
        market_size=settings.market_size,
        capacity=settings.capacity,
        captives=settings.captives,
        lives=1 + max(settings.full_table - players, 0),
        wildcards=settings.wildcards,
        right_food=settings.right_food,
        wrong_food=settings.wrong_food,
        wrong_food_is_kept=settings.wrong_food_is_kept,
    )
    if is_fresh(settings, box):
        return BeastSetup(terms, [], deck_plan(settings, box))
    return BeastSetup(terms, deck_of(settings, box), None)
