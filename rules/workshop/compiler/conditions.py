"""Conditions, which jump instead of giving a value."""

import ast

from rules.workshop.compiler.calls import stand_in
from rules.workshop.compiler.code import Given, Instruction, Slot
from rules.workshop.compiler.places import with_item
from rules.workshop.compiler.unit import Mention
from rules.workshop.compiler.writer import NONE, Writer
from rules.workshop.language import kinds
from rules.workshop.language.mistakes import Mistake, written
from rules.workshop.machine import layout, ops

# For each order: the operation, and whether its operands are swapped. Then the opposite order.
_ORDERS = {
    ast.Lt: (ops.IF_LESS, False, ast.GtE),
    ast.LtE: (ops.IF_AT_MOST, False, ast.Gt),
    ast.Gt: (ops.IF_LESS, True, ast.LtE),
    ast.GtE: (ops.IF_AT_MOST, True, ast.Lt),
}
# A value, and the node that it came from.
Side = tuple[Slot, ast.expr]


def _check_text(w: Writer, side: Side, text: ast.expr) -> None:
    """Looks for a slip in a text that something is compared with."""
    if not (isinstance(text, ast.Constant) and isinstance(text.value, str) and text.value):
        return
    (value, node), type = side, side[0].type.item or side[0].type
    column = getattr(node, "attr", "")
    if type.names is None and column in w.unit.columns:
        w.findings.mentions.append(Mention(column, text.value, w.source.problem(text.lineno, "")))
    elif value.constant is None:
        w.check_possible(
            type, kinds.one_of(text.value), text, f'"{column}"' if column else written(node)
        )


def _equal(w: Writer, left: Side, right: Side, when: bool, target: Instruction) -> None:
    (one, node), (other, _) = left, right
    places = {one.type.kind, other.type.kind} == {"zone", "board"}
    if not (type := kinds.ZONE if places else kinds.joined(one.type, other.type)):
        hint = " Compare one of its columns." if kinds.CARD in (one.type, other.type) else ""
        message = f"This compares {one.type} with {other.type}, which are never equal.{hint}"
        raise Mistake(node, message)
    _check_text(w, left, right[1])
    _check_text(w, right, left[1])
    one, other = w.converted(one, type), w.converted(other, type)
    if type.kind == "list":
        same = w.result(ops.SAME, kinds.TRUTH, one, other)
        w.emit(ops.IF_TRUE if when else ops.IF_FALSE, same, c=target)
    else:
        if w.code and w.code[-1].writes is other:
            # The machine compares a column as it reads it, if that is the first operand.
            one, other = other, one
        w.emit(ops.IF_EQUAL if when else ops.IF_UNEQUAL, one, other, target)


def _among(w: Writer, left: Side, node: ast.expr, when: bool, target: Instruction) -> None:
    item, skip = left[0], w.label()
    if isinstance(node, ast.Tuple | ast.List):
        for each in node.elts:
            _equal(w, left, (w.value(each), each), True, target if when else skip)
        if not when:
            w.jump(target)
    elif (things := w.value(node)).type.kind in ("zone", "board") and item.type == kinds.CARD:
        w.emit(ops.IF_FALSE, item, c=skip if when else target)
        zone = w.result(ops.GET, kinds.ZONE, item, layout.ZONE)
        w.emit(ops.IF_EQUAL if when else ops.IF_UNEQUAL, zone, things, target)
    else:
        items = w.as_list(things, node)
        if not kinds.joined(items.type.member or kinds.NOTHING, item.type):
            hint = (
                ' To look for a column, write .has(name="…").'
                if things.type.member == kinds.CARD
                else ""
            )
            raise Mistake(node, f"{str(item.type).capitalize()} is never in {things.type}.{hint}")
        _check_text(w, (items, node), left[1])
        place = w.result(ops.INDEX, kinds.NUMBER, items, with_item(w, items, item, node)[1])
        w.emit(ops.IF_UNEQUAL if when else ops.IF_EQUAL, place, NONE, target)
    w.mark(skip)


