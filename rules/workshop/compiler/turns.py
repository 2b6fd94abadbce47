"""The loops that give a game its course: turns(), rounds() and together()."""

import ast
from collections.abc import Callable

from rules.workshop.compiler.choices import CHOICES, begin_listing
from rules.workshop.compiler.code import Slot
from rules.workshop.compiler.loops import counting, is_call, over
from rules.workshop.compiler.places import is_secret
from rules.workshop.compiler.writer import EXTRA, NONE, RESULT, Listing, Loop, Writer
from rules.workshop.language import kinds
from rules.workshop.language.arguments import Words
from rules.workshop.language.mistakes import Mistake
from rules.workshop.language.outline import TABLE
from rules.workshop.machine import layout, ops
from rules.workshop.machine.limits import MAX_NUMBER

COURSES = Words()
CURRENT = Slot(kinds.PLAYER, address=layout.CURRENT)
ROUND = Slot(kinds.NUMBER, address=layout.ROUND)
# Values that any function may read.
STANDING = {"current_player": CURRENT, "current_round": ROUND}
Node = ast.expr | None
# Sets the loop's variable to a player.
Bind = Callable[[Slot], None]


def next_player(w: Writer, player: Slot, side: int = layout.LEFT) -> Slot:
    return w.result(ops.NEXT_PLAYER, kinds.PLAYER, player, w.constant(side))


def first_player(w: Writer, starting: Node) -> Slot:
    if starting:
        return w.copy(w.expect(starting, kinds.PLAYER, " For a list, write turns(order=…)."))
    return w.result(ops.ITEM, kinds.PLAYER, w.unit.variables[TABLE]["players"], w.constant(0))


def _first_in(w: Writer, starting: Node) -> Slot:
    """Returns the starting player or, if they are out, the next one who is not."""
    before = w.result(ops.FACT, kinds.PLAYER, first_player(w, starting), layout.RIGHT)
    return next_player(w, before)


def _lap(w: Writer, starting: Node, backwards: Node, order: Node) -> Slot:
    """Returns the players in the order of one lap."""
    players = w.unit.variables[TABLE]["players"]
    if order:
        players = w.listed(order)
        if players.type.member not in (kinds.PLAYER, kinds.NOTHING):
            raise Mistake(order, f"The order is a list of players, not {players.type}.")
    if backwards:
        players, onwards = w.copy(players), w.label()
        w.branch(backwards, False, onwards)
        w.emit(ops.REVERSED, players, players, NONE)
        w.mark(onwards)
    if not starting:
        return players
    return w.result(ops.STARTING, players.type, players, first_player(w, starting))


def resume_turn(w: Writer, player: Slot) -> None:
    """Gives the turn back to whoever had it before a turns() began."""
    w.emit(ops.TURN, EXTRA, player, w.constant(False))


def _run_body(w: Writer, node: ast.For, bind: Bind, loop: Loop, before: Slot | None = None) -> None:
    bind(loop.item)
    before = w.turn_before or before
    with w.having(loops=[*w.loops, loop], loop_line=node.lineno, turn_before=before):
        w.block(node.body)
    w.line = node.lineno


@COURSES.add
def _turns(
    w: Writer,
    node: ast.For,
    bind: Bind,
    /,
    starting: Node = None,
    laps: Node = None,
    *,
    backwards: Node = None,
    order: Node = None,
) -> None:
    """`for player in turns():` gives turns for ever, for some `laps`, or once in an `order`."""
    w.change(node.iter)
    before, yes = w.copy(CURRENT), w.constant(True)
    if laps or order:
        lap = w.copy(_lap(w, starting, backwards, order))
        count = w.number(laps or ast.Constant(1))
        with counting(w, w.constant(0), count) as every, over(w, lap) as loop:
            w.emit(ops.IF_TRUE, w.result(ops.GET, kinds.TRUTH, loop.item, layout.OUT), c=loop.again)
            w.emit(ops.TURN, EXTRA, loop.item, yes)
            _run_body(w, node, bind, Loop(loop.item, loop.again, every.done), before)
    else:
        loop = Loop(_first_in(w, starting), w.label(), w.label())
        with w.having(loop_line=node.lineno):
            top = w.mark(w.label())
            w.emit(ops.IF_FALSE, loop.item, c=loop.done)
            w.emit(ops.TURN, EXTRA, loop.item, yes)
            _run_body(w, node, bind, loop, before)
            w.mark(loop.again)
            if backwards:
                onwards = w.label()
                w.branch(backwards, False, onwards)
                w.emit(ops.NEXT_PLAYER, loop.item, loop.item, w.constant(layout.RIGHT))
                w.jump(top)
                w.mark(onwards)
            w.emit(ops.NEXT_PLAYER, loop.item, loop.item, w.constant(layout.LEFT))
            w.jump(top)
        w.mark(loop.done)
    resume_turn(w, before)


