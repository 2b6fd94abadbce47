# playbench: compile
"""Lists the options of a choice, and numbers each by what it says.

A move's number depends on no address, so it outlasts changes to the compiler. It tells no secret:
a card that the chooser cannot see counts only as "a card in that zone".
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from rules.workshop.machine.layout import (
    BOARD,
    CELL,
    CODE,
    END,
    EYES,
    FIRST,
    IS_CARD,
    IS_DIE,
    IS_LIST,
    IS_NAME,
    IS_PLAIN,
    KEPT,
    KIND,
    LEAST,
    MOST,
    MOVE_ID,
    NONE,
    NUMBER,
    OFFERED,
    PICKED,
    PROMPT,
    ROW,
    SAID,
    SITE,
    SLOTS,
    VALUE,
    VALUES,
    WHY_NOT,
    ZONE,
)
from rules.workshop.machine.limits import MAX_OPTIONS
from rules.workshop.machine.lists import items_of
from rules.workshop.machine.memory import (
    Fault,
    Machine,
    fact,
    grown,
    new_list,
    size_of,
    spend,
    start_of,
)

_MULTIPLIER: Final = 1_000_003
_MASK: Final = 2**40 - 1
# Options that say the same are a family. The low bits of a move count its members.
FAMILY_BITS: Final = 11
_FEW: Final = 12


def ask(m: Machine, player: i64) -> None:
    mem = m.mem
    if player == NONE:
        raise Fault("The player who should choose is None.")
    bit: i64 = 1 << m.image.rom[mem[player] + CODE]
    if m.asked & bit:
        raise Fault("together() has the same player twice.")
    m.asked |= bit
    m.chooser = player
    mem[player + FIRST] = mem[player + PICKED] = mem[player + END] = m.used
    mem[player + MOST] = NONE
    mem[player + PROMPT] = mem[player + WHY_NOT] = mem[OFFERED] = 0


def sees(m: Machine, player: i64, card: i64) -> bool:
    return (m.mem[card + EYES] >> m.image.rom[m.mem[player] + CODE]) & 1 == 1


def _mixed(code: i64, more: i64) -> i64:
    return (code * _MULTIPLIER + more) & _MASK


def _with_value(m: Machine, code: i64, kind: i64, value: i64) -> i64:
    if kind == IS_PLAIN or value == NONE:
        return _mixed(code, value)
    mem, rom = m.mem, m.image.rom
    if kind == IS_CARD:
        cell = mem[value + CELL]
        code = _mixed(code, rom[mem[mem[value + ZONE]] + CODE])
        if cell != NONE:
            code = _mixed(code, rom[mem[cell] + CODE])
        if sees(m, m.chooser, value):
            return _mixed(code, rom[mem[value] + CODE])
        return _mixed(code, -1)
    if kind == IS_NAME:
        return _mixed(code, rom[m.image.names + value])
    if kind < IS_LIST:
        return _mixed(code, rom[mem[value] + CODE])
    spend(m, size_of(value))
    for place in range(size_of(value)):
        code = _with_value(m, code, kind - IS_LIST, m.heap[start_of(value) + place])
    return _mixed(code, size_of(value))


def offer(m: Machine, site: i64) -> None:
    mem, rom, at = m.mem, m.image.rom, m.used
    mem[OFFERED] += 1
    if mem[OFFERED] > MAX_OPTIONS:
        raise Fault(f"A choice has over {MAX_OPTIONS:,} options. Split it into two choices.")
    m.used = mem[m.chooser + END] = at + m.image.stride
    if m.used > len(m.options):
        m.options = grown(m.options, m.used)
    options, code, said = m.options, rom[site + CODE], rom[site + SAID]
    for place in range(said + rom[site + KEPT]):
        value = mem[rom[site + SLOTS + 2 * place]]
        options[at + VALUES + place] = value
        if place < said:
            code = _with_value(m, code, rom[site + SLOTS + 2 * place + 1], value)
    options[at + MOVE_ID] = code << FAMILY_BITS
    options[at + SITE] = site
    spend(m, m.image.stride)


def _are_copies(m: Machine, player: i64, one: i64, other: i64) -> bool:
    """Whether two cards are the same to a player. On the table, their places tell them apart."""
    if NONE in (one, other):
        return False
    zone = m.mem[one + ZONE]
    return (
        zone == m.mem[other + ZONE]
        and fact(m, zone, KIND) not in (ROW, BOARD)
        and fact(m, one, CODE) == fact(m, other, CODE)
        and sees(m, player, one)
        and sees(m, player, other)
    )


def _repeats(m: Machine, player: i64, earlier: i64, at: i64) -> bool:
    """Whether an option does just what an earlier one of its family does."""
    options, rom = m.options, m.image.rom
    site = options[at + SITE]
    if m.mem[player + MOST] != NONE or site != options[earlier + SITE]:
        return False
    for place in range(rom[site + SAID] + rom[site + KEPT]):
        one, other = options[earlier + VALUES + place], options[at + VALUES + place]
        is_card = rom[site + SLOTS + 2 * place + 1] == IS_CARD
        if one != other and not (is_card and _are_copies(m, player, one, other)):
            return False
    return True


def _latest_of_family(options: vec[i64], first: i64, end: i64, stride: i64, family: i64) -> i64:
    at = end - stride
    while at >= first:
        if options[at + MOVE_ID] >> FAMILY_BITS == family:
            return at
        at -= stride
    return -1


def settle(m: Machine, player: i64) -> None:
    """Drops a player's repeated options, and gives all others a number of their own."""
    mem, options, stride = m.mem, m.options, m.image.stride
    first, end = mem[player + FIRST], mem[player + END]
    if end - first <= stride and mem[player + MOST] == NONE:
        return
    latest: dict[int, int] | None = {} if end - first > _FEW * stride else None
    at = kept = first
    while at < end:
        family = options[at + MOVE_ID] >> FAMILY_BITS
        if latest is None:
            earlier = _latest_of_family(options, first, kept, stride, family)
        else:
            earlier = latest.get(family, -1)
        if earlier < 0 or not _repeats(m, player, earlier, at):
            if earlier >= 0:
                options[at + MOVE_ID] = options[earlier + MOVE_ID] + 1
            if latest is not None:
                latest[family] = kept
            if kept < at:
                for word in range(stride):
                    options[kept + word] = options[at + word]
            kept += stride
        at += stride
    mem[player + END] = kept
    if mem[player + MOST] != NONE:
        # The last option is the one that ends the picking.
        count = (kept - first) // stride - 1
        mem[player + MOST] = most = max(0, min(mem[player + MOST], count))
        mem[player + LEAST] = min(mem[player + LEAST], most)
        if not most:
            mem[player + FIRST] = mem[player + PICKED] = kept - stride


