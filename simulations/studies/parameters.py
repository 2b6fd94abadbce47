"""Parses what a study varies (a "dial"): a setting, one cell, or a column with a value a row."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from rules.engine.rng import Rng
from rules.fields import (
    DECIMAL_PLACES,
    Kind,
    Row,
    as_text,
    complaints,
    half_width,
    in_play,
    kind_of,
)
from rules.problems import Problem, Refused, quoted, suggestion
from rules.rulesets import Ruleset, check_settings, sheet_named
from simulations.cell_names import CellName, meant, rows_of, with_numbers
from simulations.play.metrics import NUMBER
from simulations.studies.cells import find_cell, records, value_now, varied_fields

MAX_DIALS = 10
MAX_CHOICES = 25
MAX_STEPS = 1_000_000
# A sweep over a range with no step tries at most this many values.
USUAL_POINTS = 11
# A range of decimals with no step is divided into this many steps.
USUAL_STEPS = 100

_RANGE = re.compile(rf"({NUMBER})\.\.({NUMBER})(?::({NUMBER}))?", re.ASCII)

# Values by dial name: one for a setting or a cell, or a list with one for each row of a column.
Values = Mapping[str, Any]


@dataclass(frozen=True)
class Dial:
    """A setting, cell or column to vary, with its `size` possible values, numbered by position.

    The values are `choices`, or else the numbers from `low` up in steps of `step`.
    """

    name: str
    size: int
    choices: tuple[Any, ...] = ()
    low: float = 0
    step: float = 1
    stepped: bool = True
    # The number of rows if the dial is a column; else 0.
    rows: int = 0
    # The rows of a column that dials of their own turn, each with the value that it keeps here.
    kept: tuple[tuple[int, Any], ...] = ()

    @property
    def cell(self) -> CellName | None:
        return CellName.read(self.name)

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
        if not self.rows:
            return self.at(positions[0])
        kept = dict(self.kept)
        return [kept.get(row, self.at(each)) for row, each in enumerate(positions)]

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


def _row_with(model: type[Row], row: Row, changes: Values, sheet: str) -> Row:
    try:
        return model.model_validate(row.model_dump() | dict(changes))
    except ValidationError as error:
        found = complaints(model, error.errors()).items()
        raise Refused(*(Problem(text, sheet=sheet, column=name) for name, text in found)) from None


def _turned_rows(ruleset: Ruleset, sheet: str, values: Values) -> list[Row]:
    """Returns all of a sheet's rows with these values. A cell's value overrules its column's."""
    rows, plain = list(ruleset.all_rows(sheet)), records(ruleset, sheet)
    playing = [place for place, row in enumerate(rows) if in_play(row)]
    changes: dict[int, dict[str, Any]] = {}
    numbers: dict[tuple[int, str], dict[int, float]] = {}
    for name, value in sorted(values.items(), key=lambda pair: bool(CellName.read(pair[0]))):
        if not (cell := CellName.read(name)):
            for place, each in zip(playing, value, strict=True):
                changes.setdefault(place, {})[name.partition(".")[2]] = each
            continue
        if not (places := rows_of(plain, cell.card)):
            raise Refused(Problem(f"It has no row {quoted(cell.card)}.", sheet=sheet))
        for place in places:
            if cell.number:
                numbers.setdefault((place, cell.column), {})[cell.number] = value
            else:
                changes.setdefault(place, {})[cell.column] = value
    for (place, column), new in numbers.items():
        changes.setdefault(place, {})[column] = with_numbers(as_text(plain[place][column]), new)
    model = sheet_named(ruleset.game, sheet).row
    for place, cells in changes.items():
        rows[place] = _row_with(model, rows[place], cells, sheet)
    if not any(map(in_play, rows)):
        raise Refused(Problem("The sheet has no rows.", sheet=sheet))
    return rows


def turned(ruleset: Ruleset, values: Values, to_keep: bool = True) -> Ruleset:
    """Returns the ruleset with these values, checked as any new version is.

    Checking new rules takes games. So unless it is `to_keep`, a changed cell is only compiled.
    """
    if not values:
        return ruleset
    by_sheet: dict[str, dict[str, Any]] = {}
    for name, value in values.items():
        by_sheet.setdefault(name.partition(".")[0] if "." in name else "", {})[name] = value
    settings = by_sheet.pop("", {})
    sheets = {sheet: _turned_rows(ruleset, sheet, own) for sheet, own in by_sheet.items()}
    numbered = any((cell := CellName.read(name)) and cell.number for name in values)
    if numbered and not to_keep:
        return ruleset.with_sheets(sheets).changed(settings)
    return ruleset.changed(settings, sheets)


def dial_names(ruleset: Ruleset) -> list[str]:
    """Lists the settings and whole columns that can be varied. Single cells are too many."""
    sheets = [sheet for sheet in ruleset.game.sheets if ruleset.sheets[sheet.name]]
    columns = [f"{sheet.name}.{field}" for sheet in sheets for field in varied_fields(sheet.row)]
    return varied_fields(ruleset.game.settings) + columns


