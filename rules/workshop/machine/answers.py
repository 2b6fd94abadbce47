# playbench: compile
"""Takes a player's move, and says where the rules go on."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from rules.workshop.machine.layout import (
    ANSWERED,
    CHOSE,
    CODE,
    END,
    FIRST,
    HAND,
    IS_CARD,
    KEPT,
    KIND,
    MOST,
    MOVE_ID,
    NONE,
    PICKED,
    RESULT,
    SAID,
    SEALED,
    SITE,
    SLOTS,
    TARGET,
    VALUES,
    ZONE,
)
from rules.workshop.machine.memory import Machine, appended, fact, recount
from rules.workshop.machine.options import FAMILY_BITS, open_end, said_by, said_values, sees

# As the place to go on: somebody has still to choose.
WAIT: Final = -1
# A player's ANSWERED says what the first word of the sealed answer is.
ONE: Final = 1
SEVERAL: Final = 2


def find(m: Machine, seat: i64, move: i64) -> i64:
    """Returns the place of a legal move among the options, or -1."""
    if not (m.waiting >> seat) & 1:
        return -1
    player, options, stride = m.image.seats[seat], m.options, m.image.stride
    at, end = m.mem[player + PICKED], open_end(m, player)
    while at < end:
        if options[at + MOVE_ID] == move:
            return at
        at += stride
    return -1


def _swap(options: vec[i64], one: i64, other: i64, start: i64, stride: i64) -> None:
    for word in range(start, stride):
        options[one + word], options[other + word] = options[other + word], options[one + word]


def _said_card(m: Machine, option: i64) -> i64:
    rom, site = m.image.rom, m.options[option + SITE]
    for place in range(rom[site + SAID]):
        if rom[site + SLOTS + 2 * place + 1] == IS_CARD:
            return m.options[option + VALUES + place]
    return NONE


def _draw_blind(m: Machine, player: i64, option: i64) -> None:
    """Makes a pick from a hidden hand random, since the hand's order would tell what came last."""
    options, stride = m.options, m.image.stride
    family = options[option + MOVE_ID] >> FAMILY_BITS
    alike: list[int] = []
    at = m.mem[player + PICKED]
    while at < m.mem[player + END]:
        if options[at + MOVE_ID] >> FAMILY_BITS == family:
            alike.append(at)
        at += stride
    _swap(options, option, alike[m.rng.below(len(alike))], SITE, stride)


def pick(m: Machine, seat: i64, option: i64) -> bool:
    """Marks an option as picked, and returns whether the seat has now made up its mind."""
    mem, stride, player = m.mem, m.image.stride, m.image.seats[seat]
    most = mem[player + MOST]
    if most == NONE or option != mem[player + END] - stride:
        card = _said_card(m, option)
        if card != NONE and not sees(m, player, card) and fact(m, mem[card + ZONE], KIND) == HAND:
            _draw_blind(m, player, option)
        _swap(m.options, option, mem[player + PICKED], 0, stride)
        mem[player + PICKED] += stride
        if most != NONE and mem[player + PICKED] - mem[player + FIRST] < most * stride:
            return False
    m.waiting &= ~(1 << seat)
    return True


def _result(m: Machine, seat: i64) -> i64:
    """Logs and counts what a seat has picked, and returns it as the value of its choice."""
    player, stride = m.image.seats[seat], m.image.stride
    at, end = m.mem[player + FIRST], m.mem[player + PICKED]
    if m.story is not None and at == end:
        recount(m, CHOSE, seat, m.options[m.mem[player + END] - stride + SITE], [])
    several: i64 = 0
    while at < end:
        site = m.options[at + SITE]
        if m.story is not None:
            recount(m, CHOSE, seat, site, said_values(m, site, said_by(m, at)))
        if m.usage is not None and (card := _said_card(m, at)) != NONE:
            m.use(fact(m, card, CODE), seat)
        if m.mem[player + MOST] == NONE:
            return m.options[at + VALUES]
        several = appended(m, several, m.options[at + VALUES])
        at += stride
    return several


def _deciding(m: Machine, player: i64) -> i64:
    """Returns the option whose code runs: the picked one, or the one that ends a picking."""
    single = m.mem[player + MOST] == NONE
    return m.mem[player + FIRST] if single else m.mem[player + END] - m.image.stride


def _go_on(m: Machine, words: vec[i64], option: i64, result: i64) -> i64:
    mem, rom, site = m.mem, m.image.rom, words[option + SITE]
    said = rom[site + SAID]
    for place in range(said, said + rom[site + KEPT]):
        mem[rom[site + SLOTS + 2 * place]] = words[option + VALUES + place]
    mem[RESULT] = result
    return rom[site + TARGET]


def answer(m: Machine, seat: i64, option: i64) -> i64:
    """Takes a seat's option, and returns the instruction to go on with, or WAIT."""
    if not pick(m, seat, option):
        return WAIT
    if not m.sealed:
        return _go_on(m, m.options, _deciding(m, m.image.seats[seat]), _result(m, seat))
    if m.waiting:
        recount(m, SEALED, seat, 0, [])
        return WAIT
    # An earlier player's code may ask again, so the answers move out of the options.
    for each in range(m.players):
        if (m.asked >> each) & 1:
            player = m.image.seats[each]
            source, target = _deciding(m, player), player + m.image.answer
            for word in range(m.image.stride):
                m.mem[target + word] = m.options[source + word]
            m.mem[target] = _result(m, each)
            m.mem[player + ANSWERED] = ONE if m.mem[player + MOST] == NONE else SEVERAL
    return m.pc


def resume(m: Machine, player: i64) -> i64:
    """Returns the instruction that carries out a player's sealed answer, if there is one."""
    if player == NONE or not m.mem[player + ANSWERED]:
        return m.pc
    m.mem[player + ANSWERED] = 0
    option = player + m.image.answer
    return _go_on(m, m.mem, option, m.mem[option])
