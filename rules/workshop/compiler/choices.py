"""The words that wait for a player: choose, choose_several, confirm, menu and option.

Each lists its options between a BEGIN and a PAUSE. An option names the code that it leads to, and
keeps the variables that this code needs, so the listing is not run again to take it.
"""

import ast
from collections.abc import Iterator
from contextlib import contextmanager

from rules.workshop.compiler.code import Choice, Instruction, Slot
from rules.workshop.compiler.labels import site_of
from rules.workshop.compiler.loops import applied, each
from rules.workshop.compiler.writer import EXTRA, NONE, RESULT, Listing, Menu, Writer
from rules.workshop.language import kinds
from rules.workshop.language.arguments import Words, flag
from rules.workshop.language.mistakes import Mistake
from rules.workshop.machine import layout, ops
from rules.workshop.machine.limits import MAX_OPTIONS

CHOICES = Words()
# Words that stand only in one kind of statement.
MENUS = Words()
OPTIONS = Words()
LISTING = "listing the options may change nothing"
Node = ast.expr | None
OFFERED = Slot(kinds.NUMBER, address=layout.OFFERED)


def begin_listing(w: Writer) -> Instruction:
    """Writes a BEGIN, before any plain assignments just above, so that a redeal redoes them too."""
    start = w.fresh_start if len(w.code) == w.statement_start else len(w.code)
    begin = w.emit(ops.BEGIN)
    w.code.insert(start, w.code.pop())
    for instruction in w.code[start + 1 :]:
        instruction.listing = begin
    return begin


@contextmanager
def _asking(
    w: Writer, call: ast.Call, player: ast.expr, prompt: Node, why_not: Node
) -> Iterator[None]:
    sealed = w.listing if w.listing and w.listing.answers and not w.frozen else None
    w.change(call.func)
    listing = sealed or Listing(begin_listing(w))
    with w.having(listing=listing, frozen=LISTING, secretly=False):
        w.result(
            ops.ASK, kinds.NOTHING, w.expect(player, kinds.PLAYER, " Who chooses comes first.")
        )
        for label, word in ((prompt, layout.PROMPT), (why_not, layout.WHY_NOT)):
            if label:
                w.result(ops.NOTE, kinds.NOTHING, site_of(w, label), w.constant(word))
        yield
        w.line = call.lineno
        if sealed and sealed.next_player:
            w.jump(sealed.next_player)
        else:
            w.emit(ops.PAUSE, 0, listing.begin)
    if sealed and sealed.answers:
        # What follows runs once everybody has answered.
        w.listing, w.loops[-1] = None, sealed.answers


def _offer(
    w: Writer, choice: Choice, label: ast.expr, kind: str, to: Instruction, item: Slot | None = None
) -> None:
    site = site_of(w, label, kind, item)
    site.choice, site.target = choice, to
    choice.sites.append(site)
    w.emit(ops.OFFER, site)


def _offer_each(
    w: Writer, choice: Choice, options: ast.expr, label: Node, where: Node, to: Instruction
) -> kinds.Type:
    if getattr(options, "id", "") in w.unit.outline.sheets:
        sheet = ast.unparse(options)
        message = f"That would tell where each card lies. Offer unique(c.name for c in {sheet})."
        raise Mistake(options, message)
    if isinstance(options, ast.JoinedStr) or isinstance(getattr(options, "value", None), str):
        raise Mistake(options, 'The options come before the label: (player, options, "Take {}").')
    with each(w, options) as loop:
        if where:
            w.branch(applied(where, loop.item), False, loop.again)
        _offer(w, choice, label or _text("{}", options), "option", to, loop.item)
    return loop.item.type


def _text(text: str, at: ast.AST) -> ast.expr:
    return ast.copy_location(ast.Constant(text), at)


