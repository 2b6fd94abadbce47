"""The language's functions on numbers and lists. FUNCTIONS also has those that act."""

import ast

from rules.workshop.compiler.actions import ACTIONS
from rules.workshop.compiler.code import Given, Slot
from rules.workshop.compiler.loops import Comprehension, applied, comprehension, each, over
from rules.workshop.compiler.ranking import is_ranking, unless_greater
from rules.workshop.compiler.writer import EXTRA, NONE, Writer
from rules.workshop.language import kinds
from rules.workshop.language.arguments import Words, flag
from rules.workshop.language.mistakes import Mistake, written
from rules.workshop.machine import layout, ops

FUNCTIONS = Words(ACTIONS)
Node = ast.expr | None


def _numeric(w: Writer, value: Slot, node: ast.expr) -> Slot:
    if not value.type.is_number:
        hint = " Use its .value." if value.type.kind == "die" else " Say what to go by with key=…."
        raise Mistake(node, f"{written(node)} gives {value.type}, but numbers are needed.{hint}")
    return value


def _rank(w: Writer, item: Slot, key: Node, things: ast.expr) -> Slot:
    if not key:
        return _numeric(w, item, things)
    rank = w.value(applied(key, item))
    if not (rank.type.is_number or is_ranking(rank.type)):
        message = "A key gives a number, or several to break ties: (coins, len(hand))."
        raise Mistake(key, f"{written(key)} gives {rank.type}. {message}")
    return rank


@FUNCTIONS.add
def _len(w: Writer, call: ast.Call, /, things: ast.expr) -> Slot:
    """How many things a list or a zone has."""
    value = w.value(things)
    if value.type == kinds.ZONE:
        return w.result(ops.GET, kinds.NUMBER, value, layout.COUNT)
    return w.result(ops.LENGTH, kinds.NUMBER, w.as_list(value, things))


@FUNCTIONS.add
def _range(
    w: Writer, call: ast.Call, /, start: ast.expr, end: Node = None, step: Node = None
) -> Slot:
    """The numbers from `start` up to, but not including, `end`. `range(3)` is 0, 1, 2."""
    nodes = (
        [start, end, step or ast.Constant(1)] if end else [ast.Constant(0), start, ast.Constant(1)]
    )
    low, high, stride = w.numbers(nodes)
    w.set(EXTRA, stride)
    return w.result(ops.RANGE, kinds.list_of(kinds.NUMBER), low, high)


@FUNCTIONS.add
def _list(w: Writer, call: ast.Call, /, things: ast.expr) -> Slot:
    """The things as a list, which stays as it is when the zone changes."""
    return w.copy(w.listed(things))


def _ends_early(w: Writer, things: ast.expr, at: bool) -> Slot:
    result = w.copy(w.constant(not at))
    made, changes = things if isinstance(things, Comprehension) else None, w.changes
    with comprehension(w, made, only_tested=True) if made else each(w, things) as loop:
        w.branch(Given(loop.item, things), not at, loop.again)
        w.set(result, w.constant(at))
        # A list in square brackets is made in full, which shows if making it asks or acts.
        if not (isinstance(made, ast.ListComp) and w.changes != changes):
            w.jump(loop.done)
    return result


@FUNCTIONS.add
def _any(w: Writer, call: ast.Call, /, things: ast.expr) -> Slot:
    """Whether at least one is true: `any(card.cost > 3 for card in market)`."""
    return _ends_early(w, things, True)


@FUNCTIONS.add
def _all(w: Writer, call: ast.Call, /, things: ast.expr) -> Slot:
    """Whether every one is true."""
    return _ends_early(w, things, False)


@FUNCTIONS.add
def _sum(w: Writer, call: ast.Call, /, numbers: ast.expr) -> Slot:
    """The total: `sum(card.points for card in player.hand)`."""
    total = w.copy(w.constant(0))
    with each(w, numbers) as loop:
        total.type = w.common([total, _numeric(w, loop.item, numbers)], numbers)
        w.emit(ops.ADD, total, total, loop.item)
    return total


def _extreme(
    w: Writer, call: ast.Call, things: tuple[ast.expr, ...], key: Node, default: Node, most: bool
) -> Slot:
    if not things:
        raise Mistake(call, "Give a list, or two or more numbers.")
    if len(things) > 1 and not key:
        values = [_numeric(w, v, n) for v, n in zip(w.values(list(things)), things, strict=True)]
        type = w.common(values, call)
        first, *others = (w.converted(value, type) for value in values)
        best = w.copy(first)
        best.type = type
        for other in others:
            kept = w.label()
            w.emit(ops.IF_AT_MOST, *((other, best) if most else (best, other)), kept)
            w.set(best, other)
            w.mark(kept)
        return best
    source = things[0] if len(things) == 1 else ast.copy_location(ast.List(list(things)), call)
    best, rank, better, end = w.copy(NONE), w.copy(NONE), w.label(), w.label()
    later = w.label()
    with each(w, source) as loop:
        own = _rank(w, loop.item, key, source)
        best.type, rank.type = loop.item.type, own.type
        w.emit(ops.IF_UNEQUAL, rank, NONE, later)
        # Comparing the first with itself makes None a fault there too.
        w.emit(ops.IF_AT_MOST, own, own, better)
        w.mark(later)
        unless_greater(w, *((own, rank) if most else (rank, own)), loop.again)
        w.mark(better)
        w.set(rank, own)
        w.set(best, loop.item)
    if not default:
        return best
    found = w.emit(ops.COPY, None, best)
    w.emit(ops.IF_UNEQUAL, rank, NONE, end)
    result = w.merged([found, w.emit(ops.COPY, None, w.value(default))], call)
    w.mark(end)
    return result


