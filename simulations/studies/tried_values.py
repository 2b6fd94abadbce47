"""Lists the values that a study tried, card by card, beside those of the unchanged variant.

It reads the variant's stored data, so a report shows them even if the game has changed or gone.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.fields import as_text
from rules.sheets.sheet import row_keys
from simulations.studies.parameters import Values

Data = Mapping[str, Any]


@dataclass(frozen=True)
class Cell:
    """One value that can be varied: a setting, or a column in one row of its sheet."""

    name: str
    now: Any
    row: int | None = None
    card: str = ""

    def value_in(self, values: Values) -> Any:
        if self.name not in values:
            return self.now
        return values[self.name] if self.row is None else values[self.name][self.row]

    def __str__(self) -> str:
        return self.name if self.row is None else f"{self.card}: {self.name.partition('.')[2]}"


def cells_of(base: Data, names: Sequence[str]) -> list[Cell]:
    cells = []
    for name in names:
        sheet, _, field = name.rpartition(".")
        if not sheet:
            cells.append(Cell(name, base["settings"].get(name)))
        # A study has values only for the rows in play.
        rows = [each for each in base["sheets"].get(sheet, []) if each.get("copies") != 0]
        for row, card in enumerate(row_keys(each["name"] for each in rows)):
            cells.append(Cell(name, rows[row].get(field), row, card))
    return cells


def changed(cells: Sequence[Cell], values: Values) -> dict[Cell, Any]:
    return {cell: new for cell in cells if (new := cell.value_in(values)) != cell.now}


def with_only(cells: Sequence[Cell], changes: Mapping[Cell, Any]) -> dict[str, Any]:
    """Returns the current values of `cells` by dial name, with `changes` applied."""
    values: dict[str, Any] = {}
    for cell in cells:
        if cell.row is None:
            values[cell.name] = changes.get(cell, cell.now)
        else:
            values.setdefault(cell.name, []).append(changes.get(cell, cell.now))
    return values


def in_words(base: Data, values: Values) -> list[str]:
    changes = changed(cells_of(base, sorted(values)), values)
    return [f"{cell} {_text(cell.now)} → {_text(new)}" for cell, new in changes.items()]


def _text(value: Any) -> str:
    return "none" if value is None else as_text(value)


def candidates(result: Mapping[str, Any]) -> list[Values]:
    """Returns the values of each trial of a search, or each set of all against all, in order."""
    return [each["values"] for each in result.get("trials") or result.get("sets", [])]


def side_by_side(base: Data, tried: Sequence[Values]) -> Iterator[tuple[Cell, list[Any]]]:
    for cell in cells_of(base, sorted({name for values in tried for name in values})):
        yield cell, [cell.value_in(values) for values in tried]


def table(base: Data, result: Mapping[str, Any], most: int, most_cells: int) -> dict[str, Any]:
    """Builds a table of the first candidates' values as text, as many as fit the limits."""
    tried = candidates(result)
    rows = list(side_by_side(base, tried))
    # Candidate 0 is left out if it is the unchanged variant.
    first = int(all(values[0] == cell.now for cell, values in rows))
    end = min(len(tried), first + max(1, min(most, most_cells // max(len(rows), 1))))
    return {
        "numbers": list(range(first, end)),
        "more": len(tried) - end,
        "rows": [
            (str(cell), _text(cell.now), [_text(each) for each in values[first:end]])
            for cell, values in rows
        ],
    }
