"""What follows a dot: the attributes and methods of cards, zones, players, boards and lists."""

import ast
from collections import defaultdict

from rules.workshop.compiler.code import Given, Slot
from rules.workshop.compiler.loops import applied, counting, over
from rules.workshop.compiler.places import change_list, with_item
from rules.workshop.compiler.turns import next_player
from rules.workshop.compiler.writer import EXTRA, NONE, Writer
from rules.workshop.language import kinds
from rules.workshop.language.arguments import Words, flag
from rules.workshop.language.kinds import CARD, CELL, NOTHING, NUMBER, PLAYER, TEAM, TRUTH, ZONE
from rules.workshop.language.mistakes import Mistake, written
from rules.workshop.language.outline import TABLE
from rules.workshop.machine import layout, ops

# By the kind of their subject. Those of "things" serve lists, zones, boards and teams alike.
ATTRIBUTES: defaultdict[str, Words] = defaultdict(Words)
METHODS: defaultdict[str, Words] = defaultdict(Words)
Node = ast.expr | None
CARDS, CELLS = kinds.list_of(CARD), kinds.list_of(CELL)

# The attributes that are one word of a record or of its facts.
PLAIN = {
    ("card", "zone"): (ops.GET, layout.ZONE, ZONE, "The zone that it lies in."),
    ("card", "cell"): (ops.GET, layout.CELL, CELL, "The cell that it lies on, or None."),
    ("card", "face_down"): (ops.GET, layout.DOWN, TRUTH, "Whether it lies face down on the table."),
    ("zone", "top"): (ops.GET, layout.TOP, CARD, "The card that came last, or None."),
    ("zone", "bottom"): (ops.GET, layout.BOTTOM, CARD, "The card that came first, or None."),
    ("zone", "owner"): (ops.FACT, layout.OWNER, PLAYER, "The player that it belongs to, or None."),
    ("board", "owner"): (ops.FACT, layout.OWNER, PLAYER, "The player that it belongs to, or None."),
    ("board", "width"): (ops.FACT, layout.WIDTH, NUMBER, "Its cells from left to right."),
    ("board", "height"): (ops.FACT, layout.HEIGHT, NUMBER, "Its cells from top to bottom."),
    ("cell", "x"): (ops.FACT, layout.X, NUMBER, "Its column, from 0 at the left."),
    ("cell", "y"): (ops.FACT, layout.Y, NUMBER, "Its row, from 0 at the top."),
    ("player", "seat"): (ops.FACT, layout.CODE, NUMBER, "The seat's number, from 0."),
    ("player", "team"): (ops.FACT, layout.TEAM, TEAM, "The player's team."),
    ("team", "players"): (ops.GET, layout.MEMBERS, kinds.list_of(PLAYER), "The team's players."),
}


def owner_of(w: Writer, card: Slot) -> Slot:
    return w.result(ops.FACT, PLAYER, w.result(ops.GET, ZONE, card, layout.ZONE), layout.OWNER)


@ATTRIBUTES["card"].add
def _owner(w: Writer, card: Slot, /) -> Slot:
    """The player in whose zone it lies, or None."""
    return owner_of(w, card)


@ATTRIBUTES["player"].add
def _next(w: Writer, player: Slot, /) -> Slot:
    """The next player in seat order who is not out."""
    return next_player(w, player)


@ATTRIBUTES["player"].add
def _previous(w: Writer, player: Slot, /) -> Slot:
    """The player before, in seat order, who is not out."""
    return next_player(w, player, layout.RIGHT)


@ATTRIBUTES["player"].add
@ATTRIBUTES["team"].add
def _others(w: Writer, side: Slot, /) -> Slot:
    """The other players who are not out, from the next one on; or the other teams."""
    if side.type == PLAYER:
        return w.result(ops.OTHERS, kinds.list_of(PLAYER), side)
    teams = w.unit.variables[TABLE].get("teams", NONE)
    return w.result(ops.WITHOUT, teams.type, teams, w.result(ops.INDEX, NUMBER, teams, side))


@ATTRIBUTES["cell"].add
def _neighbours(w: Writer, cell: Slot, /) -> Slot:
    """The cells beside it, clockwise from the top."""
    return w.result(ops.NEIGHBOURS, CELLS, cell)


ATTRIBUTES["cell"]["neighbors"] = ATTRIBUTES["cell"]["neighbours"]


