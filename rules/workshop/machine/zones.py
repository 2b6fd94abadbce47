# playbench: compile
"""The library's operations on cards. A zone's cards are linked from its bottom to its top."""

from librt.vecs import vec
from mypy_extensions import i64

from rules.workshop.machine import ops
from rules.workshop.machine.layout import (
    ABOVE,
    BAG,
    BELOW,
    BOARD,
    BOTTOM,
    CELL,
    CODE,
    CONTENT,
    COUNT,
    DOWN,
    EVERYONE,
    EYES,
    FACE_DOWN,
    FLIPPED,
    HAND,
    HOLDS_CARDS,
    ITS_BOARD,
    KIND,
    MOVED,
    NONE,
    NUMBER,
    OWNER,
    REVEALED,
    ROTATION,
    ROW,
    SEEN_BY,
    SHEET,
    SHOWN,
    SHUFFLED,
    STIRRED,
    TOP,
    UNDER,
    ZONE,
)
from rules.workshop.machine.lists import list_of
from rules.workshop.machine.memory import (
    Fault,
    Machine,
    fact,
    new_list,
    present,
    size_of,
    spend,
    start_of,
    write,
)


def _link(mem: vec[i64], zone: i64, below: i64, above: i64) -> None:
    """Makes two cards neighbours. NONE stands for the zone's end."""
    mem[zone + BOTTOM if below == NONE else below + ABOVE] = above
    mem[zone + TOP if above == NONE else above + BELOW] = below


def _hide_again(m: Machine, zone: i64) -> None:
    """Ends all that `reveal` showed of a zone's cards."""
    mem, eyes = m.mem, fact(m, zone, SEEN_BY)
    if fact(m, zone, KIND) == ROW:
        eyes = EVERYONE
    spend(m, mem[zone + COUNT] >> 2)
    card = mem[zone + BOTTOM]
    while card != NONE:
        mem[card + EYES] = 0 if mem[card + DOWN] else eyes
        card = mem[card + ABOVE]
    mem[zone + REVEALED] = 0


def _move(m: Machine, card: i64, zone: i64, cell: i64, how: i64) -> None:
    mem, rom = m.mem, m.image.rom
    source = mem[present(card) + ZONE]
    facts = mem[present(zone)]
    kind, eyes = rom[facts + KIND], rom[facts + SEEN_BY]
    on_table = kind in (ROW, BOARD)
    if kind == BOARD and cell == NONE:
        raise Fault("A card goes onto a cell of a board, and not onto the board itself.")
    if how & FACE_DOWN and eyes and not on_table:
        raise Fault("A card can lie face down only in a row, on a board or in a face-down pile.")
    down: i64 = 1 if on_table and (how & FACE_DOWN or not eyes) else 0
    _link(mem, source, mem[card + BELOW], mem[card + ABOVE])
    mem[source + COUNT] -= 1
    if mem[card + CELL] != NONE:
        mem[mem[card + CELL] + CONTENT] = NONE

    below = mem[zone + TOP]
    if kind == BAG:
        spend(m, mem[zone + COUNT] >> 3)
        for _ in range(m.rng.below(mem[zone + COUNT] + 1)):
            below = mem[below + BELOW]
    elif how & UNDER:
        below = NONE
    _link(mem, zone, card, mem[zone + BOTTOM if below == NONE else below + ABOVE])
    _link(mem, zone, below, card)
    mem[zone + COUNT] += 1
    mem[card + ZONE] = zone
    mem[card + CELL] = cell
    mem[card + DOWN] = down
    mem[card + EYES] = eyes * (1 - down)
    if not on_table:
        # Tokens fall off, and would otherwise mark a hidden card.
        for word in range(card + ROTATION, card + m.image.card_size):
            mem[word] = m.image.mem[word]
        if kind in (HAND, BAG) and mem[zone + REVEALED]:
            _hide_again(m, zone)
    write(m, MOVED, rom[mem[card] + NUMBER], zone if cell == NONE else cell, down | how & UNDER)
    if m.usage is not None and mem[card + EYES]:
        _count_use(m, card, source)


