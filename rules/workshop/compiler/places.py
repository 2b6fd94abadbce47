"""Writes to variables: a function's own, the game's, and those of a player, card or cell."""

import ast
from dataclasses import dataclass
from typing import cast

from rules.workshop.compiler.code import Given, Slot
from rules.workshop.compiler.named_parts import each_named, names_a_part
from rules.workshop.compiler.writer import EXTRA, NONE, Writer
from rules.workshop.language import kinds
from rules.workshop.language.mistakes import Mistake, likely, written
from rules.workshop.language.outline import TABLE
from rules.workshop.machine import layout, ops

# The words of records that rules may set, though no class declares them.
_BUILT_IN = {
    ("player", "out"): Slot(kinds.TRUTH, "out", address=layout.OUT),
    ("card", "rotation"): Slot(kinds.NUMBER, "rotation", address=layout.ROTATION),
}
_FIXED = {
    "setting": "is a setting, which stays the same all game. Copy it into a variable",
    "names": "is a fixed list",
    "dice": "are dice. Roll them, or set one's .value",
    "grid": "is a board. Set its cells: board[cell] = …",
}


@dataclass(frozen=True)
class Variable:
    slot: Slot
    # The record that it is a word of.
    record: Slot | None = None


def variable_of(w: Writer, record: Slot, name: str) -> Slot | None:
    if record.type.kind == "die" and name == "value":
        return Slot(record.type.item or kinds.NOTHING, name, address=layout.VALUE)
    declared = w.unit.variables.get(record.type.kind.capitalize(), {})
    return declared.get(name) or _BUILT_IN.get((record.type.kind, name))


def settled(w: Writer, target: ast.expr) -> ast.expr:
    """Works out the parts of a target once, so that it can be both read and set."""

    def given(node: ast.expr) -> Given:
        return Given(w.steady(w.value(node), [target]), node, node)

    if isinstance(target, ast.Attribute):
        return ast.copy_location(ast.Attribute(given(target.value), target.attr), target)
    if isinstance(target, ast.Subscript) and not isinstance(target.slice, ast.Slice):
        whole, index = settled(w, target.value), target.slice
        if isinstance(index, ast.Tuple):
            index = ast.copy_location(ast.Tuple([given(each) for each in index.elts]), index)
        else:
            index = given(index)
        return ast.copy_location(ast.Subscript(whole, index), target)
    return target if isinstance(target, ast.Name | Given) else given(target)


def is_secret(w: Writer, node: ast.expr) -> bool:
    """Whether a name or an attribute looks like a secret, without working anything out."""
    name, on_table = (
        getattr(node, "id", None) or getattr(node, "attr", ""),
        isinstance(node, ast.Name),
    )
    parts = w.unit.outline.parts
    return any(p.kind == "secret" and (p.name, p.owner == TABLE) == (name, on_table) for p in parts)


def secret_address(w: Writer, node: ast.expr) -> Slot | None:
    if not is_secret(w, node) or not (variable := _variable(w, node)):
        return None
    offset = w.constant(variable.slot.address)
    return w.result(ops.ADD, kinds.NUMBER, variable.record, offset) if variable.record else offset


def _variable(w: Writer, target: ast.expr) -> Variable | None:
    """Finds the variable that a name or an attribute is. None: its owner's type is not known."""
    record, slot = None, None
    if isinstance(target, ast.Name):
        slot = w.unit.variables[TABLE].get(target.id) or w.function.variables.get(target.id)
        if slot is not w.scope.get(target.id, slot) or (slot and not (slot.function or slot.part)):
            slot = None
    elif isinstance(target, ast.Attribute):
        record = w.value(target.value)
        if record.type == kinds.NOTHING:
            w.fail()
            return None
        if not (slot := variable_of(w, record, target.attr)):
            owner = record.type.kind.capitalize()
            if owner == "Card" and target.attr in w.unit.columns:
                hint = " A column never changes. In class Card, declare `damage = shown(0)`."
            else:
                usual = f"Declare it in class {owner}." if owner in w.unit.variables else ""
                hint = likely(target.attr, w.unit.variables.get(owner, ()), usual)
            raise Mistake(target, f'"{target.attr}" of {record.type} cannot be set.{hint}')
    if not slot:
        raise Mistake(target, f"{written(target)} cannot be set. Use a variable of another name.")
    if slot.part and not slot.part.changeable:
        why = _FIXED.get(slot.part.kind, "is a zone. Move cards to it with move_to() or deal()")
        raise Mistake(target, f'"{slot.name}" {why}.')
    return Variable(slot, record)


