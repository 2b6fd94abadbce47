"""What all parts have, the spots in them, and the simple parts: grids, counters and dice."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from rules.tabletop.parts.cards import Card, Marker
from rules.tabletop.parts.journal import ADD, PICK

if TYPE_CHECKING:
    from rules.tabletop.parts.tabletop import Tabletop


class TurnedSpot(NamedTuple):
    """A spot of a board, and how a piece is to be turned there."""

    part: int
    x: int
    y: int
    turn: int


class Spot(NamedTuple):
    """A position in a row, a grid or a board, which a move can name whatever lies there."""

    part: int
    x: int
    y: int = 0

    def turned(self, turn: int) -> TurnedSpot:
        return TurnedSpot(*self, turn)


class Part:
    """Something that lies on the table. A part's `_copy` sets every slot itself, for speed."""

    __slots__ = ("_game", "_number", "name", "owner")

    def __init__(self, game: "Tabletop", name: str, owner: int | None) -> None:
        self._game = game
        self._number = len(game.parts)
        self.name = name
        self.owner = owner
        game.parts.append(self)

    def __repr__(self) -> str:
        return self.name

    def _copy(self, game: "Tabletop") -> Self:
        raise NotImplementedError

    def _snapshot(self) -> Any:
        raise NotImplementedError

    def _held(self) -> Sequence[Any]:
        """Lists all that lies in this part."""
        return ()


class Grid(Part):
    """A board of cells that everyone sees, indexed as `grid[x, y]` or `grid[spot]`.

    A cell holds None, a card, a number, text or `who(seat)`.
    """

    __slots__ = ("_cells", "height", "width")

    def __init__(self, game: "Tabletop", name: str, owner: int | None, width: int, height: int):
        super().__init__(game, name, owner)
        self.width, self.height = width, height
        self._cells: list[Any] = [None] * (width * height)

    def _place(self, at: tuple[int, ...]) -> int:
        x, y = at[-2:]
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError(f"{self.name} has no cell ({x}, {y}).")
        return y * self.width + x

    def __getitem__(self, at: tuple[int, ...]) -> Any:
        return self._cells[self._place(at)]

    def __setitem__(self, at: tuple[int, ...], value: object) -> None:
        place, cells = self._place(at), self._cells
        if type(value) is Marker:
            raise TypeError(f"{self.name} is a grid. Pawns and tokens go on a board.")
        if type(cells[place]) is Card:
            self._game.journal.append((PICK, self._number, (cells[place],)))
        cells[place] = value
        if type(value) is Card:
            self._game.journal.append((ADD, self._number, (value,)))
            self._game.unseen.discard(value)

    def spots(self) -> list[Spot]:
        return [Spot(self._number, x, y) for y in range(self.height) for x in range(self.width)]

    def _copy(self, game: "Tabletop") -> Self:
        twin = object.__new__(type(self))
        twin._game, twin._number, twin.name = game, self._number, self.name
        twin.owner = self.owner
        twin.width, twin.height, twin._cells = self.width, self.height, self._cells.copy()
        return twin

    def _snapshot(self) -> Any:
        return self._cells

    def _held(self) -> Sequence[Any]:
        return self._cells


class Counter(Part):
    """A number or a word that everyone sees."""

    __slots__ = ("value",)

    def __init__(self, game: "Tabletop", name: str, owner: int | None, value: Any) -> None:
        super().__init__(game, name, owner)
        self.value = value

    def _copy(self, game: "Tabletop") -> Self:
        twin = object.__new__(type(self))
        twin._game, twin._number, twin.name = game, self._number, self.name
        twin.owner = self.owner
        twin.value = self.value
        return twin

    def _snapshot(self) -> Any:
        return self.value


class Die(Part):
    __slots__ = ("_rolls", "sides", "value")

    def __init__(self, game: "Tabletop", name: str, owner: int | None, sides: int) -> None:
        super().__init__(game, name, owner)
        self.sides = self.value = sides
        self._rolls = 0

    def roll(self) -> int:
        self.value = self._game.rng.below(self.sides) + 1
        self._rolls += 1
        return self.value

    def _copy(self, game: "Tabletop") -> Self:
        twin = object.__new__(type(self))
        twin._game, twin._number, twin.name = game, self._number, self.name
        twin.owner = self.owner
        twin.sides, twin.value, twin._rolls = self.sides, self.value, self._rolls
        return twin

    def _snapshot(self) -> Any:
        return [self.value, self._rolls]
