"""What a designer can change: the settings, the sheets and the presets."""

from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, Field, ValidationInfo, field_validator

from rules.drawing.icons import Emoji
from rules.fields import FEW_DECIMALS, Row, Settings, Share, TurnLimit, plain_text
from rules.game import Preset
from rules.games.finger_food import effects as fx
from rules.games.finger_food.vocabulary import EFFECTS, WHOSE
from rules.layout_seeds import FRESH, MAX_LAYOUT_SEED, LayoutSeed
from rules.sheets.sheet import Sheet
from rules.versions.setting_labels import choices


def _low_then_high(pair: tuple[int, ...]) -> tuple[int, ...]:
    if pair[0] > pair[1]:
        raise ValueError("is back to front: give the lower number first")
    return pair


_PAIR = Field(min_length=2, max_length=2)
_ORDERED = AfterValidator(_low_then_high)
TypeCounts = Annotated[tuple[Annotated[int, Field(ge=1, le=20)], ...], _PAIR, _ORDERED]
Percents = Annotated[tuple[Annotated[int, Field(ge=1, le=100)], ...], _PAIR, _ORDERED]
Prices = Annotated[tuple[Annotated[int, Field(ge=1, le=20)], ...], _PAIR, _ORDERED]
FingerCounts = Annotated[tuple[Annotated[int, Field(ge=1, le=4)], ...], _PAIR, _ORDERED]
RecipeCounts = Annotated[tuple[Annotated[int, Field(ge=1, le=6)], ...], _PAIR, _ORDERED]
Lengths = Annotated[
    tuple[Annotated[int, Field(ge=1, le=5)], ...], Field(min_length=1, max_length=6)
]


class FoodSettings(Settings):
    headings = {
        "The board": "layout_seed",
        "Fingers": "fingers_two_players",
        "Squares": "wobble",
        "Machines": "machines",
        "Money": "money",
        "Fixed fingers": "fixed_fingers",
        "Recipe book": "recipe_book",
    }

    layout_seed: LayoutSeed = FRESH
    columns: int = Field(8, ge=4, le=12, description="Squares from left to right.")
    rows: int = Field(6, ge=4, le=10, description="Squares from top to bottom.")
    fingers_two_players: int = Field(
        10, ge=1, le=10, description="Fingers of each player in a game of two."
    )
    fingers: int = Field(5, ge=1, le=10, description="Fingers of each of three or more players.")
    adjacency: Literal["own_apart", "all_apart", "free"] = Field(
        "own_apart",
        description="Which fingers may not share a side: a player's own, any two, or none.",
        json_schema_extra=choices(
            own_apart="A player's own stay apart", all_apart="All stay apart", free="Any may touch"
        ),
    )
    reach: int = Field(
        0, ge=0, le=11, description="How many squares apart one hand's fingers may be; 0 is any."
    )
    show_scores: bool = Field(True, description="The table shows the scores during the game.")
    wobble: int = Field(
        6, ge=0, le=7, description="How far the grid's lines stray, in percent of a square."
    )
    ingredient_types: TypeCounts = Field(
        (4, 6), description="The fewest and most ingredient types on a board without machines."
    )
    most_of_a_type: int = Field(11, ge=1, le=120, description="The most squares of any one type.")

    machines: bool = Field(False, description="Expansion: grey squares that act or last.")
    ingredient_types_with_machines: TypeCounts = Field(
        (3, 4), description="The fewest and most ingredient types on a board with machines."
    )
    machine_types: TypeCounts = Field((2, 4), description="The fewest and most machine types.")

    money: bool = Field(False, description="Expansion: some types have a price.")
    priced_percent: Percents = Field(
        (25, 50), description="The lowest and highest percentage of types with a price."
    )
    price_power_0: Prices = Field((1, 2), description="The lowest and highest price at power 0.")
    price_power_1: Prices = Field((2, 5), description="The lowest and highest price at power 1.")
    price_power_2: Prices = Field((5, 7), description="The lowest and highest price at power 2.")
    money_share: Annotated[float, Field(ge=0.01, le=5), FEW_DECIMALS] = Field(
        0.5, description="The board's money, as a share of the total of its priced squares."
    )
    money_squares: Annotated[float, Field(ge=0.01, le=0.5), FEW_DECIMALS] = Field(
        0.1667, description="The share of all squares that are money."
    )
    most_money: int = Field(5, ge=1, le=20, description="The most money on one square.")

    fixed_fingers: bool = Field(False, description="Expansion: some types forbid named fingers.")
    banned_power: int = Field(
        1, ge=0, le=2, description="The power from which a type may forbid fingers."
    )
    banned_share: Share = Field(
        0.5, description="The share of such types, without a price, that do; at least one does."
    )
    banned_fingers: FingerCounts = Field(
        (1, 4), description="The fewest and most fingers that such a type forbids."
    )

    recipe_book: bool = Field(False, description="Expansion: sets of ingredients score.")
    recipes: RecipeCounts = Field((3, 5), description="The fewest and most recipes in the book.")
    recipe_lengths: Lengths = Field(
        (2, 3, 4, 5), description="The ingredients in each recipe, in a cycle."
    )
    recipe_points: int = Field(
        8,
        ge=1,
        le=99,
        description="An ingredient adds this to a recipe, divided by its number of squares.",
    )
    negative_recipes: Share = Field(
        0.3, description="The chance that a recipe after the first scores negative."
    )

    turn_limit: TurnLimit = 200

    def fewest_fingers(self) -> int:
        """Returns the fewest fingers on a hand at any player count, as all use the same board."""
        return min(5, self.fingers, self.fingers_two_players)


