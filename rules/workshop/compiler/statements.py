"""Statements, and the writer that joins them with expressions and conditions."""

import ast
from collections.abc import Callable
from typing import Any, TypeVar

from rules.workshop.compiler import conditions, expressions
from rules.workshop.compiler.actions import finish_by_score
from rules.workshop.compiler.choices import MENUS, OPTIONS
from rules.workshop.compiler.code import Instruction, Slot
from rules.workshop.compiler.loops import check_new_name, is_call, unpacking
from rules.workshop.compiler.places import assign, change_list, is_secret, settled
from rules.workshop.compiler.turns import COURSES, resume_turn
from rules.workshop.compiler.writer import NONE, RESULT, Loop, Writer
from rules.workshop.language.mistakes import Mistake, written
from rules.workshop.language.parsing import elif_of
from rules.workshop.machine import ops

T = TypeVar("T")
_NOT_HERE = {
    ast.FunctionDef: "A function belongs at the top level, and not inside another.",
    ast.ClassDef: "A class belongs at the top level.",
    ast.Import: "Rules import nothing: all their words are there already.",
    ast.ImportFrom: "Rules import nothing: all their words are there already.",
    ast.Delete: "Rules have no del. Use .remove(…), or set it to None.",
    ast.Raise: 'To stop at a mistake, write `assert condition, "Why."`.',
    ast.Match: "Rules have no match. Use if and elif.",
    ast.AnnAssign: "A variable needs no type. Write just `name = …`.",
}


class Compiler(Writer):
    def _at(self, node: ast.expr, write: Callable[..., T], *more: Any) -> T:
        line, self.line = self.line, getattr(node, "lineno", self.line)
        try:
            return write(self, node, *more)
        except Mistake as mistake:
            # A short function's formula may stand in a cell, so only here is its source known.
            mistake.source = mistake.source or self.source
            raise
        finally:
            self.line = line

    def value(self, node: ast.expr) -> Slot:
        slot = self.ahead.get(node) or self._at(node, expressions.value)
        if slot.function and not slot.origin:
            slot.origin = node
        return slot

    def branch(self, node: ast.expr, when: bool, target: Instruction) -> None:
        self._at(node, conditions.branch, when, target)

    def block(self, body: list[ast.stmt]) -> None:
        # The plain assignments just before: where each began, and the names that it sets and reads.
        plain: list[tuple[int, str, set[str]]] = []
        for node in body:
            start, changes, self.line = len(self.code), self.changes, node.lineno
            self.statement_start, self.fresh_start = start, _repeatable_from(plain, start)
            try:
                _statement(self, node)
            except Mistake as mistake:
                self.report(mistake)
            match node:
                case ast.Assign(targets=[ast.Name(id=name)]) if (
                    self.changes == changes and not _pops(node)
                ):
                    read = {each.id for each in ast.walk(node.value) if isinstance(each, ast.Name)}
                    plain = [*plain[-8:], (start, name, read)]
                case _:
                    plain = []


def _pops(node: ast.stmt) -> bool:
    """Whether it shortens a list. With a function's own list, that is no change to the game."""
    return any(getattr(each, "attr", "") == "pop" for each in ast.walk(node))


def _repeatable_from(plain: list[tuple[int, str, set[str]]], start: int) -> int:
    """Finds the first of the assignments that would all give the same again."""
    later: set[str] = set()
    for began, name, read in reversed(plain):
        later.add(name)
        if read & later:
            break
        start = began
    return start


def _assignment(w: Writer, node: ast.Assign) -> None:
    if not any(isinstance(target, ast.Tuple | ast.List) for target in node.targets):
        with w.having(secretly=is_secret(w, node.targets[0])):
            value = w.value(node.value)
        for target in node.targets:
            later = [each for each in ast.iter_child_nodes(target) if isinstance(each, ast.expr)]
            assign(w, target, w.steady(value, later))
        return
    targets, parts = getattr(node.targets[0], "elts", ()), getattr(node.value, "elts", None)
    if len(node.targets) > 1 or parts is None or len(parts) != len(targets):
        raise Mistake(node, "Write as many values as names, as in `a, b = b, a`.")
    for target, value in list(zip(targets, [w.copy(w.value(part)) for part in parts], strict=True)):
        assign(w, target, value)


def _update(w: Writer, node: ast.AugAssign) -> None:
    # The change comes first, since it may wait for a choice during which the variable changes.
    change = w.steady(w.value(node.value), [node.target])
    target = settled(w, node.target)
    whole = ast.copy_location(ast.BinOp(node.target, node.op, node.value), node)
    result = expressions.calculated(w, whole, w.value(target), change)
    (change_list if result.type.kind == "list" else assign)(w, target, result)


def _option(w: Writer, node: ast.If, other: Instruction) -> bool:
    """Writes `if … and option(…):` with its lines, and returns whether the node is that."""
    is_and = isinstance(node.test, ast.BoolOp) and isinstance(node.test.op, ast.And)
    *guards, call = (
        node.test.values if is_and and isinstance(node.test, ast.BoolOp) else [node.test]
    )
    if not (w.menu and isinstance(call, ast.Call) and is_call(w, call, "option")):
        return False
    for guard in guards:
        w.branch(guard, False, other)
    menu, chosen, changes = w.menu, w.label(), w.changes
    OPTIONS["option"].read(call, w, menu, chosen)
    w.jump(other)
    # Only one option runs, so leaving a loop of the menu leaves the menu.
    outer = w.loops[: menu.loops]
    if w.listing and w.listing.answers:
        outer[-1] = w.listing.answers
    inner = [Loop(NONE, menu.done, menu.done)] * (len(w.loops) > menu.loops)
    with w.having(listing=None, frozen="", menu=None, loops=outer + inner):
        w.mark(chosen)
        w.block(node.body)
        w.jump(menu.done)
    w.changes = changes
    return True