def open_end(m: Machine, player: i64) -> i64:
    """Returns where the options end that the player may take now."""
    mem, stride = m.mem, m.image.stride
    several = mem[player + MOST] != NONE
    if several and mem[player + PICKED] - mem[player + FIRST] < mem[player + LEAST] * stride:
        return mem[player + END] - stride
    return mem[player + END]


def said_values(m: Machine, site: i64, values: list[int]) -> list[list[int]]:
    """Freezes what a label says, for a log that is written later.

    Each value becomes a list of its items. A card is its number; a die, its record and its value.
    """
    frozen: list[list[int]] = []
    for place, value in enumerate(values):
        kind = m.image.rom[site + SLOTS + 2 * place + 1]
        items = items_of(m, value) if kind >= IS_LIST and value != NONE else [value]
        if kind % IS_LIST == IS_CARD:
            items = [each if each == NONE else fact(m, each, NUMBER) for each in items]
        elif kind % IS_LIST == IS_DIE:
            pairs = [[each, each if each == NONE else m.mem[each + VALUE]] for each in items]
            items = [word for pair in pairs for word in pair]
        frozen.append(items)
    return frozen


def noted(m: Machine, site: i64) -> i64:
    """Returns a list of a site and the values that it says now."""
    rom, mem = m.image.rom, m.mem
    note = new_list(m, 1 + rom[site + SAID])
    heap, start = m.heap, start_of(note)
    heap[start] = site
    for place in range(rom[site + SAID]):
        heap[start + 1 + place] = mem[rom[site + SLOTS + 2 * place]]
    return note


def said_items(m: Machine, site: i64) -> i64:
    """Counts the items of the lists that a label says now, which the log has to copy."""
    rom = m.image.rom
    count: i64 = 0
    for place in range(rom[site + SAID]):
        value = m.mem[rom[site + SLOTS + 2 * place]]
        if rom[site + SLOTS + 2 * place + 1] >= IS_LIST and value != NONE:
            count += size_of(value)
    return count


def said_now(m: Machine, site: i64) -> list[int]:
    rom = m.image.rom
    return [m.mem[rom[site + SLOTS + 2 * place]] for place in range(rom[site + SAID])]


def said_by(m: Machine, option: i64) -> list[int]:
    count = m.image.rom[m.options[option + SITE] + SAID]
    return [m.options[option + VALUES + place] for place in range(count)]
