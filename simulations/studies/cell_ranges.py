"""Suggests a sweep for each cell of a card, so that a designer need not type its name or range."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rules.fields import DECIMAL_PLACES, as_text
from rules.problems import Refused
from rules.rulesets import Ruleset
from simulations.cell_names import CellName, Record, card_names, in_context, rows_of
from simulations.studies.cells import cells_in, is_number, records, value_now
from simulations.studies.parameters import allows, read_dials

# Each value costs a training, so a suggested sweep has at most about this many steps.
USUAL_STEPS = 10
# A card's cells that are offered. A long effect may have hundreds of numbers.
MOST_CELLS = 30


@dataclass(frozen=True)
class Suggestion:
    cell: CellName
    # Such as "cost, now 3" or "effect: draw(me, [2])".
    label: str
    # As --vary takes it.
    vary: str


def _steps(now: float, low: float, high: float, whole: bool) -> list[float]:
    """Returns evenly spaced values that reach from `low` to `high`, with `now` among them."""
    step = (high - low) / USUAL_STEPS
    step = max(math.ceil(step), 1) if whole else max(float(f"{step:.1g}"), 10**-DECIMAL_PLACES)
    first, last = math.ceil((low - now) / step - 1e-9), math.ceil((high - now) / step - 1e-9)
    return [round(now + count * step, DECIMAL_PLACES) for count in range(first, last + 1)]


def _span(now: float, dearest: float, lean: int | None) -> tuple[float, float]:
    """Returns the ends of a sweep. `lean` is None for a cell that is no cost."""
    whole = isinstance(now, int)
    reach = max(abs(now), 2) if whole else abs(now) or 1
    above = now + (max(reach // 2, 2) if whole else reach / 2)
    if lean is None or now < 0:
        return now - reach if now < 0 else max(now - reach, 0), above
    if lean > 0:
        # The right price may be above every other card's.
        return now, max(above, now + 4 * whole, min(dearest + 2 * whole, 5 * reach))
    # Many rules treat a card that costs nothing as no card to buy.
    low = min(now, 1) if whole else 0
    return (low, now) if lean < 0 and low < now else (max(now - reach, low), above)


def _sweep(ruleset: Ruleset, cell: CellName, now: Any, rows: list[Record], lean: int | None) -> str:
    if not is_number(now):
        return str(cell)
    dearest = max((e for row in rows if is_number(e := row.get(cell.column, 0))), default=now)
    steps = _steps(now, *_span(now, dearest, lean), whole=isinstance(now, int))
    values = [each for each in steps if allows(ruleset, cell, each)]
    if isinstance(now, int) and len(values) > 2 and values[-1] - values[0] == len(values) - 1:
        return f"{cell}={values[0]}..{values[-1]}"
    return f"{cell}={','.join(map(as_text, values))}"


def suggestions(
    ruleset: Ruleset, sheet: str, card: str, cost: str | None = "cost", lean: int = 0
) -> Iterator[Suggestion]:
    """Yields a sweep for each cell of the card, that of its `cost` first.

    With a `lean` of 1 the costs go up from today's, and with -1 down.
    """
    rows = records(ruleset, sheet)
    own = [rows[place] for place in rows_of(rows, card)]
    if any(row != own[0] for row in own) and f"{card} (1)" in card_names(rows):
        card = f"{card} (1)"
    cells = list(cells_in(ruleset, sheet, card, own[0])) if own else []
    cells.sort(key=lambda cell: (cell.column != cost, cell.column == "copies"))
    for cell in cells[:MOST_CELLS]:
        now = value_now(ruleset, cell, own[0])
        label = f"{cell.column}, now {as_text(now) or 'empty'}"
        if cell.number:
            label = f"{cell.column}: {in_context(as_text(own[0][cell.column]), cell.number)}"
        start = 0 if now is None and allows(ruleset, cell, 2) else now
        with suppress(Refused):
            vary = _sweep(ruleset, cell, start, rows, lean if cell.column == cost else None)
            read_dials([vary], ruleset)
            yield Suggestion(cell, label, vary)
