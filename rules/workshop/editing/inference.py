"""Asks the compiler for the types of a text's values, whatever mistakes its functions hold."""

from contextlib import suppress

from rules.workshop.compiler.cells import Cells
from rules.workshop.compiler.functions import add_functions, add_query
from rules.workshop.compiler.program import write_functions
from rules.workshop.compiler.unit import Unit
from rules.workshop.compiler.writer import TooLarge
from rules.workshop.language.kinds import NOTHING, Type
from rules.workshop.language.reading import read_outline


def inferred(text: str) -> Unit:
    """Raises Refused only if the top level cannot be read."""
    unit = Unit(read_outline(text))
    Cells(unit)
    add_functions(unit)
    for name in ("score", "estimate"):
        add_query(unit, name)
    with suppress(TooLarge):
        write_functions(unit)
    return unit


def type_name(type: Type) -> str:
    """Names a type for the editor: "card", "list card", or "" if it is not known."""
    if type.kind == "list":
        return f"list {type_name(type.item or NOTHING)}".strip()
    return "" if type == NOTHING else type.kind
