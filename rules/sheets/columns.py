"""The text `columns`: each sheet's headings, in the list's own order, and what each is for.

It is TOML, with a line for each column, and for each tab that the designer ticked or unticked:

    format = 1

    [columns.cards]
    name = { heading = "Title", role = "name" }
    power = { heading = "Power", role = "note", chosen = true }

    [tabs.cards]
    "Old cards" = false
"""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from rules.fields import Row, as_text, kind_of, shown
from rules.problems import Problem, Refused, printable, quoted, suggestion
from rules.sheets.grids import MAX_COLUMNS
from rules.sheets.lists.contents import Contents, ticked
from rules.sheets.lists.headings import meaning
from rules.sheets.lists.roles import ROLES, Role, role_alone
from rules.sheets.sheet import Reading, Sheet
from rules.texts import TextSlot

__all__ = ["ROLES", "Column", "Role", "ticked"]

FORMAT = 1
MAX_HEADING = 80
# Between the headings of columns that several tabs have for one field.
EITHER = " / "
# The fields that every sheet of cards has.
STANDARD: dict[str, Role] = {
    "name": "name",
    "text": "text",
    "icon": "art",
    "color": "color",
    "deck": "deck",
    "copies": "copies",
    "art": "art",
}
_CAPITALS = {"hp", "vp", "xp", "mp", "ap", "sp", "ac", "id", "atk", "def", "dmg", "url"}


@dataclass(frozen=True)
class Column:
    # The row's field, or its own column, that holds the cells.
    key: str
    # As the designer wrote it.
    heading: str
    # Several columns may be "text", "art", "back", "number", "label", "tick" or "note".
    role: Role
    # False if the role was guessed.
    chosen: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class _Kept:
    columns: dict[str, list[Column]]
    tabs: dict[str, dict[str, bool]]


def printed_name(name: str) -> str:
    """Returns "" for the stand-in of a card that has no name, which is in single guillemets."""
    return "" if name.startswith("‹") and name.endswith("›") else name


def _mistake(message: str, line: int = 0) -> Refused:
    return Refused(Problem(message, text="columns", line=line))


def _column(key: str, entry: Any) -> Column:
    known = {"heading", "role", "chosen"}
    if not (isinstance(entry, dict) and "role" in entry and entry.keys() <= known):
        raise _mistake(f'{quoted(key)} must be like {{ heading = "Cost", role = "number" }}.')
    heading, role = entry.get("heading", heading_for(key)), entry["role"]
    if not isinstance(role, str) or role not in ROLES:
        raise _mistake(f"{quoted(key)}: {shown(role)} is no role. {suggestion(role, ROLES)}")
    for text in (key, heading):
        if not (isinstance(text, str) and 0 < len(text) <= MAX_HEADING and text == printable(text)):
            raise _mistake(f"{shown(text)} is not one line of 1 to {MAX_HEADING} characters.")
    if not isinstance(chosen := entry.get("chosen", False), bool):
        raise _mistake(f"{quoted(key)}: chosen must be true or false.")
    return Column(key, heading, role, chosen)


def _by_sheet(data: dict[str, Any], part: str) -> dict[str, dict[str, Any]]:
    sheets = data.get(part, {})
    if not (isinstance(sheets, dict) and all(isinstance(each, dict) for each in sheets.values())):
        raise _mistake(f"Put each sheet's {part} under a line such as [{part}.cards].")
    if any(len(each) > MAX_COLUMNS for each in sheets.values()):
        raise _mistake(f"A sheet is over the limit of {MAX_COLUMNS} {part}.")
    return sheets


@lru_cache(16)
def _read(text: str) -> _Kept:
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        raise _mistake("This is not valid TOML.", int(line[1]) if line else 0) from None
    if data and data.get("format") != FORMAT:
        raise _mistake(
            f"It must start with the line format = {FORMAT}, which this Playbench reads."
        )
    if unknown := data.keys() - {"format", "columns", "tabs"}:
        raise _mistake(f"There is no part {quoted(min(unknown))}. The parts are columns and tabs.")
    tabs = _by_sheet(data, "tabs")
    if not all(isinstance(read, bool) for each in tabs.values() for read in each.values()):
        raise _mistake("Each tab must be true or false.")
    columns = {
        sheet: [_column(key, entry) for key, entry in entries.items()]
        for sheet, entries in _by_sheet(data, "columns").items()
    }
    return _Kept(columns, tabs)


def read_columns(text: str) -> dict[str, list[Column]]:
    """Returns each sheet's columns, or raises Refused."""
    return _read(text).columns


