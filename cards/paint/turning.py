"""Paints shapes that are turned around a point."""

import math
from collections.abc import Callable

from PIL import Image

from cards.paint.fills import Canvas
from cards.paint.masks import Area, reach
from rules.drawing.faces import Ellipse, Point, Turned

# An outline or a leaning letter may lie this far outside the radius.
_SPARE = 8


def paint_turned(canvas: Canvas, shape: Turned, paint: Callable[[Canvas], list[str]]) -> list[str]:
    """Has `paint` draw the shapes upright on a clear layer, and turns that onto the canvas."""
    if not shape.degrees % 360:
        return paint(canvas)
    x, y = shape.center
    angle = math.radians(shape.degrees)
    cos, sin = round(math.cos(angle), 9), round(math.sin(angle), 9)
    right, down = x - x * cos - y * sin, y + x * sin - y * cos
    square = not shape.degrees % 90
    if square:
        # A quarter turn then moves whole pixels, and stays sharp.
        right, down = round(right), round(down)

    def upright(x: float, y: float) -> Point:
        return x * cos + y * sin + right, y * cos - x * sin + down

    disc = [Ellipse(shape.center, shape.radius, shape.radius)]
    if not (target := reach(disc, _SPARE, canvas.area)):
        return []
    xs, ys = zip(*(upright(x, y) for x in target[::2] for y in target[1::2]), strict=True)
    seen = Area(*map(round, (min(xs), min(ys), max(xs), max(ys)))).grown(2)
    if not (source := reach(disc, _SPARE, seen)):
        return []
    # Pillow treats the fourth band of RGBX as it does the others, so whatever is painted through a
    # mask leaves its opacity there, and colors that are multiplied by it.
    layer = Canvas(Image.new("RGBX", source.size, (0, 0, 0, 0)), source)
    faults = paint(layer)
    left, top = upright(target.left, target.top)
    turned = Image.merge("RGBa", layer.image.split()).transform(
        target.size,
        Image.Transform.AFFINE,
        (cos, sin, left - source.left, -sin, cos, top - source.top),
        Image.Resampling.NEAREST if square else Image.Resampling.BICUBIC,
    )
    straight = turned.convert("RGBA")
    canvas.image.paste(straight, target.relative_to(canvas.area), straight)
    return faults
