"""What is drawn on one page of a PDF. It is plain data, so a page can be kept in the cache.

Lengths are pixels at 300 dpi from the page's top left corner, as on a face.
"""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby

from cards.export.pdf.letters import UNITS, Advance
from rules.drawing.faces import Box, Color, Ellipse, Point, Polygon

# The letters in one of a PDF's Type 3 fonts. The code 0 is left out, as some viewers skip it.
PER_FONT = 255
# How far a quarter of a circle's control points are from its ends, in radii.
_ROUND = 4 * (math.sqrt(2) - 1) / 3

# Left, top, right and bottom.
Edges = tuple[float, float, float, float]


@dataclass
class Alphabet:
    """Numbers the letters that some pages use.

    A kerned letter counts as another: viewers would read a nudge between two letters as a space.
    """

    name: str
    letters: dict[Advance, int] = field(default_factory=dict)

    def coded(self, advances: Iterable[Advance]) -> str:
        """Returns the operators that show these letters."""
        numbers = [self.letters.setdefault(each, len(self.letters)) for each in advances]
        return " ".join(
            f"/{self.name}{font} 1 Tf <{bytes(each % PER_FONT + 1 for each in same).hex()}> Tj"
            for font, same in groupby(numbers, lambda number: number // PER_FONT)
        )


def image_name(stored: str) -> str:
    return "I" + re.sub(r"\W", "", stored.rpartition("/")[2])


def _rgb(color: Color) -> str:
    return " ".join(f"{part / 255:.3g}" for part in bytes.fromhex(color[1:7]))


def _through(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.2f} {y:.2f} {'l' if at else 'm'}" for at, (x, y) in enumerate(points))


def _path(form: Ellipse | Polygon) -> str:
    if isinstance(form, Polygon):
        return f"{_through(form.points)} h"
    (left, top), wide, high = form.center, form.x_radius, form.y_radius

    def at(*points: Point) -> str:
        return " ".join(f"{left + x * wide:.2f} {top + y * high:.2f}" for x, y in points)

    curves = (
        at((x - y * _ROUND, y + x * _ROUND), (x * _ROUND - y, y * _ROUND + x), (-y, x)) + " c"
        for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))
    )
    return f"{at((1, 0))} m {' '.join(curves)} h"


@dataclass
class Page:
    size: tuple[float, float]
    steps: list[str] = field(default_factory=list)
    # Files in the storage.
    images: list[str] = field(default_factory=list)
    # Each link's address, or "#" and an anchor.
    links: list[tuple[str, Edges]] = field(default_factory=list)
    # Each heading's words, level, anchor and top.
    headings: list[tuple[str, int, str, float]] = field(default_factory=list)
    # What is left after cutting, and how far the print runs past that. By default, all the page.
    trim: Edges | None = None
    bleed: float = 0

    @contextmanager
    def placed(self, center: Point, quarter_turns: int = 0) -> Iterator[None]:
        """Moves the origin to `center` and turns clockwise, for what is drawn in the block."""
        cos, sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[quarter_turns % 4]
        self.steps.append(f"q {cos} {sin} {-sin} {cos} {center[0]:.2f} {center[1]:.2f} cm")
        yield
        self.steps.append("Q")

    def clip(self, box: Box) -> None:
        self.steps.append(f"{box.x:.2f} {box.y:.2f} {box.width:.2f} {box.height:.2f} re W n")

    def clip_to(self, form: Ellipse | Polygon) -> None:
        self.steps.append(f"{_path(form)} W n")

    def fill(self, box: Box, color: Color) -> None:
        place = f"{box.x:.2f} {box.y:.2f} {box.width:.2f} {box.height:.2f}"
        self.steps.append(f"{_rgb(color)} rg {place} re f")

    def image(self, stored: str, box: Box) -> None:
        """Draws a JPEG or a small PNG. The PDF embeds it once, however often it is drawn."""
        self.images += [] if stored in self.images else [stored]
        place = f"{box.width:.2f} 0 0 {-box.height:.2f} {box.x:.2f} {box.y + box.height:.2f}"
        self.steps.append(f"q {place} cm /{image_name(stored)} Do Q")

    def line(self, *points: Point, grey: float = 0, width: float = 1.2, dash: float = 0) -> None:
        self.steps.append(f"{grey} G {width} w [{dash or ''}] 0 d {_through(points)} S")

    def outline(self, form: Ellipse | Polygon, grey: float, width: float) -> None:
        self.steps.append(f"{grey} G {width} w [] 0 d {_path(form)} S")

    def write(
        self,
        alphabet: Alphabet,
        advances: Iterable[Advance],
        start: Point,
        size: float,
        color: Color = "#000000",
        stretch: float = 1,
    ) -> None:
        """Writes letters from left to right. `start` is on their baseline."""
        place = f"{size * stretch:.3f} 0 0 {-size:.3f} {start[0]:.2f} {start[1]:.2f}"
        self.steps.append(f"{_rgb(color)} rg BT {place} Tm {alphabet.coded(advances)} ET")


def width_of(advances: Iterable[Advance], size: float) -> float:
    return sum(width for _, width in advances) * size / UNITS