def read_tabs(text: str) -> dict[str, dict[str, bool]]:
    return _read(text).tabs


def _string(text: str) -> str:
    # With no control characters in it, a string in JSON is one in TOML too.
    return json.dumps(printable(text), ensure_ascii=False)


def _key(text: str) -> str:
    return text if re.fullmatch("[A-Za-z0-9_-]+", text) else _string(text)


def write_columns(
    sheets: Mapping[str, Sequence[Column]], tabs: Mapping[str, Mapping[str, bool]] | None = None
) -> str:
    lines = [f"format = {FORMAT}"]
    for sheet, columns in sheets.items():
        lines.append(f"\n[columns.{_key(sheet)}]")
        for each in columns:
            entry = f'heading = {_string(each.heading)}, role = "{each.role}"'
            lines.append(f"{_key(each.key)} = {{ {entry}{', chosen = true' * each.chosen} }}")
    for sheet, ticks in (tabs or {}).items():
        lines += [f"\n[tabs.{_key(sheet)}]"] if ticks else []
        lines += [f"{_key(name)} = {as_text(read)}" for name, read in ticks.items()]
    return "\n".join(lines)


def order_in(text: str, sheet: Sheet) -> list[str]:
    """Lists the keys of a sheet's columns in the list's order, as far as the text knows it."""
    return [column.key for column in read_columns(text).get(sheet.name, ())]


def heading_for(key: str) -> str:
    """Turns a key such as "max_hp" into a heading, "Max HP"."""
    words = " ".join(word.upper() if word in _CAPITALS else word for word in key.split("_"))
    return words[:1].upper() + words[1:] if words.strip() else key


def label_for(heading: str) -> str:
    """Words a heading for players: "manaCost" is "Mana cost". Signs of markup are left out."""
    if re.fullmatch("[a-z]+(?:[A-Z][a-z]+)+", heading):
        heading = re.sub("(?=[A-Z])", " ", heading).lower()
    words = re.sub(r"[{}<>*\[\]_·]|(?<=[a-z]{3})(?=\d)", " ", heading).split()
    return heading_for("_".join(words)).rstrip(":")[:60]


def role_of_key(model: type[Row], key: str, cells: Iterable[str]) -> Role:
    """Guesses the role of a stored row's column. Only a standard field is a name, deck or count."""
    if key in STANDARD and key in model.model_fields:
        return STANDARD[key]
    kind = kind_of(model, key)
    # A cell of a written game's rules is for the machine.
    if kind.verbatim and not kind.many:
        return "note"
    if kind.item is bool:
        return "tick"
    if kind.numeric:
        return "note" if meaning(key) == "id" else "label" if kind.many else "number"
    return "label" if kind.choices else role_alone(key, Contents(cells))


def columns_in(text: str, sheet: Sheet, rows: Iterable[Row]) -> list[Column]:
    """Lists a sheet's columns: those that the text has, and then a guess for each other in use."""
    fields, takes_own = sheet.row.model_fields, sheet.row.model_config.get("extra") == "allow"
    kept = [c for c in read_columns(text).get(sheet.name, ()) if takes_own or c.key in fields]
    known = {each.key for each in kept}
    cells: dict[str, list[str]] = {key: [] for key in fields if key not in known}
    for row in rows:
        # Iterating over a model is several times slower.
        declared = {key: getattr(row, key, "") for key in fields}
        for key, cell in (declared | (row.model_extra or {})).items():
            if key not in known and cell != "" and (cell := as_text(cell)):
                cells.setdefault(key, []).append(cell)
    for key in filter(cells.get, cells):
        kept.append(Column(key, heading_for(key), role_of_key(sheet.row, key, cells[key])))
    return kept


def with_order(text: str, sheet: Sheet, before: Iterable[Row], reading: Reading) -> str:
    """Returns the text, with the order of any own columns that typed or posted rows bring.

    A row keeps those in alphabetical order. The text stays as it is if that is their order.
    """
    known = {column.key for column in columns_in(text, sheet, before)}
    now = {column.key: column for column in columns_in(text, sheet, reading.all_rows)}
    new = [key for key in now if key not in known and key not in sheet.row.model_fields]
    if new == [key for key in reading.order if key in new]:
        return text
    ordered = [now[key] for key in dict.fromkeys(reading.order) if key in now]
    return write_columns({**read_columns(text), sheet.name: ordered}, read_tabs(text))


COLUMNS = TextSlot(
    "columns",
    "Columns",
    100_000,
    "",
    "What each column of your list is for. It is kept for the next upload.",
    optional=True,
    read=read_columns,
)
