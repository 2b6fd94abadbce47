"""The words that declare what lies on the table, and the events that its cards hear."""

import ast

from rules.tabletop.geometry import MAX_SIDE
from rules.workshop.language import kinds
from rules.workshop.language.arguments import Words, flag
from rules.workshop.language.constants import evaluate, type_of
from rules.workshop.language.declaring import Node, Reading, only
from rules.workshop.language.kinds import Type
from rules.workshop.language.mistakes import Mistake, likely, written
from rules.workshop.language.outline import (
    STANDARD_COLUMNS,
    TABLE,
    ZONE_KINDS,
    Event,
    Part,
    Stock,
)
from rules.workshop.machine.limits import MAX_DICE

COMPONENTS = Words()
MAX_EVENT_VALUES = 6
GROWING_SIDE = 25


@COMPONENTS.add
def _pawn(reading: Reading, part: Part, /) -> Part:
    """A pawn. Set it to the cell on which it stands."""
    only(part, "Player", "Team", TABLE)
    part.type, part.typed = kinds.CELL, True
    return part


@COMPONENTS.add
def _pawns(reading: Reading, part: Part, /, count: ast.expr) -> Part:
    """A list of cells, at first empty, with a pawn on each. `count` of them are printed."""
    only(part, "Player", "Team", TABLE)
    reading.value(count, int, "a whole number")
    part.kind, part.type, part.typed = "pawn", kinds.list_of(kinds.CELL), True
    part.given = {"count": count, "start": ast.List([])}
    return part


@COMPONENTS.add
def _dice(
    reading: Reading, part: Part, /, count: ast.expr, sides: Node = None, *, secret: Node = None
) -> Part:
    """Dice that lie on the table. `sides` is a number, or a list of what their faces show."""
    only(part, "Player", "Team", TABLE)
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


@COMPONENTS.add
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
    only(part, "Player", "Team", TABLE)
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
    only(part, "Player", "Team", *([] if part.kind == "hand" else [TABLE]))
    part.type = kinds.ZONE
    part.given = {"stock": cards and _stock(reading, cards), "face_up": face_up}
    part.given["remembered"] = flag(remembered, True)
    return part


@COMPONENTS.add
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


@COMPONENTS.add
def _hand(reading: Reading, part: Part, /, cards: Node = None, *, remembered: Node = None) -> Part:
    """Cards that only their owner sees."""
    return _zone(reading, part, cards, False, remembered)


@COMPONENTS.add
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


@COMPONENTS.add
def _bag(reading: Reading, part: Part, /, cards: Node = None) -> Part:
    """Pieces that nobody sees, and that always come out at random."""
    return _zone(reading, part, cards, False, None)


def _declare_event(
    reading: Reading, part: Part, heard_in: ast.expr, values: dict[str, ast.expr]
) -> None:
    only(part, TABLE)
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


@COMPONENTS.add
def _event(reading: Reading, part: Part, /, *, heard_in: ast.expr, **values: ast.expr) -> None:
    """Something that cards in these zones can react to. Call it to set their triggers off."""
    _declare_event(reading, part, heard_in, values)


@COMPONENTS.add
def _modifier(reading: Reading, part: Part, /, *, heard_in: ast.expr, **values: ast.expr) -> None:
    """Like an event, but called with a `value` first, which cards may change, and it returns."""
    _declare_event(reading, part, heard_in, values)
