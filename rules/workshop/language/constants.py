"""Works out the values at the top level of the rules, which may depend on the settings."""

import ast
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce
from math import floor
from typing import Any

from rules.fields import plain_text
from rules.workshop.language import kinds
from rules.workshop.language.kinds import Type
from rules.workshop.language.mistakes import Mistake, likely, written
from rules.workshop.machine.layout import DECIMAL
from rules.workshop.machine.limits import MAX_LABEL, MAX_LIST, MAX_NUMBER

MAX_DECIMAL = MAX_NUMBER // DECIMAL
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
NO_DICTS = (
    'Rules have no dicts. Give each thing a variable or a column: player["wood"] is player.wood, '
    "so any text can pick one."
)
_OWN_LINE = {
    "one_of": 'Write Side = one_of("spy", "guard") above, and Side here.',
    "pawn": "For several that are alike, write pawns(3).",
    **dict.fromkeys(("pile", "row", "hand", "bag"), "A function can put zones in a list."),
    **dict.fromkeys(("shown", "secret", "setting"), "Give it a name there."),
}
_DIVIDING = (ast.FloorDiv, ast.Mod)
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


class Seat(int):
    """A player, as an item of `players`."""


def checked(value: Any, at: ast.AST | int) -> Any:
    """Returns a value that the machine can hold, or raises Mistake."""
    if isinstance(value, float):
        if not abs(value) <= MAX_DECIMAL or round(value, 4) != value:
            raise Mistake(at, f"A decimal has up to four places, and is at most {MAX_DECIMAL:,}.")
    elif isinstance(value, int):
        if abs(value) > MAX_NUMBER:
            raise Mistake(at, f"A number may be at most {MAX_NUMBER:,}.")
    elif isinstance(value, str):
        if len(value) > MAX_LABEL:
            raise Mistake(at, f"A text may have at most {MAX_LABEL} characters.")
        try:
            plain_text(value)
        except ValueError:
            raise Mistake(at, "A text may not hold control characters.") from None
    elif isinstance(value, list):
        if len(value) > MAX_LIST:
            raise Mistake(at, f"A list may have at most {MAX_LIST:,} items.")
    elif value is not None:
        raise Mistake(at, "Rules have numbers, texts, True, False and None, and no other values.")
    return value


def type_of(value: Any, at: ast.AST | int) -> Type:
    if not isinstance(value, list):
        if isinstance(value, str):
            return kinds.one_of(value)
        plain = {bool: kinds.TRUTH, int: kinds.NUMBER, float: kinds.DECIMAL, Seat: kinds.PLAYER}
        return plain.get(type(value), kinds.NOTHING)

    def both(one: Type, other: Type) -> Type:
        if other.kind == "list":
            raise Mistake(at, "A list cannot hold lists. Use a sheet, or one list for each part.")
        if not (item := kinds.joined(one, other)):
            raise Mistake(at, f"A list holds one kind of thing, not {one} and {other}.")
        return item

    return kinds.list_of(reduce(both, (type_of(each, at) for each in value), kinds.NOTHING))


def _calculated(node: ast.BinOp, left: Any, right: Any) -> Any:
    numbers = all(isinstance(each, int | float) for each in (left, right))
    if isinstance(left, list) and isinstance(right, int) and isinstance(node.op, ast.Mult):
        return left * min(right, MAX_LIST + 1) if len(left) <= 100 else None
    if isinstance(left, list) and isinstance(right, list) and isinstance(node.op, ast.Add):
        return left + right
    if numbers and type(node.op) in _OPERATORS and (right or type(node.op) not in _DIVIDING):
        # As the machine does it: exactly, and then rounded down.
        exact = _OPERATORS[type(node.op)](*(Fraction(str(+each)) for each in (left, right)))
        whole = isinstance(node.op, ast.FloorDiv) or float not in (type(left), type(right))
        return int(exact) if whole else floor(exact * DECIMAL) / DECIMAL
    return None


def _compared(hows: list[ast.cmpop], values: list[Any]) -> bool | None:
    try:
        pairs = zip(hows, values, values[1:], strict=False)
        return all(_COMPARISONS[type(how)](left, right) for how, left, right in pairs)
    except (KeyError, TypeError):
        return None


def _called(name: str, values: list[Any]) -> Any:
    whole = values and all(type(each) is int for each in values)
    if name in ("len", "list") and len(values) == 1 and isinstance(values[0], list):
        return len(values[0]) if name == "len" else values[0]
    if name == "range" and whole and len(values) <= 3 and values[2:] != [0]:
        return list(range(*values)[: MAX_LIST + 1])
    if name in ("min", "max") and whole:
        return (min if name == "min" else max)(values)
    return None


def evaluate(node: ast.expr, known: Mapping[str, Any]) -> Any:
    """Returns a number, text, truth value, list or None. `known` has the names declared so far."""
    value: Any = None
    match node:
        case ast.Constant(value=given):
            return checked(given, node)
        case ast.Name(id=name) if name in known:
            return known[name]
        case ast.Name(id=name):
            hint = likely(name, known, "Declare it on a line above this one.")
            raise Mistake(node, f'"{name}" is not a setting or a plain value.{hint}')
        case ast.List(elts=items) | ast.Tuple(elts=items):
            value = [evaluate(item, known) for item in items]
            type_of(value, node)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            number = evaluate(operand, known)
            value = -number if isinstance(number, int | float) else None
        case ast.BinOp(left=left, right=right):
            value = _calculated(node, evaluate(left, known), evaluate(right, known))
        case ast.Call(
            func=ast.Name(id="len" | "range" | "list" | "min" | "max" as name), keywords=[]
        ):
            value = _called(name, [evaluate(each, known) for each in node.args])
        case ast.Compare(left=left, ops=hows, comparators=others):
            value = _compared(hows, [evaluate(each, known) for each in (left, *others)])
        case ast.BoolOp(op=how, values=parts):
            *earlier, last = (evaluate(part, known) for part in parts)
            deciding = (each for each in earlier if bool(each) == isinstance(how, ast.Or))
            return next(deciding, last)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            value = not evaluate(operand, known)
        case ast.IfExp(test=test, body=body, orelse=other):
            both = [evaluate(body, known), evaluate(other, known)]
            if len({isinstance(each, list) for each in both}) == 1 and None not in both:
                value = both[0 if evaluate(test, known) else 1]
        case ast.Dict():
            raise Mistake(node, NO_DICTS)
        case ast.Call(func=ast.Name(id=name)) if name in _OWN_LINE:
            raise Mistake(node, f"{name}() needs a line of its own. {_OWN_LINE[name]}")
    if value is None:
        message = "cannot be worked out before the game. Start with None, and set it in play()."
        raise Mistake(node, f"{written(node)} {message}")
    return checked(value, node)
