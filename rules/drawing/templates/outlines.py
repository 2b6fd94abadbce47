"""The shapes that a template's box may have."""

import math
from functools import lru_cache

from rules.drawing.faces import Box, Ellipse, Form, Point, Polygon, Stroke
from rules.drawing.pen import polar, star, traced
from rules.drawing.templates.model import Outline

# Each within a square from -1 to 1.
_CORNERS: dict[Outline, tuple[Point, ...]] = {
    "hexagon": tuple(polar(1, 60 * corner) for corner in range(6)),
    "diamond": ((0, -1), (1, 0), (0, 1), (-1, 0)),
    "shield": traced(
        "0,-1 ~0.45,-0.8 0.88,-0.84 0.88,0 ~0.85,0.7 0,1 "
        "~-0.85,0.7 -0.88,0 -0.88,-0.84 ~-0.45,-0.8 0,-1"
    ),
    "star": tuple((x * 1.05, y * 1.05 + 0.07) for x, y in star(5, 1, 0.56)),
}
# How much of that square is free for words.
_ROOM: dict[Outline, float] = {
    "circle": 0.78,
    "hexagon": 0.76,
    "diamond": 0.6,
    "shield": 0.74,
    "star": 0.56,
}
_STEPS = 12


def _square(area: Box) -> tuple[float, float, float]:
    """Returns the middle and half the side of the largest square, so a disc stays round."""
    return area.x + area.width / 2, area.y + area.height / 2, min(area.width, area.height) / 2


def form_of(outline: Outline, area: Box) -> Form:
    if outline == "rectangle":
        return area
    x, y, half = _square(area)
    if outline == "circle":
        return Ellipse((x, y), half, half)
    return Polygon(
        tuple((round(x + i * half, 1), round(y + j * half, 1)) for i, j in _CORNERS[outline])
    )


def room_in(outline: Outline, area: Box) -> Box:
    if outline == "rectangle":
        return Box(area.x, area.y, area.width, area.height)
    x, y, half = _square(area)
    half = round(half * _ROOM[outline])
    return Box(x - half, y - half, 2 * half, 2 * half)


def _arc(x: float, y: float, radius: float, quarter: int) -> list[Point]:
    steps = max(1, min(4 * _STEPS, math.ceil(math.sqrt(radius) * 1.5)))
    around = (polar(radius, 90 * (quarter + step / steps)) for step in range(steps + 1))
    return [(round(x + i, 1), round(y + j, 1)) for i, j in around]


@lru_cache(256)
def border_of(form: Form, width: float) -> Stroke:
    """Returns a line along the form's edge."""
    if isinstance(form, Ellipse):
        points = [
            point for quarter in range(4) for point in _arc(*form.center, form.x_radius, quarter)
        ]
    elif isinstance(form, Box):
        left, right = form.x + form.radius, form.x + form.width - form.radius
        top, bottom = form.y + form.radius, form.y + form.height - form.radius
        centers = enumerate([(right, top), (right, bottom), (left, bottom), (left, top)])
        points = [point for quarter, at in centers for point in _arc(*at, form.radius, quarter)]
    else:
        points = list(form.points)
    return Stroke((*dict.fromkeys(points), points[0]), width)
