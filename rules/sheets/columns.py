"""The text `columns`: each sheet's headings, in the list's own order, and what each is for."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import tomli_w

from rules.fields import Row, as_text
from rules.sheets.sheet import Sheet
from rules.texts import TextSlot

# "label" is a word or two, such as a type, and "tick" a yes or no, which is shown as its heading.
# "art" may be a file, an emoji or an icon's name. A "note" is private: players never see it.
Role = Literal[
    "name", "text", "copies", "deck", "art", "back", "color", "number", "label", "tick", "note"
]


@dataclass(frozen=True)
class Column:
    # The row's field, or its own column, that holds the cells.
    key: str
    # As the designer wrote it.
    heading: str
    # Several columns may be "text", "art", "back", "number", "label", "tick" or "note".
    role: Role


def printed_name(name: str) -> str:
    """Returns "" for the stand-in of a card that has no name, which is in single guillemets."""
    return "" if name.startswith("‹") and name.endswith("›") else name


@lru_cache(16)
def read_columns(text: str) -> dict[str, list[Column]]:
    data = tomllib.loads(text)
    return {name: [Column(*each) for each in data[name]] for name in data if name != "format"}


def write_columns(sheets: Mapping[str, Sequence[Column]]) -> str:
    rows = {name: [[c.key, c.heading, c.role] for c in each] for name, each in sheets.items()}
    return tomli_w.dumps({"format": 1, **rows})


def columns_in(text: str, sheet: Sheet, rows: Iterable[Row]) -> list[Column]:
    """Lists a sheet's columns: those that the text has, and then a guess for each other in use."""
    kept = list(read_columns(text).get(sheet.name, ()))
    cells: dict[str, list[str]] = {}
    for row in rows:
        for key, cell in row:
            if cell := as_text(cell):
                cells.setdefault(key, []).append(cell)
    for key in [key for key in cells if key not in {each.key for each in kept}]:
        longest = max(map(len, cells[key]))
        role: Role = "number" if longest <= 3 else "label" if longest <= 30 else "text"
        known: dict[str, Role] = {"name": "name", "text": "text", "copies": "copies"}
        known |= {"deck": "deck", "art": "art", "icon": "art", "color": "color"}
        kept.append(Column(key, key.replace("_", " ").capitalize(), known.get(key, role)))
    return kept


COLUMNS = TextSlot(
    "columns",
    "Columns",
    50_000,
    "",
    "What each column of your list is for. It is kept for the next upload.",
    optional=True,
    read=read_columns,
)
