"""Reads a game's memory: its cards, its lists, and the variables of the functions under way."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.workshop.compiler.code import Function, Place, Slot
from rules.workshop.language.mistakes import written
from rules.workshop.linking import Linked
from rules.workshop.machine import layout, ops
from rules.workshop.machine.frames import calls
from rules.workshop.machine.memory import Machine


@dataclass(frozen=True)
class Frame:
    function: Function
    place: Place
    # The slots that the function will still read, with their values.
    live: dict[Slot, int]
    # The variables that it has set, as bits, whether or not it will read them again.
    variables: int = 0


def cards_in(state: Machine, zone: int) -> Iterator[int]:
    """Yields the records of a zone's cards, from the bottom."""
    card = state.mem[zone + layout.BOTTOM]
    while card != layout.NONE:
        yield card
        card = state.mem[card + layout.ABOVE]


def frames(linked: Linked, state: Machine, at: int) -> list[Frame]:
    """Lists the functions under way, innermost first. That one is about to run the address `at`."""
    instructions = linked.program.instructions
    instruction, function = instructions[at // ops.SIZE]
    live = {slot: state.mem[slot.address] for slot in function.slots_in(instruction.live_in)}
    found = [Frame(function, instruction.place, live, instruction.set_before)]
    for call, addresses in calls(state):
        instruction, function = instructions[call // ops.SIZE]
        slots, values = (
            function.slots_in(instruction.live_out),
            (state.mem[each] for each in addresses),
        )
        live = dict(zip(slots, values, strict=True))
        found.append(Frame(function, instruction.place, live, instruction.set_before))
    return found


def none_in(linked: Linked, state: Machine) -> str:
    """Quotes the expression whose being None has just stopped an instruction, or returns ""."""
    each = linked.program.instructions[max(state.pc - ops.SIZE, 0) // ops.SIZE][0]
    for slot in (each.b, each.a, each.c) if each.op == ops.PUT else (each.a, each.b, each.c):
        read = isinstance(slot, Slot) and slot is not each.writes and slot.constant is None
        if read and state.mem[slot.address] == layout.NONE and (slot.name or slot.origin):
            return f"`{slot.name}`" if slot.name else written(slot.origin)
    return ""
