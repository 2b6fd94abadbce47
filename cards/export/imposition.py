"""Lays pieces out on pages at their true size, with crop marks and their backs."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise, product

from cards.export.pdf_file import Page, PdfFile
from cards.export.pieces import Piece
from cards.paint.image_files import Finish
from cards.paint.painting import BLEED, BLEED_BEFORE
from rules.drawing.faces import DPI, Box, Point

Paper = tuple[float, float]
PAPERS: dict[str, Paper] = {
    "a4": (210 / 25.4 * DPI, 297 / 25.4 * DPI),
    "letter": (8.5 * DPI, 11 * DPI),
}
# Few printers reach the outer quarter of an inch.
EDGE = DPI / 4
_MARK, _MARK_GAP, _CROSS = 60, 6, 14
_SMALL_PRINT_GAP = 8
_DRIFT = 24
# Where the version's label fits inside a piece that is no rectangle: its share of the piece's
# width, and how far down from the middle it ends.
_LABEL_ROOM = {"hex": (0.3, 0.86), "round": (0.46, 0.92)}


@dataclass(frozen=True)
class Grid:
    """A grid of equal pieces, centered so that the page of backs is its mirror image."""

    paper: Paper
    # A piece's size as it lies on the page, and the gap between two pieces.
    piece: tuple[float, float]
    gap: float
    turned: bool

    def count(self, axis: int) -> int:
        return int((self.paper[axis] - 2 * EDGE) // (self.piece[axis] + self.gap))

    def middles(self, axis: int) -> list[float]:
        count, step = self.count(axis), self.piece[axis] + self.gap
        return [self.paper[axis] / 2 + (place - (count - 1) / 2) * step for place in range(count)]

    def centers(self) -> list[Point]:
        return [(x, y) for y, x in product(self.middles(1), self.middles(0))]

    def cuts(self, axis: int) -> list[float]:
        half = self.piece[axis] / 2
        return sorted({round(at + side, 2) for at in self.middles(axis) for side in (-half, half)})


def best_grid(size: tuple[int, int], paper: Paper, bleed: bool) -> Grid:
    gap = BLEED if bleed else 0
    grids = (Grid(paper, size, gap, False), Grid(paper, (size[1], size[0]), gap, True))
    return max(grids, key=lambda grid: grid.count(0) * grid.count(1))


@dataclass(frozen=True)
class Imposer:
    pdf: PdfFile
    finish: Finish
    duplex: bool
    # The stored image of the version's name, and its size.
    small_print: tuple[str, tuple[int, int]]
    on_page: Callable[[], None]

    def add(self, pieces: Sequence[Piece]) -> None:
        for size in dict.fromkeys(piece.printed_size for piece in pieces):
            grid = best_grid(size, self.pdf.size, self.finish.bleed)
            same = (each for each in pieces if each.printed_size == size)
            copies = (each for each in same for _ in range(each.copies))
            if room := len(grid.centers()):
                while batch := list(islice(copies, room)):
                    self._sheet(grid, batch)
            else:
                for piece in copies:
                    self._tiled(piece)

    def _sheet(self, grid: Grid, batch: list[Piece]) -> None:
        places = list(zip(grid.centers(), batch, strict=False))
        with self.pdf.page() as page:
            for center, piece in places:
                with page.placed(center, grid.turned):
                    self._front(page, piece)
            # Hexes and discs have a line of their own to cut along.
            if rectangles := [center for center, piece in places if piece.cut not in _LABEL_ROOM]:
                _crop_marks(page, grid)
            for center in [] if grid.gap else rectangles:
                _outline(page, center, grid.piece)
        if self.duplex:
            with self.pdf.page() as page:
                # A larger copy lies underneath, so that a printer's drift shows no white edge.
                for spread in (0,) if self.finish.bleed else (_DRIFT, 0):
                    for (x, y), piece in places:
                        if piece.back:
                            # A flip on the long edge swaps left and right, and reverses a turn.
                            with page.placed((grid.paper[0] - x, y), -grid.turned):
                                self._draw(page, piece.back, spread)
        self.on_page()

    def _tiled(self, piece: Piece) -> None:
        """Prints a piece larger than the paper in equal parts, one a page, with no back."""
        paper, size = self.pdf.size, piece.printed_size
        room = [side - 2 * EDGE - 1 for side in paper]
        upright, sideways = (
            [math.ceil(size[axis] / each[axis]) for axis in (0, 1)] for each in (room, room[::-1])
        )
        turned = math.prod(sideways) < math.prod(upright)
        counts = sideways if turned else upright
        width, height = size[0] / counts[0], size[1] / counts[1]
        for right, down in _offsets(counts):
            with self.pdf.page() as page, page.placed((paper[0] / 2, paper[1] / 2), turned):
                with page.placed((0, 0)):
                    page.clip(Box(-width / 2, -height / 2, width, height))
                    with page.placed((-right * width, -down * height)):
                        self._front(page, piece)
                _marks_at(page, [-width / 2, width / 2], [-height / 2, height / 2], 0)
            if self.duplex:
                with self.pdf.page():
                    pass
            self.on_page()

    def _draw(self, page: Page, piece: Piece, spread: float = 0) -> None:
        (width, height), bleed = piece.printed_size, self.finish.bleed * piece.zoom
        before, more = BLEED_BEFORE * bleed, BLEED * bleed
        box = Box(-width / 2 - before, -height / 2 - before, width + more, height + more)
        page.image(self.finish.file(piece.fingerprint), box.inset(-spread))

    def _front(self, page: Page, piece: Piece) -> None:
        """Draws a front, then the version's label on top, so that versions can share the image.

        Backs get no label, since it would mark the cards.
        """
        self._draw(page, piece)
        stored, (width, height) = self.small_print
        across, down = _LABEL_ROOM.get(piece.cut, (0.9, 1))
        scale = min(1, piece.printed_size[0] * across / width)
        top = piece.printed_size[1] * down / 2 - _SMALL_PRINT_GAP - height * scale
        page.image(stored, Box(-width * scale / 2, top, width * scale, height * scale))


def _offsets(counts: list[int]) -> Iterator[Point]:
    for row, column in product(range(counts[1]), range(counts[0])):
        yield column - (counts[0] - 1) / 2, row - (counts[1] - 1) / 2


def _outline(page: Page, center: Point, size: tuple[float, float]) -> None:
    """Draws a hairline around a piece, or neighbors of one color would run together."""
    corners = [
        (center[0] + right * size[0] / 2, center[1] + down * size[1] / 2)
        for right, down in ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
    ]
    for start, end in pairwise(corners):
        page.line(start, end, grey=0.45)


def _crop_marks(page: Page, grid: Grid) -> None:
    _marks_at(page, grid.cuts(0), grid.cuts(1), grid.gap / 2)


def _marks_at(page: Page, xs: list[float], ys: list[float], bleed: float) -> None:
    """Draws crop marks in the margins, and a cross at each corner, which outlasts the first cut."""
    near, far = bleed + _MARK_GAP, bleed + _MARK
    for x in xs:
        page.line((x, ys[0] - far), (x, ys[0] - near))
        page.line((x, ys[-1] + near), (x, ys[-1] + far))
    for y in ys:
        page.line((xs[0] - far, y), (xs[0] - near, y))
        page.line((xs[-1] + near, y), (xs[-1] + far, y))
    for x, y in product(xs, ys):
        page.line((x - _CROSS, y), (x + _CROSS, y), grey=0.55)
        page.line((x, y - _CROSS), (x, y + _CROSS), grey=0.55)
