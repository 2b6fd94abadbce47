"""Draws small pictures in their own coordinates, which can then be placed, sized and turned."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from rules.drawing.faces import (
    Clipped,
    Color,
    Ellipse,
    Figure,
    Fill,
    Form,
    Icon,
    Linear,
    Outline,
    Point,
    Polygon,
    Radial,
    Shape,
    Stroke,
    Text,
)

INK = "#1d1533"
WHITE = "#ffffff"
GOLD = "#ffcb3d"
_CURVE_STEPS = 10

# Points, or text such as "0,0 ~5,-9 10,0", where ~ marks the control point of a curve.
Path = str | Iterable[Point]


def mix(color: Color, other: Color, share: float) -> Color:
    pairs = zip(bytes.fromhex(color[1:7]), bytes.fromhex(other[1:7]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def polar(radius: float, degrees: float) -> Point:
    """Returns the point at this distance from the origin, `degrees` clockwise from straight up."""
    return radius * math.sin(math.radians(degrees)), -radius * math.cos(math.radians(degrees))


def star(points: int, outer: float, inner: float) -> list[Point]:
    return [polar(inner if step % 2 else outer, 180 * step / points) for step in range(2 * points)]


@lru_cache(512)
def traced(path: str) -> tuple[Point, ...]:
    points: list[complex] = []
    control = None
    for word in path.split():
        point = complex(*map(float, word.lstrip("~").split(",")))
        if word.startswith("~"):
            control = point
        elif control is None:
            points.append(point)
        else:
            start = points[-1]
            for t in (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1)):
                points.append((1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * point)
            control = None
    return tuple((point.real, point.imag) for point in points)


@dataclass(frozen=True)
class Pen:
    """Appends shapes to a list, moved, scaled, turned and mirrored from its own coordinates.

    A pen made by at() appends to the same list as its parent.
    """

    shapes: list[Shape] = field(default_factory=list)
    origin: complex = 0
    # Multiplying a point by this complex number scales and turns it.
    unit: complex = 1
    mirror: int = 1

    def at(self, x: float, y: float, size: float = 1, turn: float = 0, mirror: int = 1) -> "Pen":
        unit = self.unit * cmath.rect(size, math.radians(turn * self.mirror))
        return Pen(self.shapes, complex(*self.point(x, y)), unit, self.mirror * mirror)

    def inside(self, *forms: Form, drawn_by: "Pen") -> None:
        self.shapes.append(Clipped(forms, tuple(drawn_by.shapes)))

    def apart(self) -> "Pen":
        """Returns a pen at the same place with its own list of shapes, to pass to inside()."""
        return Pen([], self.origin, self.unit, self.mirror)

    def point(self, x: float, y: float) -> Point:
        # Rounded, so that the last digits of a sine do not change a face's fingerprint.
        placed = self.origin + self.unit * complex(x * self.mirror, y)
        return round(placed.real * 16) / 16, round(placed.imag * 16) / 16

    def length(self, length: float) -> float:
        return round(length * abs(self.unit) * 16) / 16

    def _points(self, path: Path) -> tuple[Point, ...]:
        return tuple(self.point(*p) for p in (traced(path) if isinstance(path, str) else path))

    def polygon(self, path: Path) -> Polygon:
        return Polygon(self._points(path))

    def line(self, path: Path, width: float) -> Stroke:
        return Stroke(self._points(path), self.length(width))

    def oval(self, x: float, y: float, wide: float, tall: float = 0, turn: float = 0) -> Ellipse:
        turn = round(turn * self.mirror + math.degrees(cmath.phase(self.unit)), 2)
        return Ellipse(self.point(x, y), self.length(wide), self.length(tall or wide), turn)

    def down(self, top: float, bottom: float, *colors: Color) -> Linear:
        return Linear(self.point(0, top), self.point(0, bottom), colors)

    def around(self, x: float, y: float, radius: float, *colors: Color) -> Radial:
        return Radial(self.point(x, y), self.length(radius), colors)

    def flat(self, fill: Fill, *forms: Form, blur: float = 0) -> None:
        self.shapes.append(Figure(forms, fill, blur=self.length(blur)))

    def inked(self, fill: Fill, *forms: Form, width: float = 4) -> None:
        self.shapes.append(Figure(forms, fill, Outline(INK, self.length(width))))

    def icon(self, emoji: str, x: float, y: float, size: float) -> None:
        turn = round(math.degrees(cmath.phase(self.unit)), 2)
        self.shapes.append(Icon(emoji, self.point(x, y), self.length(size), turn))

    def write(self, text: Text) -> None:
        """Adds text. Its box is in the face's pixels, and ignores the pen's position and scale."""
        self.shapes.append(text)