@CHOICES.add
def _choose(
    w: Writer,
    call: ast.Call,
    /,
    player: ast.expr,
    options: ast.expr,
    label: Node = None,
    *,
    where: Node = None,
    if_none: Node = None,
    decline: Node = None,
    prompt: Node = None,
    why_not: Node = None,
    secret: Node = None,
) -> Slot:
    """Waits for a player to pick one of the options, and returns it, or None if they decline."""
    choice = Choice("choose", flag(secret, w.secretly))
    taken, declined, done = w.label(), w.label(), w.label()
    if if_none and decline:
        raise Mistake(call, "`decline` is always offered, so leave out `if_none`.")
    with _asking(w, call, player, prompt, why_not):
        result = w.temp(_offer_each(w, choice, options, label, where, taken))
        if nothing := if_none or decline:
            enough = w.label()
            if if_none:
                w.emit(ops.IF_TRUE, OFFERED, c=enough)
            _offer(w, choice, nothing, "decline", declined)
            w.mark(enough)
    if nothing:
        w.mark(declined)
        w.set(result, NONE)
        w.jump(done)
    w.mark(taken)
    w.set(result, RESULT)
    w.mark(done)
    return result


@CHOICES.add
def _choose_several(
    w: Writer,
    call: ast.Call,
    /,
    player: ast.expr,
    options: ast.expr,
    label: Node = None,
    count: Node = None,
    *,
    least: Node = None,
    most: Node = None,
    where: Node = None,
    done: Node = None,
    prompt: Node = None,
    why_not: Node = None,
    secret: Node = None,
) -> Slot:
    """Waits for a player to pick `count` options, or `least` to `most`, and returns their list."""
    choice, taken = Choice("several", flag(secret, w.secretly)), w.label()
    if count and (least or most):
        raise Mistake(call, "Give either `count`, or `least` and `most`.")
    with _asking(w, call, player, prompt, why_not):
        low = w.number(count or least or ast.Constant(0))
        high = low if count else w.number(most or ast.Constant(MAX_OPTIONS))
        w.emit(ops.SEVERAL, EXTRA, low, high)
        item = _offer_each(w, choice, options, label, where, taken)
        _offer(w, choice, done or _text("Done", call), "done", taken)
    w.mark(taken)
    return w.result(ops.COPY, kinds.list_of(item), RESULT, 0)


@CHOICES.add
def _confirm(
    w: Writer,
    call: ast.Call,
    /,
    player: ast.expr,
    label: ast.expr,
    *,
    decline: Node = None,
    prompt: Node = None,
    secret: Node = None,
) -> Slot:
    """Waits for a player to press a button. With `decline` there are two, and it returns which."""
    choice = Choice("confirm", flag(secret, w.secretly))
    yes, no, done, result = w.label(), w.label(), w.label(), w.temp(kinds.TRUTH)
    with _asking(w, call, player, prompt, None):
        _offer(w, choice, label, "option", yes)
        if decline:
            _offer(w, choice, decline, "decline", no)
    if decline:
        w.mark(no)
        w.set(result, w.constant(False))
        w.jump(done)
    w.mark(yes)
    w.set(result, w.constant(True))
    w.mark(done)
    return result


@MENUS.add
def _menu(
    w: Writer,
    call: ast.Call,
    body: list[ast.stmt],
    /,
    player: ast.expr,
    prompt: Node = None,
    *,
    why_not: Node = None,
    secret: Node = None,
) -> None:
    """`with menu(player):` offers every option() that its lines reach, and runs the chosen one."""
    menu = Menu(Choice("menu", flag(secret)), w.label(), len(w.loops))
    with _asking(w, call, player, prompt, why_not), w.having(menu=menu):
        mistakes = len(w.findings.mistakes)
        w.block(body)
    w.mark(menu.done)
    if not menu.choice.sites and len(w.findings.mistakes) == mistakes:
        raise Mistake(call, 'A menu needs at least one `if option("…"):` inside it.')


@OPTIONS.add
def _option(w: Writer, menu: Menu, to: Instruction, /, label: ast.expr) -> None:
    """`if option("Buy {card}"):` offers this in the menu. Its lines run only if it is chosen."""
    _offer(w, menu.choice, label, "option", to)
