"""Reads invented lists as Free Table's cards, or another game's."""

import io

from openpyxl import Workbook

from rules.games.free_table.game import GAME
from rules.sheets.lists.reading import read_list


def read(content, kept="", roles=None, tabs=None, file="list.csv", game=GAME):
    content = content.encode() if isinstance(content, str) else content
    return read_list(game, game.sheets[0], [(file, content)], kept, roles, tabs)


def roles_of(reading):
    return " ".join(column.role for column in reading.columns)


def names(reading):
    return [row.name for row in reading.all_rows]


def said(reading):
    return "\n".join(reading.notices)


def book(hidden=(), merged=(), **tabs):
    """Returns an XLSX file. A tab is its rows with ; between them, and _ is a space in its name."""
    made, output = Workbook(), io.BytesIO()
    made.remove(made.active)
    for name, rows in tabs.items():
        tab = made.create_sheet(name.replace("_", " "))
        tab.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows.split(";"):
            tab.append([int(cell) if cell.isdigit() else cell or None for cell in row.split(",")])
        for cells in merged:
            tab.merge_cells(cells)
    made.save(output)
    return output.getvalue()
