"""The attributes that cards, zones, players, boards and cells have of themselves."""

import ast
from collections import defaultdict

from rules.workshop.compiler.code import Slot
from rules.workshop.compiler.loops import over
from rules.workshop.compiler.turns import next_player
from rules.workshop.compiler.writer import EXTRA, NONE, Writer
from rules.workshop.language import kinds
from rules.workshop.language.arguments import Words
from rules.workshop.language.kinds import CARD, CELL, NUMBER, PLAYER, TEAM, TRUTH, ZONE
from rules.workshop.language.outline import TABLE
from rules.workshop.machine import layout, ops

# By the kind of their subject.
ATTRIBUTES: defaultdict[str, Words] = defaultdict(Words)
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


@ATTRIBUTES["board"].add
def _centre(w: Writer, board: Slot, /) -> Slot:
    """The cell in its middle."""
    sides = (w.result(ops.FACT, NUMBER, board, side) for side in (layout.WIDTH, layout.HEIGHT))
    x, y = (w.result(ops.DIVIDE, NUMBER, side, w.constant(2)) for side in sides)
    w.set(EXTRA, y)
    return w.result(ops.CELL_AT, CELL, board, x)


ATTRIBUTES["board"]["center"] = ATTRIBUTES["board"]["centre"]


@ATTRIBUTES["board"].add
def _empty_cells(w: Writer, board: Slot, /) -> Slot:
    """Its cells that hold nothing."""
    found = w.result(ops.COPY, CELLS, w.constant(0), 0)
    with over(w, board) as loop:
        content = w.result(ops.GET, NUMBER, loop.item, layout.CONTENT)
        w.emit(ops.IF_UNEQUAL, content, NONE, loop.again)
        w.emit(ops.APPEND, found, found, loop.item)
    return found
