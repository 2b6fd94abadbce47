"""Finds the columns of private notes, which no player is ever shown."""

from typing import TYPE_CHECKING, TypeVar, cast

from rules.drawing.templates.dressing import is_dressed
from rules.drawing.templates.placing import columns_of_sheets
from rules.fields import Row
from rules.sheets.columns import COLUMNS, read_columns

if TYPE_CHECKING:
    from rules.rulesets import Ruleset

R = TypeVar("R", bound=Row)


def private_columns(ruleset: "Ruleset", sheet: str) -> frozenset[str]:
    """With no templates, only a stored role counts: a guess would change an old version's faces."""
    if is_dressed(ruleset):
        columns = columns_of_sheets(ruleset)[sheet]
    else:
        columns = read_columns(ruleset.text(COLUMNS)).get(sheet, [])
    return frozenset(each.key for each in columns if each.role == "note") - {"name"}


def without_notes(row: R, private: frozenset[str]) -> R:
    """Returns a copy that lacks these own columns, and is empty in these standard ones."""
    fields = type(row).model_fields
    cells = {name: cell for name, cell in row if name not in private}
    cells |= dict.fromkeys(private & fields.keys(), "")
    return cast(R, row.model_construct(**cells))
