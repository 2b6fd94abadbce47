"""`player[goods]` and `card[stat]`: the variable or column whose name a text holds."""

import ast
from collections.abc import Iterator

from rules.workshop.compiler.code import Given, Slot
from rules.workshop.compiler.writer import Writer
from rules.workshop.language import kinds
from rules.workshop.language.mistakes import Mistake, written
from rules.workshop.machine import ops


def names_a_part(record: Slot, index: ast.expr) -> bool:
    if record.type == kinds.TEAM and isinstance(index, Given):
        # `team[0]` is its first player.
        return index.slot.type.kind == "name"
    return record.type in (kinds.PLAYER, kinds.CARD, kinds.CELL)


def _is_secret(slot: Slot | None) -> bool:
    return bool(slot and slot.part and slot.part.kind == "secret")


def _possible(w: Writer, record: Slot, name: Slot, setting: bool) -> list[str]:
    """A text of a one_of must name a part. Any other text may name any part that is a number."""
    if name.type.names is not None:
        return sorted(name.type.names)
    variables = w.unit.variables[record.type.kind.capitalize()]
    types = {word: w.read(slot).type for word, slot in variables.items() if not _is_secret(slot)}
    if record.type == kinds.CARD and not setting:
        types |= w.unit.columns
    return [word for word, type in types.items() if type == kinds.NUMBER]


def each_named(
    w: Writer, record: Slot, node: ast.Subscript, setting: bool = False
) -> Iterator[ast.Attribute]:
    """Yields each attribute that may be meant. What is written meanwhile runs only if it is."""
    name, done = w.value(node.slice), w.label()
    if name.type.kind not in ("name", "nothing"):
        raise Mistake(node, f"{written(node.slice)} must be the name of a part, as a text.")
    variables = w.unit.variables[record.type.kind.capitalize()]
    declared = {*variables, *w.unit.columns}
    for word in _possible(w, record, name, setting) if name.type.kind == "name" else ():
        other = w.label()
        w.emit(ops.IF_UNEQUAL, name, w.constant(word), other)
        part = word if word in declared else word.lower().replace(" ", "_")
        if setting and _is_secret(variables.get(part)):
            # Only then is it known in time that the choice of its value is secret too.
            own = written(ast.Attribute(node.value, part))
            raise Mistake(node, f"Set a secret by its own name: {own}.")
        yield ast.copy_location(ast.Attribute(Given(record, node, node.value), part), node)
        w.jump(done)
        w.mark(other)
    w.fail(f"{written(node.slice)} is not the name of a number that {record.type} has.")
    w.mark(done)
