"""Joins the tables of a list into one, with a key for each column and a deck for each tab."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from rules.fields import OpenRow, Row, max_length
from rules.problems import quoted
from rules.sheets.columns import EITHER, MAX_HEADING, STANDARD, Column
from rules.sheets.headers import field_for, own_column, own_key
from rules.sheets.lists.contents import Contents, is_nothing
from rules.sheets.lists.roles import role_alone
from rules.sheets.lists.settling import misfits
from rules.sheets.lists.tables import ListColumn, Table, listed


@dataclass
class Joined:
    # A column's `field` is now its key, which is "" only if the sheet has no use for it.
    columns: list[ListColumn]
    # Each row's table, and its number there.
    places: list[tuple[Table, int]]

    def column(self, key: str) -> ListColumn | None:
        return next((column for column in self.columns if column.field == key), None)


def _deck_names(tables: Sequence[Table]) -> list[str]:
    """Names each table's deck after its tab, or after its file if that has no other."""
    places = {(table.file, table.tab) for table in tables}
    if len(places) < 2:
        return [""] * len(tables)
    return [
        table.tab
        if sum(file == table.file for file, _ in places) > 1
        else re.sub("_+", " ", PurePosixPath(table.file.replace("\\", "/")).stem)
        for table in tables
    ]


def _add_decks(tables: Sequence[Table], model: type[Row]) -> None:
    names = [name[: max_length(model, "deck") or None].strip() for name in _deck_names(tables)]
    if not any(names) or (not issubclass(model, OpenRow) and misfits(model, "deck", names)):
        return
    for table, name in zip(tables, names, strict=True):
        deck = next((column for column in table.columns if column.field == "deck"), None)
        if not deck:
            deck = ListColumn("", "", [""] * len(table.numbers), role="deck", field="deck")
            table.columns.append(deck)
        deck.cells = [name if is_nothing(cell) else cell for cell in deck.cells]


def _merged(parts: dict[int, ListColumn], tables: Sequence[Table]) -> ListColumn:
    cells = [
        cell
        for place, table in enumerate(tables)
        for cell in (parts[place].cells if place in parts else [""] * len(table.numbers))
    ]
    filled = [part for part in parts.values() if any(part.cells)] or [*parts.values()]
    first = next((part for part in filled if part.chosen), filled[0])
    headings = {own_column(part.heading): part.heading for part in reversed(filled) if part.heading}
    heading = EITHER.join(reversed(headings.values()))[:MAX_HEADING].strip() or "Tab"
    role = first.role
    if not first.chosen and any(part.role != role for part in filled):
        role = role_alone(first.title, Contents(cells))
    return ListColumn(
        first.title, heading, cells, role=role, chosen=first.chosen, field=first.field
    )


def joined(tables: Sequence[Table], model: type[Row]) -> Joined:
    _add_decks(tables, model)
    groups: dict[tuple[str, str], dict[int, ListColumn]] = {}
    for place, table in enumerate(tables):
        for column in table.columns:
            name = (column.field, "" if column.field else own_column(column.heading))
            if place in groups.get(name, ()):
                name = (column.field, f"{name[1]} {len(groups)}")
            if any(column.cells) or column.title:
                groups.setdefault(name, {})[place] = column
    places = [(table, number) for table in tables for number in table.numbers]
    return Joined([_merged(parts, tables) for parts in groups.values()], places)


def _odd_colors(whole: Joined, color: ListColumn, model: type[Row]) -> list[str]:
    copies = whole.column("copies")
    counts = copies.cells if copies else [""] * len(color.cells)
    # A row that is out of play may hold anything.
    in_play = {cell: None for cell, count in zip(color.cells, counts, strict=True) if count != "0"}
    return misfits(model, "color", in_play)


def give_keys(whole: Joined, model: type[Row], kept: Sequence[Column]) -> list[str]:
    """Drops the empty columns, and gives the designer's own their keys. Returns any notice."""
    known = {column.heading for column in kept if column.key not in STANDARD}
    whole.columns = [
        each
        for each in whole.columns
        if any(each.cells) or each.chosen or (each.heading in known and not each.field)
    ]
    is_open, color, odd = issubclass(model, OpenRow), whole.column("color"), []
    if color and (is_open or not field_for(color.title, model)):
        odd = _odd_colors(whole, color, model)
        color.field = "" if odd else color.field
    if not is_open:
        return []
    exported = all(table.exported for table, _ in whole.places)
    for column in (each for each in whole.columns if not each.field):
        taken = {each.field for each in whole.columns}
        is_key = exported and own_key(column.title, model, taken) == column.title
        column.field = column.title if is_key else own_key(column.heading, model, taken)
    if not (color and odd):
        return []
    return [
        f"The column {quoted(color.heading)} is kept as text, since it has more than the plain "
        f"colours: {listed(odd, 6)}."
    ]
