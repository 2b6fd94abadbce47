# playbench: compile
"""Terms: a ruleset's settings and pieces, copied into plain fields that all its games share."""

from typing import final

from mypy_extensions import i64

from rules.games.feed_the_beast.laws import Laws, Trait
from rules.games.feed_the_beast.pieces import Beast, Victim
from rules.games.feed_the_beast.piles import Foods
from rules.games.feed_the_beast.steps import Step


@final
class Terms:
    def __init__(
        self,
        foods: Foods,
        beast: Beast,
        victims: list[Victim],
        upgrade: Step,
        penalty: Step,
        *,
        players: i64,
        turn_limit: i64,
        hand_size: i64,
        supply_left: i64,
        market_size: i64,
        capacity: i64,
        captives: i64,
        lives: i64,
        wildcards: bool,
        right_food: str,
        wrong_food: str,
        wrong_food_is_kept: bool,
    ) -> None:
        self.foods = foods
        self.beast = beast
        self.victims = victims
        self.upgrade = upgrade
        self.penalty = penalty
        self.players = players
        self.turn_limit = turn_limit
        self.hand_size = hand_size
        self.supply_left = supply_left
        self.capacity = capacity
        self.captives = captives
        self.lives = lives
        self.wildcards = wildcards
        self.reward_or_upgrade = right_food == "reward_or_upgrade"
        self.reward_and_upgrade = right_food == "reward_and_upgrade"
        self.wrong_food_any_time = wrong_food == "any_time"
        self.wrong_food_is_kept = wrong_food_is_kept

        self.sun = self.laws(False, [])
        self.moon = self.laws(True, [])
        self.market_size: i64 = 0 if self.sun.no_market and self.moon.no_market else market_size
        # A bit mask of the events that some trait reacts to, so that `fire` can skip the rest.
        self.heeded: i64 = 0
        for traits in [self.sun.traits, self.moon.traits, *[each.power for each in victims]]:
            for trait in traits:
                self.heeded |= trait.event

    def laws(self, moon: bool, powers: list[Trait]) -> Laws:
        traits = self.beast.traits(moon) + powers
        return Laws(traits, self.foods, self.capacity, self.wildcards, self.penalty)
