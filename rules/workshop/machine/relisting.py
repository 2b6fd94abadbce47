# playbench: compile
"""Lists the options again after a redeal, and guesses the picks that the viewer has not seen."""

from mypy_extensions import i64

from rules.engine.rng import Rng
from rules.workshop.machine.answers import find, pick
from rules.workshop.machine.layout import END, FIRST, MOST, MOVE_ID, NONE, PICKED
from rules.workshop.machine.limits import MAX_STEPS
from rules.workshop.machine.memory import Fault, Machine, pace
from rules.workshop.machine.options import open_end
from rules.workshop.machine.running import run


def moves_between(m: Machine, at: i64, end: i64) -> list[int]:
    moves: list[int] = []
    while at < end:
        moves.append(m.options[at + MOVE_ID])
        at += m.image.stride
    return moves


def _repeat_picks(m: Machine, real: Machine, seat: i64) -> bool:
    """Gives the viewer the options and picks that they really have, or returns False."""
    player = m.image.seats[seat]
    first, picked = real.mem[player + FIRST], real.mem[player + PICKED]
    listed = moves_between(m, m.mem[player + FIRST], m.mem[player + END])
    if sorted(listed) != sorted(moves_between(real, first, real.mem[player + END])):
        return False
    for move in moves_between(real, first, picked):
        option = find(m, seat, move)
        if option < 0:
            return False
        pick(m, seat, option)
    return True


def _guess_picks(m: Machine, real: Machine, seat: i64, rng: Rng) -> None:
    player, stride = m.image.seats[seat], m.image.stride
    if (real.waiting >> seat) & 1:
        # Others can count the moves of a player who is still picking.
        count = (real.mem[player + PICKED] - real.mem[player + FIRST]) // stride
        most = m.mem[player + MOST]
        for _ in range(0 if most == NONE else min(count, most - 1)):
            left = (m.mem[player + END] - m.mem[player + PICKED]) // stride - 1
            pick(m, seat, m.mem[player + PICKED] + stride * rng.below(left))
        return
    while (m.waiting >> seat) & 1:
        left = (open_end(m, player) - m.mem[player + PICKED]) // stride
        pick(m, seat, m.mem[player + PICKED] + stride * rng.below(left))


def relist(m: Machine, real: Machine, viewer: i64, rng: Rng) -> bool:
    """Lists the options of `m`, a redealt clone of `real`. False: the deal does not fit the pause.

    It does not fit if somebody else would be asked, or nothing offered, or the viewer offered
    something else. Then `m` is spoilt.
    """
    if not real.waiting:
        return True
    m.relisting = True
    m.steps = MAX_STEPS
    m.used = m.asked = 0
    try:
        run(m, m.listing)
    except Fault:
        return False
    finally:
        m.relisting = False
        pace(m)
    if m.asked != real.asked:
        return False
    for seat in range(m.players):
        if (m.asked >> seat) & 1:
            if seat != viewer:
                _guess_picks(m, real, seat, rng)
            elif not _repeat_picks(m, real, seat):
                return False
    m.waiting, m.seat = real.waiting, real.seat
    return True
