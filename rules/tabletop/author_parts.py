"""The methods of `playbench.State` that make parts.

A game's own attributes and methods may have any of these names, so the engine never calls them.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from pydantic import TypeAdapter, ValidationError

from rules.drawing.plain_faces import COLORS, CardColor
from rules.tabletop.geometry import GridKind, Plan
from rules.tabletop.knowing.knowledge import ALL
from rules.tabletop.parts.basic import Counter, Die, Grid, Part
from rules.tabletop.parts.boards import Board
from rules.tabletop.parts.cards import Card, Marker
from rules.tabletop.parts.zones import EVERYONE, NO_ONE, Bag, Zone

if TYPE_CHECKING:
    from rules.tabletop.course.adapter import Running
    from rules.tabletop.parts.tabletop import Tabletop

_COLOR: TypeAdapter[str] = TypeAdapter(CardColor)


class AuthorParts:
    __slots__ = ("_game",)
    _game: "Running"

    def cards(self, sheet: str = "cards", *, owner: int | None = None) -> list[Card]:
        """Returns a sheet's cards, or one seat's set of a sheet that is among `own_decks`."""
        game = self._game
        return game.kit.cards_of(sheet, None if owner is None else game.checked(owner))

    def pile(
        self,
        name: str,
        *,
        face_up: bool = False,
        owner: int | None = None,
        cards: Iterable[Card] | None = None,
    ) -> Zone:
        """Makes a pile. It starts with `cards`, shuffled, and everyone knows which those are."""
        return _filled(
            Zone(self._game, name, owner, "pile", EVERYONE if face_up else NO_ONE), cards
        )

    def bag(
        self, name: str = "Bag", *, owner: int | None = None, cards: Iterable[Card] | None = None
    ) -> Zone:
        return _filled(Bag(self._game, name, owner, "bag", NO_ONE), cards)

    def row(self, name: str, *, face_up: bool = True, owner: int | None = None) -> Zone:
        """Makes a row of cards. A face-down row is seen only by its owner."""
        seen_by = EVERYONE if face_up else NO_ONE if owner is None else owner
        return Zone(self._game, name, owner, "row", seen_by)

    def hand(self, owner: int, name: str = "Hand") -> Zone:
        return Zone(self._game, name, owner, "hand", owner)

    def board(
        self,
        name: str,
        width: int | None = None,
        height: int | None = None,
        *,
        grid: GridKind = "square",
        picture: str = "",
        owner: int | None = None,
    ) -> Board:
        """Makes a board. With no width and height, it grows as pieces are laid."""
        plan = Plan(grid, width, height)
        if picture and width is None:
            raise ValueError(f"{name} has a picture, so it needs a width and a height.")
        face = self._game.kit.picture_face(picture) if picture else ""
        return Board(self._game, name, owner, plan, face)

    def grid(self, name: str, width: int, height: int, *, owner: int | None = None) -> Grid:
        return Grid(self._game, name, owner, width, height)

    def counter(self, name: str, value: float | str = 0, *, owner: int | None = None) -> Counter:
        return Counter(self._game, name, owner, value)

    def die(self, name: str = "Die", sides: int = 6, *, owner: int | None = None) -> Die:
        return Die(self._game, name, owner, sides)

    def pawn(self, name: str = "Pawn", *, owner: int | None = None, color: str = "") -> Marker:
        """Makes a pawn, to place on a board. It has its owner's color, unless given another."""
        return _marker(self._game, "pawn", name, owner, color)

    def token(self, name: str, *, owner: int | None = None, color: str = "") -> Marker:
        """Makes a disc, to place on a board. Tokens on a card are counted by `add_tokens`."""
        return _marker(self._game, "token", name, owner, color)

    def layout(self, *lines: Iterable[Part]) -> None:
        """Lays parts out in lines. Each part stays in the middle, or in its owner's area."""
        game = self._game
        layout = dict(game.layout)
        counts: defaultdict[int | None, int] = defaultdict(int)
        for given in lines:
            line = given if isinstance(given, Part) else list(given)
            if not (isinstance(line, list) and all(isinstance(each, Part) for each in line)):
                raise TypeError(f"A line of the layout is a list of parts, not {line!r}.")
            places: defaultdict[int | None, int] = defaultdict(int)
            for part in line:
                layout[part._number] = counts[part.owner], places[part.owner]
                places[part.owner] += 1
            for owner in places:
                counts[owner] += 1
        game.layout = layout


def _filled(zone: Zone, cards: Iterable[Card] | None) -> Zone:
    if cards is not None:
        zone.add(*cards)
        zone._game.show(zone._cards, ALL)
        zone.shuffle()
    return zone


def _marker(game: "Tabletop", shape: str, name: str, owner: int | None, color: str) -> Marker:
    if not (isinstance(name, str) and name):
        raise TypeError(f"A {shape} needs a name, not {name!r}.")
    try:
        color = color and _COLOR.validate_python(color)
    except ValidationError:
        raise ValueError(
            f"{color!r} is neither like #3366cc nor one of {', '.join(COLORS)}."
        ) from None
    owner = None if owner is None else game.checked(owner)
    game.markers += 1
    return Marker(game.markers, shape, name, owner, COLORS.get(color, color))