@FUNCTIONS.add
def _max(
    w: Writer, call: ast.Call, /, *things: ast.expr, key: Node = None, default: Node = None
) -> Slot:
    """The first of the greatest, by `key` if it is given. Of nothing, the `default` or None."""
    return _extreme(w, call, things, key, default, True)


@FUNCTIONS.add
def _min(
    w: Writer, call: ast.Call, /, *things: ast.expr, key: Node = None, default: Node = None
) -> Slot:
    """The first of the least, by `key` if it is given. Of nothing, the `default` or None."""
    return _extreme(w, call, things, key, default, False)


@FUNCTIONS.add
def _sorted(
    w: Writer, call: ast.Call, /, things: ast.expr, *, key: Node = None, reverse: Node = None
) -> Slot:
    """A list in rising order, by the number that `key` gives. Equal things keep their order."""
    items = w.copy(w.listed(things))
    keys = w.result(ops.COPY, kinds.list_of(kinds.NUMBER), w.constant(0), 0)
    sizes = w.copy(keys)
    with over(w, items) as loop:
        own = _rank(w, loop.item, key, things)
        if is_ranking(own.type):
            w.emit(ops.APPEND, sizes, sizes, w.result(ops.LENGTH, kinds.NUMBER, own))
            with over(w, own) as numbers:
                w.emit(ops.APPEND, keys, keys, numbers.item)
        else:
            w.emit(ops.APPEND, keys, keys, own)
    w.set(EXTRA, sizes)
    return w.result(ops.SORTED_DOWN if flag(reverse) else ops.SORTED, items.type, items, keys)


@FUNCTIONS.add
def _reversed(w: Writer, call: ast.Call, /, things: ast.expr) -> Slot:
    """A list in the opposite order."""
    items = w.listed(things)
    return w.result(ops.REVERSED, items.type, items)


@FUNCTIONS.add
def _unique(w: Writer, call: ast.Call, /, things: ast.expr) -> Slot:
    """A list with each thing only once."""
    items = w.listed(things)
    return w.result(ops.UNIQUE, items.type, items)


@FUNCTIONS.add
def _shuffled(w: Writer, call: ast.Call, /, things: ast.expr) -> Slot:
    """A list in a random order."""
    items = w.listed(things)
    w.change(call)
    if items.type.member == kinds.CARD:
        w.emit(ops.STIR, EXTRA, items, w.result(ops.LENGTH, kinds.NUMBER, items))
    return w.result(ops.SHUFFLED, items.type, items)


@FUNCTIONS.add
def _pick(w: Writer, call: ast.Call, /, things: ast.expr) -> Slot:
    """One of the things at random, or None if there are none."""
    items = w.listed(things)
    w.change(call)
    if items.type.member == kinds.CARD:
        w.emit(ops.STIR, EXTRA, items, w.constant(1))
    return w.result(ops.PICK, items.type.member or kinds.NOTHING, items)


@FUNCTIONS.add
def _roll(w: Writer, call: ast.Call, /, sides: Node = None) -> Slot:
    """Rolls a die for all to see, and returns a number from 1 to `sides`, which is usually 6."""
    count = w.number(sides or ast.Constant(6))
    w.change(call)
    return w.result(ops.ROLL, kinds.NUMBER, count)


@FUNCTIONS.add
def _abs(w: Writer, call: ast.Call, /, number: ast.expr) -> Slot:
    """A number without its minus sign."""
    result, done = w.copy(_numeric(w, w.value(number), number)), w.label()
    w.emit(ops.IF_AT_MOST, w.constant(0), result, done)
    w.emit(ops.SUBTRACT, result, w.constant(0), result)
    w.mark(done)
    return result


def _whole(w: Writer, number: ast.expr, plus: float) -> Slot:
    value = _numeric(w, w.value(number), number)
    if value.type != kinds.DECIMAL:
        return w.result(ops.COPY, kinds.NUMBER, value, 0)
    raised = w.result(ops.ADD, kinds.DECIMAL, value, w.constant(plus))
    return w.result(ops.DIVIDE, kinds.NUMBER, raised, w.constant(layout.DECIMAL))


@FUNCTIONS.add
def _int(w: Writer, call: ast.Call, /, number: ast.expr) -> Slot:
    """A decimal, rounded down."""
    return _whole(w, number, 0.0)


@FUNCTIONS.add
def _round(w: Writer, call: ast.Call, /, number: ast.expr) -> Slot:
    """A decimal, rounded to the nearest whole number. A half goes up."""
    return _whole(w, number, 0.5)
