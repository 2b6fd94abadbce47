# playbench: compile
"""The library's operations on the course of a game: turns, pauses, dice and what is said."""

from mypy_extensions import i64

from rules.engine.state import NOBODY
from rules.workshop.machine import ops
from rules.workshop.machine.layout import (
    BEGAN,
    CODE,
    CURRENT,
    END,
    FACES,
    FIRST,
    LEAST,
    LEFT,
    MOST,
    NONE,
    OUT,
    ROLLED,
    SEEN_BY,
    SPOKE,
    TOLD,
    VALUE,
)
from rules.workshop.machine.memory import (
    Fault,
    Machine,
    appended,
    count_line,
    fact,
    present,
    recount,
    size_of,
    spend,
    start_of,
)
from rules.workshop.machine.options import ask, noted, said_items, said_now, said_values, settle


def count_turn(m: Machine) -> None:
    """A turn counts only if somebody has moved in it."""
    if m.turn_moves:
        m.turn_moves = 0
        m.turns += 1


def lowest_seat(seats: i64) -> i64:
    seat: i64 = 0
    while not (seats >> seat) & 1:
        seat += 1
    return seat


def pause(m: Machine, sealed: bool) -> None:
    """Waits for the players who were asked, unless the game has reached its turn limit."""
    seat = first = lowest_seat(m.asked)
    while m.asked >> seat:
        if (m.asked >> seat) & 1:
            player = m.image.seats[seat]
            if m.mem[player + FIRST] == m.mem[player + END]:
                raise Fault(
                    f"The game is stuck: seat {seat + 1} must choose, and has no option. "
                    'Add one that is always there, such as if_none="Pass".'
                )
            settle(m, player)
        seat += 1
    if not m.relisting:
        # Outside turns(), a turn lasts until somebody else is asked.
        if m.mem[CURRENT] == NONE and (first != m.seat or m.sealed or sealed or m.players == 1):
            count_turn(m)
        m.cut_off = m.turns >= m.turn_limit
    m.sealed = sealed
    m.waiting, m.seat = m.asked, first
    if m.cut_off:
        m.waiting, m.seat = 0, NOBODY


def _next_player(m: Machine, player: i64, side: i64) -> i64:
    for _ in range(m.players):
        player = fact(m, player, side)
        if not m.mem[player + OUT]:
            return player
    return NONE


def _others(m: Machine, player: i64) -> i64:
    others: i64 = 0
    for _ in range(m.players - 1):
        player = fact(m, player, LEFT)
        if not m.mem[player + OUT]:
            others = appended(m, others, player)
    return others


def _roll(m: Machine, sides: i64) -> i64:
    if present(sides) < 1:
        raise Fault(f"A die cannot have {sides} sides.")
    number = m.rng.below(sides) + 1
    count_line(m)
    if m.story is not None:
        recount(m, ROLLED, NONE, 0, [[number]])
    return number


def _roll_die(m: Machine, die: i64) -> i64:
    rom, faces = m.image.rom, fact(m, die, FACES)
    m.mem[die + VALUE] = value = rom[faces + 1 + m.rng.below(rom[faces])]
    m.mem[die + VALUE + 1] = fact(m, die, SEEN_BY)
    count_line(m)
    if m.story is not None:
        recount(m, ROLLED, die, 0, [[value]])
    return value


def _viewers(m: Machine, sides: i64) -> i64:
    """Returns the mask of a list of players or teams."""
    mask: i64 = 0
    spend(m, size_of(sides))
    for place in range(size_of(sides)):
        side = m.heap[start_of(sides) + place]
        if side != NONE:
            mask |= fact(m, side, SEEN_BY)
    return mask


def run_course(m: Machine, op: i64, x: i64, y: i64) -> i64:
    if op == ops.ASK:
        ask(m, x)
    elif op == ops.TURN:
        count_turn(m)
        m.mem[CURRENT] = x
        if m.story is not None and y:
            recount(m, BEGAN, fact(m, x, CODE), 0, [])
    elif op == ops.NEXT_PLAYER:
        return _next_player(m, x, y)
    elif op == ops.OTHERS:
        return _others(m, present(x))
    elif op == ops.SEVERAL:
        m.mem[m.chooser + LEAST] = present(x)
        m.mem[m.chooser + MOST] = present(y)
    elif op == ops.NOTE:
        m.mem[m.chooser + y] = noted(m, x)
    elif op == ops.SAY:
        count_line(m)
        spend(m, said_items(m, x))
        if m.story is not None:
            recount(m, SPOKE, y, x, said_values(m, x, said_now(m, x)))
    elif op == ops.ROLL:
        return _roll(m, x)
    elif op == ops.ROLL_DIE:
        return _roll_die(m, x)
    elif op == ops.TELL:
        count_line(m)
        m.mem[x + 1] |= y
        recount(m, TOLD, y, 0, [[x, m.mem[x]]])
    else:
        return _viewers(m, x)
    return NONE
