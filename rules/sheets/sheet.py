"""A game's sheet: reads its rows from a file, checks every cell, and writes them out again."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from rules.fields import Row, complaints, kind_of
from rules.problems import Problem, Refused, quoted
from rules.sheets.cells import decimal_mark, read_cell, unescape, write_cell
from rules.sheets.grids import decode, grid
from rules.sheets.headers import field_for, find_header

MAX_ROWS = 1000
MAX_PROBLEMS = 50


@dataclass(frozen=True)
class Reading:
    rows: tuple[Row, ...]
    notices: list[str]


@dataclass(frozen=True)
class Sheet:
    name: str
    row: type[Row]
    standard_file: Path
    # Turns a JSON shape of the game's own into a list of records, and passes any other through.
    own_json: Callable[[Any], Any] = lambda data: data

    @cached_property
    def standard_rows(self) -> tuple[Row, ...]:
        return self.read(self.standard_file.read_bytes(), self.standard_file.name).rows

    def read(self, content: bytes, file: str = "") -> Reading:
        """Read CSV, TSV or JSON. Refused lists every bad cell at once."""
        try:
            text = decode(content)
            if text.lstrip().startswith(("{", "[")):
                return self.from_records(self.own_json(_parse_json(text)))
            return self._from_csv(text)
        except Refused as error:
            placed = (replace(each, file=file, sheet=self.name) for each in error.problems)
            raise Refused(*placed) from None

    def from_records(self, records: Any) -> Reading:
        if not isinstance(records, list) or not all(isinstance(each, dict) for each in records):
            message = "Expected a list of rows, each with its columns by name."
            raise Refused(Problem(message, sheet=self.name))
        fields = {title: field_for(title, self.row) for record in records for title in record}
        numbered = [
            (number, {fields[title]: value for title, value in record.items() if fields[title]})
            for number, record in enumerate(records, 1)
        ]
        unused = [title for title, field in fields.items() if not field]
        return self._check(numbered, ".", unused, [])

    def write(self, rows: Iterable[Row]) -> str:
        output = io.StringIO()
        writer = csv.writer(output, lineterminator="\n")
        writer.writerow(self.row.model_fields)
        writer.writerows(map(write_cell, row.model_dump().values()) for row in rows)
        return output.getvalue()

    def _from_csv(self, text: str) -> Reading:
        header = find_header(text, self.row)
        below = (line for line in grid(text, header.delimiter) if line[0] > header.row)
        numbered, problems = [], []
        for number, cells in islice(below, MAX_ROWS + 1):
            if len(cells) > len(header.fields):
                message = (
                    f"This row has {len(cells)} cells under {len(header.fields)} column names. "
                    f"Put quotation marks around a cell that holds {quoted(header.delimiter)}."
                )
                problems.append(Problem(message, row=number))
            elif cells != header.titles:
                pairs = zip(header.fields, cells, strict=False)
                if record := {field: unescape(cell) for field, cell in pairs if field and cell}:
                    numbered.append((number, record))
        numbers = (
            cell
            for _, record in numbered
            for field, cell in record.items()
            if kind_of(self.row, field).item in (int, float)
        )
        mark = decimal_mark(numbers, header.delimiter)
        return self._check(numbered, mark, header.unused, problems)

    def _check(
        self,
        numbered: Sequence[tuple[int, dict[str, Any]]],
        mark: str,
        unused: list[str],
        problems: list[Problem],
    ) -> Reading:
        if len(numbered) + len(problems) > MAX_ROWS:
            raise Refused(Problem(f"Over the limit of {MAX_ROWS:,} rows.", sheet=self.name))
        rows = []
        for number, record in numbered:
            # A row that is left out may be half finished.
            if record.get("copies") not in ("0", 0):
                row, bad = self._check_row(record, mark)
                problems += [Problem(text, row=number, column=name) for name, text in bad.items()]
                if row is not None and getattr(row, "copies", 1) != 0:
                    rows.append(row)
        problems.sort(key=lambda problem: problem.row)
        if len(problems) > MAX_PROBLEMS:
            problems[MAX_PROBLEMS:] = [Problem(f"And {len(problems) - MAX_PROBLEMS} more.")]
        if problems or not rows:
            problems = problems or [Problem("The sheet has no rows.")]
            raise Refused(*(replace(problem, sheet=self.name) for problem in problems))
        names = ", ".join(map(quoted, unused[:20]))
        return Reading(tuple(rows), [f"These columns are not used: {names}."] if unused else [])

    def _check_row(self, record: dict[str, Any], mark: str) -> tuple[Row | None, dict[str, str]]:
        values, bad = {}, {}
        for field, cell in record.items():
            try:
                if isinstance(cell, str):
                    values[field] = read_cell(cell, kind_of(self.row, field), mark)
                elif cell is not None:
                    values[field] = cell
            except ValueError as error:
                bad[field] = str(error)
        try:
            return self.row.model_validate(values), bad
        except ValidationError as error:
            return None, complaints(self.row, error.errors()) | bad


def _parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Refused(f"Not valid JSON at line {error.lineno}: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise Refused("This JSON is nested too deeply, or holds too long a number.") from None


def row_keys(names: Iterable[str]) -> list[str]:
    """A key for each row that outlasts edits to the others: its name, numbered if it repeats."""
    keys: dict[str, None] = {}
    for name in names:
        key, number = name, 1
        while key in keys:
            number += 1
            key = f"{name} ({number})"
        keys[key] = None
    return list(keys)


def face_key(sheet: str, row_key: str) -> str:
    return f"{sheet}/{row_key}"
