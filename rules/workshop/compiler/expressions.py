"""Expressions: each writes its code, and gives the slot that then holds its value."""

import ast

from rules.workshop.compiler.calls import stand_in
from rules.workshop.compiler.code import Given, Slot
from rules.workshop.compiler.loops import collected
from rules.workshop.compiler.named_parts import each_named, names_a_part
from rules.workshop.compiler.names import attribute_value, call_value, name_value
from rules.workshop.compiler.places import cell_on
from rules.workshop.compiler.writer import EXTRA, NONE, Writer
from rules.workshop.language import kinds
from rules.workshop.language.constants import NO_DICTS
from rules.workshop.language.kinds import DECIMAL, NOTHING, NUMBER
from rules.workshop.language.mistakes import Mistake, written
from rules.workshop.machine import layout, ops

_PLAIN = {
    ast.Add: ops.ADD,
    ast.Sub: ops.SUBTRACT,
    ast.Mult: ops.MULTIPLY,
    ast.FloorDiv: ops.DIVIDE,
    ast.Mod: ops.REMAINDER,
    ast.Pow: ops.POWER,
}
_NOT_HERE = {
    ast.Dict: NO_DICTS,
    ast.DictComp: "Rules have no dicts. Use a list.",
    ast.Set: "Rules have no sets. Use a list, in square brackets.",
    ast.SetComp: "Rules have no sets. Use unique(…).",
    ast.Lambda: "A lambda can stand only after where=, key= and the like. Use def.",
    ast.JoinedStr: "A text with values in it can only be a label, as in say().",
    ast.NamedExpr: "Set the variable on a line of its own, with =.",
}


def _with_lists(w: Writer, node: ast.BinOp, left: Slot, right: Slot) -> Slot:
    if isinstance(node.op, ast.Add) and left.type.member and right.type.member:
        both = [w.as_list(left, node.left), w.as_list(right, node.right)]
        return w.result(ops.JOIN, w.common(both, node), *both)
    if isinstance(node.op, ast.Mult) and left.type.kind == "list" and right.type != DECIMAL:
        return w.result(ops.REPEAT, left.type, left, w.number(Given(right, node, node.right)))
    odd, part = (left, node.left) if not left.type.is_number else (right, node.right)
    hints = {"name": ' To put texts together, use a label: "{a} {b}".', "die": " Use its .value."}
    hint = (
        " Did you mean len(…), or .append(…)?" if odd.type.member else hints.get(odd.type.kind, "")
    )
    raise Mistake(node, f"{written(part)} is {odd.type}, which cannot be used in a sum.{hint}")


def calculated(w: Writer, node: ast.BinOp, left: Slot, right: Slot) -> Slot:
    how, types = type(node.op), (left.type, right.type)
    if how not in (*_PLAIN, ast.Div):
        raise Mistake(
            node, "Rules calculate with + - * / // % and **. Write `and` and `or` in words."
        )
    if NOTHING in types and not all(each.is_number for each in types):
        return w.fail()
    if not all(each.is_number for each in types):
        return _with_lists(w, node, left, right)
    decimals = types.count(DECIMAL)
    if how is ast.Div or (how is ast.Mult and decimals == 2):
        if how is ast.Mult:
            w.set(EXTRA, w.constant(layout.DECIMAL))
            return w.result(ops.SCALE, DECIMAL, left, right)
        power = 1 + (right.type == DECIMAL) - (left.type == DECIMAL)
        w.set(EXTRA, right)
        return w.result(ops.SCALE, DECIMAL, left, w.constant(layout.DECIMAL**power))
    if decimals and how is ast.Pow:
        raise Mistake(node, "** takes whole numbers. Multiply a decimal by itself instead.")
    if decimals and how is not ast.Mult:
        left, right = w.converted(left, DECIMAL), w.converted(right, DECIMAL)
    result = DECIMAL if decimals and how is not ast.FloorDiv else NUMBER
    return w.result(_PLAIN[how], NOTHING if set(types) == {NOTHING} else result, left, right)


def _listed(w: Writer, node: ast.List | ast.Tuple) -> Slot:
    values = w.values(node.elts)
    item = w.common(values, node)
    if item.kind == "list":
        raise Mistake(node, "A list cannot hold lists. Join them with +, or use a sheet.")
    items = w.result(ops.COPY, kinds.list_of(item), w.constant(0), 0)
    for value in values:
        w.emit(ops.APPEND, items, items, w.converted(value, item))
    return items


