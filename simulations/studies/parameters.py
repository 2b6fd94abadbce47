"""Parses what a study varies (a "dial"): a setting, or a sheet's column with a value a row."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ValidationError

from rules.engine.rng import Rng
from rules.fields import DECIMAL_PLACES, Row, complaints, half_width, in_play, kind_of
from rules.problems import Problem, Refused, quoted, suggestion
from rules.rulesets import Ruleset, check_settings, sheet_named
from simulations.play.metrics import NUMBER

MAX_DIALS = 10
MAX_CHOICES = 25
MAX_STEPS = 1_000_000
# A sweep over a range with no step tries at most this many values.
USUAL_POINTS = 11
# A range of decimals with no step is divided into this many steps.
USUAL_STEPS = 100

_RANGE = re.compile(rf"({NUMBER})\.\.({NUMBER})(?::({NUMBER}))?", re.ASCII)

# Values by dial name: one value for a setting, or a list with one for each row of a column.
Values = Mapping[str, Any]


@dataclass(frozen=True)
class Dial:
    """A setting or column to vary, with its `size` possible values, numbered by position.

    The values are `choices`, or else the numbers from `low` up in steps of `step`.
    """

    name: str
    size: int
    choices: tuple[Any, ...] = ()
    low: float = 0
    step: float = 1
    stepped: bool = True
    # The number of rows if the dial is a column; 0 for a setting.
    rows: int = 0

    def at(self, position: int) -> Any:
        if self.choices:
            return self.choices[position]
        return round(self.low + position * self.step, DECIMAL_PLACES)

    def nearest(self, value: Any) -> int:
        if self.choices:
            return self.choices.index(value) if value in self.choices else 0
        steps = 0 if value is None else round((value - self.low) / self.step)
        return min(max(steps, 0), self.size - 1)

    def values(self, positions: list[int]) -> Any:
        return [self.at(each) for each in positions] if self.rows else self.at(positions[0])

    def positions(self, value: Any) -> list[int]:
        return [self.nearest(each) for each in (value if self.rows else [value])]

    def draw(self, rng: Rng) -> Any:
        return self.values([rng.below(self.size) for _ in range(self.rows or 1)])

    def grid(self) -> list[Any]:
        if self.stepped or self.size <= USUAL_POINTS:
            if self.size > MAX_CHOICES:
                raise Refused(
                    f"{self.name} would take {self.size:,} values; the limit is {MAX_CHOICES}."
                )
            return [self.at(each) for each in range(self.size)]
        stride = -(-(self.size - 1) // (USUAL_POINTS - 1))
        return [self.at(each) for each in (*range(0, self.size - 1, stride), self.size - 1)]


def _row_with(row: Row, changes: Values, sheet: str) -> Row:
    try:
        return row.model_validate(row.model_dump() | dict(changes))
    except ValidationError as error:
        found = complaints(type(row), error.errors()).items()
        raise Refused(*(Problem(text, sheet=sheet, column=name) for name, text in found)) from None


def turned(ruleset: Ruleset, values: Values) -> Ruleset:
    if not values:
        return ruleset
    columns: dict[str, dict[str, Any]] = {}
    for name, value in values.items():
        sheet, _, field = name.rpartition(".")
        columns.setdefault(sheet, {})[field] = value
    settings, sheets = columns.pop("", {}), {}
    for sheet, fields in columns.items():
        rows = (
            _row_with(row, {field: cells[index] for field, cells in fields.items()}, sheet)
            for index, row in enumerate(ruleset.sheets[sheet])
        )
        sheets[sheet] = ruleset.all_rows(sheet, rows)
        if not any(map(in_play, sheets[sheet])):
            raise Refused(Problem("The sheet has no rows.", sheet=sheet))
    return ruleset.changed(settings, sheets)


def _fields(model: type[BaseModel]) -> list[str]:
    kinds = {name: kind_of(model, name) for name in model.model_fields}
    return [
        name
        for name, kind in kinds.items()
        if not kind.many and (kind.numeric or kind.choices or kind.item is bool)
    ]


def dial_names(ruleset: Ruleset) -> list[str]:
    sheets = [sheet for sheet in ruleset.game.sheets if ruleset.sheets[sheet.name]]
    columns = [f"{sheet.name}.{field}" for sheet in sheets for field in _fields(sheet.row)]
    return _fields(ruleset.game.settings) + columns


def _checked(ruleset: Ruleset, name: str, value: Any) -> Any:
    """Validates and converts a value for a setting or column. It need suit only one sheet row."""
    sheet, _, field = name.rpartition(".")
    if not sheet:
        settings = ruleset.settings.model_dump() | {field: value}
        return getattr(check_settings(ruleset.game, settings), field)
    *others, last = ruleset.sheets[sheet]
    for row in others:
        try:
            return getattr(_row_with(row, {field: value}, sheet), field)
        except Refused:
            continue
    return getattr(_row_with(last, {field: value}, sheet), field)


def _dial(text: str, ruleset: Ruleset) -> Dial:
    name, _, span = (part.strip() for part in half_width(text).partition("="))
    if name not in (names := dial_names(ruleset)):
        raise Refused(f"{quoted(name)} is nothing that can be varied. {suggestion(name, names)}")
    sheet, _, field = name.rpartition(".")
    kind = kind_of(sheet_named(ruleset.game, sheet).row if sheet else ruleset.game.settings, field)
    rows = len(ruleset.sheets[sheet]) if sheet else 0
    if kind.numeric and (match := _RANGE.fullmatch("".join(span.split()))):
        low, high = (_checked(ruleset, name, match[end]) for end in (1, 2))
        usual = 1 if kind.item is int else max(round((high - low) / USUAL_STEPS, 4), 1e-4)
        step = float(match[3] or usual)
        if low >= high or not 1e-4 <= step <= high - low or step != kind.item(step):
            raise Refused(f"{quoted(text)} needs a low below its high, and a step that fits.")
        if (size := int((high - low) / step + 1e-9) + 1) > MAX_STEPS:
            raise Refused(f"{quoted(text)} has over {MAX_STEPS:,} steps. Give a larger :STEP.")
        return Dial(name, size, (), low, kind.item(step), bool(match[3]), rows)
    typed = span.split(",") if span else kind.choices or (False, True) * (kind.item is bool)
    if ".." in span or not 1 < len(typed) <= MAX_CHOICES:
        shapes = f"{name}=LOW..HIGH, or " * kind.numeric
        raise Refused(f"Write {shapes}{name}= and 2 to {MAX_CHOICES} values between commas.")
    choices = tuple(dict.fromkeys(_checked(ruleset, name, each) for each in typed))
    return Dial(name, len(choices), choices, rows=rows)


def read_dials(texts: Iterable[str], ruleset: Ruleset) -> list[Dial]:
    texts = list(texts)
    if not 0 < len(texts) <= MAX_DIALS:
        names = ", ".join(dial_names(ruleset))
        raise Refused(f"Name 1 to {MAX_DIALS} things to vary, as NAME=LOW..HIGH. From: {names}.")
    dials = [_dial(text, ruleset) for text in texts]
    if len({dial.name for dial in dials}) < len(dials):
        raise Refused("Name each thing to vary once.")
    return dials
