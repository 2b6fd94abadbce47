# playbench: compile
"""The call stack, and the tidying of the heap.

Each function's variables have fixed addresses, so a call pushes only where to return. A call that
may lead back to its own function first pushes the variables that it needs afterwards.

A *frame* in the rom describes a call or a listing: whether its variables are pushed, how many are
still needed, and an address and a kind for each.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from rules.workshop.machine import ops
from rules.workshop.machine.layout import (
    IS_LIST,
    NONE,
)
from rules.workshop.machine.limits import MAX_DEPTH, MAX_STATE
from rules.workshop.machine.memory import Fault, Machine, new_list, size_of, start_of

PUSHED: Final = 0
LIVE: Final = 1
VARIABLES: Final = 2
TOO_DEEP: Final = f"Calls are over {MAX_DEPTH} deep. Do two cards or functions set each other off?"


def keep(m: Machine, frame: i64) -> None:
    if m.depth >= MAX_DEPTH:
        raise Fault(TOO_DEEP)
    mem, rom = m.mem, m.image.rom
    for place in range(rom[frame + LIVE]):
        mem[m.sp + place] = mem[rom[frame + VARIABLES + 2 * place]]
    m.sp += rom[frame + LIVE]
    m.steps -= rom[frame + LIVE]


def restore(m: Machine, frame: i64) -> None:
    mem, rom = m.mem, m.image.rom
    m.sp -= rom[frame + LIVE]
    for place in range(rom[frame + LIVE]):
        mem[rom[frame + VARIABLES + 2 * place]] = mem[m.sp + place]


def calls(m: Machine) -> list[tuple[int, list[int]]]:
    """Lists the open calls, innermost first: each instruction, and where its variables are now."""
    found: list[tuple[int, list[int]]] = []
    rom, sp = m.image.rom, m.sp
    while sp > m.image.stack:
        sp -= 1
        call = m.mem[sp] - ops.SIZE
        frame = m.image.code[call + 1]
        live = rom[frame + LIVE]
        if rom[frame + PUSHED]:
            sp -= live
            found.append((call, [sp + place for place in range(live)]))
        else:
            found.append((call, [rom[frame + VARIABLES + 2 * place] for place in range(live)]))
    return found


def _carry(m: Machine, old: vec[i64], address: i64) -> None:
    items = m.mem[address]
    if items != NONE:
        m.mem[address] = twin = new_list(m, size_of(items))
        heap, source, target = m.heap, start_of(items), start_of(twin)
        for place in range(size_of(items)):
            heap[target + place] = old[source + place]


def _carry_frame(m: Machine, old: vec[i64], frame: i64, pushed_at: i64) -> None:
    rom = m.image.rom
    for place in range(rom[frame + LIVE]):
        entry = frame + VARIABLES + 2 * place
        if rom[entry + 1] >= IS_LIST:
            _carry(m, old, pushed_at + place if rom[frame + PUSHED] else rom[entry])


def tidy(m: Machine, frame: i64) -> None:
    """Copies the lists that are still needed to the start of the heap, and forgets the rest."""
    rom, old = m.image.rom, m.heap[: m.top]
    m.top = 0
    for root in m.image.roots:
        _carry(m, old, root)
    _carry_frame(m, old, frame, 0)
    sp = m.sp
    while sp > m.image.stack:
        frame = m.image.code[m.mem[sp - 1] - ops.SIZE + 1]
        sp -= 1 + (rom[frame + LIVE] if rom[frame + PUSHED] else 0)
        _carry_frame(m, old, frame, sp)
    if m.top > MAX_STATE:
        raise Fault(f"The game's lists hold over {MAX_STATE:,} items in all.")
    m.tidy_at = 2 * m.top + 128
