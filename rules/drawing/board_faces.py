"""The face of a fixed board: its picture or its cells, with a track and labels upon them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.drawing.art import GLYPH
from rules.drawing.faces import (
    DPI,
    MARGIN,
    Box,
    Color,
    Face,
    Figure,
    Icon,
    Outline,
    Point,
    Polygon,
    Shape,
    Stroke,
    Text,
    WholePicture,
)
from rules.drawing.icons import icon_code, icon_files
from rules.drawing.pen import INK, WHITE, mix
from rules.drawing.piece_faces import TOKEN
from rules.drawing.plain_faces import COLORS, PAPER

Cell = tuple[int, int]

# A board's image has at most this many pixels a side, and is enlarged in print if need be.
MAX_PIXELS = 3000
MAX_PRINTED_INCHES = 40
_HEX_HEIGHT = 2 / math.sqrt(3)
_HEX = ((0, -1), (1, -0.5), (1, 0.5), (0, 1), (-1, 0.5), (-1, -0.5))
_SQUARE = ((-1, -1), (1, -1), (1, 1), (-1, 1))


def extent(grid: str, size: Cell) -> Point:
    """Returns a board's width and height, in widths of a cell."""
    if grid != "hex":
        return size
    return size[0] + 0.5, _HEX_HEIGHT * (0.75 * size[1] + 0.25)


@dataclass(frozen=True)
class _Cells:
    hexes: bool
    # A cell's width in pixels.
    unit: float

    def center(self, cell: Cell) -> Point:
        x, y = cell[0] + 0.5, cell[1] + 0.5
        if self.hexes:
            x, y = x + cell[1] % 2 / 2, _HEX_HEIGHT * (0.75 * cell[1] + 0.5)
        return round(x * self.unit, 1), round(y * self.unit, 1)

    def outline(self, cell: Cell, scale: float = 1) -> tuple[Point, ...]:
        (x, y), across = self.center(cell), self.unit / 2 * scale
        down = across * (_HEX_HEIGHT if self.hexes else 1)
        corners = _HEX if self.hexes else _SQUARE
        return tuple((round(x + i * across, 1), round(y + j * down, 1)) for i, j in corners)

    def box(self, cell: Cell, top: float, bottom: float, width: float) -> Box:
        """Returns a box inside a cell. Lengths are in cells, from its center."""
        (x, y), unit = self.center(cell), self.unit
        sides = x - width * unit / 2, y + top * unit, width * unit, (bottom - top) * unit
        return Box(*(round(side) for side in sides))


def board_face(
    key: str,
    title: str,
    grid: str,
    size: Cell,
    *,
    art: str = "",
    color: str = "",
    track: Sequence[Cell] = (),
    looped: bool = False,
    labels: Mapping[Cell, str] | None = None,
    printed_cell: int = TOKEN,
    copies: int = 1,
) -> Face:
    """Draws a board of `size` cells, or with the grid "none" of that many pieces' widths.

    `art` is a glyph or an emoji. `printed_cell` is a cell's width on paper, in pixels.
    """
    width, height = extent(grid, size)
    longest = max(width, height)
    printed = min(printed_cell, MAX_PRINTED_INCHES * DPI / longest)
    pictured = bool(GLYPH.fullmatch(art))
    # A picture keeps all its pixels even on a small board, since players zoom in on it.
    unit = MAX_PIXELS / longest if pictured else min(printed, MAX_PIXELS / longest)
    cells, color = _Cells(grid == "hex", unit), COLORS.get(color, color) or COLORS["green"]
    whole = Box(0, 0, max(1, round(width * unit)), max(1, round(height * unit)))
    every = [(x, y) for y in range(size[1]) for x in range(size[0])]
    ground = PAPER if pictured else mix(color, PAPER, 0.8 if grid == "none" else 0.15)
    shapes: list[Shape] = [Figure((whole.inset(-MARGIN),), ground)]
    if pictured:
        shapes.append(WholePicture(art, whole))
        if grid != "none":
            outlines = (cells.outline(cell) for cell in every)
            lines = (Stroke((*each, each[0]), max(1, round(unit / 90))) for each in outlines)
            shapes += [Figure((line,), "#80808099") for line in lines]
    elif grid != "none":
        shapes += _painted(cells, track or every, [*track, *track[:looped]], labels or {}, color)
    if not pictured:
        shapes += _emblem(cells, whole, art, title * (grid == "none"), bool(track), color)
    shapes += _lettering(cells, track, labels or {})
    pixels = int(whole.width), int(whole.height)
    return Face(key, title, copies, pixels, tuple(shapes), cut="board", zoom=printed / unit)


def _painted(
    cells: _Cells,
    shown: Sequence[Cell],
    track: Sequence[Cell],
    labels: Mapping[Cell, str],
    color: Color,
) -> Iterator[Shape]:
    """Paints light cells on the dark ground. A track's cells are joined, with walls between."""
    light, other = mix(color, PAPER, 0.93), mix(color, PAPER, 0.8)
    if len(track) > 1:
        yield Figure((Stroke(tuple(map(cells.center, track)), round(cells.unit * 0.3)),), light)
    for number, cell in enumerate(dict.fromkeys([*shown, *labels])):
        odd = number % 2 if track else not cells.hexes and sum(cell) % 2
        fill = "#ffe7a3" if cell in labels else other if odd else light
        yield Figure((Polygon(cells.outline(cell, 0.88 if track else 0.96)),), fill)


def _emblem(
    cells: _Cells, whole: Box, emoji: str, title: str, tracked: bool, color: Color
) -> Iterator[Shape]:
    """Marks the middle with the board's emoji, and a mat with its name."""
    middle, side = (whole.width / 2, whole.height / 2), min(whole.width, whole.height)
    if emoji:
        yield Icon(emoji, middle, round(cells.unit * 0.6 if tracked else min(side / 2, cells.unit)))
    if title:
        box = Box(round(whole.width * 0.1), MARGIN, round(whole.width * 0.8), round(side / 6))
        yield Text(title, box, round(side / 8), mix(color, PAPER, 0.35), "display")


def _lettering(cells: _Cells, track: Sequence[Cell], labels: Mapping[Cell, str]) -> Iterator[Shape]:
    halo, least = Outline(WHITE, max(1, round(cells.unit / 70))), max(6, round(cells.unit / 16))
    numbers = {cell: number for number, cell in enumerate(track, 1)}
    for cell, number in numbers.items():
        box = cells.box(cell, -0.37, -0.1, 0.5 if cells.hexes else 0.74)
        align: Literal["center", "left"] = "center" if cells.hexes else "left"
        size = max(least, round(cells.unit * 0.22))
        yield Text(str(number), box, size, INK, "display", align, halo, least)
    for cell, label in labels.items():
        top = -0.12 if cell in numbers else -0.36
        first, _, rest = label.partition(" ")
        if icon_code(first) in icon_files() and not first.isascii():
            if rest and cell in numbers and not cells.hexes:
                box, top = cells.box(cell, -0.44, -0.02, 0.42).moved(cells.unit * 0.22, 0), -0.04
            else:
                box, top = cells.box(cell, top, top + 0.3 if rest else 0.38, 0.8), top + 0.3
            middle = round(box.x + box.width / 2), round(box.y + box.height / 2)
            yield Icon(first, middle, round(box.height * 1.1))
            label = rest
        if label:
            size = max(least, round(cells.unit * (0.42 if len(label) <= 2 else 0.2)))
            yield Text(
                label, cells.box(cell, top, 0.37, 0.74), size, INK, "bold", "center", halo, least
            )