@ATTRIBUTES["board"].add
def _cards(w: Writer, board: Slot, /) -> Slot:
    """The cards on it, the oldest first."""
    return w.result(ops.CARDS, CARDS, board)


@ATTRIBUTES["board"].add
def _directions(w: Writer, board: Slot, /) -> Slot:
    """Its directions, clockwise from 0, which is up, or on hexes up and to the right."""
    count = w.result(ops.FACT, NUMBER, board, layout.DIRECTIONS)
    w.set(EXTRA, w.constant(1))
    return w.result(ops.RANGE, kinds.list_of(NUMBER), w.constant(0), count)


# Moving cards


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


@METHODS["card"].add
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


@METHODS["card"].add
def _flip(w: Writer, call: ast.Call, card: Slot, /) -> Slot:
    """Turns it over, in a row or on a board."""
    w.change(call)
    return w.result(ops.FLIP, NOTHING, card)


@METHODS["zone"].add
def _shuffle(w: Writer, call: ast.Call, zone: Slot, /) -> Slot:
    """Shuffles its cards, so that nobody knows their order."""
    w.change(call)
    return w.result(ops.SHUFFLE, NOTHING, zone)


@METHODS["zone"].add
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


@METHODS["zone"].add
def _topmost(w: Writer, call: ast.Call, zone: Slot, /, count: ast.expr) -> Slot:
    """A list of its top cards, the top one first."""
    how_many = w.number(count)
    cards = w.result(ops.REVERSED, CARDS, w.converted(zone, CARDS))
    w.set(EXTRA, how_many)
    return w.result(ops.SLICE, CARDS, cards, NONE)


@METHODS["things"].add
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
        left, some = w.result(ops.LENGTH, NUMBER, cards), w.label()
        w.emit(ops.SUBTRACT, EXTRA, left, w.number(keep))
        w.emit(ops.IF_AT_MOST, w.constant(0), EXTRA, some)
        w.set(EXTRA, w.constant(0))
        w.mark(some)
        cards = w.result(ops.SLICE, CARDS, cards, NONE)
    with over(w, cards) as loop:
        _move(w, loop.item, place, face_down, bottom)
    return NONE


# Looking through things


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


@METHODS["things"].add
def _has(
    w: Writer, call: ast.Call, things: Slot, /, test: Node = None, **columns: ast.expr
) -> Slot:
    """Whether any passes a test, or has these columns: `hand.has(suit="hearts")`."""
    return _matching(w, call, things, test, columns, ops.COPY)


@METHODS["things"].add
def _where(
    w: Writer, call: ast.Call, things: Slot, /, test: Node = None, **columns: ast.expr
) -> Slot:
    """A list of those that pass a test, or have these columns."""
    return _matching(w, call, things, test, columns, ops.APPEND)


@METHODS["things"].add
def _count(
    w: Writer, call: ast.Call, things: Slot, /, test: Node = None, **columns: ast.expr
) -> Slot:
    """How many pass a test, are this value, or have these columns."""
    return _matching(w, call, things, test, columns, ops.ADD)


def _place_of(w: Writer, call: ast.Call, things: Slot, item: ast.expr, op: int) -> Slot:
    items = w.copy(w.as_list(things, call))
    value = with_item(w, items, w.value(item), item)[1]
    return w.result(op, NUMBER if op == ops.INDEX else items.type, items, value)


@METHODS["things"].add
def _index(w: Writer, call: ast.Call, things: Slot, /, item: ast.expr) -> Slot:
    """The item's place, from 0, or None if it is not there."""
    return _place_of(w, call, things, item, ops.INDEX)


@METHODS["things"].add
def _starting(w: Writer, call: ast.Call, things: Slot, /, item: ast.expr) -> Slot:
    """The same list, going round from this item: `players.starting(dealer)`."""
    return _place_of(w, call, things, item, ops.STARTING)


# Changing a list. The call's subject is where the list is kept.


def _holder(call: ast.Call) -> ast.expr:
    assert isinstance(call.func, ast.Attribute)
    return call.func.value


@METHODS["list"].add
def _append(w: Writer, call: ast.Call, items: Slot, /, item: ast.expr) -> Slot:
    """Adds an item at the end."""
    value = w.value(item)
    # Working out the item may have changed the list.
    items = w.value(_holder(call))
    type, value = with_item(w, items, value, call)
    change_list(w, _holder(call), w.result(ops.APPEND, type, items, value))
    return NONE


