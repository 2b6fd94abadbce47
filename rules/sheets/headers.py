"""Finds a sheet's header row and delimiter, below any title, by the column names themselves."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice

from rules.fields import Row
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

    @property
    def unused(self) -> list[str]:
        pairs = zip(self.titles, self.fields, strict=True)
        return [title for title, field in pairs if title and not field]


def _plain(title: str) -> str:
    return re.sub(r"[\s\-]+", "_", title.strip().lower())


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
        raise Refused(f"No row names the columns, which are: {', '.join(model.model_fields)}.")
    if problems := _problems(best, model):
        raise Refused(*problems)
    return best


def _problems(header: Header, model: type[Row]) -> list[Problem]:
    problems = []
    unused = {_plain(title): title for title in header.unused}
    for name, field in model.model_fields.items():
        message = ""
        if header.fields.count(name) > 1:
            message = "This column is there more than once."
        elif name not in header.fields:
            # A misspelt optional column would otherwise quietly give every row the default.
            cutoff = 0.6 if field.is_required() else 0.8
            if close := get_close_matches(name, unused, n=1, cutoff=cutoff):
                message = f"This column is missing. Is {quoted(unused[close[0]])} meant to be it?"
            elif field.is_required():
                message = "This column is missing."
        if message:
            problems.append(Problem(message, row=header.row, column=name))
    return problems
