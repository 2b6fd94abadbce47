# playbench: compile
"""Terms: the settings and the sheet, copied into plain fields for the generator and the rules."""

from dataclasses import dataclass
from typing import Final, final

from rules.engine.rng import Rng
from rules.games.finger_food.board import Grid, Note
from rules.games.finger_food.effects import SquareType

FREE_FOR_ALL: Final = 0
OWN_APART: Final = 1
ALL_APART: Final = 2
# Shares are integers out of PARTS, so that every computer rounds them alike.
PARTS: Final = 10_000


@final
@dataclass
class Span:
    low: int
    high: int

    def draw(self, rng: Rng) -> int:
        return self.low + rng.below(self.high - self.low + 1)


@final
@dataclass
class Offer:
    """A type of square that the settings allow the generator to put on a board."""

    type: SquareType
    # The type itself, and all the types that it needs.
    bundle: list[SquareType]
    # The rows that may not share a board with any of the bundle.
    clashes: list[int]


@final
@dataclass
class Terms:
    grid: Grid
    adjacency: int
    reach: int
    fewest_fingers: int
    wobble: int
    notes: list[Note]
    sheet_rows: int
    ingredients: list[Offer]
    machines: list[Offer]
    ingredient_types: Span
    # The fields below are for expansions. One that is switched off has a count of 0.
    machine_types: Span
    money_squares: int
    priced_percent: Span
    prices: list[Span]
    money_share: int
    most_money: int
    banned_fingers: Span
    banned_power: int
    banned_share: int
    recipes: Span
    recipe_lengths: list[int]
    recipe_points: int
    negative_recipes: int
