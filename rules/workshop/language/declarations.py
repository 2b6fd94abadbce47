"""The words that declare players, settings and variables. DECLARATIONS also has the components."""

import ast
from typing import Any

from rules.workshop.language import kinds
from rules.workshop.language.arguments import Words, flag
from rules.workshop.language.components import COMPONENTS
from rules.workshop.language.constants import MAX_DECIMAL, Seat, evaluate, type_of
from rules.workshop.language.declaring import Node, Reading, only
from rules.workshop.language.mistakes import Mistake
from rules.workshop.language.outline import (
    TABLE,
    Part,
    Setting,
)
from rules.workshop.language.parsing import parse_value
from rules.workshop.machine.limits import MAX_NUMBER, MAX_PLAYERS

DECLARATIONS = Words(COMPONENTS)
# All the values of some kinds.
_EVERY = {"Player": "players", "bool": "[False, True]"}


@DECLARATIONS.add
def _seats(reading: Reading, part: Part, /, least: ast.expr, most: Node = None) -> None:
    """Says how many may play: `players = seats(2, 4)`."""
    low, high = (Reading().value(each, int, "a whole number") for each in (least, most or least))
    if (part.name, part.owner) != ("players", TABLE):
        raise Mistake(part.line, "Write it as players = seats(…), at the top level.")
    if not 1 <= low <= high <= MAX_PLAYERS:
        raise Mistake(part.line, f"Give the least and the most players, from 1 to {MAX_PLAYERS}.")
    reading.outline.players = low, high
    reading.known["players"] = list(map(Seat, range(high)))


@DECLARATIONS.add
def _teams_of(reading: Reading, part: Part, /, *seats: ast.expr) -> None:
    """Each team's seats, from 0, or a number of teams. `teams_of(1)` is co-operative."""
    if (part.name, part.owner) != ("teams", TABLE):
        raise Mistake(part.line, "Write it as teams = teams_of(…), at the top level.")
    outline, given = reading.outline, [evaluate(each, {}) for each in seats]
    outline.teams_line = part.line
    if len(given) == 1 and type(given[0]) is int and 1 <= given[0] <= MAX_PLAYERS:
        outline.teams = given[0]
        return
    every = [seat for team in given for seat in (team if isinstance(team, list) else [-1])]
    count = outline.players[1]
    if (
        not count
        or any(type(seat) is not int for seat in every)
        or sorted(every) != [*range(count)]
    ):
        message = "Below players = seats(…), put each seat in one team: teams_of([0, 2], [1, 3])."
        raise Mistake(part.line, message)
    outline.teams = sorted(sorted(team) for team in given)


@DECLARATIONS.add
def _setting(reading: Reading, part: Part, /, default: ast.expr, *more: ast.expr) -> Part:
    """A value for the settings form: its default, its least and most or its choices, and help."""
    only(part, TABLE)
    fixed = {name: list(names) for name, names in reading.names.items()}
    value, *rest = (evaluate(each, fixed) for each in (default, *more))
    words = rest.pop() if rest and isinstance(rest[-1], str) else ""
    part.type = type_of(value, default)
    item = part.type.item or part.type
    values = value if isinstance(value, list) else [value]
    if item == kinds.NOTHING and rest and isinstance(rest[0], list):
        item = type_of(rest[0], default).item or item
    if item == kinds.NOTHING or None in values:
        raise Mistake(
            default, "A setting needs a default: a number, a text, True, False or a list."
        )
    low = high = None
    choices: tuple[Any, ...] = ()
    if len(rest) == 1 and isinstance(rest[0], list) and item.kind == "name":
        choices = tuple(dict.fromkeys(rest[0]))
        if not all(isinstance(each, str) for each in choices) or not set(values) <= set(choices):
            raise Mistake(default, "The choices must be texts, and the default one of them.")
    elif item in (kinds.NUMBER, kinds.DECIMAL) and len(rest) in (0, 2):
        if any(isinstance(each, float) for each in rest):
            item = kinds.DECIMAL
        most = MAX_NUMBER if item == kinds.NUMBER else MAX_DECIMAL
        low, high = rest or (-most, most)
        numbers = all(type(each) in (int, float) and abs(each) <= most for each in (low, high))
        if not numbers or not all(low <= each <= high for each in values):
            raise Mistake(default, "Give the default, then the least and the most around it.")
        if item == kinds.DECIMAL:
            value = [float(each) for each in values] if isinstance(value, list) else float(value)
    elif rest:
        raise Mistake(part.line, 'Write setting(5, 1, 10, "Help."), or setting("a", ["a", "b"]).')
    if item.kind == "name":
        item = kinds.one_of(*choices) if choices else kinds.NAME
    part.type = kinds.list_of(item) if isinstance(value, list) else item
    setting = Setting(part.name, part.line, value, words, low, high, choices)
    reading.outline.settings[part.name] = setting
    reading.known[part.name] = value
    return part