def _count_use(m: Machine, card: i64, source: i64) -> None:
    """Counts a card that has come into somebody's sight."""
    seen_by = fact(m, source, SEEN_BY)
    if not seen_by:
        m.offer(fact(m, card, CODE))
    if not m.image.offers_cards and seen_by != EVERYONE and m.mem[card + EYES] == EVERYONE:
        owner = fact(m, source, OWNER)
        if owner != NONE:
            m.use(fact(m, card, CODE), fact(m, owner, CODE))


def _lay(m: Machine, card: i64, cell: i64, how: i64) -> None:
    board = fact(m, cell, ITS_BOARD)
    if not fact(m, board, HOLDS_CARDS):
        raise Fault("This cell's board holds no cards. Declare it with holds=Card.")
    there = m.mem[cell + CONTENT]
    if there not in (NONE, card):
        raise Fault("A card lies on that cell already. Move it away first.")
    _move(m, card, board, cell, how)
    m.mem[cell + CONTENT] = card


def cards_in(m: Machine, zone: i64) -> i64:
    mem = m.mem
    cards = new_list(m, mem[present(zone) + COUNT])
    heap, at = m.heap, start_of(cards)
    card = mem[zone + BOTTOM]
    while card != NONE:
        heap[at] = card
        at += 1
        card = mem[card + ABOVE]
    return cards


def shuffle(m: Machine, zone: i64) -> None:
    top, mem = m.top, m.mem
    start = start_of(cards_in(m, zone))
    heap, count = m.heap, mem[zone + COUNT]
    below: i64 = NONE
    for place in range(count):
        other = start + place + m.rng.below(count - place)
        card = heap[other]
        heap[other] = heap[start + place]
        _link(mem, zone, below, card)
        below = card
    _link(mem, zone, below, NONE)
    m.top = top
    if mem[zone + REVEALED]:
        _hide_again(m, zone)
    write(m, SHUFFLED, zone, 0, 0)


def _flip(m: Machine, card: i64) -> None:
    mem = m.mem
    if fact(m, mem[present(card) + ZONE], KIND) not in (ROW, BOARD):
        raise Fault("Only a card in a row or on a board can be flipped.")
    down = 1 - mem[card + DOWN]
    mem[card + DOWN] = down
    mem[card + EYES] = 0 if down else EVERYONE
    write(m, FLIPPED, fact(m, card, NUMBER), down, 0)


def _sheet_cards(m: Machine, sheet: i64) -> i64:
    """Lists a sheet's cards in its own order, which tells nothing of where they lie."""
    image = m.image
    spend(m, image.cards)
    by_number = [0] * image.cards
    for place in range(image.cards):
        card = image.first_card + place * image.card_size
        if fact(m, card, SHEET) == sheet:
            by_number[fact(m, card, NUMBER)] = card
    return list_of(m, [each for each in by_number if each])


def _stir(m: Machine, cards: i64, taken: i64) -> None:
    last: i64 = NONE
    spend(m, size_of(cards))
    for place in range(size_of(cards)):
        card = m.heap[start_of(cards) + place]
        if card != NONE and m.mem[card + ZONE] != last:
            last = m.mem[card + ZONE]
            write(m, STIRRED, last, taken, 0)


def run_zone(m: Machine, op: i64, x: i64, y: i64) -> i64:
    if op < ops.LAY_CARD:
        _move(m, x, y, NONE, op - ops.MOVE_CARD)
    elif op < ops.CARDS:
        _lay(m, x, y, op - ops.LAY_CARD)
    elif op == ops.CARDS:
        return cards_in(m, x)
    elif op == ops.SHUFFLE:
        shuffle(m, x)
    elif op == ops.STIR:
        _stir(m, x, y)
    elif op == ops.FLIP:
        _flip(m, x)
    elif op == ops.REVEAL:
        write(m, SHOWN, fact(m, x, NUMBER), y, 0)
        m.mem[x + EYES] |= y
        m.mem[m.mem[x + ZONE] + REVEALED] = 1
    else:
        return _sheet_cards(m, x)
    return NONE
