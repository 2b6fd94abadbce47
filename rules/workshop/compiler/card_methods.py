"""The methods that move cards."""

import ast
from collections import defaultdict

from rules.workshop.compiler.attributes import CARDS, Node
from rules.workshop.compiler.code import Slot
from rules.workshop.compiler.loops import counting, over
from rules.workshop.compiler.writer import EXTRA, NONE, Writer
from rules.workshop.language.arguments import Words, flag
from rules.workshop.language.kinds import CARD, CELL, NOTHING, NUMBER, PLAYER, ZONE
from rules.workshop.language.mistakes import Mistake, written
from rules.workshop.machine import layout, ops

CARD_METHODS: defaultdict[str, Words] = defaultdict(Words)


def _destination(w: Writer, node: ast.expr, cells: bool = True) -> Slot:
    place = w.value(node)
    if place.type not in (ZONE, NOTHING, *([CELL] if cells else [])):
        hint = " Name one of the player's zones." if place.type == PLAYER else ""
        raise Mistake(node, f"Cards go to a zone, but {written(node)} is {place.type}.{hint}")
    return w.copy(place) if place.part and place.part.changeable else place


def _move(w: Writer, card: Slot, place: Slot, face_down: Node, bottom: Node) -> None:
    how = layout.FACE_DOWN * flag(face_down)
    if place.type == CELL:
        w.emit(ops.LAY_CARD + how, EXTRA, card, place)
    else:
        w.emit(ops.MOVE_CARD + how + layout.UNDER * flag(bottom), EXTRA, card, place)


def _first(w: Writer, cards: Slot, count: Slot) -> Slot:
    """Returns the first so many of a list, and none for a count below 0."""
    some = w.label()
    w.emit(ops.IF_AT_MOST, w.constant(0), count, some)
    w.set(cards, w.constant(0))
    w.mark(some)
    w.set(EXTRA, count)
    return w.result(ops.SLICE, CARDS, cards, NONE)


@CARD_METHODS["card"].add
def _move_to(
    w: Writer,
    call: ast.Call,
    card: Slot,
    /,
    place: ast.expr,
    *,
    face_down: Node = None,
    bottom: Node = None,
    rotation: Node = None,
) -> Slot:
    """Moves it to the top of a zone, or its `bottom`, or onto a cell."""
    where, steps = _destination(w, place), rotation and w.number(rotation)
    w.change(call)
    _move(w, card, where, face_down, bottom)
    if steps:
        w.emit(ops.PUT, steps, card, layout.ROTATION)
    return NONE


@CARD_METHODS["card"].add
def _flip(w: Writer, call: ast.Call, card: Slot, /) -> Slot:
    """Turns it over, in a row or on a board."""
    w.change(call)
    return w.result(ops.FLIP, NOTHING, card)


@CARD_METHODS["zone"].add
def _shuffle(w: Writer, call: ast.Call, zone: Slot, /) -> Slot:
    """Shuffles its cards, so that nobody knows their order."""
    w.change(call)
    return w.result(ops.SHUFFLE, NOTHING, zone)


@CARD_METHODS["zone"].add
def _deal(
    w: Writer,
    call: ast.Call,
    zone: Slot,
    /,
    to: ast.expr,
    count: Node = None,
    *,
    face_down: Node = None,
    bottom: Node = None,
) -> Slot:
    """Moves its top card, or `count` if it has them. Returns the last one moved, or None."""
    place = _destination(w, to, cells=count is None)
    if count is None:
        w.change(call)
        card, done = w.result(ops.GET, CARD, zone, layout.TOP), w.label()
        w.emit(ops.IF_FALSE, card, c=done)
        _move(w, card, place, face_down, bottom)
        w.mark(done)
        return card
    last = w.result(ops.COPY, CARD, NONE, 0)
    with counting(w, w.constant(0), w.number(count)) as loop:
        w.change(call)
        card = w.result(ops.GET, CARD, zone, layout.TOP)
        w.emit(ops.IF_FALSE, card, c=loop.done)
        _move(w, card, place, face_down, bottom)
        w.set(last, card)
    return last


@CARD_METHODS["zone"].add
def _topmost(w: Writer, call: ast.Call, zone: Slot, /, count: ast.expr) -> Slot:
    """A list of its top cards, the top one first."""
    how_many = w.number(count)
    return _first(w, w.result(ops.REVERSED, CARDS, w.converted(zone, CARDS)), how_many)


@CARD_METHODS["things"].add
def _move_all(
    w: Writer,
    call: ast.Call,
    things: Slot,
    /,
    to: ast.expr,
    *,
    keep: Node = None,
    face_down: Node = None,
    bottom: Node = None,
) -> Slot:
    """Moves all the cards to a zone, except the top ones that it should `keep`."""
    on_board = things.type.kind == "board"
    cards = w.result(ops.CARDS, CARDS, things) if on_board else w.copy(w.as_list(things, call))
    if cards.type.member not in (CARD, NOTHING):
        raise Mistake(call, f"Only cards can be moved, and this is {things.type}.")
    place = _destination(w, to, cells=False)
    w.change(call)
    if keep:
        count = w.result(ops.LENGTH, NUMBER, cards)
        cards = _first(w, cards, w.result(ops.SUBTRACT, NUMBER, count, w.number(keep)))
    with over(w, cards) as loop:
        _move(w, loop.item, place, face_down, bottom)
    return NONE
