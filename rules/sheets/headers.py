"""Finds a sheet's header row and delimiter: the pair that gives the most known column names."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from itertools import count, islice

from rules.fields import (
    MAX_COLUMN_NAME,
    MAX_OWN_COLUMNS,
    OpenRow,
    Row,
    columns_of,
    half_width,
    tidy_text,
)
from rules.problems import Problem, Refused, printable, quoted
from rules.sheets.grids import DELIMITERS, Lines, grid

SEARCHED_ROWS = 20
_SYNONYMS = {"qty": "copies", "quantity": "copies", "count": "copies"}


@dataclass(frozen=True)
class Header:
    delimiter: str
    row: int
    titles: list[str]
    # For each column, the row model's field that it fills, or "" if the column is not used.
    fields: list[str]


def _plain(title: str) -> str:
    return re.sub(r"[\s\-]+", "_", half_width(title).strip().lower())


@lru_cache(1024)
def own_column(title: str) -> str:
    """Returns the stored name of a designer's own column: "Mana Cost" becomes "mana_cost"."""
    return _plain(printable(tidy_text(title))).lstrip("'=+@_")


def field_for(title: str, model: type[Row]) -> str:
    name = own_column(title) if issubclass(model, OpenRow) else _plain(title)
    if name not in model.model_fields:
        # A column may be declared with capitals, as `HP` is.
        name = next((each for each in model.model_fields if each.lower() == name), name)
    if name not in model.model_fields and _SYNONYMS.get(name) in model.model_fields:
        name = _SYNONYMS[name]
    return name if name in model.model_fields or issubclass(model, OpenRow) else ""


def own_key(heading: str, model: type[Row], taken: Collection[str] = ()) -> str:
    """Returns the key of an own column, which no reader takes for a standard field."""
    base = own_column(heading)
    if len(base) > MAX_COLUMN_NAME:
        base = base[: MAX_COLUMN_NAME - 4]
    base = own_column(base) or "column"
    keys = (f"{base[: MAX_COLUMN_NAME - 4]}_{n}" if n > 1 else base for n in count(1))
    return next(k for k in keys if k not in taken and field_for(k, model) not in model.model_fields)


def own_columns(titles: Collection[str], model: type[Row]) -> list[str]:
    names = dict.fromkeys(field_for(title, model) for title in titles)
    return [name for name in names if name and name not in model.model_fields]


def find_header(text: str | Lines, model: type[Row]) -> Header:
    candidates: list[Header] = []
    unreadable: list[Refused] = []
    for delimiter in DELIMITERS:
        try:
            for number, cells in islice(grid(text, delimiter), SEARCHED_ROWS):
                fields = [field_for(cell, model) for cell in cells]
                candidates.append(Header(delimiter, number, cells, fields))
        except Refused as error:
            unreadable.append(error)
    known = model.model_fields.keys()
    best = max(candidates, key=lambda each: len(known & each.fields), default=None)
    if best is None or not known & best.fields:
        if unreadable:
            raise unreadable[0]
        raise Refused(f"No row names the columns, which are: {', '.join(columns_of(model))}.")
    problems = repeated_columns(best.fields, best.row)
    if problems := problems + missing_columns(best.titles, model, best.row):
        raise Refused(*problems)
    return best


def repeated_columns(fields: list[str], row: int) -> list[Problem]:
    return [
        Problem("This column is there more than once.", row=row, column=name)
        for name in dict.fromkeys(fields)
        if name and fields.count(name) > 1
    ]


def missing_columns(titles: Collection[str], model: type[Row], row: int = 0) -> list[Problem]:
    own = own_columns(titles, model)
    problems = [
        Problem(f"{quoted(name)} is over a column name's {MAX_COLUMN_NAME} characters.", row=row)
        for name in own
        if len(name) > MAX_COLUMN_NAME
    ]
    if len(own) > MAX_OWN_COLUMNS:
        problems.append(
            Problem(f"It has {len(own)} own columns, over the limit of {MAX_OWN_COLUMNS}.", row=row)
        )
    present = {field_for(title, model) for title in titles}
    unused = {_plain(title)[:100]: title for title in titles if not field_for(title, model)}
    for name, field in model.model_fields.items():
        # "art" is never suggested, because titles such as "part" would pass for misspellings of it.
        if name in present or name == "art":
            continue
        # A misspelt optional column would otherwise quietly give every row the default.
        others = unused | {each: each for each in own} if field.is_required() else unused
        close = get_close_matches(name.lower(), others, 1, 0.6 if field.is_required() else 0.8)
        hint = f" Is {quoted(others[close[0]])} meant to be it?" if close else ""
        if close or field.is_required():
            problems.append(Problem(f"This column is missing.{hint}", row=row, column=name))
    return problems
