"""Paints a color or a gradient through a mask.

Painting imports NumPy only where it needs it, since that takes longer than to paint a card.
"""

from array import array
from functools import lru_cache

from PIL import Image, ImageChops, ImageColor

from cards.paint.masks import Area
from rules.drawing.faces import Color, Fill, Linear, Radial


class Canvas:
    """An image of one area of a face."""

    def __init__(self, image: Image.Image, area: Area, piece: Area | None = None) -> None:
        self.image = image
        self.area = area
        # What is left after cutting. None on a layer that is to be turned.
        self.piece = piece

    def part(self, area: Area) -> "Canvas":
        return Canvas(self.image.crop(area.relative_to(self.area)), area, self.piece)

    def merge(self, part: "Canvas", mask: Image.Image) -> None:
        self.image.paste(part.image, part.area.relative_to(self.area), mask)

    def fill(self, fill: Fill, mask: Image.Image, area: Area) -> None:
        place = area.relative_to(self.area)
        if isinstance(fill, str):
            *color, alpha = _rgba(fill)
            if alpha < 255:
                mask = mask.point(_dimming(alpha))
            self.image.paste(tuple(color), place, mask)
            return
        steps, ramp = _steps(fill, area), _ramp(fill.colors)
        if min(ramp[3::4]) < 255:
            mask = ImageChops.multiply(mask, steps.point(list(ramp[3::4])))
        steps.putpalette(ramp, "RGBA")
        self.image.paste(steps.convert("RGB"), place, mask)


def _rgba(color: Color) -> tuple[int, ...]:
    return (*ImageColor.getrgb(color), 255)[:4]


@lru_cache(256)
def _dimming(alpha: int) -> list[int]:
    return [round(level * alpha / 255) for level in range(256)]


@lru_cache(256)
def _ramp(colors: tuple[Color, ...]) -> bytes:
    """Returns a palette of 256 RGBA steps through the colors."""
    stops = [_rgba(color) for color in (colors * 2 if len(colors) == 1 else colors)]
    apart, ramp = 255 / (len(stops) - 1), bytearray()
    for step in range(256):
        at = min(int(step / apart), len(stops) - 2)
        start, end = at * apart, (at + 1) * apart if at + 2 < len(stops) else 255
        for before, after in zip(stops[at], stops[at + 1], strict=True):
            ramp.append(round((after - before) / (end - start) * (step - start) + before))
    return bytes(ramp)


def _downward_steps(top: float, length: float, area: Area) -> Image.Image:
    """It rounds to 32 bits wherever `_steps` does, and so gives the same pixels."""
    shift, scale = array("f", [0.5 - top, length * (256 / (length * length or 1))])
    ys = array("f", (y + shift for y in range(area.top, area.bottom)))
    steps = bytes(int(min(max(step, 0), 255)) for step in array("f", (y * scale for y in ys)))
    return Image.frombytes("L", (1, len(steps)), steps).resize(area.size, Image.Resampling.NEAREST)


def _steps(gradient: Linear | Radial, area: Area) -> Image.Image:
    """How far along the gradient each pixel lies, from 0 to 255."""
    x, y = gradient.start if isinstance(gradient, Linear) else gradient.center
    if isinstance(gradient, Linear) and gradient.end[0] == x:
        return _downward_steps(y, gradient.end[1] - y, area)
    import numpy as np

    xs = np.arange(area.left, area.right, dtype=np.float32)[None, :] + (0.5 - x)
    ys = np.arange(area.top, area.bottom, dtype=np.float32)[:, None] + (0.5 - y)
    if isinstance(gradient, Linear):
        dx, dy = gradient.end[0] - x, gradient.end[1] - y
        scale = 256 / (dx * dx + dy * dy or 1)
        steps = xs * (dx * scale) + ys * (dy * scale)
    else:
        scale = 256 / (gradient.radius or 1)
        steps = np.sqrt((xs * scale) ** 2 + (ys * scale) ** 2)
    return Image.fromarray(steps.clip(0, 255, out=steps).astype(np.uint8))
