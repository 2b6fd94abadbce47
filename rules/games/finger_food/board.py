# playbench: compile
"""A board: its grid, and what is printed on each square. Squares are numbered row by row from 0."""

from dataclasses import dataclass
from typing import Any, Final, final

from rules.games.finger_food.effects import NO_ADJACENCY, NO_TYPE, SHARED, SquareType

# The roles that a square can have.
FOOD: Final = 0  # an ingredient or a machine
MONEY: Final = 1
TUTORIAL: Final = 2
BOOK: Final = 3

HAND: Final = 5
FINGER_NAMES: Final = ("thumb", "index finger", "middle finger", "ring finger", "little finger")


@final
class Grid:
    def __init__(self, columns: int, rows: int) -> None:
        self.columns = columns
        self.rows = rows
        self.size = columns * rows
        self.neighbours = self._around([(0, -1), (-1, 0), (1, 0), (0, 1)])
        self.diagonals = self._around([(-1, -1), (1, -1), (-1, 1), (1, 1)])
        reach = max(columns, rows)
        steps = [step for step in range(-reach, reach) if step]
        self.lines = self._around([(step, 0) for step in steps] + [(0, step) for step in steps])

    def _around(self, steps: list[tuple[int, int]]) -> list[list[int]]:
        return [
            [
                (y + down) * self.columns + x + right
                for right, down in steps
                if 0 <= x + right < self.columns and 0 <= y + down < self.rows
            ]
            for y in range(self.rows)
            for x in range(self.columns)
        ]

    def distance(self, one: int, other: int) -> int:
        """Returns the number of steps between two squares, where a diagonal step counts as one."""
        columns = self.columns
        return max(abs(one % columns - other % columns), abs(one // columns - other // columns))

    def name(self, square: int) -> str:
        return f"{chr(65 + square % self.columns)}{square // self.columns + 1}"

    def book(self) -> list[int]:
        last = self.size - 1
        return [last - self.columns - 1, last - self.columns, last - 1, last]


@final
@dataclass
class Note:
    """The text of a tutorial square that explains a general rule, and not a type of square."""

    title: str
    icon: str
    text: str


@final
class Cell:
    """What a square shows. All squares of a type share one Cell, and so its price or its ban."""

    def __init__(self, role: int, square_type: SquareType = NO_TYPE, value: int = 0) -> None:
        self.role = role
        self.type = square_type
        # A money square's worth, or a tutorial's index into the notes followed by the types.
        self.value = value
        self.room = 0 if role >= TUTORIAL else 1
        if square_type.effect == SHARED:
            self.room = square_type.number
        self.ignores_neighbours = square_type.effect == NO_ADJACENCY
        self.price = 0
        # A bit for each forbidden finger, from the thumb.
        self.ban = 0
        self.count = 0
        # The squares that match the target of this type's effect.
        self.targets: list[int] = []

    def lets_fingers_move(self) -> bool:
        """Whether a machine may move a finger to or from this square.

        Money and priced squares are excluded, because a game could otherwise loop.
        """
        return self.role == FOOD and not self.price

    def name(self) -> str:
        return self.type.name if self.role == FOOD else f"money worth {self.value}"


@final
class Recipe:
    def __init__(self, items: list[Cell], points: int) -> None:
        # In alphabetical order, so that repeats are together.
        self.items = items
        self.points = points


@final
class Board:
    def __init__(self, grid: Grid, cells: list[Cell], types: list[Cell], notes: list[Note]) -> None:
        self.grid = grid
        self.cells = cells
        self.types = types
        self.notes = notes
        self.seed = 0
        self.playable = [square for square in range(grid.size) if cells[square].room]
        money = [square for square in self.playable if cells[square].role == MONEY]
        self.money = sorted(money, key=self._poverty)
        self.recipes: list[Recipe] = []
        # Caches the board's view, which is built on first use.
        self.shown: dict[str, Any] | None = None
        for square in self.playable:
            cell = cells[square]
            for aiming in types:
                if cell.role == FOOD and cell.type.matches(aiming.type.target):
                    aiming.targets.append(square)

    def _poverty(self, square: int) -> int:
        """Sorts the richest money first."""
        return -self.cells[square].value
