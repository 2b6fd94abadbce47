# playbench: compile
"""Takes a player's move, and says where the rules go on."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from rules.workshop.machine.layout import (
    CHOSE,
    CODE,
    END,
    FIRST,
    HAND,
    IS_CARD,
    IS_LIST,
    IS_NAME,
    IS_RECORD,
    KEPT,
    KIND,
    LIST,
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
from rules.workshop.machine.lists import items_of, list_of
from rules.workshop.machine.memory import Machine, appended, fact, recount, size_of, start_of
from rules.workshop.machine.options import FAMILY_BITS, open_end, said_by, said_values, sees

# As the place to go on: somebody has still to choose.
WAIT: Final = -1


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


def _said_design(m: Machine, option: i64) -> i64:
    """Returns the design that an option says: as a card, by its name or by its supply; or NONE."""
    if (card := _said_card(m, option)) != NONE:
        return fact(m, card, CODE)
    image, site = m.image, m.options[option + SITE]
    for place in range(image.rom[site + SAID] if image.offers_cards else 0):
        kind, word = image.rom[site + SLOTS + 2 * place + 1], m.options[option + VALUES + place]
        if kind == IS_NAME and word in image.design_named:
            return image.design_named[word]
        if kind == IS_RECORD and word in image.design_supplied:
            return image.design_supplied[word]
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
        if option != mem[player + PICKED]:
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
        if m.usage is not None and (design := _said_design(m, at)) != NONE:
            m.use(design, seat)
        if m.mem[player + MOST] == NONE:
            return m.options[at + VALUES]
        several = appended(m, several, m.options[at + VALUES])
        at += stride
    return several


def _deciding(m: Machine, player: i64) -> i64:
    """Returns the option whose code runs: the picked one, or the one that ends a picking."""
    single = m.mem[player + MOST] == NONE
    return m.mem[player + FIRST] if single else m.mem[player + END] - m.image.stride


def _sealed_answers(m: Machine) -> i64:
    """Packs all answers into one list, as an earlier player's code may ask again.

    Each is its site, its result, and what it keeps. A list among those is its size and its items.
    """
    rom, seats = m.image.rom, m.image.seats
    asked = [seat for seat in range(m.players) if (m.asked >> seat) & 1]
    words: list[int] = []
    for _, seat in sorted([(m.mem[seats[seat] + FIRST], seat) for seat in asked]):
        option, several = _deciding(m, seats[seat]), m.mem[seats[seat] + MOST] != NONE
        site = m.options[option + SITE]
        words += [site, int(several)]
        _pack(m, words, _result(m, seat), several)
        for place in range(rom[site + SAID], rom[site + SAID] + rom[site + KEPT]):
            is_list = rom[site + SLOTS + 2 * place + 1] >= IS_LIST
            _pack(m, words, m.options[option + VALUES + place], is_list)
    return list_of(m, words)


def _pack(m: Machine, words: list[int], value: i64, is_list: bool) -> None:
    words += [size_of(value), *items_of(m, value)] if is_list and value != NONE else [value]


def _unpack(m: Machine, at: i64, address: i64, is_list: bool) -> i64:
    """Stores the value that is packed at this place of the heap, and returns the next place."""
    word = m.heap[at]
    if not is_list or word in (0, NONE):
        m.mem[address] = word
        return at + 1
    m.mem[address] = (at + 1) * LIST + word
    return at + 1 + word


def resume(m: Machine, address: i64) -> i64:
    """Takes the first of the sealed answers at this address, and returns where it goes on."""
    answers, rom = m.mem[address], m.image.rom
    if not size_of(answers):
        return m.pc
    start = start_of(answers)
    site = m.heap[start]
    at = _unpack(m, start + 2, RESULT, m.heap[start + 1] != 0)
    for place in range(rom[site + SAID], rom[site + SAID] + rom[site + KEPT]):
        entry = site + SLOTS + 2 * place
        at = _unpack(m, at, rom[entry], rom[entry + 1] >= IS_LIST)
    m.mem[address] = answers + (at - start) * (LIST - 1)
    return rom[site + TARGET]


def answer(m: Machine, seat: i64, option: i64) -> i64:
    """Takes a seat's option, and returns the instruction to go on with, or WAIT."""
    if not pick(m, seat, option):
        return WAIT
    if m.waiting:
        recount(m, SEALED, seat, 0, [])
        return WAIT
    mem, rom = m.mem, m.image.rom
    if m.sealed:
        mem[RESULT] = _sealed_answers(m)
        return m.pc
    option = _deciding(m, m.image.seats[seat])
    site = m.options[option + SITE]
    for place in range(rom[site + SAID], rom[site + SAID] + rom[site + KEPT]):
        mem[rom[site + SLOTS + 2 * place]] = m.options[option + VALUES + place]
    mem[RESULT] = _result(m, seat)
    return rom[site + TARGET]
