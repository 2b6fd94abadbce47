"""Turns a joined list into its sheet's rows. A problem names its file, its tab and its row."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.fields import MAX_COPIES, OpenRow, Row, kind_of
from rules.problems import Problem, Refused, quoted
from rules.sheets.cells import decimal_mark, rounding
from rules.sheets.lists.joining import Joined
from rules.sheets.lists.objects import Value
from rules.sheets.lists.stand_ins import stand_in
from rules.sheets.lists.tables import Table
from rules.sheets.records import MAX_ROWS, Records, too_many_rows
from rules.sheets.sheet import MAX_PROBLEMS, Sheet

# A row with more than MAX_COPIES becomes several, up to as many cards as a table holds.
_MOST_COPIES = 1000
Places = list[tuple[Table, int]]


def _record(whole: Joined, at: int, model: type[Row]) -> dict[str, Any]:
    table, number = whole.places[at]
    used = [column for column in whole.columns if column.field and column.cells[at]]
    record: dict[str, Any] = {}
    for column in used:
        cell = column.cells[at]
        record[column.field] = cell.value if isinstance(cell, Value) else cell
        if column.field in model.model_fields and (
            words := rounding(cell, kind_of(model, column.field))
        ):
            table.remark(f"Under {quoted(column.heading)}: {words.rstrip('.')}", number)
    spare = record.get("copies") in ("0", 0)
    if spare:
        table.remark("Out of play, with 0 copies", number)
    if "name" in record or (spare and table.exported):
        return record
    # Where a sheet declares its columns, a gap among the names is a slip, and is refused.
    named = any(each.field == "name" and any(each.cells) for each in table.columns)
    if issubclass(model, OpenRow) or not named:
        record["name"] = stand_in([(each.role, each.cells[at]) for each in used], at + 1)
        if named and not table.exported:
            table.remark("Read as cards with no name", number)
    return record


def _records(whole: Joined, model: type[Row]) -> tuple[Records, Places]:
    records, places = Records(), []
    for at, (table, number) in enumerate(whole.places):
        parts = [record := _record(whole, at, model)]
        copies = int(record.get("copies", 1)) if issubclass(model, OpenRow) else 1
        if MAX_COPIES < copies <= _MOST_COPIES:
            table.remark(f"Read as several rows, as a row has at most {MAX_COPIES} copies", number)
            sizes = (min(MAX_COPIES, left) for left in range(copies, 0, -MAX_COPIES))
            parts = [record | {"copies": size} for size in sizes]
        for part in parts:
            places.append((table, number))
            records.by_row[len(places)] = part
    if len(places) > MAX_ROWS:
        raise too_many_rows()
    numeric = (each for each in whole.columns if kind_of(model, each.field).numeric)
    numbers = (cell for it in numeric for cell in it.cells)
    records.mark = decimal_mark(numbers, places[0][0].delimiter if places else ",")
    return records, places


def checked_rows(
    whole: Joined, tables: Sequence[Table], sheet: Sheet
) -> tuple[tuple[Row, ...], Places]:
    """Returns the rows and where each came from, or raises one Refused with every bad cell."""
    several = len({(table.file, table.tab) for table in tables}) > 1

    def placed(problem: Problem, table: Table, row: int) -> Problem:
        tab = f", tab {quoted(table.tab)}" if several and table.tab else ""
        return replace(problem, file=f"{table.file}{tab}".removeprefix(", "), row=row)

    problems = [placed(it, table, it.row) for table in tables for it in table.problems]
    # In a row with too many cells, the others are under the wrong headings.
    broken = {(each.file, each.row) for each in problems}
    records, places = _records(whole, sheet.row)
    try:
        rows = sheet.checked(records).all_rows
    except Refused as error:
        found = (placed(it, *places[it.row - 1]) if it.row else it for it in error.problems)
        others = [each for each in found if (each.file, each.row) not in broken]
        raise Refused(*problems[:MAX_PROBLEMS], *others) from None
    if problems:
        raise Refused(*problems[:MAX_PROBLEMS])
    return rows, places
