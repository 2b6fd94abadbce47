"""Search spaces for tuning: each maps a point, with coordinates from 0 to 1, to dial values."""

import math
from collections.abc import Mapping, Sequence
from typing import Protocol

from rules.fields import kind_of
from rules.rulesets import Ruleset
from simulations.studies.parameters import Dial, Values

Point = Mapping[str, float]

# How far a nudge can move a value, as a part of its range.
NUDGE = 0.2


class Space(Protocol):
    names: list[str]

    def values(self, point: Point) -> Values: ...


def _position(dial: Dial, part: float) -> int:
    return min(max(math.floor(part * dial.size), 0), dial.size - 1)


def _ranks(cells: Sequence[float]) -> list[float]:
    """Returns each cell's rank, scaled to lie between -1/2 and 1/2."""
    return [
        (sum(other < cell for other in cells) - sum(other > cell for other in cells))
        / (2 * len(cells))
        for cell in cells
    ]


class Trends:
    """A search space that sets a column by a level, and a slope along each numeric column.

    One row's value does too little to be told from luck, so searching dozens singly gets nowhere.
    """

    def __init__(self, dials: Sequence[Dial], ruleset: Ruleset) -> None:
        self.dials = dials
        self.leans: dict[str, dict[str, list[float]]] = {dial.name: {} for dial in dials}
        for dial in dials:
            rows = ruleset.sheets[dial.name.partition(".")[0]] if dial.rows else ()
            for field in type(rows[0]).model_fields if rows else ():
                kind, cells = kind_of(type(rows[0]), field), [getattr(row, field) for row in rows]
                if kind.numeric and not kind.many and len(set(cells)) > 1:
                    ranks = _ranks([cell or 0 for cell in cells])
                    self.leans[dial.name][f"{dial.name} by {field}"] = ranks
        self.names = [*self.leans, *(name for each in self.leans.values() for name in each)]

    def values(self, point: Point) -> Values:
        values = {}
        for dial in self.dials:
            leans = self.leans[dial.name].items()
            parts = [
                point[dial.name] + sum((2 * point[name] - 1) * ranks[row] for name, ranks in leans)
                for row in range(dial.rows or 1)
            ]
            values[dial.name] = dial.values([_position(dial, part) for part in parts])
        return values


class Nudges:
    """A search space that moves each row's value separately, near the values in `centre`."""

    def __init__(self, dials: Sequence[Dial], centre: Values) -> None:
        self.dials, self.centre = dials, centre
        self.names = [f"{dial.name} {row}" for dial in dials for row in range(dial.rows or 1)]

    def values(self, point: Point) -> Values:
        values = {}
        for dial in self.dials:
            reach = max(NUDGE, 0.6 / dial.size)
            parts = [
                (position + 0.5) / dial.size + reach * (2 * point[f"{dial.name} {row}"] - 1)
                for row, position in enumerate(dial.positions(self.centre[dial.name]))
            ]
            values[dial.name] = dial.values([_position(dial, part) for part in parts])
        return values
