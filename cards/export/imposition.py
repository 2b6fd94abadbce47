"""Lays pieces out on pages at their true size, with their backs and the lines to cut along."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from cards.export.choices import Choices
from cards.export.grids import EDGE, PAPERS, Grid, Spot, best_grid
from cards.export.overprints import Overprinter
from cards.export.pdf.file import PdfFile
from cards.export.pdf.page import Edges, Page
from cards.export.pieces import Piece
from cards.paint.image_files import Finish
from cards.paint.painting import BLEED, BLEED_BEFORE, edge_of
from rules.drawing.faces import Box, Point

_MARK, _MARK_GAP, _CROSS = 60, 6, 14
_DRIFT = 24
_CUTTING_GREY = 0.45


@dataclass(frozen=True)
class Imposer:
    pdf: PdfFile
    choices: Choices
    finish: Finish
    # Whether a page of backs follows each page of fronts.
    duplex: bool
    overprinter: Overprinter
    on_page: Callable[[], None]

    def add(self, pieces: Sequence[Piece]) -> None:
        paper, bleed = PAPERS[self.choices.paper], self.finish.bleed
        kinds: dict[tuple[tuple[int, int], bool], list[Piece]] = {}
        for piece in pieces:
            folds = self.choices.folds and piece.back is not None
            kinds.setdefault((piece.printed_size, folds), []).append(piece)
        for (size, folds), same in kinds.items():
            copies = (each for each in same for _ in range(each.copies))
            grids = best_grid(size, paper, bleed, folds), best_grid(size, paper, bleed)
            if self.choices.layout == "single":
                for piece in copies:
                    self._alone(piece)
            elif grid := next((each for each in grids if each.fronts()), None):
                while batch := list(zip(grid.fronts(), copies, strict=False)):
                    self._sheet(grid, batch, folds)
            else:
                for piece in copies:
                    self._tiled(piece, folds)

    def _alone(self, piece: Piece) -> None:
        """Gives each side a page of its own size, with bleed and with no marks."""
        (width, height), bleed = piece.printed_size, BLEED / 2
        for side in (piece, piece.back)[: 1 + self.duplex]:
            with self.pdf.page((width + 2 * bleed, height + 2 * bleed)) as page:
                page.trim, page.bleed = (bleed, bleed, bleed + width, bleed + height), bleed
                with page.placed((page.size[0] / 2, page.size[1] / 2)):
                    if side:
                        # The image has half a pixel less bleed than the page, on two sides.
                        self._draw(page, side, spread=0.5)
                    if side is piece:
                        self.overprinter.draw(page, piece)
        self.on_page()

    def _sheet(self, grid: Grid, fronts: list[tuple[Spot, Piece]], folds: bool) -> None:
        """A piece that `folds` but is too large for that gets its back on the next page."""
        backs = [(grid.behind(spot), piece.back) for spot, piece in fronts if piece.back]
        with self.pdf.page(grid.paper) as page:
            if grid.fold is not None:
                self._backs(page, backs)
                _fold_line(page, grid.fold)
            for spot, piece in fronts:
                with page.placed(*spot):
                    self._draw(page, piece)
                    self.overprinter.draw(page, piece)
            self._cutting_lines(page, grid, fronts)
            shown = [*fronts, *(backs if grid.fold is not None else [])]
            page.trim, page.bleed = _around(grid, (spot for spot, _ in shown)), grid.gap / 2
        if self.duplex or (folds and grid.fold is None):
            offset = self.choices.back_offset
            with self.pdf.page(grid.paper) as page, page.placed(offset):
                self._backs(page, backs)
                if folds:
                    self._cutting_lines(page, grid, backs)
                behind = (grid.behind(spot) for spot, _ in fronts)
                page.trim, page.bleed = _around(grid, behind, offset), grid.gap / 2
        self.on_page()

    def _backs(self, page: Page, backs: list[tuple[Spot, Piece]]) -> None:
        # A larger copy lies underneath, so that a printer's drift shows no white edge.
        for spread in (0,) if self.finish.bleed else (_DRIFT, 0):
            for spot, back in backs:
                with page.placed(*spot):
                    self._draw(page, back, spread)

    def _cutting_lines(self, page: Page, grid: Grid, placed: list[tuple[Spot, Piece]]) -> None:
        rectangles = []
        for spot, piece in placed:
            with page.placed(*spot):
                if not _shaped_line(page, piece):
                    rectangles.append(spot.center)
                    # Without a hairline, neighbors of one color would run together.
                    if not grid.gap:
                        _hairline(page, piece.printed_size)
        if rectangles:
            xs, ys = (_cuts(rectangles, axis, grid.piece[axis]) for axis in (0, 1))
            _crop_marks(
                page, xs, ys, _around(grid, (s for s, _ in placed)), grid.gap / 2, grid.fold
            )

    def _tiled(self, piece: Piece, folds: bool) -> None:
        """Prints a piece larger than the paper in equal parts, one a page."""
        paper, size = PAPERS[self.choices.paper], piece.printed_size
        room = [side - 2 * EDGE - 1 for side in paper]
        upright, sideways = (
            [math.ceil(size[axis] / each[axis]) for axis in (0, 1)] for each in (room, room[::-1])
        )
        turned = math.prod(sideways) < math.prod(upright)
        counts = sideways if turned else upright
        width, height = size[0] / counts[0], size[1] / counts[1]
        grid = Grid(paper, (height, width) if turned else (width, height), 0, turned)
        front = Spot((paper[0] / 2, paper[1] / 2), turned)
        sides = (
            (piece, front, (0.0, 0.0)),
            (piece.back, grid.behind(front), self.choices.back_offset),
        )
        for right, down in _offsets(counts):
            for side, spot, offset in sides[: 1 + (self.duplex or folds)]:
                with self.pdf.page(paper) as page, page.placed(offset):
                    if side is None:
                        continue
                    with page.placed(*spot):
                        page.clip(Box(-width / 2, -height / 2, width, height))
                        across = -right if side is piece else right
                        with page.placed((across * width, -down * height)):
                            self._draw(page, side)
                            _shaped_line(page, side)
                    page.trim = edges = _around(grid, [spot], offset)
                    if side is piece or folds:
                        _crop_marks(page, list(edges[::2]), list(edges[1::2]), edges, 0)
            self.on_page()

    def _draw(self, page: Page, piece: Piece, spread: float = 0) -> None:
        (width, height), bleed = piece.printed_size, self.finish.bleed * piece.zoom
        before, more = BLEED_BEFORE * bleed, BLEED * bleed
        wide, high = width + 2 * spread, height + 2 * spread
        with page.placed((-wide / 2, -high / 2)):
            if bleed > 1:
                # An enlarged bleed would reach into the next piece.
                page.clip(Box(0, 0, wide, high).inset(-BLEED / 2))
            elif not bleed and (edge := edge_of(piece.cut, (round(wide), round(high)))):
                # The image's white corners would cover what lies under them.
                page.clip_to(edge)
            box = Box(-before, -before, wide + more, high + more)
            page.image(self.finish.file(piece.fingerprint), box)


def _offsets(counts: list[int]) -> Iterator[Point]:
    for row, column in product(range(counts[1]), range(counts[0])):
        yield column - (counts[0] - 1) / 2, row - (counts[1] - 1) / 2


def _around(grid: Grid, spots: Iterable[Spot], offset: Point = (0, 0)) -> Edges:
    xs, ys = zip(*((s.center[0] + offset[0], s.center[1] + offset[1]) for s in spots), strict=True)
    across, down = grid.piece[0] / 2, grid.piece[1] / 2
    return min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down


def _cuts(centers: list[Point], axis: int, side: float) -> list[float]:
    return sorted({round(at[axis] + half, 2) for at in centers for half in (-side / 2, side / 2)})


def _hairline(page: Page, size: tuple[int, int]) -> None:
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
    page.line(*((x * size[0] / 2, y * size[1] / 2) for x, y in corners), grey=_CUTTING_GREY)


def _shaped_line(page: Page, piece: Piece) -> bool:
    """Draws the line around a hex or a disc, where crop marks are no help. False for others."""
    if edge := edge_of(piece.cut, piece.printed_size):
        with page.placed((-piece.printed_size[0] / 2, -piece.printed_size[1] / 2)):
            # A dark line on a light one shows on any ground.
            page.outline(edge, grey=1, width=3.6)
            page.outline(edge, grey=0.15, width=1.6)
    return edge is not None


def _fold_line(page: Page, axis: int) -> None:
    width, height = page.size
    ends = ((width / 2, 0), (width / 2, height)), ((0, height / 2), (width, height / 2))
    page.line(*ends[axis], width=2, dash=18)


def _crop_marks(
    page: Page,
    xs: list[float],
    ys: list[float],
    edges: Edges,
    bleed: float,
    fold: int | None = None,
) -> None:
    """Draws crop marks in the margins, and a cross at each corner, which outlasts the first cut.

    The margin beyond a fold holds the backs, and gets none.
    """
    (left, top, right, bottom), near, far = edges, bleed + _MARK_GAP, bleed + _MARK
    for x in xs:
        page.line((x, top - far), (x, top - near))
        if fold != 1:
            page.line((x, bottom + near), (x, bottom + far))
    for y in ys:
        page.line((left - far, y), (left - near, y))
        if fold != 0:
            page.line((right + near, y), (right + far, y))
    for x, y in product(xs, ys):
        page.line((x - _CROSS, y), (x + _CROSS, y), grey=0.55)
        page.line((x, y - _CROSS), (x, y + _CROSS), grey=0.55)