def _word(w: Writer, variable: Variable, plus: int) -> Slot:
    address = variable.slot.address + plus
    if variable.record:
        return w.result(ops.GET, kinds.NUMBER, variable.record, address)
    return Slot(kinds.NUMBER, address=address)


def _put(w: Writer, variable: Variable, plus: int, value: Slot) -> None:
    if variable.record:
        w.emit(ops.PUT, value, variable.record, variable.slot.address + plus)
    else:
        w.set(Slot(address=variable.slot.address + plus), value)


def _hide(w: Writer, variable: Variable, value: Slot) -> None:
    """Checks a secret's new value, and hides it from all but its owner."""
    fine = w.label()
    w.emit(ops.IF_EQUAL, value, NONE, fine)
    w.emit(
        ops.IF_UNEQUAL, w.result(ops.INDEX, kinds.NUMBER, _word(w, variable, 2), value), NONE, fine
    )
    part = variable.slot.part
    assert part
    w.fail(
        f'The secret "{part.name}" is given a value that is not in {written(part.given["values"])}.'
    )
    w.mark(fine)
    record = variable.record
    eyes = w.result(ops.FACT, kinds.NUMBER, record, layout.SEEN_BY) if record else w.constant(0)
    _put(w, variable, 1, eyes)


def _assign_item(w: Writer, target: ast.Subscript, value: Slot) -> None:
    if isinstance(target.slice, ast.Slice):
        raise Mistake(target, "A part of a list cannot be set. Build a new list with +.")
    target = cast(ast.Subscript, settled(w, target))
    holder = target.value
    whole = w.value(holder)
    if whole.type.kind == "board":
        if whole.type.item == kinds.CARD:
            raise Mistake(target, "To lay a card on a board, write card.move_to(cell).")
        value = w.fitted(Slot(whole.type.item or kinds.NOTHING, "the cell"), value, target)
        w.change(target)
        w.emit(ops.PUT, value, cell_on(w, whole, target.slice), layout.CONTENT)
    elif whole.type.kind == "list":
        index, (items, value) = w.number(target.slice), with_item(w, whole, value, target)
        w.set(EXTRA, value)
        change_list(w, holder, w.result(ops.REPLACE, items, whole, index))
    elif whole.type == kinds.NOTHING:
        w.fail()
    elif names_a_part(whole, target.slice):
        for attribute in each_named(w, whole, target, setting=True):
            assign(w, attribute, value)
    else:
        raise Mistake(
            target, f"{written(target.value)} is {whole.type}, whose items cannot be set."
        )


def cell_on(w: Writer, board: Slot, index: ast.expr) -> Slot:
    """Returns the cell that `board[cell]` or `board[x, y]` names."""
    if isinstance(index, ast.Tuple) and len(index.elts) == 2:
        x, y = w.numbers(index.elts)
        w.set(EXTRA, y)
        return w.result(ops.CELL_AT, kinds.CELL, board, x)
    return w.result(ops.CELL_ON, kinds.CELL, board, w.expect(index, kinds.CELL))


def with_item(w: Writer, items: Slot, item: Slot, at: ast.AST) -> tuple[kinds.Type, Slot]:
    """Returns the type of a list that also has this item, and the item as the list holds it."""
    if items.type.member == kinds.DECIMAL:
        item = w.converted(item, kinds.DECIMAL)
    type = kinds.joined(items.type, kinds.list_of(item.type))
    if item.type.kind == "list":
        raise Mistake(at, "A list cannot hold lists. To add all of one to another, write +=.")
    if not type:
        raise Mistake(at, f"This is {items.type}, so it cannot take {item.type}.")
    return type, item


def change_list(w: Writer, holder: ast.expr, items: Slot) -> None:
    """Stores a list that has been changed in place, as it seems to the rules."""
    slot = w.scope.get(getattr(holder, "id", ""))
    if slot in w.function.parameters:
        message = (
            "is a copy of the caller's list, who would not see this change. Return a new list."
        )
        raise Mistake(holder, f"{written(holder)} {message}")
    assign(w, holder, items)


def assign(w: Writer, target: ast.expr, value: Slot) -> None:
    if isinstance(target, ast.Subscript):
        _assign_item(w, target, value)
        return
    if not (variable := _variable(w, target)):
        return
    slot = variable.slot
    if slot.part and slot.part.kind == "metric" and not value.type.is_number:
        raise Mistake(target, f"A metric is a number, not {value.type}.")
    value = w.fitted(slot, value, target)
    if slot.function is None:
        w.change(target)
    if slot.part and slot.part.kind == "secret":
        _hide(w, variable, value)
    if variable.record:
        _put(w, variable, 0, value)
    else:
        w.set(slot, value)