def _order(
    w: Writer, left: Side, how: ast.cmpop, right: Side, when: bool, target: Instruction
) -> None:
    for value, node in (left, right):
        if not value.type.is_number:
            hints = {
                "name": " Use a column of numbers, or Rank.index(…).",
                "die": " Use its .value.",
            }
            hint = " Did you mean len(…)?" if value.type.member else hints.get(value.type.kind, "")
            raise Mistake(
                node,
                f"Only numbers are greater or less, and {written(node)} is {value.type}.{hint}",
            )
    type = w.common([left[0], right[0]], left[1])
    one, other = w.converted(left[0], type), w.converted(right[0], type)
    op, swapped, _ = _ORDERS[how.__class__ if when else _ORDERS[how.__class__][2]]
    w.emit(op, *((other, one) if swapped else (one, other)), target)


def _compare(w: Writer, node: ast.Compare, when: bool, target: Instruction) -> None:
    left, skip = (w.steady(w.value(node.left), node.comparators), node.left), w.label()
    for place, (how, other) in enumerate(zip(node.ops, node.comparators, strict=True), 1):
        last = place == len(node.ops)
        wanted, to = (when, target) if last else (False, skip if when else target)
        if isinstance(how, ast.In | ast.NotIn):
            if not last:
                raise Mistake(node, "Join these comparisons with `and`.")
            _among(w, left, other, wanted == isinstance(how, ast.In), to)
            break
        right = w.steady(w.value(other), node.comparators[place:]), other
        if type(how) in _ORDERS:
            _order(w, left, how, right, wanted, to)
        else:
            _equal(w, left, right, wanted == isinstance(how, ast.Eq | ast.Is), to)
        left = right
    w.mark(skip)


def branch(w: Writer, node: ast.expr, when: bool, target: Instruction) -> None:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        w.branch(node.operand, not when, target)
    elif isinstance(node, ast.BoolOp):
        decides, skip = isinstance(node.op, ast.Or), w.label()
        for each in node.values[:-1]:
            if decides and isinstance(each, ast.Compare):
                _check_alternatives(node)
            w.branch(each, decides, target if decides == when else skip)
        w.branch(node.values[-1], when, target)
        w.mark(skip)
    elif isinstance(node, ast.Compare):
        _compare(w, node, when, target)
    elif isinstance(node, ast.Attribute) and w.unit.roles.get(node.attr) in ("Effect", "Trigger"):
        _test(w, _filled(w, node), when, target)
    elif inlined := stand_in(w, node):
        with w.having(**inlined[1]):
            w.branch(inlined[0], when, target)
    else:
        _test(w, w.value(node), when, target)


def _filled(w: Writer, node: ast.Attribute) -> Slot:
    """`if card.effect:` asks whether that cell is filled."""
    subject = w.value(node.value)
    if subject.type == kinds.CARD:
        return w.result(ops.FACT, kinds.NUMBER, subject, w.unit.filled(node.attr))
    given = Given(subject, node, node.value)
    return w.value(ast.copy_location(ast.Attribute(given, node.attr), node))


def _check_alternatives(node: ast.BoolOp) -> None:
    if isinstance(last := node.values[-1], ast.Constant) and type(last.value) in (str, int):
        raise Mistake(
            node, f"`or {ast.unparse(last)}` compares nothing. Write `in (…, …)` instead."
        )


def _test(w: Writer, value: Slot, when: bool, target: Instruction) -> None:
    if value.constant is not None:
        if (value.constant not in (0, layout.NONE)) == when:
            w.jump(target)
        return
    skip = w.label()
    if value.type == kinds.ZONE:
        if not (value.part and not value.part.changeable):
            w.emit(ops.IF_FALSE, value, c=skip if when else target)
        value = w.result(ops.GET, kinds.NUMBER, value, layout.COUNT)
    w.emit(ops.IF_TRUE if when else ops.IF_FALSE, value, c=target)
    w.mark(skip)
