"""Loops over lists, zones, boards, ranges and comprehensions."""

import ast
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from rules.workshop.compiler.code import Given, Slot
from rules.workshop.compiler.writer import Loop, Writer
from rules.workshop.language import kinds
from rules.workshop.language.mistakes import Mistake
from rules.workshop.machine import layout, ops

Comprehension = ast.ListComp | ast.GeneratorExp


def is_call(w: Writer, node: ast.AST, *words: str) -> bool:
    """Whether a node calls one of the language's own words, which the rules have not redefined."""
    name = getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""
    return name in words and name not in w.unit.named


def check_new_name(w: Writer, name: str, at: ast.AST) -> None:
    if w.unit.is_declared(name):
        message = f'"{name}" is a name of the top level, which this would hide. Rename this one.'
        raise Mistake(at, message)


@contextmanager
def over(w: Writer, things: Slot) -> Iterator[Loop]:
    """Loops over a list or a zone as it is now, whatever the loop's body does to it."""
    is_zone = things.type == kinds.ZONE
    member = things.type.member or kinds.NOTHING
    loop, rest = Loop(w.temp(member), w.label(), w.label()), w.temp(kinds.list_of(member))
    if is_zone:
        start = w.emit(ops.CARDS, rest, things, things)
    else:
        start = w.emit(ops.COPY, rest, w.converted(things, rest.type))
    w.jump(loop.again)
    body, changes, line = w.mark(w.label()), w.changes, w.line
    with w.having(loop_line=line):
        yield loop
        w.line = line
        w.mark(loop.again)
        step = w.emit(ops.NEXT_ITEM, loop.item, rest, body)
    w.mark(loop.done)
    if is_zone and w.changes == changes:
        # Nothing moves meanwhile, so the zone needs no copy.
        start.op, start.c, step.op, rest.type = ops.GET, layout.BOTTOM, ops.NEXT_CARD, kinds.CARD


@contextmanager
def counting(w: Writer, low: Slot, high: Slot) -> Iterator[Loop]:
    loop = Loop(w.copy(low), w.label(), w.label())
    loop.item.type = kinds.NUMBER
    end = high if high.constant is not None else w.copy(high)
    w.emit(ops.IF_AT_MOST, end, loop.item, loop.done)
    body, line = w.mark(w.label()), w.line
    with w.having(loop_line=line):
        yield loop
        w.line = line
        w.mark(loop.again)
        w.emit(ops.ADD, loop.item, loop.item, w.constant(1))
        w.emit(ops.IF_LESS, loop.item, end, body)
    w.mark(loop.done)


@contextmanager
def comprehension(w: Writer, node: Comprehension, only_tested: bool = False) -> Iterator[Loop]:
    with ExitStack() as stack:
        outside, loops = w.scope, []
        stack.enter_context(w.having(scope=dict(outside)))
        for part in node.generators:
            loop, names = stack.enter_context(unpacking(w, part.target, part.iter))
            loops.append(loop)
            for name, slot in names:
                check_new_name(w, name.id, name)
                slot.name = slot.name or name.id
                w.scope[name.id] = slot
            for condition in part.ifs:
                w.branch(condition, False, loop.again)
        item = w.value(node.elt)
        if item.type.kind == "list" and not only_tested:
            raise Mistake(node, "A list cannot hold lists. Write `for a in … for b in …` instead.")
        w.scope = outside
        yield Loop(item, loops[-1].again, loops[0].done)


@contextmanager
def each(w: Writer, node: ast.expr, lazily: bool = True) -> Iterator[Loop]:
    """Loops over an expression. `lazily`: the body changes nothing that a comprehension reads."""
    if lazily and isinstance(node, Comprehension):
        loop = comprehension(w, node)
    elif isinstance(node, ast.Call) and is_call(w, node, "range") and _counts_up(node):
        bounds = [w.copy(w.number(bound)) for bound in node.args]
        loop = counting(w, *[w.constant(0), *bounds][-2:])
    else:
        things = w.value(node)
        loop = over(w, things if things.type == kinds.ZONE else w.as_list(things, node))
    with loop as running:
        yield running


def _counts_up(call: ast.Call) -> bool:
    return len(call.args) in (1, 2) and not call.keywords


@contextmanager
def unpacking(
    w: Writer, target: ast.expr, node: ast.expr, lazily: bool = True
) -> Iterator[tuple[Loop, list[tuple[ast.Name, Slot]]]]:
    """Loops as `for TARGET in NODE` does, and yields the value for each of the target's names."""
    if isinstance(target, ast.Name):
        with each(w, node, lazily) as loop:
            yield loop, [(target, loop.item)]
        return
    names = [each for each in getattr(target, "elts", ()) if isinstance(each, ast.Name)]
    paired = isinstance(node, ast.Call) and len(names) == 2 == len(getattr(target, "elts", ()))
    if paired and isinstance(node, ast.Call) and is_call(w, node, "enumerate") and node.args:
        start = [*node.args[1:], *(keyword.value for keyword in node.keywords), ast.Constant(0)][0]
        count = w.result(ops.SUBTRACT, kinds.NUMBER, w.number(start), w.constant(1))
        with each(w, node.args[0], lazily=False) as loop:
            w.emit(ops.ADD, count, count, w.constant(1))
            yield loop, list(zip(names, (count, loop.item), strict=True))
    elif paired and isinstance(node, ast.Call) and is_call(w, node, "zip") and len(node.args) == 2:
        first, second = (w.copy(w.listed(each)) for each in node.args)
        other, found = w.temp(second.type.member or kinds.NOTHING), w.label()
        with over(w, first) as loop:
            w.emit(ops.NEXT_ITEM, other, second, found)
            w.jump(loop.done)
            w.mark(found)
            yield loop, list(zip(names, (loop.item, other), strict=True))
    else:
        message = "A loop can have two names only if enumerate(…) or zip(…) follows its `in`."
        raise Mistake(target, message)


def collected(w: Writer, node: ast.expr) -> Slot:
    """Returns the list that a comprehension makes."""
    items = w.copy(w.constant(0))
    with each(w, node) as loop:
        items.type = kinds.list_of(loop.item.type)
        w.emit(ops.APPEND, items, items, loop.item)
    return items


def applied(function: ast.expr, *values: Slot) -> ast.Call:
    """Returns the call of a `where`, `key` or other test on these values."""
    if not isinstance(function, ast.Name | ast.Lambda):
        message = "This needs a function's name with no brackets, or `lambda card: card.cost > 2`."
        raise Mistake(function, message)
    call = ast.Call(function, [Given(value, function) for value in values], [])
    return ast.copy_location(call, function)
