"""A game's sheet: reads its rows from a file, checks every cell, and writes them out again."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from rules.fields import Row, UnfinishedRow, columns_of, complaints, in_play, kind_of
from rules.problems import Problem, Refused, quoted, suggestion
from rules.sheets.cells import formula_fault, kept_text, read_cell, write_cell
from rules.sheets.grids import decode
from rules.sheets.headers import field_for, find_header
from rules.sheets.records import Records, from_csv, from_objects, parse_json
from rules.sheets.tabs import Tab
from rules.sheets.workbooks import is_workbook, tabs

MAX_PROBLEMS = 50
# A picture's width and height, in pixels.
Size = tuple[int, int]


@dataclass(frozen=True)
class Reading:
    # Includes the rows with 0 copies, which `rows` leaves out.
    all_rows: tuple[Row, ...]
    notices: list[str]
    # Where the file has each row, which differs after a title or an empty row.
    numbers: tuple[int, ...] = field(default=(), compare=False)
    # The columns' keys, in the order in which they came.
    order: tuple[str, ...] = field(default=(), compare=False, kw_only=True)

    @property
    def rows(self) -> tuple[Row, ...]:
        return tuple(filter(in_play, self.all_rows))


@dataclass(frozen=True)
class Sheet:
    name: str
    row: type[Row]
    # None if the sheet begins empty.
    standard_file: Path | None
    # A game may accept a JSON format of its own. This turns it into a list of records, and
    # returns any other JSON unchanged.
    own_json: Callable[[Any], Any] = lambda data: data
    # True if the game generates the rows when the sheet has none, or does without them.
    may_be_empty: bool = False
    # True for the latter: while it is empty, stored data and an export to one file leave it out.
    optional: bool = False
    # What the editor says of it.
    description: str = ""
    # Only for a sheet of boards, whose pictures keep more pixels than a card's. It completes a row
    # from its picture's size, given the same two as they were before an edit.
    fit: Callable[[Row, Size, tuple[Row, Size] | None], Row] | None = None

    @cached_property
    def standard_rows(self) -> tuple[Row, ...]:
        file = self.standard_file
        return self.read(file.read_bytes(), file.name).rows if file else ()

    def read(self, content: bytes, file: str = "") -> Reading:
        """Reads CSV, TSV, JSON, XLSX or ODS. Raises one Refused that lists every bad cell."""
        try:
            if is_workbook(content):
                return self.checked(self._tab_records(tabs(content)))
            return self.checked(self._records(decode(content), file))
        except Refused as error:
            raise self._placed(error, file) from None

    def salvaged(self, text: str) -> tuple[Row, ...]:
        """Reads a text that `read` refuses, without its bad cells, so the others can be checked.

        A row with no name gets a stand-in, and one that is still refused is out of play.
        """
        try:
            records = self._records(text, "")
        except Refused:
            return ()
        rows = []
        for record in records.by_row.values():
            row, bad = self._check_row(record, records.mark)
            if bad:
                good = {name: cell for name, cell in record.items() if name not in bad}
                row, _ = self._check_row({"name": "?"} | good, records.mark)
            rows.append(row or self._unfinished(record, records.mark))
        return tuple(rows)

    def from_records(self, records: Any) -> Reading:
        """Reads rows from a version, a variant file or the API. An unknown column is an error."""
        try:
            found = from_objects(records, self.row)
            titles = {title for record in records for title in record}
            unknown = {title for title in titles if not field_for(title, self.row)}
            for number, record in enumerate(records if unknown else (), 1):
                for title in record:
                    if title in unknown:
                        hint = suggestion(title, columns_of(self.row))
                        message = f"There is no column {quoted(title)}. {hint}"
                        raise Refused(Problem(message, row=number))
            return self.checked(found)
        except Refused as error:
            raise self._placed(error, "") from None

    def _tab_records(self, found: list[Tab]) -> Records:
        """Reads the tab that has this sheet's name, else the first visible one with its columns."""
        named = [tab for tab in found if tab.name.strip().casefold() == self.name.casefold()]
        tab = min(named or found, key=lambda tab: (self._misfit(tab), tab.hidden))
        if tab.refusal:
            raise tab.refusal
        if not tab.rows:
            return self._records("", "")
        records = from_csv(tab.rows, find_header(tab.rows, self.row), self.row)
        records.notices[:0] = tab.notices
        others = [each for each in found if each is not tab and not self._misfit(each)]
        if others:
            left = ", ".join(quoted(each.name) for each in others)
            records.notices.insert(0, f"These tabs have its columns too, but are left out: {left}.")
        if not named and len(found) > 1:
            which = f"The tab {quoted(tab.name)} is read, as none is named {self.name}."
            records.notices.insert(0, which)
        return records

    def _misfit(self, tab: Tab) -> int:
        """Ranks a tab: 0 if it has this sheet's columns, 1 if it has some of them, else 2."""
        try:
            return int(not find_header(tab.rows, self.row))
        except Refused as error:
            return 1 if error.problems[0].column else 2

    def lines(self, rows: Iterable[Row], order: Sequence[str] = ()) -> list[Sequence[object]]:
        """Returns the column names, the designer's own included, and then each row's values.

        The columns that `order` names come first.
        """
        records = [row.model_dump() for row in rows]
        for name in self.row.model_fields:
            kind = kind_of(self.row, name)
            if kind.many and any(" " in choice for choice in map(str, kind.choices)):
                for record in (each for each in records if isinstance(each.get(name), tuple)):
                    record[name] = ", ".join(record[name])
        used = {name for record in records for name in record}
        known = [name for name in self.row.model_fields if name != "art"]
        columns = [*known, *sorted(used - {*known}, key=lambda name: (name == "art", name))]
        first = [name for name in order if name in columns]
        columns = list(dict.fromkeys([*first, *columns]))
        return [columns, *([record.get(name, "") for name in columns] for record in records)]

    def write(self, rows: Iterable[Row], delimiter: str = ",", order: Sequence[str] = ()) -> str:
        return delimited(self.lines(rows, order), delimiter)

    def _placed(self, error: Refused, file: str) -> Refused:
        return Refused(*(replace(each, file=file, sheet=self.name) for each in error.problems))

    def _records(self, text: str, file: str) -> Records:
        if not text.strip():
            if self.may_be_empty:
                return Records()
            raise Refused("The file is empty.")
        if text.lstrip().startswith(("{", "[")) or file.lower().endswith(".json"):
            try:
                data = parse_json(text)
            except Refused as not_json:
                header = None
                # A title such as "[Draft] deck" starts like JSON.
                with suppress(Refused):
                    header = find_header(text, self.row)
                if header is None:
                    raise not_json
                return from_csv(text, header, self.row)
            return from_objects(self.own_json(data), self.row)
        return from_csv(text, find_header(text, self.row), self.row)

    def checked(self, records: Records) -> Reading:
        """Turns records into rows. Raises one Refused that lists every bad cell."""
        rows, problems = [], list(records.problems)
        for number, record in records.by_row.items():
            row, bad = self._check_row(record, records.mark)
            unused = (copies := record.get("copies")) is not False and copies in ("0", 0)
            if unused and (row is None or bad or in_play(row)):
                row, bad = self._unfinished(record, records.mark), {}
            problems += [Problem(text, row=number, column=name) for name, text in bad.items()]
            if row is not None:
                rows.append(row)
        problems.sort(key=lambda problem: problem.row)
        if len(problems) > MAX_PROBLEMS:
            problems[MAX_PROBLEMS:] = [Problem(f"And {len(problems) - MAX_PROBLEMS} more.")]
        if problems or not (any(map(in_play, rows)) or self.may_be_empty):
            empty = "Every row has 0 copies." if rows else "The sheet has no rows."
            raise Refused(*(problems or [Problem(empty)]))
        order = tuple(filter(None, records.order))
        return Reading(tuple(rows), records.notices, tuple(records.by_row), order=order)

    def _unfinished(self, record: dict[str, Any], mark: str) -> Row:
        texts = {name: kept_text(record[name], kind_of(self.row, name), mark) for name in record}
        cells: dict[str, Any] = {name: texts[name] for name in sorted(texts) if texts[name]}
        return UnfinishedRow.model_construct(**{"name": "", **cells, "copies": 0})

    def _check_row(self, record: dict[str, Any], mark: str) -> tuple[Row | None, dict[str, str]]:
        values, bad = {}, {}
        for name, cell in record.items():
            try:
                if isinstance(cell, str) and (fault := formula_fault(cell)):
                    bad[name] = fault
                elif isinstance(cell, str):
                    values[name] = read_cell(cell, kind_of(self.row, name), mark)
                elif cell is not None:
                    values[name] = cell
            except ValueError as error:
                bad[name] = str(error)
        try:
            return self.row.model_validate(values), bad
        except ValidationError as error:
            return None, complaints(self.row, error.errors()) | bad


def delimited(lines: Iterable[Sequence[object]], delimiter: str) -> str:
    output = io.StringIO()
    writer = csv.writer(output, delimiter=delimiter, lineterminator="\n")
    writer.writerows(map(write_cell, line) for line in lines)
    return output.getvalue()


def row_keys(names: Iterable[str]) -> list[str]:
    """Returns a key for each row: its name, with a number if the name repeats, as in "Imp (2)".

    Unlike a row's position, its key stays the same when rows of other names are added or removed.
    """
    keys: dict[str, None] = {}
    numbers: dict[str, int] = {}
    for name in names:
        key = name
        while key in keys:
            numbers[name] = numbers.get(name, 1) + 1
            key = f"{name} ({numbers[name]})"
        keys[key] = None
    return list(keys)


def face_key(sheet: str, row_key: str) -> str:
    return f"{sheet}/{row_key}"