def cell_example(ruleset: Ruleset) -> str:
    """Names one cell that can be varied, to show how; or returns "" if there is none."""
    names = [name.partition(".") for name in dial_names(ruleset) if "." in name]
    models = {sheet.name: sheet.row for sheet in ruleset.game.sheets}
    names = [name for name in names if kind_of(models[name[0]], name[2]).numeric]
    names.sort(key=lambda name: (name[2] != "cost", name[2] == "copies"))
    for sheet, _, column in names:
        rows = ruleset.sheets[sheet]
        row = next((each for each in rows if getattr(each, column)), rows[0])
        return str(CellName(sheet, row.name, column))
    return ""


def _number(value: str, kind: Kind) -> float:
    if not re.fullmatch(NUMBER, value.strip(), re.ASCII):
        raise Refused(f"{quoted(value)} is not a number.")
    number = round(float(value), DECIMAL_PLACES)
    return int(number) if kind.item is int else number


def _checked(ruleset: Ruleset, name: str, value: Any, kind: Kind) -> Any:
    """Validates and converts a dial's value. That of a column need suit only one sheet row."""
    if "." not in name:
        settings = ruleset.settings.model_dump() | {name: value}
        return getattr(check_settings(ruleset.game, settings), name)
    sheet, field = name.partition(".")[0], name.rpartition(".")[2]
    rows = ruleset.sheets[sheet]
    if cell := CellName.read(name):
        if cell.number:
            return _number(value, kind)
        rows = (ruleset.all_rows(sheet)[rows_of(records(ruleset, sheet), cell.card)[0]],)
    model, (*others, last) = sheet_named(ruleset.game, sheet).row, rows
    for row in others:
        try:
            return getattr(_row_with(model, row, {field: value}, sheet), field)
        except Refused:
            continue
    return getattr(_row_with(model, last, {field: value}, sheet), field)


def allows(ruleset: Ruleset, cell: CellName, value: float) -> bool:
    """Whether the cell can hold this number."""
    try:
        _checked(ruleset, str(cell), as_text(value), _kind(ruleset, str(cell), as_text(value)))
    except Refused:
        return False
    return True


def _name(typed: str, ruleset: Ruleset) -> str:
    if cell := CellName.read(typed):
        return str(find_cell(cell, ruleset))
    if name := meant(typed, names := dial_names(ruleset)):
        return name
    example = cell_example(ruleset) if "." in typed else ""
    raise Refused(
        f"{quoted(typed)} is nothing that can be varied. {suggestion(typed, names)}"
        + f" One cell is written as {example}." * bool(example)
    )


def _name_and_span(text: str, ruleset: Ruleset) -> tuple[str, str]:
    """Splits at the last "=", unless that is part of a card's name and no values follow."""
    name, equals, span = text.rpartition("=")
    if not equals or (re.search(r"\.[^\W\d]\w*\s*\Z", span) and ".." not in span and "." in name):
        name, span = text, ""
    return _name(name.strip(), ruleset), span.strip()


def _kind(ruleset: Ruleset, name: str, span: str) -> Kind:
    if "." not in name:
        return kind_of(ruleset.game.settings, name)
    if (cell := CellName.read(name)) and cell.number:
        whole = isinstance(value_now(ruleset, cell), int) and "." not in span.replace("..", " ")
        return Kind(int if whole else float, False, ())
    return kind_of(sheet_named(ruleset.game, name.partition(".")[0]).row, name.rpartition(".")[2])


def _dial(text: str, ruleset: Ruleset) -> Dial:
    name, span = _name_and_span(half_width(text), ruleset)
    kind = _kind(ruleset, name, span)
    rows = len(ruleset.sheets[name.partition(".")[0]]) if name.count(".") == 1 else 0
    if kind.numeric and (match := _RANGE.fullmatch("".join(span.split()))):
        low, high = (_checked(ruleset, name, match[end], kind) for end in (1, 2))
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
    choices = tuple(dict.fromkeys(_checked(ruleset, name, each, kind) for each in typed))
    return Dial(name, len(choices), choices, rows=rows)


def _apart(dials: list[Dial], ruleset: Ruleset) -> list[Dial]:
    """Refuses two dials of one cell, and takes each single cell out of its column's dial."""
    cells = [
        (cell.sheet, place, cell.place)
        for cell in filter(None, (dial.cell for dial in dials))
        for place in rows_of(records(ruleset, cell.sheet), cell.card)
    ]
    if len({dial.name for dial in dials}) < len(dials) or len(set(cells)) < len(cells):
        raise Refused("Name each thing to vary once.")

    def kept(dial: Dial) -> tuple[tuple[int, Any], ...]:
        sheet, _, column = dial.name.partition(".")
        playing = ((at, row) for at, row in enumerate(ruleset.all_rows(sheet)) if in_play(row))
        return tuple(
            (index, getattr(row, column))
            for index, (place, row) in enumerate(playing)
            if (sheet, place, column) in cells
        )

    return [replace(dial, kept=kept(dial)) if dial.rows else dial for dial in dials]


def read_dials(texts: Iterable[str], ruleset: Ruleset) -> list[Dial]:
    texts = list(texts)
    if not 0 < len(texts) <= MAX_DIALS:
        names, example = ", ".join(dial_names(ruleset)), cell_example(ruleset)
        raise Refused(
            f"Name 1 to {MAX_DIALS} things to vary, as NAME=LOW..HIGH. From: {names}."
            + f" Or one cell, such as {example}." * bool(example)
        )
    return _apart([_dial(text, ruleset) for text in texts], ruleset)
