"""The methods of `playbench.State` that make parts.

A game's own attributes and methods may have any of these names, so the engine never calls them.
"""

from typing import TYPE_CHECKING

from rules.tabletop.cards import Card
from rules.tabletop.parts import EVERYONE, NO_ONE, Counter, Die, Grid, Zone

if TYPE_CHECKING:
    from rules.tabletop.adapter import Running


class AuthorParts:
    __slots__ = ("_game",)
    _game: "Running"

    def cards(self, sheet: str = "cards") -> list[Card]:
        return self._game.kit.cards_of(sheet)

    def pile(self, name: str, *, face_up: bool = False, owner: int | None = None) -> Zone:
        return Zone(self._game, name, owner, "pile", EVERYONE if face_up else NO_ONE)

    def row(self, name: str, *, face_up: bool = True, owner: int | None = None) -> Zone:
        """Makes a row of cards. A face-down row is seen only by its owner."""
        seen_by = EVERYONE if face_up else NO_ONE if owner is None else owner
        return Zone(self._game, name, owner, "row", seen_by)

    def hand(self, owner: int, name: str = "Hand") -> Zone:
        return Zone(self._game, name, owner, "hand", owner)

    def grid(self, name: str, width: int, height: int, *, owner: int | None = None) -> Grid:
        return Grid(self._game, name, owner, width, height)

    def counter(self, name: str, value: float | str = 0, *, owner: int | None = None) -> Counter:
        return Counter(self._game, name, owner, value)

    def die(self, name: str = "Die", sides: int = 6, *, owner: int | None = None) -> Die:
        return Die(self._game, name, owner, sides)
