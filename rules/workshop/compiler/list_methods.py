"""The methods that look through things, change a list, or roll dice."""

import ast
from collections import defaultdict

from rules.workshop.compiler.attributes import Node
from rules.workshop.compiler.code import Given, Slot
from rules.workshop.compiler.loops import applied, over
from rules.workshop.compiler.places import change_list, with_item
from rules.workshop.compiler.writer import NONE, Writer
from rules.workshop.language import kinds
from rules.workshop.language.arguments import Words
from rules.workshop.language.kinds import NOTHING, NUMBER, TRUTH
from rules.workshop.language.mistakes import Mistake
from rules.workshop.machine import ops

LIST_METHODS: defaultdict[str, Words] = defaultdict(Words)


def _passes(
    w: Writer, call: ast.Call, item: Slot, test: Node, columns: dict[str, ast.expr]
) -> ast.expr:
    """Returns the condition that an item passes a test, or is a value, and has these columns."""
    thing = Given(item, call)
    conditions: list[ast.expr] = []
    if test and (isinstance(test, ast.Lambda) or getattr(test, "id", "") in w.unit.named):
        conditions.append(applied(test, item))
    elif test:
        conditions.append(ast.Compare(thing, [ast.Eq()], [test]))
    for name, value in columns.items():
        how = ast.In() if isinstance(value, ast.Tuple | ast.List) else ast.Eq()
        conditions.append(ast.Compare(ast.Attribute(thing, name), [how], [value]))
    if not conditions:
        raise Mistake(call, 'Say what to look for: a function\'s name, or suit="hearts".')
    whole = ast.BoolOp(ast.And(), conditions)
    for node in (whole, *conditions, *(getattr(each, "left", each) for each in conditions)):
        ast.copy_location(node, call)
    return whole


def _matching(
    w: Writer, call: ast.Call, things: Slot, test: Node, columns: dict[str, ast.expr], op: int
) -> Slot:
    result = w.copy(w.constant(0))
    with over(w, things) as loop, w.having(frozen="a test may change nothing"):
        result.type = {ops.ADD: NUMBER, ops.COPY: TRUTH}.get(op, kinds.list_of(loop.item.type))
        w.branch(_passes(w, call, loop.item, test, columns), False, loop.again)
        if op == ops.COPY:
            w.set(result, w.constant(True))
            w.jump(loop.done)
        else:
            w.emit(op, result, result, w.constant(1) if op == ops.ADD else loop.item)
    return result


@LIST_METHODS["things"].add
def _has(
    w: Writer, call: ast.Call, things: Slot, /, test: Node = None, **columns: ast.expr
) -> Slot:
    """Whether any passes a test, or has these columns: `hand.has(suit="hearts")`."""
    return _matching(w, call, things, test, columns, ops.COPY)


@LIST_METHODS["things"].add
def _where(
    w: Writer, call: ast.Call, things: Slot, /, test: Node = None, **columns: ast.expr
) -> Slot:
    """A list of those that pass a test, or have these columns."""
    return _matching(w, call, things, test, columns, ops.APPEND)


@LIST_METHODS["things"].add
def _count(
    w: Writer, call: ast.Call, things: Slot, /, test: Node = None, **columns: ast.expr
) -> Slot:
    """How many pass a test, are this value, or have these columns."""
    return _matching(w, call, things, test, columns, ops.ADD)


def _place_of(w: Writer, call: ast.Call, things: Slot, item: ast.expr, op: int) -> Slot:
    items = w.copy(w.as_list(things, call))
    value = with_item(w, items, w.value(item), item)[1]
    return w.result(op, NUMBER if op == ops.INDEX else items.type, items, value)


@LIST_METHODS["things"].add
def _index(w: Writer, call: ast.Call, things: Slot, /, item: ast.expr) -> Slot:
    """The item's place, from 0, or None if it is not there."""
    return _place_of(w, call, things, item, ops.INDEX)


@LIST_METHODS["things"].add
def _starting(w: Writer, call: ast.Call, things: Slot, /, item: ast.expr) -> Slot:
    """The same list, going round from this item: `players.starting(dealer)`."""
    return _place_of(w, call, things, item, ops.STARTING)


# Changing a list. The call's subject is where the list is kept.


def _holder(call: ast.Call) -> ast.expr:
    assert isinstance(call.func, ast.Attribute)
    return call.func.value


@LIST_METHODS["list"].add
def _append(w: Writer, call: ast.Call, items: Slot, /, item: ast.expr) -> Slot:
    """Adds an item at the end."""
    value = w.value(item)
    # Working out the item may have changed the list.
    items = w.value(_holder(call))
    type, value = with_item(w, items, value, call)
    change_list(w, _holder(call), w.result(ops.APPEND, type, items, value))
    return NONE


@LIST_METHODS["list"].add
def _remove(w: Writer, call: ast.Call, items: Slot, /, item: ast.expr) -> Slot:
    """Takes the first such item out, if there is one."""
    value, done = with_item(w, items, w.value(item), call)[1], w.label()
    items = w.value(_holder(call))
    place = w.result(ops.INDEX, NUMBER, items, value)
    w.emit(ops.IF_EQUAL, place, NONE, done)
    change_list(w, _holder(call), w.result(ops.WITHOUT, items.type, items, place))
    w.mark(done)
    return NONE


@LIST_METHODS["list"].add
def _pop(w: Writer, call: ast.Call, items: Slot, /, place: Node = None) -> Slot:
    """Takes the last item out, or the one at this place, and returns it."""
    index = w.number(place or ast.Constant(-1))
    items = w.value(_holder(call))
    item = w.result(ops.ITEM, items.type.member or NOTHING, items, index)
    change_list(w, _holder(call), w.result(ops.WITHOUT, items.type, items, index))
    return item


@LIST_METHODS["list"].add
@LIST_METHODS["die"].add
def _roll(w: Writer, call: ast.Call, dice: Slot, /) -> Slot:
    """Rolls the dice. Returns what one die shows, or the list of what several show."""
    die = dice.type.member or dice.type
    if die.kind not in ("die", "nothing"):
        raise Mistake(call, f"Only dice can be rolled, and this is {dice.type}.")
    w.change(call)
    if dice.type.kind == "die":
        return w.result(ops.ROLL_DIE, die.item or NOTHING, dice)
    shown = w.result(ops.COPY, kinds.list_of(die.item or NOTHING), w.constant(0), 0)
    with over(w, dice) as loop:
        w.emit(ops.APPEND, shown, shown, w.result(ops.ROLL_DIE, die.item or NOTHING, loop.item))
    return shown
