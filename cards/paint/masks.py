"""Builds anti-aliased masks of the pixels that forms cover."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, assert_never

from PIL import Image, ImageDraw

from rules.drawing.faces import Box, Ellipse, Form, Point, Polygon, Stroke


class Area(NamedTuple):
    """A rectangle of whole pixels on a face."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    def grown(self, by: int) -> "Area":
        return Area(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def relative_to(self, other: "Area") -> "Area":
        x, y = other.left, other.top
        return Area(self.left - x, self.top - y, self.right - x, self.bottom - y)


def reach(forms: Iterable[Form], grow: float, within: Area) -> Area | None:
    """Returns the bounding box of the forms, grown and clipped to `within`, or None if empty."""
    left = top = math.inf
    right = bottom = -math.inf
    for form in forms:
        points, radius = _skeleton(form)
        if points:
            xs, ys = zip(*points, strict=True)
            left, right = min(left, min(xs) - radius), max(right, max(xs) + radius)
            top, bottom = min(top, min(ys) - radius), max(bottom, max(ys) + radius)
    left, right = max(left - grow, within.left), min(right + grow, within.right)
    top, bottom = max(top - grow, within.top), min(bottom + grow, within.bottom)
    if left >= right or top >= bottom:
        return None
    return Area(math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))


def coverage(
    forms: Iterable[Form], area: Area, grow: float = 0, rough: bool = False
) -> Image.Image:
    """Returns an anti-aliased mask of the forms, drawn large and reduced: Pillow draws hard edges.

    `rough` skips that, for a mask that will be blurred.
    """
    width, height = area.size
    scale = 1 if rough else _oversampling(width * height)
    mask = Image.new("L", (width * scale, height * scale))
    draw = ImageDraw.Draw(mask)
    for form in forms:
        skeleton, radius = _skeleton(form)
        points = [((x - area.left) * scale, (y - area.top) * scale) for x, y in skeleton]
        radius = (radius + grow) * scale
        if isinstance(form, Box) and points:
            (left, top), (right, bottom) = points
            corners = (left - radius, top - radius, right + radius - 1, bottom + radius - 1)
            if corners[0] <= corners[2] and corners[1] <= corners[3]:
                draw.rounded_rectangle(corners, radius, 255)
        elif isinstance(form, Stroke) or len(points) < 3:
            _trace(draw, points, radius)
        else:
            draw.polygon(points, 255)
            _trace(draw, [*points, points[0]], radius)
    return mask.reduce(scale)


def _oversampling(pixels: int) -> int:
    """Returns the oversampling factor: smaller for large areas, to bound time and memory."""
    return 4 if pixels < 100_000 else 3 if pixels < 1_000_000 else 2


def _trace(draw: ImageDraw.ImageDraw, points: Sequence[Point], radius: float) -> None:
    if radius < 0.5:
        return
    for (x, y), (next_x, next_y) in pairwise(points):
        if length := math.hypot(next_x - x, next_y - y):
            dx, dy = (y - next_y) * radius / length, (next_x - x) * radius / length
            near = [(x + dx, y + dy), (x - dx, y - dy)]
            draw.polygon([*near, (next_x - dx, next_y - dy), (next_x + dx, next_y + dy)], 255)
    for x, y in points:
        draw.ellipse((x - radius, y - radius, x + radius, y + radius), 255)


def _skeleton(form: Form) -> tuple[Sequence[Point], float]:
    """Reduces a form to some points, and a radius by which they are thickened."""
    match form:
        case Box(x, y, width, height, radius):
            if width <= 0 or height <= 0:
                return [], 0
            radius = min(radius, width / 2, height / 2)
            return [(x + radius, y + radius), (x + width - radius, y + height - radius)], radius
        case Ellipse(center, x_radius, y_radius):
            return ([center], x_radius) if x_radius == y_radius else (_rim(form), 0)
        case Polygon(points):
            return points, 0
        case Stroke(points, width):
            return points, width / 2
    assert_never(form)


def _rim(ellipse: Ellipse) -> list[Point]:
    # Enough steps to stay within a fifth of a pixel of the true curve.
    steps = 8 + int(5 * math.sqrt(max(ellipse.x_radius, ellipse.y_radius, 0)))
    cos, sin = math.cos(math.radians(ellipse.turn)), math.sin(math.radians(ellipse.turn))
    x, y = ellipse.center
    angles = (math.tau * step / steps for step in range(steps))
    flat = ((ellipse.x_radius * math.cos(a), ellipse.y_radius * math.sin(a)) for a in angles)
    return [(x + u * cos - v * sin, y + u * sin + v * cos) for u, v in flat]
