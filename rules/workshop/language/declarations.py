"""The words that declare a part of a game, such as `pile()` and `setting()`."""

import ast
from dataclasses import dataclass, field
from typing import Any

from rules.tabletop.geometry import MAX_SIDE
from rules.workshop.language import kinds
from rules.workshop.language.arguments import Words, flag
from rules.workshop.language.constants import MAX_DECIMAL, Seat, evaluate, type_of
from rules.workshop.language.kinds import TYPE_WORDS, Type
from rules.workshop.language.mistakes import Mistake, likely, written
from rules.workshop.language.outline import (
    STANDARD_COLUMNS,
    TABLE,
    ZONE_KINDS,
    Event,
    Outline,
    Part,
    Setting,
    Stock,
)
from rules.workshop.language.parsing import parse_value
from rules.workshop.machine.limits import MAX_DICE, MAX_NUMBER, MAX_PLAYERS

DECLARATIONS = Words()
MAX_EVENT_VALUES = 6
GROWING_SIDE = 25
Node = ast.expr | None
# All the values of some kinds.
_EVERY = {"Player": "players", "bool": "[False, True]"}


@dataclass
class Reading:
    """An outline that is being read, and the usual values of the names declared so far."""

    outline: Outline = field(default_factory=Outline)
    known: dict[str, Any] = field(default_factory=dict)
    # Each one_of's names.
    names: dict[str, tuple[str, ...]] = field(default_factory=dict)
    types: dict[str, Type] = field(default_factory=lambda: dict(TYPE_WORDS))

    def value(self, node: ast.expr, wanted: type | tuple[type, ...], what: str) -> Any:
        value = evaluate(node, self.known)
        if not isinstance(value, wanted) or (isinstance(value, bool) and wanted is int):
            raise Mistake(node, f"{written(node)} must be {what}.")
        return value

    def type_named(self, node: ast.expr) -> Type:
        if isinstance(node, ast.Name) and node.id in self.types:
            return self.types[node.id]
        usual = "Use int, bool, str, Player, Card, or a name made with one_of()."
        hint = likely(node.id, self.types, usual) if isinstance(node, ast.Name) else f" {usual}"
        raise Mistake(node, f"{written(node)} is not a kind of value.{hint}")


def _only(part: Part, *owners: str) -> None:
    if part.owner not in owners:
        places = [f"in class {owner}" if owner else "at the top level" for owner in owners]
        raise Mistake(part.line, f"{part.kind}() belongs {' or '.join(places)}.")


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
    _only(part, TABLE)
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
    _only(part, TABLE)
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
    _only(part, "Player", "Team", TABLE)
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
def _metric(reading: Reading, part: Part, /, label: ast.expr, share: Node = None) -> Part:
    """A number that reports average over the games. A share, from 0 to 1, shows as a percentage."""
    _only(part, TABLE)
    part.type = kinds.NUMBER
    words = Reading().value(label, str, "a text in quotation marks")
    part.given = {"label": words or part.title, "share": flag(share), "start": ast.Constant(0)}
    return part


@DECLARATIONS.add
def _pawn(reading: Reading, part: Part, /) -> Part:
    """A pawn. Set it to the cell on which it stands."""
    _only(part, "Player", "Team", TABLE)
    part.type, part.typed = kinds.CELL, True
    return part


@DECLARATIONS.add
def _pawns(reading: Reading, part: Part, /, count: ast.expr) -> Part:
    """A list of cells, at first empty, with a pawn on each. `count` of them are printed."""
    _only(part, "Player", "Team", TABLE)
    reading.value(count, int, "a whole number")
    part.kind, part.type, part.typed = "pawn", kinds.list_of(kinds.CELL), True
    part.given = {"count": count, "start": ast.List([])}
    return part


@DECLARATIONS.add
def _dice(
    reading: Reading, part: Part, /, count: ast.expr, sides: Node = None, *, secret: Node = None
) -> Part:
    """Dice that lie on the table. `sides` is a number, or a list of what their faces show."""
    _only(part, "Player", "Team", TABLE)
    sides = sides or ast.Constant(6)
    if not 0 <= reading.value(count, int, "a whole number") <= MAX_DICE:
        raise Mistake(count, f"There may be at most {MAX_DICE} dice together.")
    faces = reading.value(sides, (int, list), "a number of sides, or a list of faces")
    shows = type_of(faces, sides).item or kinds.NUMBER
    if shows.kind not in ("number", "name"):
        raise Mistake(sides, "A die's faces show whole numbers or texts.")
    part.type = kinds.list_of(Type("die", kinds.NAME if shows.kind == "name" else shows))
    part.given = {"count": count, "sides": sides, "secret": flag(secret)}
    return part