def _if(w: Writer, first: ast.If) -> None:
    node, done = first, w.label()
    while True:
        other, w.line = w.label(), node.lineno
        if _option(w, node, other):
            if node.orelse and not elif_of(node):
                raise Mistake(node, 'An option has no else. Add another `if option("…"):`.')
        else:
            try:
                w.branch(node.test, False, other)
            except Mistake as mistake:
                w.report(mistake)
            w.block(node.body)
            if node.orelse:
                w.jump(done)
        w.mark(other)
        if not (following := elif_of(node)):
            break
        node = following
    w.block(node.orelse)
    w.mark(done)


def _while(w: Writer, node: ast.While) -> None:
    loop = Loop(NONE, w.label(), w.label())
    with w.having(loop_line=node.lineno, loops=[*w.loops, loop]):
        w.mark(loop.again)
        w.branch(node.test, False, loop.done)
        w.block(node.body)
        w.line = node.lineno
        w.jump(loop.again)
    w.mark(loop.done)


def _for(w: Writer, node: ast.For) -> None:
    def bind(name: ast.expr, value: Slot) -> None:
        if not isinstance(name, ast.Name):
            raise Mistake(name, "This loop has one name: the player's.")
        check_new_name(w, name.id, name)
        if name.id in w.function.variables:
            assign(w, name, value)
        else:
            value.name, w.scope[name.id] = name.id, value
            w.function.loop_items.add(value)

    with w.having(scope=dict(w.scope)):
        if isinstance(node.iter, ast.Call) and is_call(w, node.iter, *COURSES):
            word = COURSES[ast.unparse(node.iter.func)]
            word.read(node.iter, w, node, lambda player: bind(node.target, player))
            return
        with unpacking(w, node.target, node.iter, lazily=False) as (loop, names):
            for name, value in names:
                bind(name, value)
            with w.having(loops=[*w.loops, loop]):
                w.block(node.body)


def _leave_loop(w: Writer, node: ast.Break | ast.Continue) -> None:
    if not w.loops:
        raise Mistake(
            node, f"{written(node)} belongs in a loop. To leave a function, write return."
        )
    if w.menu and len(w.loops) == w.menu.loops:
        raise Mistake(node, f"In a menu, {written(node)} belongs under an option or in a loop.")
    w.jump(w.loops[-1].done if isinstance(node, ast.Break) else w.loops[-1].again)


def write_return(w: Writer, value: Slot, at: ast.AST) -> None:
    function = w.function
    if function is w.unit.named["play"]:
        finish_by_score(w)
        return
    if value is NONE and function.always_returns:
        value = w.read(function.always_returns)
    w.set(RESULT, w.fitted(function.result, value, at, f"{function.name}() returns"))
    if w.turn_before:
        resume_turn(w, w.turn_before)
    w.emit(ops.RETURN)


def _statement(w: Writer, node: ast.stmt) -> None:
    match node:
        case ast.Pass() | ast.Global() | ast.Expr(value=ast.Constant(value=str())):
            pass
        case ast.Expr(value=ast.Call() | ast.ListComp() | ast.IfExp() | ast.BoolOp()):
            w.value(node.value)
        case ast.Expr():
            w.value(node.value)
            hint = " To set it, write a single =." if isinstance(node.value, ast.Compare) else ""
            raise Mistake(node, f"{written(node)} does nothing.{hint}")
        case ast.Assign():
            _assignment(w, node)
        case ast.AugAssign():
            _update(w, node)
        case ast.If():
            _if(w, node)
        case ast.For(orelse=[_, *_]) | ast.While(orelse=[_, *_]):
            raise Mistake(node.orelse[0], "A loop has no else. Is the else indented as its if is?")
        case ast.While():
            _while(w, node)
        case ast.For():
            _for(w, node)
        case ast.Break() | ast.Continue():
            _leave_loop(w, node)
        case ast.Return():
            if w.listing:
                raise Mistake(
                    node, "Options are still being listed here, so it is too early to return."
                )
            if node.value and w.function is w.unit.named["play"]:
                raise Mistake(
                    node, "play() returns nothing. To name the winner, write finish(player)."
                )
            write_return(w, w.value(node.value) if node.value else NONE, node)
        case ast.With(
            items=[ast.withitem(context_expr=ast.Call() as call, optional_vars=None)]
        ) if is_call(w, call, "menu"):
            MENUS["menu"].read(call, w, call, node.body)
        case ast.With():
            raise Mistake(node, "`with` begins a menu: `with menu(player):`.")
        case ast.Assert():
            fine, why = w.label(), getattr(node.msg, "value", None)
            w.branch(node.test, True, fine)
            w.constant(why if isinstance(why, str) else None)
            w.fail(why if isinstance(why, str) else f"{written(node.test)} is not true.")
            w.mark(fine)
        case _:
            raise Mistake(node, _NOT_HERE.get(type(node), "Rules have no statement like this one."))
