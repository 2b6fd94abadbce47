"""Warns that a card's printed text does not follow a number that a study changes."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rules.fields import as_text
from simulations.cell_names import CellName, Record, numbers_in, rows_of
from simulations.studies.cells import ONLY_SHOWN, is_number

# A face shows these by themselves, and a text hardly ever repeats them.
_NEVER_TOLD = ("cost", "price", "copies")


def _numbers(cell: Any) -> list[float]:
    return [number for number, _, _ in numbers_in(as_text(cell))]


def _may_tell(cell: CellName, row: Record) -> bool:
    """A text tells of its card's rules. Of a plain cell it tells if no other has that number."""
    if cell.number:
        return True
    old, skipped = cell.value_in(row), (*ONLY_SHOWN, *_NEVER_TOLD, cell.column)
    others = [number for name in row if name not in skipped for number in _numbers(row[name])]
    told = _numbers(row["text"]).count(old) > others.count(old)
    return cell.column not in _NEVER_TOLD and is_number(old) and told


def stale_texts(base: Mapping[str, Any], names: Iterable[str]) -> Iterator[str]:
    """Yields a warning for each card whose text may be wrong once the named cells change."""
    warned = set()
    for cell in filter(None, map(CellName.read, names)):
        rows = base["sheets"].get(cell.sheet, [])
        for row in (rows[place] for place in rows_of(rows, cell.card)[:1]):
            if row.get("text") and cell.card not in warned and _may_tell(cell, row):
                warned.add(cell.card)
                yield (
                    f"The printed text of {cell.card} does not "
                    f"follow its {cell.column}, and still says “{row['text']}”"
                )
