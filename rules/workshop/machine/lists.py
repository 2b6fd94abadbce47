# playbench: compile
"""The library's operations on lists. None changes a list: each returns a new one."""

from mypy_extensions import i64

from rules.workshop.machine import ops
from rules.workshop.machine.layout import EXTRA, LIST_BITS, NONE
from rules.workshop.machine.memory import (
    IS_NONE,
    Fault,
    Machine,
    appended,
    copy_items,
    new_list,
    present,
    size_of,
    spend,
    start_of,
)


def items_of(m: Machine, items: i64) -> list[int]:
    start = start_of(items)
    return [m.heap[start + place] for place in range(size_of(items))]


def list_of(m: Machine, values: list[int]) -> i64:
    items = new_list(m, len(values))
    at = items >> LIST_BITS
    for value in values:
        m.heap[at] = value
        at += 1
    return items


def _place(items: i64, index: i64) -> i64:
    size = size_of(items)
    if not -size <= present(index) < size:
        raise Fault(f"There is no item {index} in a list of {size}. The first is item 0.")
    return index + size if index < 0 else index


def _index(m: Machine, items: i64, item: i64) -> i64:
    start, size, heap = start_of(items), size_of(items), m.heap
    spend(m, size >> 2)
    for place in range(size):
        if heap[start + place] == item:
            return place
    return NONE


def _joined(m: Machine, first: i64, second: i64) -> i64:
    before, after = size_of(first), size_of(second)
    if not (before and after):
        return first if before else second
    if after == 1:
        return appended(m, first, m.heap[start_of(second)])
    both = new_list(m, before + after)
    copy_items(m, start_of(first), start_of(both), before)
    copy_items(m, start_of(second), start_of(both) + before, after)
    return both


def _bound(index: i64, size: i64, missing: i64) -> i64:
    if index == NONE:
        return missing
    return max(0, index + size) if index < 0 else min(index, size)


def _slice(items: i64, low: i64, high: i64) -> i64:
    size = size_of(items)
    low, high = _bound(low, size, 0), _bound(high, size, size)
    return ((start_of(items) + low) << LIST_BITS) + high - low if high > low else 0


def _copied(m: Machine, items: i64) -> i64:
    twin = new_list(m, size_of(items))
    copy_items(m, start_of(items), start_of(twin), size_of(items))
    return twin


def _range(m: Machine, low: i64, high: i64, step: i64) -> i64:
    if present(step) == 0:
        raise Fault("A range cannot have a step of 0.")
    numbers = new_list(m, -((present(low) - present(high)) // step))
    start = start_of(numbers)
    for place in range(size_of(numbers)):
        m.heap[start + place] = low + place * step
    return numbers


def _sorted(m: Machine, items: i64, keys: i64, sizes: i64, down: bool) -> i64:
    """Each item has one of the `keys` or, if there are `sizes`, that many of them."""
    values, numbers = items_of(m, items), items_of(m, keys)
    spend(m, 8 * (len(numbers) + size_of(sizes)))
    if NONE in numbers:
        raise Fault(IS_NONE)
    if not sizes:
        order = sorted(range(len(values)), key=numbers.__getitem__, reverse=down)
    else:
        ranks: list[list[int]] = []
        start = 0
        for size in items_of(m, sizes):
            ranks.append(numbers[start : start + size])
            start += size
        order = sorted(range(len(values)), key=ranks.__getitem__, reverse=down)
    return list_of(m, [values[place] for place in order])


def _rebuilt(m: Machine, op: i64, items: i64) -> i64:
    values = items_of(m, items)
    spend(m, 2 * len(values))
    if op == ops.REVERSED:
        values.reverse()
    elif op == ops.SHUFFLED:
        m.rng.shuffle(values)
    else:
        values = list(dict.fromkeys(values))
    return list_of(m, values)


def _from_rom(m: Machine, at: i64) -> i64:
    if at == NONE:
        return 0
    rom = m.image.rom
    items = new_list(m, rom[at])
    start = start_of(items)
    for place in range(rom[at]):
        m.heap[start + place] = rom[at + 1 + place]
    return items


def _repeated(m: Machine, items: i64, times: i64) -> i64:
    size = size_of(items)
    whole = new_list(m, size * present(times))
    for turn in range(times if whole else 0):
        copy_items(m, start_of(items), start_of(whole) + turn * size, size)
    return whole


def run_list(m: Machine, op: i64, x: i64, y: i64) -> i64:
    if op == ops.LENGTH:
        return size_of(x)
    if op == ops.ITEM:
        return m.heap[start_of(x) + _place(x, y)]
    if op == ops.APPEND:
        return appended(m, x, y)
    if op == ops.INDEX:
        return _index(m, x, y)
    if op == ops.JOIN:
        return _joined(m, x, y)
    if op == ops.SLICE:
        return _slice(x, y, m.mem[EXTRA])
    if op == ops.REPLACE:
        place, twin = _place(x, y), _copied(m, x)
        m.heap[start_of(twin) + place] = m.mem[EXTRA]
        return twin
    if op == ops.WITHOUT:
        place = _place(x, y)
        return _joined(m, _slice(x, 0, place), _slice(x, place + 1, NONE))
    if op == ops.SAME:
        if x == NONE or y == NONE:
            return 1 if x == y else 0
        spend(m, size_of(x) + size_of(y))
        return 1 if items_of(m, x) == items_of(m, y) else 0
    if op == ops.REPEAT:
        return _repeated(m, x, y)
    if op == ops.RANGE:
        return _range(m, x, y, m.mem[EXTRA])
    if op in (ops.SORTED, ops.SORTED_DOWN):
        return _sorted(m, x, y, m.mem[EXTRA], op == ops.SORTED_DOWN)
    if op == ops.PICK:
        return m.heap[start_of(x) + m.rng.below(size_of(x))] if size_of(x) else NONE
    if op == ops.FROM_ROM:
        return _from_rom(m, x)
    if op == ops.STARTING:
        place = _index(m, x, y)
        if place == NONE:
            raise Fault("The list does not have the item to start with.")
        return _joined(m, _slice(x, place, NONE), _slice(x, 0, place))
    return _rebuilt(m, op, x)
