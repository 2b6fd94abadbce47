"""Which column goes where on a card, and the faces that come of it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rules.drawing.faces import POKER, Face
from rules.drawing.plain_faces import back_face, back_key, card_face, deck_color
from rules.games.free_table.settings import AUTO, CARDS, NONE, FreeCard, FreeSettings
from rules.problems import Problem, quoted, suggestion
from rules.sheets.headers import own_column
from rules.sheets.sheet import face_key, row_keys

CORNERS = ("top_left", "top_right", "bottom_left", "bottom_right")
# The longest value that a place takes when it picks its own column.
_FITS = {**dict.fromkeys(CORNERS, 3), "subtitle": 30}
USUAL_DECK = "Deck"


@dataclass(frozen=True)
class Design:
    """A row as players see it."""

    row: FreeCard
    key: str
    deck: int
    places: dict[str, str]
    # Its text, and then the columns that have no place.
    paragraphs: list[str]
    # All that it says, for those who cannot see its picture.
    lines: list[str]


def _cells(row: FreeCard) -> dict[str, str]:
    return row.model_extra or {}


def _longest(rows: tuple[FreeCard, ...]) -> dict[str, int]:
    """Measures each own column's longest cell. Sorts by most cells filled, then by length."""
    filled = Counter(name for row in rows for name in _cells(row))
    longest = dict.fromkeys(filled, 0)
    for row in rows:
        for name, cell in _cells(row).items():
            if len(cell) > longest[name]:
                longest[name] = len(cell)
    order = sorted(filled, key=lambda name: (-filled[name], max(longest[name], 3), name))
    return {name: longest[name] for name in order}


def _chosen(settings: FreeSettings) -> dict[str, str]:
    return {place: own_column(getattr(settings, place)) or NONE for place in _FITS}


def unknown_columns(settings: FreeSettings, rows: tuple[FreeCard, ...]) -> list[Problem]:
    known = [*_longest(rows), AUTO, NONE]
    return [
        Problem(f"No card fills a column {quoted(name)}. {suggestion(name, known)}", setting=place)
        for place, name in _chosen(settings).items()
        if name not in known
    ]


def _placed(settings: FreeSettings, rows: tuple[FreeCard, ...]) -> dict[str, str]:
    chosen, longest = _chosen(settings), _longest(rows)
    for place, name in chosen.items():
        if name == AUTO:
            free = (each for each in longest if each not in chosen.values())
            chosen[place] = next((each for each in free if longest[each] <= _FITS[place]), NONE)
    return {place: name for place, name in chosen.items() if name != NONE}


def deck_names(rows: tuple[FreeCard, ...]) -> list[str]:
    """Lists the decks in the sheet's order. "Events" and "events" are one deck."""
    found: dict[str, str] = {}
    for name in (row.deck or USUAL_DECK for row in rows):
        found.setdefault(name.casefold(), name)
    return list(found.values())


def designs(settings: FreeSettings, rows: tuple[FreeCard, ...]) -> list[Design]:
    placed, decks = _placed(settings, rows), [name.casefold() for name in deck_names(rows)]
    found = []
    for row, key in zip(rows, row_keys(row.name for row in rows), strict=True):
        cells = _cells(row)
        said = {name: f"{name.replace('_', ' ').capitalize()}: {cells[name]}" for name in cells}
        others = [line for name, line in said.items() if name not in placed.values()]
        paragraphs = [*filter(None, [row.text]), *(others * (settings.other_columns == "print"))]
        lines = [line for name, line in said.items() if name in placed.values()] + paragraphs
        places = {place: cells.get(name, "") for place, name in placed.items()}
        deck = decks.index((row.deck or USUAL_DECK).casefold())
        found.append(Design(row, key, deck, places, paragraphs, lines))
    return found


def backs(rows: tuple[FreeCard, ...]) -> list[str]:
    return [back_key(name) if number else "back" for number, name in enumerate(deck_names(rows))]


def faces(settings: FreeSettings, rows: tuple[FreeCard, ...]) -> Iterator[Face]:
    back_keys = backs(rows)
    for design in designs(settings, rows):
        row = design.row
        shapes = card_face(
            row.name,
            text="\n".join(design.paragraphs),
            icon=row.icon,
            color=row.color or deck_color(design.deck),
            subtitle=design.places.get("subtitle", ""),
            corners=[design.places.get(corner, "") for corner in CORNERS],
        )
        key = face_key(CARDS.name, design.key)
        yield Face(key, row.name, row.copies, POKER, (*shapes,), back_keys[design.deck])
    for number, (key, name) in enumerate(zip(back_keys, deck_names(rows), strict=True)):
        yield back_face(key, name, deck_color(number))
