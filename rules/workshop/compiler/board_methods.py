"""The methods of boards and cells."""

import ast
from collections import defaultdict

from rules.workshop.compiler.attributes import CELLS, Node
from rules.workshop.compiler.code import Slot
from rules.workshop.compiler.loops import applied, counting, over
from rules.workshop.compiler.writer import EXTRA, NONE, Writer
from rules.workshop.language.arguments import Words
from rules.workshop.language.kinds import CELL, NUMBER
from rules.workshop.language.mistakes import Mistake
from rules.workshop.machine import layout, ops

BOARD_METHODS: defaultdict[str, Words] = defaultdict(Words)


@BOARD_METHODS["board"].add
def _at(w: Writer, call: ast.Call, board: Slot, /, x: ast.expr, y: ast.expr) -> Slot:
    """The cell in column x and row y, from 0 at the top left; or None, off the board."""
    across, down = w.numbers([x, y])
    w.set(EXTRA, down)
    return w.result(ops.CELL_AT, CELL, board, across)


@BOARD_METHODS["board"].add
def _opposite(w: Writer, call: ast.Call, board: Slot, /, direction: ast.expr) -> Slot:
    """The direction that points back."""
    count = w.result(ops.FACT, NUMBER, board, layout.DIRECTIONS)
    half = w.result(ops.DIVIDE, NUMBER, count, w.constant(2))
    return w.result(
        ops.REMAINDER, NUMBER, w.result(ops.ADD, NUMBER, w.number(direction), half), count
    )


def _own_cell(w: Writer, board: Slot, node: ast.expr) -> Slot:
    return w.result(ops.CELL_ON, CELL, board, w.expect(node, CELL))


@BOARD_METHODS["board"].add
def _longest_line(w: Writer, call: ast.Call, board: Slot, /, through: ast.expr) -> Slot:
    """The length of the longest straight or diagonal line of what this cell holds."""
    return w.result(ops.LONGEST_LINE, NUMBER, _own_cell(w, board, through))


@BOARD_METHODS["board"].add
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


@BOARD_METHODS["cell"].add
def _step(w: Writer, call: ast.Call, cell: Slot, /, direction: ast.expr) -> Slot:
    """The next cell in a direction, or None at the edge."""
    return w.result(ops.STEP, CELL, cell, w.number(direction))


@BOARD_METHODS["cell"].add
def _line(w: Writer, call: ast.Call, cell: Slot, /, direction: ast.expr) -> Slot:
    """The cells from the next one in a direction up to the edge."""
    return w.result(ops.LINE, CELLS, cell, w.number(direction))


@BOARD_METHODS["cell"].add
def _distance(w: Writer, call: ast.Call, cell: Slot, /, other: ast.expr) -> Slot:
    """How many steps away another cell is."""
    return w.result(ops.DISTANCE, NUMBER, cell, w.expect(other, CELL))


@BOARD_METHODS["cell"].add
def _direction_to(w: Writer, call: ast.Call, cell: Slot, /, neighbour: ast.expr) -> Slot:
    """The direction in which a neighbour lies, or None if that cell is no neighbour."""
    other, found = w.expect(neighbour, CELL), w.result(ops.COPY, NUMBER, NONE, 0)
    board = w.result(ops.FACT, NUMBER, cell, layout.ITS_BOARD)
    with counting(w, w.constant(0), w.result(ops.FACT, NUMBER, board, layout.DIRECTIONS)) as loop:
        w.emit(ops.IF_UNEQUAL, w.result(ops.STEP, CELL, cell, loop.item), other, loop.again)
        w.set(found, loop.item)
    return found


@BOARD_METHODS["card"].add
def _side(
    w: Writer, call: ast.Call, tile: Slot, /, direction: ast.expr, rotation: Node = None
) -> Slot:
    """The entry of its `sides` that faces this way, as it lies or with another `rotation`."""
    type = w.unit.columns.get("sides")
    if not (type and type.kind == "list" and type.item):
        raise Mistake(call, "side() needs a column such as `sides: list[Land]`.")
    way = w.number(direction)
    turned = w.number(rotation) if rotation else w.result(ops.GET, NUMBER, tile, layout.ROTATION)
    sides = w.result(ops.FROM_ROM, type, w.result(ops.FACT, NUMBER, tile, w.unit.fact("sides")))
    count, some = w.result(ops.LENGTH, NUMBER, sides), w.label()
    w.emit(ops.IF_TRUE, count, c=some)
    w.fail("This tile's cell `sides` is empty.")
    w.mark(some)
    place = w.result(ops.REMAINDER, NUMBER, w.result(ops.SUBTRACT, NUMBER, way, turned), count)
    return w.result(ops.ITEM, type.item, sides, place)
