"""The cells of a board. The browser's kit/surface-geometry.js draws them by the same rules."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

GridKind = Literal["square", "hex", "none"]
Cell = tuple[int, int]

# A growing board reaches this far from (0, 0) in each direction.
REACH = 63
MAX_SIDE = 64
# A board with no grid has a lattice of points instead, with FINE of them across a piece.
FINE = 8
MAX_POINTS = 255

# Clockwise from the east. Hexes have a point at the top, and their odd rows are shifted right.
_SQUARE = ((1, 0), (0, 1), (-1, 0), (0, -1))
_HEX_BY_ROW = (
    ((1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)),
    ((1, 0), (1, 1), (0, 1), (-1, 0), (0, -1), (1, -1)),
)


@dataclass(frozen=True)
class Plan:
    """A board's grid and size. With no width and height, it grows as pieces are laid."""

    grid: GridKind = "square"
    width: int | None = None
    height: int | None = None

    def __post_init__(self) -> None:
        if self.grid not in ("square", "hex", "none"):
            raise ValueError(f'A grid is "square", "hex" or "none", not {self.grid!r}.')
        most = MAX_POINTS if self.grid == "none" else MAX_SIDE
        sides = (self.width, self.height)
        if sides == (None, None) and self.grid != "none":
            return
        if not all(isinstance(side, int) and 1 <= side <= most for side in sides):
            raise ValueError(f"A fixed board needs a width and a height, each from 1 to {most}.")

    @property
    def turns(self) -> int:
        """How many steps turn a piece all the way round."""
        return 6 if self.grid == "hex" else 4

    def holds(self, x: int, y: int) -> bool:
        if self.width is None or self.height is None:
            return abs(x) <= REACH and abs(y) <= REACH
        return 0 <= x < self.width and 0 <= y < self.height

    def step(self, x: int, y: int, turn: int) -> Cell:
        """Returns the next cell in a direction, which may be off the board. Turn 0 is east."""
        right, down = (_HEX_BY_ROW[y % 2] if self.grid == "hex" else _SQUARE)[turn % self.turns]
        return x + right, y + down

    def neighbours(self, x: int, y: int) -> list[Cell]:
        """Lists the board's cells that share an edge with this one, clockwise from the east."""
        around = (self.step(x, y, turn) for turn in range(self.turns))
        return [cell for cell in around if self.holds(*cell)]

    def covered(self, x: int, y: int, turn: int, shape: str) -> list[Cell]:
        """Lists the cells that a piece lies on. With no grid, that is only its centre."""
        if shape == "domino" and self.grid != "none":
            return [(x, y), self.step(x, y, turn)]
        return [(x, y)]

    def cells(self, occupied: Iterable[Cell] = ()) -> list[Cell]:
        """Lists cells row by row: all, or on a growing board the occupied and their neighbours."""
        if self.width is not None and self.height is not None:
            return [(x, y) for y in range(self.height) for x in range(self.width)]
        found = {each for cell in occupied for each in (cell, *self.neighbours(*cell))}
        return sorted(found or [(0, 0)], key=lambda cell: cell[::-1])

    def shown(self) -> dict[str, Any]:
        """Returns the fields that describe the board in a view."""
        return {"kind": "board", "grid": self.grid, "width": self.width, "height": self.height}
