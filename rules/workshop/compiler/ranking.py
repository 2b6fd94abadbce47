"""Ranks by a number, or by a list of numbers in which the later ones break ties."""

import ast

from rules.workshop.compiler.calls import call_function
from rules.workshop.compiler.code import Instruction, Slot
from rules.workshop.compiler.loops import over
from rules.workshop.compiler.writer import NONE, Writer
from rules.workshop.language import kinds
from rules.workshop.language.outline import TABLE
from rules.workshop.machine import layout, ops


def is_ranking(type: kinds.Type) -> bool:
    """Whether it is a list of numbers."""
    return type.kind == "list" and type.item is not None and type.item.is_number


def unless_greater(w: Writer, one: Slot, other: Slot, target: Instruction) -> None:
    """Jumps unless the first rank is the greater. Both have the same type."""
    if one.type.kind != "list":
        w.emit(ops.IF_AT_MOST, one, other, target)
        return
    rest, theirs = w.copy(other), w.temp(one.type.member or kinds.NOTHING)
    greater, found = w.label(), w.label()
    with over(w, one) as loop:
        w.emit(ops.NEXT_ITEM, theirs, rest, found)
        w.jump(greater)
        w.mark(found)
        w.emit(ops.IF_LESS, theirs, loop.item, greater)
        w.emit(ops.IF_LESS, loop.item, theirs, target)
    w.jump(target)
    w.mark(greater)


def is_of_teams(w: Writer, name: str) -> bool:
    """Whether `score` or `estimate` is asked about a team."""
    parameters = w.unit.named[name].parameters
    return bool(w.unit.outline.teams and parameters and parameters[0].name != "player")


def best_by_score(w: Writer) -> Slot:
    """Returns the list of the players whose score(), which is a list, nobody beats."""
    at, score = ast.Pass(lineno=w.line), w.unit.named["score"]
    players = w.unit.variables[TABLE]["players"]
    best, top = w.result(ops.COPY, players.type, w.constant(0), 0), w.copy(NONE)
    better, equal = w.label(), w.label()
    with over(w, players) as loop:
        side = loop.item
        if is_of_teams(w, "score"):
            side = w.result(ops.FACT, kinds.TEAM, side, layout.TEAM)
        own = call_function(w, score, [side], at)
        top.type = own.type
        w.emit(ops.IF_EQUAL, top, NONE, better)
        w.emit(ops.IF_TRUE, w.result(ops.SAME, kinds.TRUTH, own, top), c=equal)
        unless_greater(w, own, top, loop.again)
        w.mark(better)
        w.set(top, own)
        w.set(best, w.constant(0))
        w.mark(equal)
        w.emit(ops.APPEND, best, best, loop.item)
    return best
