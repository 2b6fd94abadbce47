"""Parses CSV or JSON into records: a dictionary of unchecked cells, by field, for each row."""

import json
import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from rules.fields import Row, kind_of
from rules.problems import Problem, Refused, quoted
from rules.sheets.cells import decimal_mark, read_cell, rounding, unescape
from rules.sheets.grids import MAX_COLUMNS, Lines, grid, trimmed
from rules.sheets.headers import Header, field_for, missing_columns, own_columns, repeated_columns

KEPT_AS_OWN = "These are kept as columns of your own"
MAX_ROWS = 1000
_TOTALS = ("total", "totals", "grand total", "sum", "summe", "gesamt", "totaal", "totale")


@dataclass
class Records:
    by_row: dict[int, dict[str, Any]] = field(default_factory=dict)
    # The decimal mark of numbers that come as text.
    mark: str = "."
    problems: list[Problem] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    # The fields, in the order in which they came.
    order: list[str] = field(default_factory=list)


def too_many_rows() -> Refused:
    return Refused(f"Over the limit of {MAX_ROWS:,} rows.")


def _unused(names: list[str]) -> list[str]:
    return [f"These columns are not used: {', '.join(names[:20])}."] if names else []


def from_csv(text: str | Lines, header: Header, model: type[Row]) -> Records:
    found, titles = Records(order=header.fields), trimmed(header.titles)
    filled: set[int] = set()
    # A workbook knows a text from a formula, and needs no apostrophe.
    typed = unescape if isinstance(text, str) else lambda cell: cell
    for number, padded in grid(text, header.delimiter):
        cells = trimmed(padded)
        # Skip a repeated header, and the ``` that ends a list pasted from a chat. In a sheet that
        # needs only a name, that would become a card.
        if number <= header.row or cells in (titles, ["```"]):
            continue
        filled.update(place for place, cell in enumerate(cells) if cell)
        if len(cells) > len(header.fields):
            message = (
                f"This row has {len(cells)} cells under {len(titles)} column names. "
                f"Put quotation marks around a cell that holds {quoted(header.delimiter)}."
            )
            found.problems.append(Problem(message, row=number))
        else:
            pairs = zip(header.fields, cells, strict=False)
            if record := {name: typed(cell) for name, cell in pairs if name and cell}:
                found.by_row[number] = record
        if len(found.by_row) + len(found.problems) > MAX_ROWS:
            raise too_many_rows()
    numbers = (
        cell
        for record in found.by_row.values()
        for name, cell in record.items()
        if kind_of(model, name).numeric
    )
    found.mark = decimal_mark(numbers, header.delimiter)
    found.notices = _unused(
        [
            quoted(title) if title else f"column {place + 1} (no name)"
            for place, title in enumerate(header.titles)
            if not header.fields[place] and (title or place in filled)
        ]
    )
    if own := own_columns(header.titles, model):
        found.notices.append(f"{KEPT_AS_OWN}: {', '.join(own)}.")
    found.notices += [
        str(Problem(words, row=number, column=name))
        for number, record in found.by_row.items()
        for name, cell in record.items()
        if (words := rounding(cell, kind_of(model, name)))
    ][:10]
    _drop_totals(found, model)
    return found


def _drop_totals(found: Records, model: type[Row]) -> None:
    """Drops the last row if it has a name like "Total" and its numbers sum the rows above."""
    if len(found.by_row) < 3:
        return
    *others, (number, last) = found.by_row.items()
    if last.get("name", "").casefold().rstrip(":") not in _TOTALS:
        return

    def value(record: dict[str, Any], name: str) -> float:
        try:
            return float(read_cell(record[name], kind_of(model, name), found.mark))
        except (KeyError, TypeError, ValueError):
            return 0

    sums = [
        math.isclose(value(last, name), sum(value(row, name) for _, row in others), abs_tol=0.01)
        for name in last
        if kind_of(model, name).numeric
    ]
    if sums and all(sums):
        del found.by_row[number]
        found.notices.append(f"Row {number} adds up the rows above it, and is left out.")
    else:
        found.notices.append(f"Row {number} is named {quoted(last['name'])}, and is used as a row.")


def from_objects(objects: Any, model: type[Row]) -> Records:
    """Makes records from a list parsed from JSON or TOML. Rows are numbered by their place."""
    if not isinstance(objects, list) or not all(isinstance(each, dict) for each in objects):
        raise Refused("Expected a list of rows, each with its columns by name.")
    if len(objects) > MAX_ROWS:
        raise too_many_rows()
    titles = dict.fromkeys(title for each in objects for title in each)
    if len(titles) > MAX_COLUMNS:
        raise Refused(f"Over the limit of {MAX_COLUMNS} columns.")
    if objects and (missing := missing_columns(titles, model)):
        raise Refused(*missing)
    fields = {title: field_for(title, model) for title in titles}
    found = Records(notices=_unused([quoted(title) for title in titles if not fields[title]]))
    found.order = [*fields.values()]
    for number, each in enumerate(objects, 1):
        found.problems += repeated_columns([fields[title] for title in each], number)
        found.by_row[number] = {fields[title]: each[title] for title in each if fields[title]}
    return found


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise Refused(f"{quoted(key)} is there more than once in one object.")
    return found


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_each_key_once)
    except Refused:
        raise
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refused(f"Not valid JSON at {place}: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise Refused("This JSON is nested too deeply, or holds too long a number.") from None
