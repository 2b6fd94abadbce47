"""Reads a file into its tabs. A text file has one, and JSON has one for each list in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from rules.problems import Refused
from rules.sheets.grids import decode
from rules.sheets.lists.header_rows import Known, may_be_headings, tables_in, text_lines
from rules.sheets.lists.objects import json_tables
from rules.sheets.lists.tables import Room, Table
from rules.sheets.records import parse_json
from rules.sheets.sheet import Sheet
from rules.sheets.tabs import Tab
from rules.sheets.workbooks import is_workbook, tabs


@dataclass
class Source:
    file: str
    # "" in a file that has no tabs.
    tab: str = ""
    tables: list[Table] = field(default_factory=list)
    hidden: bool = False
    refusal: Refused | None = None
    # Why it is left out, or "" if it is read.
    reason: str = ""

    @property
    def rows(self) -> int:
        return sum(len(table.numbers) for table in self.tables)


def _of_tab(file: str, tab: Tab, known: Known, room: Room) -> Source:
    source = Source(file, tab.name, hidden=tab.hidden, refusal=tab.refusal)
    try:
        room.take_lines(tab.rows)
        source.tables = list(tables_in(tab.rows, known))
    except Refused as error:
        source.refusal = error
    for table in source.tables:
        table.spanning = frozenset(each.top for each in tab.merges if each.right > each.left)
        for place, column in enumerate(table.columns):
            column.hidden = place in tab.hidden_columns
    if source.tables:
        source.tables[0].notices += tab.notices
    return source


def _of_tabs(file: str, every: Sequence[Tab], known: Known, room: Room) -> list[Source]:
    """Who gives one tab headings gives them to all, even in words that we do not know."""
    sources = [_of_tab(file, tab, known, room) for tab in every]
    if any(table.headed for source in sources for table in source.tables):
        for at, (tab, source) in enumerate(zip(every, sources, strict=True)):
            if source.tables and not source.tables[0].headed and may_be_headings(tab.rows):
                sources[at] = _of_tab(file, tab, tab.rows[0][1].__contains__, Room())
    return sources


def _of_text(text: str, file: str, sheet: Sheet, known: Known, room: Room) -> list[Source]:
    not_json = None
    if text.lstrip().startswith(("{", "[")) or (text.strip() and file.lower().endswith(".json")):
        try:
            data = parse_json(text)
        except Refused as error:
            not_json = error
        else:
            lists = groupby(json_tables(sheet.own_json(data), known, room), lambda table: table.tab)
            return [Source(file, name, list(tables)) for name, tables in lists] or [Source(file)]
    # A title such as "[Draft] deck" starts like JSON.
    if not_json and (file.lower().endswith(".json") or text.lstrip(" \n[")[:1] in '{"'):
        raise not_json
    lines, delimiter = text_lines(text, known)
    room.take_lines(lines)
    return [Source(file, "", list(tables_in(lines, known, delimiter)))]


def sources_in(file: str, content: bytes, sheet: Sheet, known: Known, room: Room) -> list[Source]:
    if is_workbook(content):
        sources = _of_tabs(file, [*tabs(content)], known, room)
    else:
        sources = _of_text(decode(content), file, sheet, known, room)
    for source in sources:
        for table in source.tables:
            table.file, table.tab = file, source.tab
    return sources
