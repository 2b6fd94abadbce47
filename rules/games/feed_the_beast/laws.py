# playbench: compile
"""Traits, the lasting rules of a beast or a victim, and Laws, their sum for one player."""

from typing import Final, final

from mypy_extensions import i64

from rules.games.feed_the_beast.piles import NONE, Foods
from rules.games.feed_the_beast.steps import Step

# The events that a trait can react to, as bit flags.
ON_START: Final = 1
ON_TURN_START: Final = 2
ON_TURN_END: Final = 4
ON_WRONG_FOOD: Final = 8
ON_FULL_TIER: Final = 16
ON_RESET: Final = 32
ON_FLIP: Final = 64
ON_FREED: Final = 128
ON_PAIR: Final = 256
# A victim reacts to these events no matter which player causes them.
ANYONES: Final = ON_RESET | ON_FLIP

NEVER: Final = 1 << 30


@final
class Trait:
    """One rule from a cell of traits, such as "capacity 6" in a beast's `sun` column."""

    def __init__(
        self, word: str, amount: i64, subject: i64, text: str, event: i64, step: Step | None
    ) -> None:
        self.word = word
        self.amount = amount
        # The food or the victim that it names.
        self.subject = subject
        self.text = text
        self.event = event
        self.step = step


@final
class Laws:
    """The rules in force for one player in sun or moon: the settings, changed by all traits.

    If two traits have the same word, the later one's number counts.
    """

    def __init__(
        self, traits: list[Trait], foods: Foods, capacity: i64, wildcards: bool, penalty: Step
    ) -> None:
        given: dict[str, int] = {trait.word: trait.amount for trait in traits}
        self.traits = traits
        self.reactions = [trait for trait in traits if trait.event]

        self.capacity: i64 = given.get("capacity", capacity)
        self.reset_at_alike: i64 = given.get("reset_at_alike", NEVER)
        self.no_reset = "no_reset" in given
        self.no_menu_change = "no_menu_change" in given
        self.no_market = "no_market" in given

        self.wildcards = wildcards and "no_wildcards" not in given
        self.wildcards_if_fed = "wildcards_if_fed" in given
        self.most_fed_is_wrong = "most_fed_is_wrong" in given
        self.first_recipe_only = "first_recipe_only" in given
        self.last_recipe_only = "last_recipe_only" in given
        self.bundle: i64 = given.get("bundle", 0)
        self.feedings: i64 = given.get("feedings", 1)
        self.beast_recipe_twice = "beast_recipe_twice" in given

        self.bar_fed = "bar_fed" in given
        self.bar_last = "bar_last" in given
        self.repeat_last = "repeat_last" in given

        self.may_pass = "may_pass" in given
        self.no_penalty_from: i64 = given.get("no_penalty", NEVER)
        self.forgives: i64 = given.get("forgives", NONE)
        self.penalty = penalty

        self.barred: i64 = 0
        self.paid_twice: i64 = 0
        for trait in traits:
            self.barred |= always_barred(trait, foods)
            if trait.word == "pay_twice":
                self.paid_twice |= 1 << trait.subject
            elif trait.word == "fury" and trait.step is not None:
                self.penalty = trait.step


def always_barred(trait: Trait, foods: Foods) -> i64:
    if trait.word == "bar":
        return 1 << trait.subject
    if trait.word == "eats_up_to":
        return foods.above(trait.amount)
    if trait.word == "eats_from":
        return foods.all & ~(foods.of_tier(trait.amount) | foods.above(trait.amount))
    return 0
