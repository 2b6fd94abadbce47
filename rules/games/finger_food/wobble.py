# playbench: compile
"""The board's wobbly grid lines. Neighbours share each line, so squares never gap or overlap.

Points are integers, with UNIT to a square's side. Print and the table use the same lines.
"""

from typing import Final, final

from rules.engine.rng import Rng, seeded
from rules.games.finger_food.board import Board

UNIT: Final = 200
POINTS_A_SIDE: Final = 4
STEPS_A_CURVE: Final = 5
WOBBLE_STREAM: Final = 0x20000002

Point = tuple[float, float]


@final
class Wobble:
    def __init__(self, board: Board, percent: int) -> None:
        self.board = board
        self.stray = UNIT * percent // 100
        grid, rng = board.grid, seeded(board.seed, 0, WOBBLE_STREAM)
        corners = [
            [self._corner(x, y, rng) for x in range(grid.columns + 1)] for y in range(grid.rows + 1)
        ]
        # Each line is a flat list of its points: x, y, x, y and so on.
        self.across: list[list[int]] = []
        self.down: list[list[int]] = []
        step = UNIT // POINTS_A_SIDE
        for y in range(grid.rows + 1):
            line: list[int] = []
            for x in range(grid.columns):
                loose = self._is_loose(x, y - 1) and self._is_loose(x, y)
                line += corners[y][x]
                for point in range(1, POINTS_A_SIDE):
                    line += [x * UNIT + point * step, y * UNIT + self._jitter(loose, rng)]
            self.across.append(line + corners[y][-1])
        for x in range(grid.columns + 1):
            line = []
            for y in range(grid.rows):
                loose = self._is_loose(x - 1, y) and self._is_loose(x, y)
                line += corners[y][x]
                for point in range(1, POINTS_A_SIDE):
                    line += [x * UNIT + self._jitter(loose, rng), y * UNIT + point * step]
            self.down.append(line + corners[-1][x])

    def _is_loose(self, x: int, y: int) -> bool:
        """Whether a square's sides may wobble.

        The board's edge, tutorials and book stay straight.
        """
        grid = self.board.grid
        inside = 0 <= x < grid.columns and 0 <= y < grid.rows
        return inside and self.board.cells[y * grid.columns + x].room > 0

    def _jitter(self, loose: bool, rng: Rng) -> int:
        return rng.below(2 * self.stray + 1) - self.stray if loose else 0

    def _corner(self, x: int, y: int, rng: Rng) -> list[int]:
        loose = all(self._is_loose(x - left, y - up) for left in (0, 1) for up in (0, 1))
        return [x * UNIT + self._jitter(loose, rng), y * UNIT + self._jitter(loose, rng)]

    def outline(self, square: int) -> list[Point]:
        """Returns the points of a square's outline, clockwise from its top left corner."""
        y, x = divmod(square, self.board.grid.columns)
        top, bottom = _side(self.across[y], x, True), _side(self.across[y + 1], x, True)
        left, right = _side(self.down[x], y, False), _side(self.down[x + 1], y, False)
        return top[:-1] + right[:-1] + bottom[:0:-1] + left[:0:-1]


def _side(line: list[int], place: int, level: bool) -> list[Point]:
    start = 2 * POINTS_A_SIDE * place
    numbers = line[start : start + 2 * POINTS_A_SIDE + 2]
    return list(zip(_curve(numbers[::2], level), _curve(numbers[1::2], not level), strict=True))


def _curve(values: list[int], along: bool) -> list[float]:
    """Traces one coordinate of cubic Béziers through the values, square-on at the corners."""
    at_corner = 2 * UNIT // POINTS_A_SIDE if along else 0
    inner = [values[place + 1] - values[place - 1] for place in range(1, POINTS_A_SIDE)]
    # A handle is a sixth of its point's slope. Integers give the same result on every computer.
    slopes = [at_corner, *inner, at_corner]
    traced: list[float] = []
    for place in range(POINTS_A_SIDE):
        start, end = 6 * values[place], 6 * values[place + 1]
        leaving, arriving = start + slopes[place], end - slopes[place + 1]
        for t in range(STEPS_A_CURVE):
            u = STEPS_A_CURVE - t
            total = u * u * (u * start + 3 * t * leaving) + t * t * (3 * u * arriving + t * end)
            traced.append(total / (6 * STEPS_A_CURVE**3))
    return [*traced, float(values[-1])]
