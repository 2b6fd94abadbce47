"""Reads each card's kind, cost and copies from its sheet, and guesses which columns hold them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.fields import as_text
from rules.problems import Refused, quoted, suggestion
from rules.rulesets import Ruleset

# Headings, the likeliest first.
_COSTS = ("cost", "price", "mana", "energy", "kosten", "preis", "coût", "prix", "coste", "precio")
_KINDS = ("kind", "type", "types", "category", "class", "group", "family", "role", "suit")
_NO_KINDS = ("name", "art", "text", "icon", "color", "colour", "back", "deck", "effect")
# A longer text is a sentence or a rule, and no kind.
_KIND = re.compile(r"[^\W\d_][\w ,/&'-]{0,29}")

Cells = Mapping[str, Any]


@dataclass(frozen=True)
class Entry:
    # Cards are compared within their family, such as tiles, and there within their kind.
    family: str
    kind: str
    cost: float | None = None
    copies: int | None = None
    sheet: str | None = None


@dataclass(frozen=True)
class Catalogue:
    entries: dict[str, Entry]
    by: str | None
    cost: str | None
    # Which of "by" and "cost" were not given.
    guessed: tuple[str, ...]


def _number(cell: Any) -> float | None:
    if isinstance(cell, str) and re.fullmatch(r"-?\d{1,9}(\.\d{1,9})?", cell, re.ASCII):
        return float(cell) if "." in cell else int(cell)
    return cell if type(cell) in (int, float) else None


def _filled(rows: Iterable[Cells], column: str) -> list[Any]:
    return [row[column] for row in rows if row.get(column) not in (None, "")]


def _is_numeric(rows: Sequence[Cells], column: str) -> bool:
    cells = _filled(rows, column)
    return bool(cells) and all(_number(cell) is not None for cell in cells)


def _headed(columns: Sequence[str], words: Sequence[str]) -> list[str]:
    """Lists the columns that are named one of the words, then those whose name has one."""
    whole = [column for word in words for column in columns if column.lower() == word]
    parts = {column: re.split(r"[\W_]+", column.lower()) for column in columns}
    return whole + [column for word in words for column in columns if word in parts[column]]


def _guess_cost(rows: Sequence[Cells], columns: Sequence[str]) -> str | None:
    return next((each for each in _headed(columns, _COSTS) if _is_numeric(rows, each)), None)


def _guess_by(rows: Sequence[Cells], columns: Sequence[str]) -> str | None:
    def sorts(column: str) -> bool:
        cells = _filled(rows, column)
        return 1 < len(set(map(as_text, cells))) < len(cells)

    def looks_like_kinds(column: str) -> bool:
        cells = _filled(rows, column)
        words = all(isinstance(cell, str) and _KIND.fullmatch(cell) for cell in cells)
        return words and len(cells) == len(rows) >= 3 * len(set(cells))

    others = (each for each in columns if each not in _NO_KINDS and looks_like_kinds(each))
    return next(filter(sorts, [*_headed(columns, _KINDS), *others]), None)


def _given(name: str, columns: Sequence[str], what: str) -> str:
    folded = {column.lower().replace("_", " "): column for column in columns}
    if found := folded.get(name.strip().lower().replace("_", " ")):
        return found
    hint = suggestion(name, columns) if columns else "This game's cards are in no sheet."
    raise Refused(f"There is no column {quoted(name)} {what}. {hint}")


def catalogue(ruleset: Ruleset, by: str | None = None, cost: str | None = None) -> Catalogue:
    game = ruleset.game
    families: dict[str, str] = {}
    sheets: dict[str, str] = {}
    cells: dict[str, Cells] = {}
    for each, at in zip(game.components(ruleset), game.component_rows(ruleset), strict=True):
        families.setdefault(each.name, each.kind)
        if at and each.name not in cells:
            sheets[each.name], cells[each.name] = at[0], dict(ruleset.sheets[at[0]][at[1]])
    rows = list(cells.values())
    columns = list(dict.fromkeys(column for row in rows for column in row))
    guessed = tuple(name for name, given in (("by", by), ("cost", cost)) if not given)
    by = _given(by, columns, "to compare by") if by else _guess_by(rows, columns)
    cost = _given(cost, columns, "of costs") if cost else _guess_cost(rows, columns)
    if cost and not _is_numeric(rows, cost):
        raise Refused(f"The column {quoted(cost)} cannot be the cost: it must hold numbers.")
    amounts = [e for e in columns if e not in (cost, "copies") and _is_numeric(rows, e)]

    def entry(name: str, family: str) -> Entry:
        row = cells.get(name, {})
        kind = as_text(row[by]) if by and row.get(by) not in (None, "") else family
        # With no column of kinds, money and points still differ in the numbers that they have.
        if cost and not by and (has := [each for each in amounts if _number(row.get(each))]):
            kind = f"{family} with {', '.join(has)}"
        copies, price = row.get("copies"), row.get(cost or "")
        if price is None and cost and cost in row:
            price = game.empty_cell(sheets[name], cost)
        return Entry(
            family,
            kind,
            _number(price),
            copies if type(copies) is int else None,
            sheets.get(name),
        )

    return Catalogue(
        {name: entry(name, each) for name, each in families.items()}, by, cost, guessed
    )
