"""Finds a sheet's header row and delimiter, below any title, by the column names themselves."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice

from rules.fields import Row, columns_of, half_width
from rules.problems import Problem, Refused, quoted
from rules.sheets.grids import DELIMITERS, grid

SEARCHED_ROWS = 20
_SYNONYMS = {"qty": "copies", "quantity": "copies", "count": "copies"}


@dataclass(frozen=True)
class Header:
    delimiter: str
    row: int
    titles: list[str]
    # The row model's field in each column, or "" where it has none.
    fields: list[str]


def _plain(title: str) -> str:
    return re.sub(r"[\s\-]+", "_", half_width(title).strip().lower())


def field_for(title: str, model: type[Row]) -> str:
    name = _plain(title)
    if name not in model.model_fields:
        name = _SYNONYMS.get(name, "")
    return name if name in model.model_fields else ""


def find_header(text: str, model: type[Row]) -> Header:
    candidates: list[Header] = []
    unreadable: list[Refused] = []
    for delimiter in DELIMITERS:
        try:
            for number, cells in islice(grid(text, delimiter), SEARCHED_ROWS):
                fields = [field_for(cell, model) for cell in cells]
                candidates.append(Header(delimiter, number, cells, fields))
        except Refused as error:
            unreadable.append(error)
    best = max(candidates, key=lambda each: len(set(each.fields) - {""}), default=None)
    if best is None or not any(best.fields):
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
    problems = []
    present = {field_for(title, model) for title in titles}
    unused = {_plain(title)[:100]: title for title in titles if not field_for(title, model)}
    for name, field in model.model_fields.items():
        # Too many short words are one letter from "art".
        if name in present or name == "art":
            continue
        # A misspelt optional column would otherwise quietly give every row the default.
        close = get_close_matches(name, unused, n=1, cutoff=0.6 if field.is_required() else 0.8)
        hint = f" Is {quoted(unused[close[0]])} meant to be it?" if close else ""
        if close or field.is_required():
            problems.append(Problem(f"This column is missing.{hint}", row=row, column=name))
    return problems