@DECLARATIONS.add
def _one_of(reading: Reading, part: Part, /, *names: ast.expr) -> Part:
    """A fixed set of texts, such as suits. It is a kind of column, and a list to choose from."""
    only(part, TABLE)
    texts = [Reading().value(each, str, "a text in quotation marks") for each in names]
    if not texts or len(set(texts)) < len(texts) or "" in texts:
        raise Mistake(part.line, "one_of() needs at least one text, and none twice.")
    reading.names[part.name] = tuple(texts)
    reading.types[part.name] = kinds.one_of(*texts)
    reading.known[part.name] = texts
    part.kind, part.type = "names", kinds.list_of(kinds.one_of(*texts))
    part.given["start"] = ast.List(list(names))
    return part


def variable(reading: Reading, part: Part, start: ast.expr) -> Part:
    """Reads a variable that starts with a value or, if it is given a kind of value, as None."""
    if isinstance(start, ast.Name) and start.id in reading.types:
        part.type, part.typed = reading.types[start.id], True
        return part
    value = evaluate(start, reading.known)
    part.type, part.given["start"] = type_of(value, start), start
    if any(isinstance(each, ast.Name) for each in ast.walk(start)):
        # A setting may be any of its values, and not just the default.
        if part.type.kind == "name":
            part.type = kinds.NAME
        elif part.type.item and part.type.item.kind == "name":
            part.type = kinds.list_of(kinds.NAME)
    if part.owner == TABLE:
        reading.known[part.name] = value
    return part


@DECLARATIONS.add
def _shown(reading: Reading, part: Part, /, start: ast.expr) -> Part:
    """A variable that everybody sees on the table. On a card or a cell, it shows as tokens."""
    return variable(reading, part, start)


@DECLARATIONS.add
def _secret(reading: Reading, part: Part, /, values: ast.expr) -> Part:
    """A variable that only its owner sees, and bots guess among these values. It starts as None."""
    only(part, "Player", "Team", TABLE)
    if (kind := getattr(values, "id", "")) in _EVERY:
        values = parse_value(_EVERY[kind], part.line)
    elif kind in reading.types and kind not in reading.known:
        raise Mistake(values, "List its possible values, as in secret(range(1, 7)).")
    possible = reading.value(values, list, "a list of its possible values, such as range(1, 7)")
    if not possible:
        raise Mistake(values, "A secret needs at least one possible value.")
    part.type, part.typed = type_of(possible, values).item or kinds.NOTHING, True
    part.given["values"] = values
    return part


@DECLARATIONS.add
def _metric(
    reading: Reading, part: Part, /, label: ast.expr, share: Node = None, shortage: Node = None
) -> Part:
    """A number that reports average over the games. A share, from 0 to 1, shows as a percentage.

    A shortage is a share that is set to 1 when a supply runs out, and reports warn of it.
    """
    only(part, TABLE)
    part.type = kinds.NUMBER
    words = Reading().value(label, str, "a text in quotation marks")
    short = flag(shortage)
    part.given = {"label": words or part.title, "share": flag(share) or short, "shortage": short}
    part.given["start"] = ast.Constant(0)
    return part
