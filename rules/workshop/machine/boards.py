# playbench: compile
"""The library's operations on boards: neighbours, lines and regions."""

from mypy_extensions import i64

from rules.workshop.machine import ops
from rules.workshop.machine.layout import (
    CONTENT,
    DIRECTIONS,
    EXTRA,
    FIRST_CELL,
    GROWS,
    HEIGHT,
    HOLDS_CARDS,
    ITS_BOARD,
    NONE,
    STEPS,
    WIDTH,
    X,
    Y,
)
from rules.workshop.machine.lists import list_of
from rules.workshop.machine.memory import (
    Machine,
    appended,
    fact,
    new_list,
    present,
    spend,
    start_of,
)


def _directions(m: Machine, cell: i64) -> i64:
    return fact(m, fact(m, cell, ITS_BOARD), DIRECTIONS)


def _step_fact(m: Machine, cell: i64, direction: i64) -> i64:
    directions = _directions(m, cell)
    turn = present(direction) % directions
    return STEPS + (2 * turn if directions == 4 else turn)


def _cell_at(m: Machine, board: i64, x: i64, y: i64) -> i64:
    width = fact(m, board, WIDTH)
    if not (0 <= present(x) < width and 0 <= present(y) < fact(m, board, HEIGHT)):
        return NONE
    return fact(m, board, FIRST_CELL) + (y * width + x) * m.image.cell_size


def _cell_on(m: Machine, board: i64, cell: i64) -> i64:
    """Returns the board's own cell at the place of a cell, which may be another board's."""
    if cell == NONE or fact(m, cell, ITS_BOARD) == board:
        return cell
    return _cell_at(m, board, fact(m, cell, X), fact(m, cell, Y))


def _neighbours(m: Machine, cell: i64) -> i64:
    directions = _directions(m, cell)
    found: i64 = 0
    for turn in range(directions):
        other = fact(m, cell, STEPS + (2 * turn if directions == 4 else turn))
        if other != NONE:
            found = appended(m, found, other)
    return found


def _cells(m: Machine, board: i64) -> i64:
    first, size = fact(m, board, FIRST_CELL), m.image.cell_size
    width, height = fact(m, board, WIDTH), fact(m, board, HEIGHT)
    if not fact(m, board, GROWS):
        cells = new_list(m, width * height)
        heap, start = m.heap, start_of(cells)
        for place in range(width * height):
            heap[start + place] = first + place * size
        return cells
    spend(m, (width * height) >> 2)
    reached: set[int] = set()
    for place in range(width * height):
        cell = first + place * size
        if m.mem[cell + CONTENT] != NONE:
            spend(m, 16)
            reached.add(cell)
            for turn in range(_directions(m, cell)):
                reached.add(fact(m, cell, _step_fact(m, cell, turn)))
    reached.discard(NONE)
    return list_of(m, sorted(reached) or [_cell_at(m, board, width // 2, height // 2)])


def _line(m: Machine, cell: i64, direction: i64) -> i64:
    step = _step_fact(m, cell, direction)
    found: i64 = 0
    while (cell := fact(m, cell, step)) != NONE:
        found = appended(m, found, cell)
    return found


def _mark(m: Machine, cell: i64, cards: i64) -> i64:
    """Returns what must be equal along a line or in a region. All cards count as alike."""
    content = m.mem[cell + CONTENT]
    return 1 if cards and content != NONE else content


def _longest_line(m: Machine, through: i64) -> i64:
    cards = fact(m, fact(m, through, ITS_BOARD), HOLDS_CARDS)
    mark = _mark(m, through, cards)
    if mark == NONE:
        return 0
    axes: i64 = 3 if _directions(m, through) == 6 else 4
    longest: i64 = 0
    for axis in range(axes):
        length: i64 = 1
        for side in range(2):
            cell = fact(m, through, STEPS + axis + side * axes)
            while cell != NONE and _mark(m, cell, cards) == mark:
                length += 1
                cell = fact(m, cell, STEPS + axis + side * axes)
        spend(m, length)
        longest = max(longest, length)
    return longest


def _region(m: Machine, start: i64) -> i64:
    cards = fact(m, fact(m, start, ITS_BOARD), HOLDS_CARDS)
    mark, directions = _mark(m, start, cards), _directions(m, start)
    found: list[int] = [start]
    reached: set[int] = {start}
    for cell in found:
        spend(m, 2 * directions)
        for turn in range(directions):
            other = fact(m, cell, STEPS + (2 * turn if directions == 4 else turn))
            if other != NONE and _mark(m, other, cards) == mark and other not in reached:
                reached.add(other)
                found.append(other)
    return list_of(m, found)


def _distance(m: Machine, one: i64, other: i64) -> i64:
    across, down = fact(m, other, X) - fact(m, one, X), fact(m, other, Y) - fact(m, one, Y)
    directions = _directions(m, one)
    if directions == 6:
        # Odd rows are shifted right, so count along the slanted axis instead.
        across -= (fact(m, other, Y) >> 1) - (fact(m, one, Y) >> 1)
        return max(abs(across), abs(down), abs(across + down))
    return abs(across) + abs(down) if directions == 4 else max(abs(across), abs(down))


def run_board(m: Machine, op: i64, x: i64, y: i64) -> i64:
    if op == ops.CONTENT:
        cell = _cell_on(m, present(x), y)
        return NONE if cell == NONE else m.mem[cell + CONTENT]
    if op == ops.STEP:
        return fact(m, x, _step_fact(m, x, y))
    if op == ops.CELL_ON:
        return _cell_on(m, present(x), y)
    if op == ops.CELLS:
        return _cells(m, x)
    if op == ops.CELL_AT:
        return _cell_at(m, x, y, m.mem[EXTRA])
    if op == ops.NEIGHBOURS:
        return _neighbours(m, x)
    if op == ops.LINE:
        return _line(m, x, y)
    if op == ops.LONGEST_LINE:
        return _longest_line(m, x)
    return _region(m, x) if op == ops.REGION else _distance(m, x, y)
