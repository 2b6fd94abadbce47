"""What a designer can change: the settings, the sheets and the presets."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from rules.drawing.icons import Emoji
from rules.fields import FEW_DECIMALS, Copies, Name, Row, Settings, Share, TurnLimit, plain_text
from rules.game import Preset
from rules.games.feed_the_beast.cells import folded
from rules.games.feed_the_beast.pieces import MAX_COST, MAX_RECIPES
from rules.games.feed_the_beast.piles import TOP_TIER
from rules.games.feed_the_beast.vocabulary import EFFECTS, MAX_AMOUNT, MAX_CAPACITY
from rules.layout_seeds import FRESH, LayoutSeed
from rules.sheets.sheet import Sheet
from rules.versions.setting_labels import choices, row_of

MAX_MENUS = 200

Worth = Annotated[float, Field(ge=0, le=100), FEW_DECIMALS]
Cell = Annotated[str, Field(max_length=200), AfterValidator(plain_text)]
Cost = Annotated[Cell, Field(description="Foods joined by +, and alternatives by or.")]
Reward = Annotated[Cell, Field(description="Effects or a food; on a menu, also an action's name.")]


class BeastSettings(Settings):
    headings = {
        "Setup": "beast",
        "Feeding": "capacity",
        "Victims": "victims",
        "Generated menus": "layout_seed",
    }

    beast: Name = Field(
        "dragon",
        description="The one that is played, from the sheet of beasts.",
        json_schema_extra=row_of("beasts"),
    )
    hand_size: int = Field(10, ge=1, le=50, description="Tier-1 tokens dealt to each player.")
    supply_left: Share = Field(1, description="The share of each food that stays after the deal.")
    market_size: int = Field(4, ge=0, le=8, description="Menus that lie open to pick from.")
    capacity: int = Field(10, ge=1, le=MAX_CAPACITY, description="Tokens that reset the beast.")
    wildcards: bool = Field(True, description="A token stands in for any food of a lower tier.")
    right_food: Literal["reward_or_upgrade", "reward", "reward_and_upgrade"] = Field(
        "reward_or_upgrade",
        description="What paying a recipe earns.",
        json_schema_extra=choices(
            reward_or_upgrade="The reward or an upgrade",
            reward="Only the reward",
            reward_and_upgrade="The reward and an upgrade",
        ),
    )
    upgrade_size: int = Field(1, ge=1, le=5, description="Tokens that right food upgrades.")
    wrong_food: Literal["when_stuck", "any_time"] = Field(
        "when_stuck",
        description="Whether a player who can pay a recipe may give wrong food.",
        json_schema_extra=choices(
            when_stuck="Only when no recipe can be paid", any_time="At any time"
        ),
    )
    wrong_food_is_kept: bool = Field(False, description="Wrong food stays in the player's hand.")
    penalty: Literal["downgrade_and_draw", "downgrade_or_draw", "skip_or_draw"] = Field(
        "downgrade_and_draw",
        description="What wrong food costs, unless the beast has a fury.",
        json_schema_extra=choices(skip_or_draw="Skip a turn or draw"),
    )
    penalty_size: int = Field(
        1, ge=1, le=5, description="Tokens that the penalty downgrades or draws, or turns it skips."
    )
    full_table: int = Field(
        4, ge=2, le=10, description="Each player short of this is a spare life against failing."
    )
    victims: bool = Field(False, description="Play with the victims expansion.")
    captives: int = Field(4, ge=1, le=8, description="Victims that lie open to be freed.")

    layout_seed: LayoutSeed = 1
    menus: int = Field(
        18, ge=1, le=MAX_MENUS, description="Menus to generate, unless the sheet menus has rows."
    )
    recipes_per_menu: int = Field(3, ge=1, le=MAX_RECIPES, description="On a generated menu.")
    tier_2_menus: Share = Field(0.5, description="The share of menus with a tier-2 recipe.")
    tier_3_menus: Share = Field(0.28, description="The share of menus with a tier-3 recipe.")
    picker_margin: int = Field(
        1,
        ge=1,
        le=20,
        description="How much more often one food is asked than another of its tier.",
    )
    multi_food: Share = Field(0.25, description="The chance that a recipe takes several foods.")
    multi_food_factor: Share = Field(
        0.5, description="What is left of that chance under a lead above tier 1."
    )
    max_foods: int = Field(3, ge=1, le=MAX_COST, description="In a generated recipe.")
    max_value: int = Field(3, ge=1, le=12, description="More foods are added up to this value.")
    food_rewards: Share = Field(0.175, description="The share of rewards that are a food.")
    food_reward_bonus: int = Field(
        1, ge=0, le=2, description="How much more than the cost such a food may be worth."
    )
    value_tolerance: Annotated[float, Field(ge=0, le=10), FEW_DECIMALS] = Field(
        0.75, description="How far an action's value may be from its cost's."
    )
    turn_limit: TurnLimit = 100


class FoodRow(Row):
    tier: int = Field(ge=1, le=TOP_TIER, description="Its tier, which is also its value.")
    copies: Copies
    icon: Emoji = ""

    @field_validator("name")
    @classmethod
    def _usable_in_cells(cls, name: str) -> str:
        text = folded(name)
        if len(name) > 24:
            raise ValueError("is over the limit of 24 characters")
        if re.search(r"[+;:]|^-?\d+( |$)|(^| )(or|and|else)( |$)", text) or text in EFFECTS:
            raise ValueError(
                "could not be named in a recipe: leave out + ; : or, and, else, a leading number "
                "and the words for effects"
            )
        return name


class ActionRow(Row):
    effect: Cell = Field(min_length=1, description="Effects, joined by and, or and else.")
    amount: int = Field(0, ge=0, le=MAX_AMOUNT, description="Their number; 0 for the usual one.")
    value: Worth = Field(description="The value of the cost that it suits.")
    weight: Worth = Field(1, description="How often it is picked once the minimums are met.")
    min: int = Field(1, ge=0, le=MAX_MENUS, description="Menus that it is on, if there is room.")
    max: int = Field(MAX_MENUS, ge=0, le=MAX_MENUS, description="The most menus that it is on.")
    icon: Emoji = ""

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min > self.max:
            raise ValueError(f"Its min of {self.min} is above its max of {self.max}.")
        return self


class MenuRow(Row):
    recipe_1: Cost = Field(min_length=1)
    reward_1: Reward = ""
    recipe_2: Cost = ""
    reward_2: Reward = ""
    recipe_3: Cost = ""
    reward_3: Reward = ""
    recipe_4: Cost = ""
    reward_4: Reward = ""


class _Creature(Row):
    @model_validator(mode="after")
    def _more_than_a_name(self) -> Self:
        """Rejects a row with only a name, or a note typed under the table would pass for one."""
        if self.model_fields_set == {"name"}:
            raise ValueError("This row holds nothing but a name. Fill it in, or remove it.")
        return self


class BeastRow(_Creature):
    icon: Emoji = ""
    level: int = Field(1, ge=1, le=5, description="How hard it is.")
    rule: Cell = Field("", description="Traits that always hold, joined by semicolons.")
    sun: Cell = Field("", description="Traits of its sun state.")
    moon: Cell = Field("", description="Traits of its moon state.")
    recipe: Cost = ""
    reward: Reward = ""
    fury: Cell = Field("", description="Effects that replace the penalty.")
    fail: Cell = Field("", description="Conditions on which everybody loses.")


class VictimRow(_Creature):
    icon: Emoji = ""
    power: Cell = Field("", description="Traits for the player who frees it.")
    recipe: Cost = ""
    reward: Reward = ""


_HERE = Path(__file__).parent
FOODS = Sheet("foods", FoodRow, _HERE / "foods.csv")
ACTIONS = Sheet("actions", ActionRow, _HERE / "actions.csv")
MENUS = Sheet("menus", MenuRow, _HERE / "menus.csv", may_be_empty=True)
BEASTS = Sheet("beasts", BeastRow, _HERE / "beasts.csv")
VICTIMS = Sheet("victims", VictimRow, _HERE / "victims.csv")

_DRAFT = {"beast": "plain", "layout_seed": FRESH}
PRESETS = {
    "standard": Preset("The final rules, with the dragon."),
    "draft-1": Preset(
        "The designer's first rules: few can pay a recipe, and many games never end.",
        {
            **_DRAFT,
            "right_food": "reward",
            "wildcards": False,
            "multi_food": 0,
            "penalty": "skip_or_draw",
            "wrong_food_is_kept": True,
            "supply_left": 0.5,
        },
    ),
    "draft-2": Preset(
        "Wildcards, and an upgrade with every reward: now nearly all food is right.",
        {
            **_DRAFT,
            "right_food": "reward_and_upgrade",
            "multi_food": 0,
            "penalty": "downgrade_or_draw",
            "wrong_food_is_kept": True,
        },
    ),
    "draft-final": Preset("The final rules, with a beast that has none of its own.", _DRAFT),
}
