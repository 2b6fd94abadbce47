"""Lists the values that a study tried, card by card, beside those of the unchanged variant.

It reads the variant's stored data, so a report shows them even if the game has changed or gone.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.fields import as_text
from rules.sheets.sheet import row_keys
from simulations.cell_names import CellName, rows_of
from simulations.studies.parameters import Values

Data = Mapping[str, Any]


@dataclass(frozen=True)
class Cell:
    """One value that can be varied: a setting, a single cell, or a column in one of its rows."""

    name: str
    now: Any
    row: int | None = None
    card: str = ""
    # True for a row of a column whose cell there is varied under its own name.
    overruled: bool = False

    def value_in(self, values: Values) -> Any:
        if self.name not in values:
            return self.now
        return values[self.name] if self.row is None else values[self.name][self.row]

    def __str__(self) -> str:
        return f"{self.card}: {self.name.rpartition('.')[2]}" if self.card else self.name


def cells_of(base: Data, names: Sequence[str]) -> list[Cell]:
    singles = {
        name: (cell, rows_of(base["sheets"].get(cell.sheet, []), cell.card))
        for name in names
        if (cell := CellName.read(name))
    }
    own = {(cell.sheet, at, cell.place) for cell, places in singles.values() for at in places}
    cells = []
    for name in names:
        sheet, dot, field = name.partition(".")
        rows = base["sheets"].get(sheet, [])
        if not dot:
            cells.append(Cell(name, base["settings"].get(name)))
        elif name in singles:
            cell, places = singles[name]
            now = cell.value_in(rows[places[0]]) if places else None
            cells.append(Cell(name, now, card=cell.card))
        else:
            # A column has values only for the rows in play.
            playing = [at for at, each in enumerate(rows) if each.get("copies") != 0]
            keys = row_keys(rows[at]["name"] for at in playing)
            for row, (at, card) in enumerate(zip(playing, keys, strict=True)):
                cells.append(Cell(name, rows[at].get(field), row, card, (sheet, at, field) in own))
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
        if not cell.overruled:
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
