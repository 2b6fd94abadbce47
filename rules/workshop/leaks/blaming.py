"""Finds the line that gave a variable different values in two twins, by running them stepwise."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from rules.engine.state import NOBODY
from rules.workshop.compiler.code import PASS, Place, Slot
from rules.workshop.language.outline import TABLE
from rules.workshop.leaks.moments import Moment
from rules.workshop.linking import Linked
from rules.workshop.machine import ops
from rules.workshop.machine.answers import WAIT, answer
from rules.workshop.machine.layout import NONE
from rules.workshop.machine.lists import items_of
from rules.workshop.machine.memory import TOO_LONG, Fault
from rules.workshop.machine.running import run
from rules.workshop.machine.state import WrittenState
from rules.workshop.machine.zones import shuffle

MOST_STEPS = 20_000


def _steps(moment: Moment) -> Iterator[tuple[int, WrittenState]]:
    """Makes a moment's move again, and yields each instruction's address once it has run."""
    assert moment.last
    state = moment.last.state.clone()
    state.rng, state.lines = moment.luck.clone(), MOST_STEPS
    if moment.seat == NOBODY:
        for bag in state.image.bags:
            shuffle(state, bag)
    pc = state.image.play if moment.seat == NOBODY else answer(state, moment.seat, moment.option)
    while pc != WAIT:
        state.steps, at = 1, pc
        try:
            run(state, pc)
            pc = WAIT
        except Fault as fault:
            pc = state.pc - ops.SIZE if fault.message == TOO_LONG else WAIT
        yield at, state


def _setters(linked: Linked, slot: Slot) -> dict[int, Place]:
    """Returns the instructions that may set a variable, by their addresses."""
    in_record = slot.part is not None and slot.part.owner != TABLE
    return {
        each.address: each.place
        for each, _ in linked.program.instructions
        if (
            each.op == ops.PUT and each.c == slot.address
            if in_record
            else each.a is slot
            and (each.writes or each.op in (PASS, ops.NEXT_ITEM, ops.NEXT_CARD, ops.RESUME))
        )
    }


def _settings(
    linked: Linked, slot: Slot, at: int, moments: Sequence[Moment]
) -> list[tuple[int, Any]]:
    """Lists each instruction that set the variable in these moves, with the value."""
    found: list[tuple[int, Any]] = []
    setters, code, left = _setters(linked, slot), linked.image.code, MOST_STEPS
    owner = slot.part.owner if slot.part else TABLE
    for moment in moments:
        for pc, state in _steps(moment):
            if (left := left - 1) < 0:
                return found
            if pc in setters:
                address = slot.address + (state.mem[code[pc + 2]] if owner != TABLE else 0)
                if _is_meant(linked, owner, address, at):
                    word = state.mem[address]
                    is_list = slot.type.kind == "list" and word != NONE
                    found.append((pc, items_of(state, word) if is_list else word))
    return found


def _is_meant(linked: Linked, owner: str, address: int, at: int) -> bool:
    """Whether an address is the variable at `at`, and not another player's or team's."""
    if owner == "Card":
        return linked.card_records.start <= address < linked.card_records.stop
    return owner not in ("Player", "Team") or address == at


def blame(
    linked: Linked, slot: Slot, at: int, real: Sequence[Moment], twin: Sequence[Moment]
) -> Place | None:
    """Returns the line that made a variable differ in the same moves of a game and its twin."""
    setters = _setters(linked, slot)
    ours, theirs = (_settings(linked, slot, at, moments) for moments in (real, twin))
    for one, other in zip_longest(ours, theirs):
        if one != other:
            return setters[(one or other)[0]]
    if ours:
        return setters[ours[-1][0]]
    # It was set in an earlier move, as a card is that has been shuffled since.
    instructions = linked.program.instructions

    def is_constant(pc: int) -> bool:
        each = instructions[pc // ops.SIZE][0]
        source = each.a if each.op == ops.PUT else each.b
        return each.op in (ops.PUT, ops.COPY) and getattr(source, "constant", None) is not None

    return setters[min(setters, key=is_constant)] if setters else None