def _item(w: Writer, node: ast.Subscript) -> Slot:
    whole, index = w.steady(w.value(node.value), [node.slice]), node.slice
    if whole.type == NOTHING:
        return w.fail()
    if whole.type.kind == "board" and not isinstance(index, ast.Slice):
        is_pair = isinstance(index, ast.Tuple)
        cell = cell_on(w, whole, index) if is_pair else w.expect(index, kinds.CELL)
        return w.result(ops.CONTENT, whole.type.item or NOTHING, whole, cell)
    if whole.type == kinds.TEAM and not isinstance(index, ast.Slice):
        index = Given(w.value(index), index, index)
        node = ast.copy_location(ast.Subscript(node.value, index), node)
    if names_a_part(whole, index):
        return w.merged(
            [w.emit(ops.COPY, None, w.value(n)) for n in each_named(w, whole, node)], node
        )
    items = w.as_list(whole, node.value)
    if not isinstance(index, ast.Slice):
        return w.result(ops.ITEM, items.type.member or NOTHING, items, w.number(index))
    if index.step:
        raise Mistake(node, "A part of a list has no step. Use reversed(…), or range(…).")
    low, high = (w.number(bound) if bound else NONE for bound in (index.lower, index.upper))
    w.set(EXTRA, high)
    return w.result(ops.SLICE, items.type, items, low)


def _truth(w: Writer, node: ast.expr) -> Slot:
    result, no, done = w.temp(kinds.TRUTH), w.label(), w.label()
    w.branch(node, False, no)
    w.set(result, w.constant(True))
    w.jump(done)
    w.mark(no)
    w.set(result, w.constant(False))
    w.mark(done)
    return result


def _either(w: Writer, node: ast.BoolOp) -> Slot:
    """As in Python, `a or b` is the first that is true. With mixed kinds, it is True or False."""
    stops_at, done, copies = isinstance(node.op, ast.Or), w.label(), []
    truths = []
    for each in node.values:
        value = w.value(each)
        copies.append(w.emit(ops.COPY, None, value))
        truths.append(w.label())
        w.branch(Given(value, each), stops_at, truths[-1])
    exhausted = w.emit(ops.JUMP, c=done)
    for label in truths:
        w.mark(label)
    stopped = w.emit(ops.JUMP, c=done)
    w.mark(done)
    try:
        return w.merged(copies, node)
    except Mistake:
        result = w.temp(kinds.TRUTH)
        for copy in copies:
            w.code.remove(copy)
        for jump, truth in ((exhausted, not stops_at), (stopped, stops_at)):
            w.set(result, w.constant(truth))
            w.code.insert(w.code.index(jump), w.code.pop())
        return result


def _one_or_other(w: Writer, node: ast.IfExp) -> Slot:
    other, done = w.label(), w.label()
    w.branch(node.test, False, other)
    first = w.emit(ops.COPY, None, w.value(node.body))
    w.jump(done)
    w.mark(other)
    second = w.emit(ops.COPY, None, w.value(node.orelse))
    w.mark(done)
    return w.merged([first, second], node)


def value(w: Writer, node: ast.expr) -> Slot:
    match node:
        case Given():
            return node.slot
        case ast.Constant():
            return w.constant(node.value)
        case ast.Name():
            return name_value(w, node)
        case ast.Attribute():
            return attribute_value(w, node)
        case ast.Call():
            if inlined := stand_in(w, node):
                with w.having(**inlined[1]):
                    return w.value(inlined[0])
            return call_value(w, node)
        case ast.Compare() | ast.UnaryOp(op=ast.Not()):
            return _truth(w, node)
        case ast.BoolOp():
            return _either(w, node)
        case ast.IfExp():
            return _one_or_other(w, node)
        case ast.BinOp():
            return calculated(w, node, *w.values([node.left, node.right]))
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
            return w.constant(-number)
        case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
            sign = ast.Sub() if isinstance(node.op, ast.USub) else ast.Add()
            return w.value(ast.copy_location(ast.BinOp(ast.Constant(0), sign, node.operand), node))
        case ast.List() | ast.Tuple():
            return _listed(w, node)
        case ast.ListComp() | ast.GeneratorExp():
            return collected(w, node)
        case ast.Subscript():
            return _item(w, node)
    raise Mistake(node, _NOT_HERE.get(type(node), f"Rules have nothing like {written(node)}."))
