"""The parts of a tabletop: zones of cards, grids, counters and dice."""

from bisect import insort
from collections.abc import Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from rules.engine.state import REFEREE
from rules.tabletop.cards import Card

if TYPE_CHECKING:
    from rules.tabletop.tabletop import Tabletop

card_number = attrgetter("_number")
# Values of a zone's `_seen_by`, which is otherwise the one seat that sees its cards.
EVERYONE, NO_ONE = -10, -11


class Spot(NamedTuple):
    """A position in a row or a grid, which a move can name whatever lies there."""

    part: int
    x: int
    y: int = 0


class Part:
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
        twin = object.__new__(type(self))
        twin._game, twin._number, twin.name, twin.owner = game, self._number, self.name, self.owner
        return twin


class Zone(Part):
    """A pile, a row or a hand. It reads like a list of cards, with the top card last."""

    __slots__ = ("_cards", "_kind", "_seen_by")

    def __init__(self, game: "Tabletop", name: str, owner: int | None, kind: str, seen_by: int):
        super().__init__(game, name, owner)
        self._cards: list[Card] = []
        self._kind = kind
        self._seen_by = seen_by

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        # Iterates over a copy, so that a loop may take cards out.
        return iter(self._cards.copy())

    def __contains__(self, card: object) -> bool:
        return card in self._cards

    def __getitem__(self, place: int) -> Card:
        return self._cards[place]

    @property
    def top(self) -> Card:
        if not self._cards:
            raise IndexError(f"{self.name} is empty, so it has no top card.")
        return self._cards[-1]

    def spot(self, place: int) -> Spot:
        return Spot(self._number, place)

    def add(self, *cards: Card) -> None:
        for card in cards:
            if self._kind == "hand":
                # Hands stay sorted, so the order of drawing is not one more secret to keep.
                insort(self._cards, card, key=card_number)
            else:
                self._cards.append(card)
            if self._seen_by != NO_ONE:
                self._game.unseen.discard(card)

    def take(self, card: Card | None = None) -> Card:
        """Removes this card, or the top one, and returns it."""
        card = self.top if card is None else card
        try:
            self._cards.remove(card)
        except ValueError:
            raise ValueError(f"{card} is not in {self.name}.") from None
        return card

    def take_all(self) -> list[Card]:
        cards, self._cards = self._cards, []
        return cards

    def deal(self, to: "Zone", count: int = 1) -> list[Card]:
        """Moves `count` cards from the top to another zone, or all if fewer, and returns them."""
        cards = [self._cards.pop() for _ in range(min(count, len(self._cards)))]
        to.add(*cards)
        return cards

    def shuffle(self) -> None:
        if self._kind != "hand":
            self._game.rng.shuffle(self._cards)

    def _shows(self, viewer: int) -> bool:
        return self._seen_by in (EVERYONE, viewer) or viewer == REFEREE

    def _copy(self, game: "Tabletop") -> Self:
        twin = super()._copy(game)
        twin._cards, twin._kind, twin._seen_by = self._cards.copy(), self._kind, self._seen_by
        return twin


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

    def __setitem__(self, at: tuple[int, ...], value: Card | str | int | None) -> None:
        self._cells[self._place(at)] = value
        if isinstance(value, Card):
            self._game.unseen.discard(value)

    def spots(self) -> list[Spot]:
        return [Spot(self._number, x, y) for y in range(self.height) for x in range(self.width)]

    def _copy(self, game: "Tabletop") -> Self:
        twin = super()._copy(game)
        twin.width, twin.height, twin._cells = self.width, self.height, self._cells.copy()
        return twin


class Counter(Part):
    """A number or a word that everyone sees."""

    __slots__ = ("value",)

    def __init__(self, game: "Tabletop", name: str, owner: int | None, value: Any) -> None:
        super().__init__(game, name, owner)
        self.value = value

    def _copy(self, game: "Tabletop") -> Self:
        twin = super()._copy(game)
        twin.value = self.value
        return twin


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
        twin = super()._copy(game)
        twin.sides, twin.value, twin._rolls = self.sides, self.value, self._rolls
        return twin
