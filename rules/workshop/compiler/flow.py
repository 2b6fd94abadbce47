"""Works out which of a function's slots are still needed at each instruction.

That says what an option must keep, what a call that may come back must push, and which lists
survive when the heap is tidied.
"""

from collections.abc import Iterator
from heapq import heappop, heappush

from rules.problems import Problem
from rules.workshop.compiler.code import (
    BRANCHES,
    ITERATORS,
    LABEL,
    PASS,
    Function,
    Instruction,
    Site,
    Slot,
)
from rules.workshop.compiler.writer import NONE
from rules.workshop.machine import ops

_ENDS = (ops.JUMP, ops.RETURN, ops.STOP, ops.FINISH, ops.FAIL)


def _reads(each: Instruction) -> Iterator[Slot]:
    skip_first = each.writes or each.op in (PASS, *ITERATORS)
    for operand in (each.b, each.c) if skip_first else (each.a, each.b, each.c):
        if isinstance(operand, Slot):
            yield operand
        elif isinstance(operand, Site):
            yield from (said.slot for said in operand.said)


def _target(each: Instruction) -> Instruction | None:
    """Returns where else an instruction may lead. A pause leads to its listing, after a redeal."""
    target: Instruction | None = None
    if each.op == ops.OFFER:
        target = each.a.target
    elif each.op in (ops.PAUSE, ops.RESUME):
        target = each.b
    elif each.op in (ops.JUMP, *BRANCHES, *ITERATORS):
        target = each.c
    return target


def _goes_on(each: Instruction) -> bool:
    return each.op not in _ENDS and (each.op != ops.PAUSE or bool(each.a))


def _written(each: Instruction) -> list[Slot]:
    return [each.a, each.b] if each.op in ITERATORS else [each.writes] if each.writes else []


def _shorten(function: Function) -> None:
    """Drops the copies that nothing reads, and those of a result that is read only once."""
    reads: dict[Slot, int] = {}
    for each in function.code:
        for slot in _reads(each):
            reads[slot] = reads.get(slot, 0) + 1
    shorter: list[Instruction] = []
    for each in function.code:
        if each.op == ops.COPY:
            if each.a.function and not each.a.name and each.a not in reads:
                continue
            source = each.b
            once = source.function and not source.name and reads[source] == 1
            if once and shorter and shorter[-1].writes is source:
                shorter[-1].a = each.a
                continue
        shorter.append(each)
    function.code = shorter


def analyse(function: Function) -> list[Problem]:
    """Fills in what is live and what each option keeps. Returns the mistakes that this shows."""
    _shorten(function)
    bits: dict[Slot, int] = {}

    def mask(slots: Iterator[Slot] | list[Slot]) -> int:
        found = 0
        for slot in slots:
            if slot.function is function:
                found |= bits.setdefault(slot, 1 << len(bits))
        return found

    parameters = mask(function.parameters)
    # The low bits go to the slots with names, which are all that `forget_needless` keeps.
    mask([slot for each in function.code for slot in _written(each) if slot.name])
    steps = [
        (
            each,
            mask(_reads(each)),
            mask(_written(each)[:1]),
            _target(each),
            _goes_on(each),
        )
        for each in reversed(function.code)
    ]
    changed = True
    while changed:
        changed, after = False, 0
        for each, reads, writes, target, goes_on in steps:
            there, here = target.live_in if target else 0, after if goes_on else 0
            each.live_out = there | here
            # An iterator sets its item only when it jumps.
            after = reads | (
                there & ~writes | here if each.op in ITERATORS else each.live_out & ~writes
            )
            if after != each.live_in:
                each.live_in, changed = after, True

    in_listing: dict[Instruction | None, int] = {}
    for each in function.code:
        in_listing[each.listing] = in_listing.get(each.listing, 0) | mask(_written(each))
    function.slots = list(bits)
    problems = []
    for each in function.code:
        if each.op == ops.OFFER:
            each.a.kept = function.slots_in(each.a.target.live_in & in_listing[each.listing])
        elif each.op == ops.BEGIN:
            carried = each.live_in & in_listing.get(each, 0) & (in_listing[None] | parameters)
            problems += [
                _carried(function, each, slot) for slot in function.slots_in(carried) if slot.name
            ]

    # A variable that may be read before it is set is None, and not what an earlier call left.
    first = function.code[0]
    unset = function.slots_in(first.live_in & ~parameters)
    function.code[:0] = [Instruction(ops.COPY, slot, NONE, place=first.place) for slot in unset]
    return problems


def find_set(function: Function) -> None:
    """Fills in `set_before`, for a function that never calls itself.

    It leaves out lists, which are tidied away once nothing needs them, and what a listing sets,
    which by then holds the last option's value and not the chosen one's.
    """
    listed = {slot for each in function.code if each.listing for slot in _written(each)}
    own = {*function.variables.values(), *function.loop_items} - listed
    bits = {
        slot: 1 << place
        for place, slot in enumerate(function.slots)
        if slot in own and slot.type.kind != "list"
    }
    code, found = (
        function.code,
        {function.code[0]: sum(bits.get(p, 0) for p in function.parameters)},
    )
    waiting, places = [0], {each: place for place, each in enumerate(code)}
    while waiting:
        place = heappop(waiting)
        each = code[place]
        each.set_before = known = found[each]
        after = known | sum(bits.get(slot, 0) for slot in _written(each)[:1])
        for to, there in (
            (_target(each), after),
            (code[place + 1] if _goes_on(each) else None, known if each.op in ITERATORS else after),
        ):
            if to and (to not in found or found[to] & ~there):
                found[to] = found.get(to, there) & there
                heappush(waiting, places[to])


def forget_needless(function: Function) -> None:
    """Shrinks the masks, of which a long function has megabytes.

    A fault shows only variables with names. All slots matter only where a game can be paused.
    """
    named, whole = (1 << sum(bool(slot.name) for slot in function.slots)) - 1, False
    for each in function.code:
        pauses = each.op in (ops.CALL, ops.BEGIN, ops.PAUSE)
        if not (whole or pauses):
            each.live_in, each.live_out = each.live_in & named, 0
        whole = pauses or (whole and each.op == LABEL)


def unread(function: Function) -> Iterator[Problem]:
    """Remarks on each variable that is set and never read, which is often a misspelt one."""
    read = {slot for each in function.code for slot in _reads(each)}
    for each in function.code:
        slot = each.writes
        if slot and slot.function and slot.name in function.variables and slot not in read:
            read.add(slot)
            if function.variables[slot.name] is slot and not slot.name.startswith("_"):
                yield each.place.source.problem(each.place.line, slot.name)


def _carried(function: Function, begin: Instruction, slot: Slot) -> Problem:
    place = next(e.place for e in function.code if e.listing is begin and slot in _written(e))
    message = (
        f'"{slot.name}" is set while options are listed, and also has a value from before. '
        "Use another name here."
    )
    return place.source.problem(place.line, message)