@METHODS["list"].add
def _remove(w: Writer, call: ast.Call, items: Slot, /, item: ast.expr) -> Slot:
    """Takes the first such item out, if there is one."""
    value, done = with_item(w, items, w.value(item), call)[1], w.label()
    items = w.value(_holder(call))
    place = w.result(ops.INDEX, NUMBER, items, value)
    w.emit(ops.IF_EQUAL, place, NONE, done)
    change_list(w, _holder(call), w.result(ops.WITHOUT, items.type, items, place))
    w.mark(done)
    return NONE


@METHODS["list"].add
def _pop(w: Writer, call: ast.Call, items: Slot, /, place: Node = None) -> Slot:
    """Takes the last item out, or the one at this place, and returns it."""
    index = w.number(place or ast.Constant(-1))
    items = w.value(_holder(call))
    item = w.result(ops.ITEM, items.type.member or NOTHING, items, index)
    change_list(w, _holder(call), w.result(ops.WITHOUT, items.type, items, index))
    return item


@METHODS["list"].add
@METHODS["die"].add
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


# Boards


@METHODS["board"].add
def _at(w: Writer, call: ast.Call, board: Slot, /, x: ast.expr, y: ast.expr) -> Slot:
    """The cell in column x and row y, from 0 at the top left; or None, off the board."""
    across, down = w.number(x), w.number(y)
    w.set(EXTRA, down)
    return w.result(ops.CELL_AT, CELL, board, across)


@METHODS["board"].add
def _opposite(w: Writer, call: ast.Call, board: Slot, /, direction: ast.expr) -> Slot:
    """The direction that points back."""
    count = w.result(ops.FACT, NUMBER, board, layout.DIRECTIONS)
    half = w.result(ops.DIVIDE, NUMBER, count, w.constant(2))
    return w.result(
        ops.REMAINDER, NUMBER, w.result(ops.ADD, NUMBER, w.number(direction), half), count
    )


def _own_cell(w: Writer, board: Slot, node: ast.expr) -> Slot:
    return w.result(ops.CELL_ON, CELL, board, w.expect(node, CELL))


@METHODS["board"].add
def _longest_line(w: Writer, call: ast.Call, board: Slot, /, through: ast.expr) -> Slot:
    """The length of the longest straight or diagonal line of what this cell holds."""
    return w.result(ops.LONGEST_LINE, NUMBER, _own_cell(w, board, through))


@METHODS["board"].add
def _region(w: Writer, call: ast.Call, board: Slot, /, cell: ast.expr, joined: Node = None) -> Slot:
    """The cells connected to this one: those that hold the same, or for which `joined(a, b)`."""
    start = _own_cell(w, board, cell)
    if not joined:
        return w.result(ops.REGION, CELLS, start)
    found = w.result(ops.APPEND, CELLS, w.constant(0), start)
    with counting(w, w.constant(0), w.constant(layout.LIST)) as outer:
        w.emit(ops.IF_EQUAL, outer.item, w.result(ops.LENGTH, NUMBER, found), outer.done)
        reached = w.result(ops.ITEM, CELL, found, outer.item)
        with over(w, w.result(ops.NEIGHBOURS, CELLS, reached)) as inner:
            w.emit(
                ops.IF_UNEQUAL, w.result(ops.INDEX, NUMBER, found, inner.item), NONE, inner.again
            )
            with w.having(frozen="`joined` may change nothing"):
                w.branch(applied(joined, reached, inner.item), False, inner.again)
            w.emit(ops.APPEND, found, found, inner.item)
    return found


@METHODS["cell"].add
def _step(w: Writer, call: ast.Call, cell: Slot, /, direction: ast.expr) -> Slot:
    """The next cell in a direction, or None at the edge."""
    return w.result(ops.STEP, CELL, cell, w.number(direction))


@METHODS["cell"].add
def _line(w: Writer, call: ast.Call, cell: Slot, /, direction: ast.expr) -> Slot:
    """The cells from the next one in a direction up to the edge."""
    return w.result(ops.LINE, CELLS, cell, w.number(direction))


@METHODS["cell"].add
def _distance(w: Writer, call: ast.Call, cell: Slot, /, other: ast.expr) -> Slot:
    """How many steps away another cell is."""
    return w.result(ops.DISTANCE, NUMBER, cell, w.expect(other, CELL))
