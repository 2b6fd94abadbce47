"""From a ruleset to the deck and the set-up that its games share."""

from rules.games.feed_the_beast.box import Contents, box_of, parts
from rules.games.feed_the_beast.cards import Beast, Menu
from rules.games.feed_the_beast.cells import folded
from rules.games.feed_the_beast.deck import DeckPlan
from rules.games.feed_the_beast.settings import BeastSettings, MenuRow
from rules.games.feed_the_beast.state import BeastSetup
from rules.games.feed_the_beast.steps import Action, Step
from rules.games.feed_the_beast.terms import Terms
from rules.layouts import FRESH
from rules.problems import Problem, quoted, suggestion
from rules.rulesets import Ruleset

# The deck that is printed of a variant whose games each have their own.
SAMPLE_SEED = 1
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


def opened(ruleset: Ruleset) -> tuple[BeastSettings, Contents]:
    return ruleset.typed_settings(BeastSettings), box_of(ruleset)


def conflicts(settings: BeastSettings, box: Contents, players: int) -> list[Problem]:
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


def frozen(menu: Menu, box: Contents) -> MenuRow:
    """The row that gives a generated menu again."""
    cells = {"name": menu.name}
    for number, recipe in enumerate(menu.recipes, 1):
        reward = recipe.reward
        cells[f"recipe_{number}"] = recipe.spelled(box.foods)
        if isinstance(reward, Action):
            cells[f"reward_{number}"] = reward.name
        elif reward.subject >= 0:
            cells[f"reward_{number}"] = box.foods.names[reward.subject]
    return MenuRow(**cells)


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