@COURSES.add
def _rounds(
    w: Writer, node: ast.For, bind: Bind, /, count: Node = None, starting: Node = None
) -> None:
    """`for dealer in rounds(3):` numbers the rounds, and gives each another first player."""
    w.change(node.iter)
    first = _first_in(w, starting)
    with counting(w, w.constant(0), w.number(count or ast.Constant(MAX_NUMBER))) as loop:
        again = w.label()
        w.emit(ops.IF_FALSE, first, c=loop.done)
        w.emit(ops.ADD, ROUND, loop.item, w.constant(1))
        w.emit(ops.TURN, EXTRA, NONE, w.constant(False))
        _run_body(w, node, bind, Loop(first, again, loop.done))
        w.mark(again)
        w.emit(ops.NEXT_PLAYER, first, first, w.constant(layout.LEFT))


def _asks(w: Writer, statement: ast.stmt) -> bool:
    return any(is_call(w, node, "menu", *CHOICES) for node in ast.walk(statement))


def _sure_choice(w: Writer, node: ast.AST) -> ast.Call | None:
    """Finds the first choice that a statement or an expression makes whenever it runs."""
    if isinstance(node, ast.Call) and is_call(w, node, "menu", *CHOICES):
        return node
    if isinstance(node, ast.If):
        return _sure_choice(w, node.test)
    if isinstance(node, ast.With):
        return _sure_choice(w, node.items[0].context_expr)
    sometimes = ast.IfExp | ast.BoolOp | ast.Lambda | ast.ListComp | ast.GeneratorExp
    if isinstance(node, sometimes | ast.For | ast.While):
        return None
    return next(filter(None, (_sure_choice(w, each) for each in ast.iter_child_nodes(node))), None)


def _choice_first(w: Writer, statement: ast.stmt) -> None:
    """Writes a statement so that the rest of it is worked out after everybody has answered.

    Else each player's `pot = pot + choose(…)` would add to the pot as it was before the loop.
    """
    choice, ahead = _sure_choice(w, statement), dict[ast.AST, Slot]()
    if choice and not is_call(w, choice, "menu"):
        secretly = isinstance(statement, ast.Assign) and is_secret(w, statement.targets[0])
        try:
            with w.having(secretly=secretly):
                ahead[choice] = w.value(choice)
        except Mistake as mistake:
            w.report(mistake)
            ahead[choice] = NONE
    with w.having(ahead=ahead):
        w.block([statement])


@COURSES.add
def _together(w: Writer, node: ast.For, bind: Bind, /, players: Node = None) -> None:
    """`for player in together():` lets all make the loop's first choice at once, and in secret."""
    first = next((at for at, each in enumerate(node.body) if _asks(w, each)), None)
    if first is None or not _sure_choice(w, node.body[first]):
        message = (
            "together() needs a choose(), confirm() or menu right inside it, and not under an if. "
            "To leave a player out, write `continue` before it."
        )
        raise Mistake(node if first is None else node.body[first], message)
    w.change(node.iter)
    everyone = w.unit.variables[TABLE]["players"]
    group = w.copy(w.expect(players, everyone.type) if players else everyone)
    # Set before the listing, so that it counts as needed all through the pause.
    rest = w.result(ops.COPY, kinds.ANSWERS, w.constant(0), 0)
    answers = Loop(NONE, w.label(), w.label())
    w.statement_start = -1
    begin = begin_listing(w)
    with w.having(listing=Listing(begin), loops=list(w.loops)):
        with over(w, group) as loop:
            if not players:
                out = w.result(ops.GET, kinds.TRUTH, loop.item, layout.OUT)
                w.emit(ops.IF_TRUE, out, c=loop.again)
            bind(loop.item)
            w.loops.append(loop)
            with w.having(frozen="in together() the choice comes first"):
                w.block(node.body[:first])
            w.listing = Listing(begin, loop.again, answers)
            _choice_first(w, node.body[first])
            w.listing, w.loops[-1] = None, answers
            w.block(node.body[first + 1 :])
            w.jump(answers.again)
            w.listing = Listing(begin)
        w.emit(ops.PAUSE, 1, begin)
    w.set(rest, RESULT)
    w.mark(answers.again)
    w.emit(ops.RESUME, rest, begin)
    w.mark(answers.done)