@DECLARATIONS.add
def _grid(
    reading: Reading,
    part: Part,
    /,
    width: Node = None,
    height: Node = None,
    *,
    holds: Node = None,
    hex: Node = None,
    diagonals: Node = None,
    remembered: Node = None,
) -> Part:
    """A board of cells, each of which `holds` one thing. With no size, it grows as it is filled."""
    _only(part, "Player", "Team", TABLE)
    if (width is None) != (height is None):
        raise Mistake(part.line, "Give a width and a height, or neither for a board that grows.")
    for side in filter(None, (width, height)):
        if not 1 <= reading.value(side, int, "a whole number") <= MAX_SIDE:
            raise Mistake(side, f"A board has from 1 to {MAX_SIDE} cells along a side.")
    content = reading.type_named(holds) if holds else kinds.CARD
    if content.kind in ("cell", "zone"):
        raise Mistake(part.line, f"A board's cell cannot hold {content}.")
    part.type = Type("board", content)
    side = ast.Constant(GROWING_SIDE)
    part.given = {"width": width or side, "height": height or side, "grows": width is None}
    part.given["remembered"] = flag(remembered, True)
    part.given["directions"] = 6 if flag(hex) else 8 if flag(diagonals) else 4
    return part


def _stock(reading: Reading, node: ast.expr) -> Stock:
    sheets, where = reading.outline.sheets, {}
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        if node.func.attr != "where" or node.args:
            raise Mistake(node, 'Pick the cards by their columns: cards.where(kind="starter").')
        for keyword in node.keywords:
            value = evaluate(keyword.value, {name: [*each] for name, each in reading.names.items()})
            where[str(keyword.arg)] = value if isinstance(value, list) else [value]
        node = node.func.value
    if not (isinstance(node, ast.Name) and node.id in sheets):
        hint = likely(
            getattr(node, "id", ""), sheets, f"The sheets: {', '.join(sheets) or 'none'}."
        )
        raise Mistake(node, f"A zone starts with a sheet's cards, not {written(node)}.{hint}")
    columns = sheets[node.id].columns
    for name, values in where.items():
        if name not in (*columns, *STANDARD_COLUMNS):
            hint = likely(name, columns, "Declare it in the card's class.")
            raise Mistake(node, f'The sheet {node.id} has no column "{name}".{hint}')
        choices = columns[name].choices if name in columns else ()
        if strange := [each for each in values if choices and each not in choices]:
            raise Mistake(
                node, f'{name} is never "{strange[0]}".{likely(str(strange[0]), choices)}'
            )
    return Stock(node.id, where)


def _zone(reading: Reading, part: Part, cards: Node, face_up: bool, remembered: Node) -> Part:
    _only(part, "Player", "Team", *([] if part.kind == "hand" else [TABLE]))
    part.type = kinds.ZONE
    part.given = {"stock": cards and _stock(reading, cards), "face_up": face_up}
    part.given["remembered"] = flag(remembered, True)
    return part


@DECLARATIONS.add
def _pile(
    reading: Reading,
    part: Part,
    /,
    cards: Node = None,
    *,
    face_up: Node = None,
    remembered: Node = None,
) -> Part:
    """A stack of cards, face down unless it is `face_up`. It may start with a sheet's cards."""
    return _zone(reading, part, cards, flag(face_up), remembered)


@DECLARATIONS.add
def _hand(reading: Reading, part: Part, /, cards: Node = None, *, remembered: Node = None) -> Part:
    """Cards that only their owner sees."""
    return _zone(reading, part, cards, False, remembered)


@DECLARATIONS.add
def _row(
    reading: Reading,
    part: Part,
    /,
    cards: Node = None,
    *,
    face_up: Node = None,
    remembered: Node = None,
) -> Part:
    """Cards side by side, face up unless `face_up=False`."""
    return _zone(reading, part, cards, flag(face_up, True), remembered)


@DECLARATIONS.add
def _bag(reading: Reading, part: Part, /, cards: Node = None) -> Part:
    """Pieces that nobody sees, and that always come out at random."""
    return _zone(reading, part, cards, False, None)


def _declare_event(
    reading: Reading, part: Part, heard_in: ast.expr, values: dict[str, ast.expr]
) -> None:
    _only(part, TABLE)
    heard = []
    for node in heard_in.elts if isinstance(heard_in, ast.List | ast.Tuple) else [heard_in]:
        owner, _, name = ast.unparse(node).rpartition(".")
        zone = reading.outline.parts_of(owner).get(name)
        if not zone or zone.kind not in (*ZONE_KINDS, "grid"):
            message = "is not a zone that is declared above. Write it like Player.in_play."
            raise Mistake(node, f"{written(node)} {message}")
        heard.append(zone)
    if len(values) > MAX_EVENT_VALUES or values.keys() & {"me", "this", "value"}:
        message = (
            f"It may have {MAX_EVENT_VALUES} values, with names other than me, this and value."
        )
        raise Mistake(part.line, message)
    types = {name: reading.type_named(node) for name, node in values.items()}
    event = Event(part.name, part.line, types, tuple(heard), part.kind == "modifier")
    reading.outline.events[part.name] = event


@DECLARATIONS.add
def _event(reading: Reading, part: Part, /, *, heard_in: ast.expr, **values: ast.expr) -> None:
    """Something that cards in these zones can react to. Call it to set their triggers off."""
    _declare_event(reading, part, heard_in, values)


@DECLARATIONS.add
def _modifier(reading: Reading, part: Part, /, *, heard_in: ast.expr, **values: ast.expr) -> None:
    """Like an event, but called with a `value` first, which cards may change, and it returns."""
    _declare_event(reading, part, heard_in, values)
