"""Where pieces and their backs lie on a sheet of paper. Lengths are pixels at 300 dpi."""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from cards.paint.painting import BLEED
from rules.drawing.faces import DPI, Point

Paper = tuple[float, float]
PAPERS: dict[str, Paper] = {
    "a4": (210 / 25.4 * DPI, 297 / 25.4 * DPI),
    "letter": (8.5 * DPI, 11 * DPI),
}
# Few printers reach the outer quarter of an inch.
EDGE = DPI / 4
# The space on each side of a fold, which is cut off.
GUTTER = 30


class Spot(NamedTuple):
    center: Point
    # Quarter turns, clockwise.
    turns: int


@dataclass(frozen=True)
class Grid:
    """A grid of equal pieces, whose backs are its mirror image about the middle of the paper."""

    paper: Paper
    # A piece's size as it lies on the page, and the gap between two pieces.
    piece: tuple[float, float]
    gap: float
    turned: bool
    # If the sheet is folded, the axis that the fold halves: 0 puts the backs on the right, and 1
    # below. Otherwise they are on its other side.
    fold: int | None = None

    def count(self, axis: int) -> int:
        room = self.paper[axis] - 2 * EDGE
        room = room / 2 - GUTTER if axis == self.fold else room
        return int(room // (self.piece[axis] + self.gap))

    def middles(self, axis: int) -> list[float]:
        count, step = self.count(axis), self.piece[axis] + self.gap
        before = count * step + GUTTER if axis == self.fold else count * step / 2
        return [self.paper[axis] / 2 - before + (place + 0.5) * step for place in range(count)]

    def fronts(self) -> list[Spot]:
        return [Spot((x, y), self.turned) for y, x in product(self.middles(1), self.middles(0))]

    def behind(self, front: Spot) -> Spot:
        """Returns where a front's back goes, so that the piece's top is the same on both sides."""
        x, y = front.center
        if self.fold == 1:
            return Spot((x, self.paper[1] - y), 2 - front.turns)
        return Spot((self.paper[0] - x, y), -front.turns)


def best_grid(size: tuple[int, int], paper: Paper, bleed: bool, folded: bool = False) -> Grid:
    grids = (
        Grid(paper, (size[turned], size[not turned]), BLEED * bleed, turned, fold)
        for fold in ((0, 1) if folded else (None,))
        for turned in (False, True)
    )
    return max(grids, key=lambda grid: grid.count(0) * grid.count(1))
