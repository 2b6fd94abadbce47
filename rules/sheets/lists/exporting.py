"""Lays a card list out for a file that reads back to the same rows and roles."""

from collections.abc import Sequence

from rules.fields import OpenRow, Row, as_text, in_play
from rules.sheets.columns import STANDARD, Column, columns_in, order_in, role_of_key
from rules.sheets.headers import own_column, own_key
from rules.sheets.lists.stand_ins import stand_in
from rules.sheets.sheet import Sheet


def _title(column: Column, model: type[Row], cells: Sequence[str]) -> str:
    """Returns the column's key, and its role if a reader would guess another."""
    if column.key in STANDARD:
        return column.key
    if own_column(column.heading) != column.key == own_key(column.heading, model):
        return f"{column.heading} [{column.role}]"
    guessed = role_of_key(model, column.key, cells) == column.role
    return column.key if guessed else f"{column.key} [{column.role}]"


def exported_lines(sheet: Sheet, rows: Sequence[Row], text: str) -> list[Sequence[object]]:
    """As `Sheet.lines`, in the order of the text `columns`. A card with no name has none here."""
    first, *lines = sheet.lines(rows, order_in(text, sheet))
    if not (text and issubclass(sheet.row, OpenRow)):
        return [first, *lines]
    keys, by_key = list(map(str, first)), {each.key: each for each in columns_in(text, sheet, rows)}
    columns = [by_key.get(key) or Column(key, key, STANDARD.get(key, "note")) for key in keys]
    titles = [
        _title(column, sheet.row, [as_text(line[at]) for line in lines])
        for at, column in enumerate(columns)
    ]
    for at, row in enumerate(rows):
        cells = [(each.role, as_text(cell)) for each, cell in zip(columns, lines[at], strict=True)]
        if in_play(row) and row.name == stand_in(cells, at + 1):
            lines[at] = ["" if k == "name" else v for k, v in zip(keys, lines[at], strict=True)]
    return [titles, *lines]
