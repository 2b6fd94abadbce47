"""What each row of the sheet `cards`, and each pawn, shows to the players."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from rules.drawing.imprints import (
    FITS,
    SUBTITLE,
    Imprint,
    column_label,
    corners_of,
    icon_of,
    place_columns,
)
from rules.drawing.templates.privacy import private_columns, without_notes
from rules.drawing.templates.showing import sides_of
from rules.games.free_table import names
from rules.games.free_table.box import Contents
from rules.games.free_table.decks import deck_key, decks_of
from rules.games.free_table.settings import AUTO, CARDS, NONE, FreeCard, FreeSettings
from rules.sheets.headers import own_column
from rules.sheets.sheet import face_key, row_keys


@dataclass(frozen=True)
class Design:
    """A kind of piece: a row of the sheet, or a pawn."""

    row: FreeCard
    key: str
    # Its deck's number in the sheet's order. Pawns have the number after the last deck's.
    deck: int
    # The fields of a view's card when it lies face up, and face down.
    front: dict[str, Any]
    back: dict[str, Any]
    # None for a pawn, which has no face.
    imprint: Imprint | None = None
    # The own columns that players see, by label. Sorting by a hidden one would tell it.
    cells: dict[str, str] = field(default_factory=dict)

    @property
    def shape(self) -> str:
        return self.imprint.shape if self.imprint else "pawn"

    @property
    def lines(self) -> list[str]:
        """All that it says, for those who cannot see its picture."""
        return list(self.front.get("lines", ()))


def _cells(row: FreeCard) -> dict[str, str]:
    return row.model_extra or {}


def own_columns(rows: tuple[FreeCard, ...]) -> dict[str, int]:
    """Measures each own column's longest cell. Sorts by most cells filled, then by length."""
    filled = Counter(name for row in rows for name in _cells(row))
    longest = dict.fromkeys(filled, 0)
    for row in rows:
        for name, cell in _cells(row).items():
            if len(cell) > longest[name]:
                longest[name] = len(cell)
    order = sorted(filled, key=lambda name: (-filled[name], max(longest[name], 3), name))
    return {name: longest[name] for name in order}


def chosen_columns(settings: FreeSettings) -> dict[str, str]:
    """Maps each place that is not left at "auto" to its column, or to "none"."""
    chosen = {place: own_column(getattr(settings, place)) or NONE for place in FITS}
    return {place: name for place, name in chosen.items() if name != AUTO}


def plain_places(settings: FreeSettings, rows: tuple[FreeCard, ...]) -> dict[str, str]:
    """Maps each place of the plain face that has a column to that column."""
    lengths, sides = own_columns(rows), own_column(settings.sides)
    free = {name: length for name, length in lengths.items() if name not in (sides, AUTO)}
    return place_columns(free, chosen_columns(settings), empty=NONE)


def designs(settings: FreeSettings, rows: tuple[FreeCard, ...]) -> list[Design]:
    placed, sides = plain_places(settings, rows), own_column(settings.sides)
    decks = decks_of(settings, rows)
    numbers = {key: number for number, key in enumerate(decks)}
    found = []
    for row, key in zip(rows, row_keys(row.name for row in rows), strict=True):
        cells, deck = _cells(row), decks[deck_key(row)]
        said = {name: f"{column_label(name)}: {cell}" for name, cell in cells.items()}
        drawn = {*placed.values(), sides}
        others = [line for name, line in said.items() if name not in drawn]
        paragraphs = [*filter(None, [row.text]), *(others * (settings.other_columns == "print"))]
        lines = [line for name, line in said.items() if name in drawn] + paragraphs
        imprint = Imprint(
            row.name,
            row.color or deck.color,
            text="\n".join(paragraphs),
            icon=icon_of(row.icon, row.art),
            subtitle=cells.get(placed.get(SUBTITLE, ""), ""),
            corners=corners_of(cells, placed),
            shape=deck.shape,
            sides=names.sides(cells.get(sides, "")),
        )
        back = {"back": deck.back} | ({} if deck.shape == "card" else {"shape": deck.shape})
        words = {"face": face_key(CARDS.name, key), "name": row.name, "lines": lines}
        front = back | words | imprint.shown()
        seen = {column_label(name): cells[name] for name, line in said.items() if line in lines}
        found.append(Design(row, key, numbers[deck_key(row)], front, back, imprint, seen))
    return found


def public_designs(box: Contents) -> list[Design]:
    """Returns the plain designs without the designer's private notes."""
    private = private_columns(box.ruleset, CARDS.name)
    rows = tuple(without_notes(row, private) for row in box.rows) if private else box.rows
    return designs(box.settings, rows)


def dressed_designs(box: Contents) -> list[Design]:
    """Returns the designs as players see them at a table."""
    every = sides_of(box.ruleset)

    def dress(design: Design) -> Design:
        if not (sides := every.get(design.front["face"])):
            return design
        front, back = sides.front(design.front), sides.back(design.back)
        cells = design.cells if sides.cells is None else sides.cells
        return replace(design, front=front, back=back, cells=cells)

    return list(map(dress, public_designs(box)))


def pawn_design(name: str, copies: int, deck: int, seat: int | None, color: str) -> Design:
    """Returns a pawn, which looks the same from both sides. `color` is that of a shared one."""
    shown = {"shape": "pawn", "name": name} | ({"color": color} if seat is None else {"seat": seat})
    key = f"{name} (pawn)" if seat is None else f"{name} (pawn of seat {seat + 1})"
    return Design(FreeCard(name=name, copies=copies), key, deck, shown, shown)
