# playbench: compile
"""The loop that carries out instructions, until the rules wait for a player or end."""

from typing import Final

from mypy_extensions import i64

from rules.engine.state import NOBODY
from rules.workshop.machine import ops
from rules.workshop.machine.answers import resume
from rules.workshop.machine.boards import run_board
from rules.workshop.machine.course import count_turn, pause, run_course
from rules.workshop.machine.frames import TOO_DEEP, keep, restore, tidy
from rules.workshop.machine.layout import ABOVE, LIST, LIST_BITS, NONE, RESULT
from rules.workshop.machine.limits import MAX_DEPTH, MAX_NUMBER
from rules.workshop.machine.lists import run_list
from rules.workshop.machine.memory import IS_NONE, TOO_LARGE, TOO_LONG, Fault, Machine
from rules.workshop.machine.numbers import run_number
from rules.workshop.machine.options import offer
from rules.workshop.machine.zones import run_zone

# The outermost code that runs during a move's last steps is the loop that did not end.
_LAST_STEPS: Final = 60_000
# This mask changes no index. It tells the C compiler that none counts from the end, which spares
# every read a jump.
_PLACE: Final = 2**30 - 1


def _library(m: Machine, op: i64, x: i64, y: i64) -> i64:
    if op < ops.ZONES:
        return run_list(m, op, x, y)
    if op < ops.BOARDS:
        return run_zone(m, op, x, y)
    if op < ops.COURSE:
        return run_board(m, op, x, y)
    if op < ops.NUMBERS:
        return run_course(m, op, x, y)
    if op == ops.FAIL:
        raise Fault(m.image.messages[x])
    return run_number(m, op, x, y)


def _flow(m: Machine, op: i64, a: i64, b: i64, c: i64) -> bool:
    """Carries out an operation that steers the machine, and says whether to go on."""
    if op == ops.BEGIN:
        if m.top > m.tidy_at and not m.relisting:
            tidy(m, a)
        m.listing = m.pc
        m.used = m.asked = 0
    elif op == ops.PAUSE:
        if m.asked:
            pause(m, a != 0)
            return False
        m.mem[RESULT] = 0
        return not m.relisting
    elif op == ops.RESUME:
        m.pc = resume(m, a)
    elif op == ops.KEEP:
        keep(m, a)
    elif op == ops.RESTORE:
        restore(m, a)
    elif op == ops.FINISH:
        count_turn(m)
        m.won, m.ending = m.mem[b], m.mem[c]
        m.seat = NOBODY
        m.waiting = 0
        return False
    return op != ops.STOP


def run(m: Machine, pc: i64) -> None:
    """The common operations are written out here, since a call would cost more than they do."""
    code, rom, mem, steps = m.image.code, m.image.rom, m.mem, m.steps
    outermost: i64 = 1 << 62
    x: i64 = 0
    y: i64 = 0
    while True:
        steps -= 1
        if steps < _LAST_STEPS:
            outermost = min(outermost, (m.depth << 32) + pc)
            if steps < 0:
                m.pc, m.steps = pc + ops.SIZE, 0
                raise Fault(TOO_LONG, outermost & 0xFFFFFFFF)
        pc &= _PLACE
        op = code[pc]
        a = code[pc + 1] & _PLACE
        b = code[pc + 2] & _PLACE
        c = code[pc + 3] & _PLACE
        pc += ops.SIZE
        if op == ops.COPY:
            mem[a] = mem[b]
        elif op >= ops.OFFER:
            m.pc, m.steps = pc, steps
            if op >= ops.LISTS:
                mem[a] = _library(m, op, mem[b], mem[c])
            elif op == ops.OFFER:
                offer(m, a)
            elif _flow(m, op, a, b, c):
                pc = m.pc
            else:
                return
            steps = m.steps
        elif op == ops.FACT:
            x = mem[b]
            if x == NONE:
                break
            mem[a] = x = rom[(mem[x & _PLACE] & _PLACE) + c]
            # Most columns are read to be compared, which is faster here than as the next case.
            op = code[pc]
            if (op == ops.IF_EQUAL or op == ops.IF_UNEQUAL) and code[pc + 1] == a:
                if (x == mem[code[pc + 2] & _PLACE]) == (op == ops.IF_EQUAL):
                    pc = code[pc + 3]
                else:
                    pc += ops.SIZE
        elif op == ops.GET:
            x = mem[b]
            if x == NONE:
                break
            mem[a] = mem[(x & _PLACE) + c]
        elif op == ops.IF_EQUAL:
            if mem[a] == mem[b]:
                pc = c
        elif op == ops.IF_UNEQUAL:
            if mem[a] != mem[b]:
                pc = c
        elif op == ops.IF_FALSE:
            x = mem[a]
            if x == 0 or x == NONE:
                pc = c
        elif op == ops.IF_TRUE:
            x = mem[a]
            if x != 0 and x != NONE:
                pc = c
        elif op == ops.JUMP:
            pc = c
        elif op == ops.NEXT_ITEM:
            x = mem[b]
            if x == NONE:
                break
            if x & (LIST - 1):
                mem[a] = m.heap[x >> LIST_BITS]
                mem[b] = x + LIST - 1
                pc = c
        elif op == ops.NEXT_CARD:
            x = mem[b]
            if x != NONE:
                mem[a] = x
                mem[b] = mem[(x & _PLACE) + ABOVE]
                pc = c
        elif op == ops.IF_LESS:
            x, y = mem[a], mem[b]
            if x == NONE or y == NONE:
                break
            if x < y:
                pc = c
        elif op == ops.IF_AT_MOST:
            x, y = mem[a], mem[b]
            if x == NONE or y == NONE:
                break
            if x <= y:
                pc = c
        elif op == ops.ADD:
            x, y = mem[b], mem[c]
            if x == NONE or y == NONE or not -MAX_NUMBER <= x + y <= MAX_NUMBER:
                break
            mem[a] = x + y
        elif op == ops.SUBTRACT:
            x, y = mem[b], mem[c]
            if x == NONE or y == NONE or not -MAX_NUMBER <= x - y <= MAX_NUMBER:
                break
            mem[a] = x - y
        elif op == ops.PUT:
            x = mem[b]
            if x == NONE:
                break
            mem[(x & _PLACE) + c] = mem[a]
        elif op == ops.CALL:
            if m.depth >= MAX_DEPTH:
                m.pc, m.steps = pc, steps
                raise Fault(TOO_DEEP)
            mem[m.sp] = pc
            m.sp += 1
            m.depth += 1
            pc = c
        elif op == ops.RETURN:
            m.sp -= 1
            m.depth -= 1
            pc = mem[m.sp]
        else:  # MULTIPLY
            x, y = mem[b], mem[c]
            if x == NONE or y == NONE or not -MAX_NUMBER <= x * y <= MAX_NUMBER:
                break
            mem[a] = x * y
    # Only a value that is None or too large ends the loop.
    m.pc, m.steps = pc, steps
    raise Fault(IS_NONE if NONE in (x, y) else TOO_LARGE)
