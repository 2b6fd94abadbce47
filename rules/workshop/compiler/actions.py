"""The language's functions that act at the table: saying, revealing, passing and finishing."""

import ast

from rules.workshop.compiler.attributes import CARDS
from rules.workshop.compiler.code import Slot
from rules.workshop.compiler.labels import site_of
from rules.workshop.compiler.loops import over
from rules.workshop.compiler.places import secret_address
from rules.workshop.compiler.ranking import best_by_score, is_ranking
from rules.workshop.compiler.turns import first_player
from rules.workshop.compiler.writer import EXTRA, NONE, Writer
from rules.workshop.language import kinds
from rules.workshop.language.arguments import Words, flag
from rules.workshop.language.mistakes import Mistake, written
from rules.workshop.language.outline import TABLE
from rules.workshop.machine import layout, ops

ACTIONS = Words()
Node = ast.expr | None


def _viewers(w: Writer, node: Node) -> Slot:
    """Returns the mask of a player, a team or a list of either. By default it is everyone's."""
    if node is None:
        return w.constant(layout.EVERYONE)
    value = w.value(node)
    if (value.type.item or value.type) not in (kinds.PLAYER, kinds.TEAM, kinds.NOTHING):
        raise Mistake(node, f"{written(node)} is {value.type}, but players or teams are needed.")
    if value.type.kind != "list":
        value = w.result(ops.APPEND, kinds.list_of(value.type), w.constant(0), value)
    return w.result(ops.VIEWERS, kinds.NUMBER, value)


@ACTIONS.add
def _say(w: Writer, call: ast.Call, /, text: ast.expr, *, to: Node = None) -> Slot:
    """Writes a line in the log, for everybody or only `to` some players."""
    w.change(call.func)
    viewers = _viewers(w, to)
    w.emit(ops.SAY, EXTRA, site_of(w, text), viewers)
    return NONE


@ACTIONS.add
def _reveal(w: Writer, call: ast.Call, /, what: ast.expr, *, to: Node = None) -> Slot:
    """Shows cards, dice or a secret to everybody, or only `to` some players. They remember it."""
    w.change(call)
    viewers = _viewers(w, to)
    if address := secret_address(w, what):
        w.emit(ops.TELL, EXTRA, address, viewers)
        return NONE

    def show(thing: Slot) -> None:
        if thing.type.kind == "die":
            value = w.result(ops.ADD, kinds.NUMBER, thing, w.constant(layout.VALUE))
            w.emit(ops.TELL, EXTRA, value, viewers)
        elif thing.type in (kinds.CARD, kinds.NOTHING):
            w.emit(ops.REVEAL, EXTRA, thing, viewers)
        else:
            message = "Only cards, dice and secrets are revealed. Tell anything else with say()."
            raise Mistake(what, message)

    value = w.value(what)
    if value.type.kind in ("list", "zone"):
        with over(w, value) as loop:
            show(loop.item)
    else:
        show(value)
    return NONE


@ACTIONS.add
def _pass_along(w: Writer, call: ast.Call, /, zone: ast.expr, backwards: Node = None) -> Slot:
    """`pass_along(Player.hand)` moves each player's cards there to the next player, all at once."""
    owner, _, name = ast.unparse(zone).partition(".")
    slot = w.unit.variables["Player"].get(name)
    if owner != "Player" or not slot or slot.type != kinds.ZONE:
        raise Mistake(zone, "Name a zone of class Player, as in pass_along(Player.hand).")
    side, onwards = w.copy(w.constant(layout.RIGHT)), w.label()
    w.branch(backwards or ast.Constant(False), False, onwards)
    w.set(side, w.constant(layout.LEFT))
    w.mark(onwards)
    w.change(call)

    def cards_of(player: Slot) -> Slot:
        return w.result(ops.CARDS, CARDS, w.result(ops.GET, kinds.ZONE, player, slot.address))

    def move(cards: Slot, to: Slot) -> None:
        with over(w, cards) as loop:
            w.emit(ops.MOVE_CARD, EXTRA, loop.item, to)

    # The first cards wait in the box, so that no two players' cards are ever mixed.
    first = w.result(ops.NEXT_PLAYER, kinds.PLAYER, first_player(w, None), side)
    receiver, again, last, done = w.copy(first), w.label(), w.label(), w.label()
    w.emit(ops.IF_FALSE, first, c=done)
    waiting = cards_of(first)
    move(waiting, w.unit.variables[TABLE]["box"])
    w.mark(again)
    giver = w.result(ops.NEXT_PLAYER, kinds.PLAYER, receiver, side)
    w.emit(ops.IF_EQUAL, giver, first, last)
    move(cards_of(giver), w.result(ops.GET, kinds.ZONE, receiver, slot.address))
    w.set(receiver, giver)
    w.jump(again)
    w.mark(last)
    move(waiting, w.result(ops.GET, kinds.ZONE, receiver, slot.address))
    w.mark(done)
    return NONE


@ACTIONS.add
def _begin_turn(w: Writer, call: ast.Call, /, player: ast.expr) -> Slot:
    """Begins a player's turn, in a game whose order of play is not that of turns()."""
    w.change(call)
    whose = w.expect(player, kinds.PLAYER)
    # The log reads the seat, so None must be a fault in a game with no log too.
    w.result(ops.FACT, kinds.NUMBER, whose, layout.CODE)
    w.emit(ops.TURN, EXTRA, whose, w.constant(True))
    return NONE


def finish_by_score(w: Writer) -> None:
    score, ending = w.unit.named.get("score"), w.label()
    if score and len(score.parameters) == 1 and is_ranking(w.read(score.result).type):
        # With one side there is no tie to break, and the score is all that counts.
        sides = w.unit.variables[TABLE].get("teams", w.unit.variables[TABLE]["players"])
        w.emit(ops.IF_EQUAL, w.result(ops.LENGTH, kinds.NUMBER, sides), w.constant(1), ending)
        winners = w.result(ops.VIEWERS, kinds.NUMBER, best_by_score(w))
        w.emit(ops.FINISH, 0, winners, w.constant(layout.WON))
    w.mark(ending)
    w.emit(ops.FINISH, 0, w.constant(0), w.constant(layout.SCORED if score else layout.DRAWN))


@ACTIONS.add
def _finish(w: Writer, call: ast.Call, /, winners: Node = None, *, draw: Node = None) -> Slot:
    """Ends the game. With no `winners`, the best score() wins. With `[]`, everybody loses."""
    w.change(call)
    if flag(draw):
        if winners:
            raise Mistake(call, "A draw has no winners.")
        w.emit(ops.FINISH, 0, w.constant(0), w.constant(layout.DRAWN))
    elif winners:
        w.emit(ops.FINISH, 0, _viewers(w, winners), w.constant(layout.WON))
    else:
        finish_by_score(w)
    return NONE
