"""Finds the one cell that a designer names, and lists the cells of a card that can be varied."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from rules.engine.words import counted
from rules.fields import Row, as_text, kind_of
from rules.problems import Refused, quoted
from rules.rulesets import Ruleset, sheet_named
from simulations.cell_names import (
    MOST_LISTED,
    CellName,
    Record,
    card_names,
    hint,
    in_context,
    meant,
    numbers_in,
    rows_of,
)

# A number in one of these is printed, or part of a name, and is no rule.
ONLY_SHOWN = ("name", "text", "art", "icon", "color", "deck", "back")


def is_number(value: Any) -> bool:
    return type(value) in (int, float)


def varied_fields(model: type[BaseModel]) -> list[str]:
    """Lists the settings or columns that can be varied whole."""
    kinds = {name: kind_of(model, name) for name in model.model_fields}
    return [
        name
        for name, kind in kinds.items()
        if not kind.many and (kind.numeric or kind.choices or kind.item is bool)
    ]


def _text_columns(model: type[Row]) -> list[str]:
    kinds = {name: kind_of(model, name) for name in model.model_fields if name not in ONLY_SHOWN}
    return [name for name, e in kinds.items() if e.item is str and not (e.many or e.choices)]


def records(ruleset: Ruleset, sheet: str) -> list[Record]:
    return [dict(row) for row in ruleset.all_rows(sheet)]


def cells_in(ruleset: Ruleset, sheet: str, card: str, row: Record) -> Iterator[CellName]:
    """Yields all that can be varied in one row."""
    model = sheet_named(ruleset.game, sheet).row
    for column in varied_fields(model):
        yield CellName(sheet, card, column)
    for column in _text_columns(model):
        for number in range(len(numbers_in(as_text(row.get(column))))):
            yield CellName(sheet, card, column, number + 1)


def value_now(ruleset: Ruleset, cell: CellName, row: Record | None = None) -> Any:
    """Returns the value that the game plays with, which for an empty cell is its default."""
    if row is None:
        rows = records(ruleset, cell.sheet)
        row = rows[rows_of(rows, cell.card)[0]]
    value = cell.value_in(row)
    return ruleset.game.empty_cell(cell.sheet, cell.column) if value in (None, "") else value


def _with_number(cell: CellName, text: str) -> CellName:
    count = len(numbers_in(text))
    if not count:
        raise Refused(f"The {cell.column} of {quoted(cell.card)} has no number in it to vary.")
    if cell.number > count or (not cell.number and count > 1):
        choices = (
            f"{replace(cell, number=number)} for “{in_context(text, number)}”"
            for number in range(1, min(count, MOST_LISTED) + 1)
        )
        raise Refused(
            f"The {cell.column} of {quoted(cell.card)} has {counted(count, 'number')} in it. "
            f"Write {'; '.join(choices)}."
        )
    return replace(cell, number=cell.number or 1)


def _check_alike(cell: CellName, rows: Sequence[Record]) -> None:
    if len({as_text(row.get(cell.column)) for row in rows}) > 1:
        first, last = (replace(cell, card=f"{cell.card} ({n})") for n in (1, len(rows)))
        raise Refused(
            f"{len(rows)} rows are named {quoted(cell.card)}, and their {cell.column} differs. "
            f"Name one, from {first} to {last}."
        )


def find_cell(typed: CellName, ruleset: Ruleset) -> CellName:
    """Returns the cell as the sheet spells it, or says what is wrong with its name."""
    if not (sheet := meant(typed.sheet, ruleset.sheets)):
        known = hint(typed.sheet, ruleset.sheets) or "This game has none."
        raise Refused(f"There is no sheet {quoted(typed.sheet)}. {known}")
    rows, model = records(ruleset, sheet), sheet_named(ruleset.game, sheet).row
    if not (card := meant(typed.card, card_names(rows))):
        known = hint(typed.card, card_names(rows)) or "It is empty."
        raise Refused(f"The sheet {sheet} has no row {quoted(typed.card)}. {known}")
    own, whole = [rows[place] for place in rows_of(rows, card)], varied_fields(model)
    if not (column := meant(typed.column, [*whole, *_text_columns(model)])):
        columns = (each.column for each in cells_in(ruleset, sheet, card, own[0]))
        raise Refused(
            f"{quoted(typed.column)} is no column of {sheet} that can be varied. "
            f"{hint(typed.column, columns)}".strip()
        )
    cell = CellName(sheet, card, column, typed.number)
    _check_alike(cell, own)
    if column not in whole:
        return _with_number(cell, as_text(own[0].get(column)))
    if typed.number:
        raise Refused(f"The {column} is one value, so write {replace(cell, number=0)}.")
    return cell