EffectName: Any = Literal[tuple(EFFECTS)]

Names = Annotated[str, Field(max_length=400), AfterValidator(plain_text)]


class Square(Row):
    kind: Literal["ingredient", "machine"] = Field(description="Machines need their expansion.")
    effect: EffectName = Field(description="How it scores, or what it does.")
    amount: int = Field(1, ge=-99, le=99, description="The effect's points.")
    number: int = Field(
        1, ge=1, le=20, description="The effect's other number: a loss, a goal, or fingers."
    )
    target: Names = Field("", description="Whose fingers, or which squares, the effect is about.")
    power: int = Field(0, ge=0, le=2, description="Strong types get prices and bans.")
    weight: int = Field(
        5, ge=0, le=100, description="How likely it is on a board, and on a square; 0 is never."
    )
    min: int = Field(1, ge=1, le=120, description="Its fewest squares on a board that has it.")
    max: int = Field(120, ge=1, le=120, description="Its most squares on a board.")
    needs: Names = Field("", description="Types and rules that it comes only with, by commas.")
    excludes: Names = Field("", description="Types and rules that it never comes with, by commas.")
    icon: Emoji = ""

    @field_validator("effect")
    @classmethod
    def _suits_kind(cls, effect: str, info: ValidationInfo) -> str:
        if EFFECTS[effect].code >= fx.SHARED and info.data.get("kind") == "ingredient":
            raise ValueError("is an effect of machines, and this row is an ingredient")
        return effect

    @field_validator("target")
    @classmethod
    def _suits_effect(cls, target: str, info: ValidationInfo) -> str:
        if effect := info.data.get("effect"):
            if target and not EFFECTS[effect].aims_at:
                raise ValueError(f"is not used by {effect}; leave it empty")
            if EFFECTS[effect].aims_at == "fingers" and target.casefold() not in WHOSE:
                raise ValueError(f"is no target for {effect}, which takes any, own or rival")
        return target

    @field_validator("max")
    @classmethod
    def _not_below_min(cls, most: int, info: ValidationInfo) -> int:
        if most < info.data.get("min", 1):
            raise ValueError(f"is below this row's min of {info.data['min']}")
        return most


SQUARES = Sheet("squares", Square, Path(__file__).with_name("squares.csv"))


Finger = Literal["thumb", "index", "middle", "ring", "little"]

FINGERS: tuple[Finger, ...] = get_args(Finger)

MAX_POINTS = 999


class BoardRow(Row):
    kind: Literal["board", "type", "food", "money", "tutorial", "rule", "book", "recipe"] = Field(
        description="A row of food, money, tutorial, rule or book is named after its square."
    )
    shows: Annotated[str, AfterValidator(plain_text)] = Field(
        "", max_length=500, description="A type, a rule's title, or ingredients joined by +."
    )
    value: int = Field(
        0,
        ge=-MAX_POINTS,
        le=MAX_LAYOUT_SEED,
        description="The board's number, a type's price, money's worth or a recipe's points.",
    )
    banned: tuple[Finger, ...] = Field((), max_length=4, description="Fingers that a type forbids.")


BOARD = Sheet("board", BoardRow, Path(__file__).with_name("board.csv"), may_be_empty=True)


EXPANSIONS = ("machines", "money", "fixed_fingers", "recipe_book")

PRESETS = {
    "standard": Preset("Ingredients only, on a new board each game."),
    "first-idea": Preset(
        "The designer's first rule: no two fingers on neighbouring squares.",
        {"adjacency": "all_apart"},
    ),
    "everything": Preset(
        "Machines, money, fixed fingers and the recipe book.", dict.fromkeys(EXPANSIONS, True)
    ),
}
