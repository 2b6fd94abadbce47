"""Decides which column goes where on a piece, for its printed face and for the view alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.drawing.art import GLYPH, glyph
from rules.drawing.plain_cards import PieceShape
from rules.drawing.plain_faces import COLORS

CORNERS = ("top_left", "top_right", "bottom_left", "bottom_right")
SUBTITLE = "subtitle"
# The longest value that a place takes when it picks its own column.
FITS = {**dict.fromkeys(CORNERS, 3), SUBTITLE: 30}


def place_columns(
    lengths: Mapping[str, int],
    chosen: Mapping[str, str],
    places: Sequence[str] = tuple(FITS),
    empty: str = "",
) -> dict[str, str]:
    """Maps places to columns. A place that is not `chosen` takes the first free column that fits.

    `lengths` has each column's longest value, best column first. Choose `empty` for no column.
    """
    placed = dict(chosen)
    for place in places:
        if place not in placed:
            free = (name for name in lengths if name not in placed.values())
            placed[place] = next((name for name in free if lengths[name] <= FITS[place]), empty)
    return {place: placed[place] for place in places if placed[place] != empty}


def column_label(column: str) -> str:
    return column.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Imprint:
    """What is printed on the front of a piece. `piece_face` draws it."""

    name: str
    # A name of COLORS, or "#rrggbb".
    color: str
    text: str = ""
    # An emoji, or the glyph of an uploaded picture.
    icon: str = ""
    subtitle: str = ""
    # The column and the value in each of CORNERS. Both are "" in an empty corner.
    corners: tuple[tuple[str, str], ...] = ()
    shape: PieceShape = "card"
    # A colour, a label or both for each side of a tile, clockwise, or for each half of a domino.
    sides: tuple[str, ...] = ()
    # Whether a card prints its corners' columns under their values.
    captioned: bool = False

    def shown(self) -> dict[str, Any]:
        """Returns the fields of a view's card with which a browser writes it in real text."""
        figures: list[dict[str, Any]] = []
        for corner, (column, value) in enumerate(self.corners):
            if value:
                moved = {"corner": corner} if corner != len(figures) else {}
                figures.append({"label": column_label(column), "value": value, **moved})
        fields = {
            "figures": figures,
            "color": COLORS.get(self.color, self.color),
            "icon": "" if GLYPH.fullmatch(self.icon) else self.icon,
            "art": bool(GLYPH.fullmatch(self.icon)),
            "shape": "" if self.shape == "card" else self.shape,
        }
        return {name: value for name, value in fields.items() if value}


def corners_of(cells: Mapping[str, str], placed: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    """Returns an `Imprint.corners` from a row's cells and the result of `place_columns`."""
    columns = (placed.get(corner, "") for corner in CORNERS)
    return tuple((column, cells.get(column, "")) for column in columns)


def icon_of(icon: str, art: str) -> str:
    """Returns a row's picture: its `art` takes the place of its `icon`."""
    return glyph(art) or icon


def imprint_of_cells(
    name: str,
    cells: Mapping[str, str],
    color: str,
    text: str = "",
    icon: str = "",
    shape: PieceShape = "card",
) -> Imprint:
    """Places one row's cells by themselves: short ones in the corners, the rest as the subtitle."""
    placed = place_columns({column: len(cell) for column, cell in cells.items()}, {}, CORNERS)
    rest = " · ".join(cell for column, cell in cells.items() if column not in placed.values())
    return Imprint(name, color, text, icon, rest, corners_of(cells, placed), shape)
