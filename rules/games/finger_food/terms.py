# playbench: compile
"""The settings and the sheet in plain fields: all that the generator and the rules read."""

from dataclasses import dataclass
from typing import Final, final

from rules.engine.rng import Rng
from rules.games.finger_food.board import Grid, Note
from rules.games.finger_food.effects import SquareType

FREE_FOR_ALL: Final = 0
OWN_APART: Final = 1
ALL_APART: Final = 2
# Shares are whole numbers of these parts, so that every machine rounds alike.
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
    """A type that these settings allow."""

    type: SquareType
    # It, and all that it needs.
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
    # From here on, an expansion that is off has a count of 0.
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
