"""Builds anti-aliased masks of the pixels that glyphs, and outlines around them, cover."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import uharfbuzz as hb
from PIL import Image

from cards.paint.fonts import EM, Font, ink, loaded
from cards.paint.masks import Area

# HarfBuzz refuses a large image, so one is made in squares of this side.
_TILE = 2048
# An outline is worked out on a grid in which it is at most this wide, to bound the time.
_MAX_RADIUS = 24
_MAX_OVERSAMPLED = 1_000_000


class Placed(NamedTuple):
    """A glyph with its origin on a face, and its size in pixels."""

    font: Font
    number: int
    x: float
    y: float
    size: float

    def bounds(self) -> tuple[float, float, float, float]:
        left, top, right, bottom = ink(self.font, self.number)
        x, y, size = self.x, self.y, self.size
        return x + left * size, y - top * size, x + right * size, y - bottom * size


def inked(glyphs: Sequence[Placed], grow: float, within: Area) -> Area | None:
    """Returns the part of `within` that the glyphs and their outline touch, or None."""
    if not glyphs:
        return None
    lefts, tops, rights, bottoms = zip(*map(Placed.bounds, glyphs), strict=True)
    edges = (min(lefts), min(tops), max(rights), max(bottoms))
    area = Area(*map(round, edges)).grown(math.ceil(grow) + 2)
    area = Area(*map(max, area[:2], within[:2]), *map(min, area[2:], within[2:]))
    return area if min(area.size) > 0 else None


def letters_mask(glyphs: Sequence[Placed], area: Area, scale: float = 1) -> Image.Image:
    mask = Image.new("L", (math.ceil(area.size[0] * scale), math.ceil(area.size[1] * scale)))
    bounds = [glyph.bounds() for glyph in glyphs]
    for left, top in product(range(0, mask.width, _TILE), range(0, mask.height, _TILE)):
        width, height = min(_TILE, mask.width - left), min(_TILE, mask.height - top)
        x, y = area.left + left / scale, area.top + top / scale
        right, bottom = x + width / scale, y + height / scale
        raster = hb.RasterDraw()
        raster.extents = hb.RasterExtents(0, 0, width, height, 0)
        for glyph, box in zip(glyphs, bounds, strict=True):
            if box[0] < right and box[2] > x and box[1] < bottom and box[3] > y:
                # Its rows run upwards, so glyphs that are drawn upside down come out upright.
                unit = glyph.size * scale / EM
                raster.transform = unit, 0, 0, -unit, (glyph.x - x) * scale, (glyph.y - y) * scale
                raster.draw_glyph(loaded(glyph.font), glyph.number)
        if (tile := raster.render()) is not None and tile.buffer:
            stride = tile.extents.stride
            mask.paste(
                Image.frombytes("L", (width, height), tile.buffer, "raw", "L", stride), (left, top)
            )
    return mask


def outline_mask(glyphs: Sequence[Placed], area: Area, width: float) -> Image.Image:
    """Returns a mask of all that lies within `width` of the glyphs."""
    finest = 2 if area.size[0] * area.size[1] <= _MAX_OVERSAMPLED else 1
    radius = min(math.floor(width * finest + 0.5), _MAX_RADIUS)
    if not radius:
        return letters_mask(glyphs, area)
    scale = radius / width
    grown = _dilated(letters_mask(glyphs, area, scale), radius)
    box = (0, 0, area.size[0] * scale, area.size[1] * scale)
    return grown.resize(area.size, Image.Resampling.HAMMING, box)


def _dilated(image: Image.Image, radius: int) -> Image.Image:
    """Gives each pixel the highest value in a disc around it, a row of the disc at a time."""
    import numpy as np

    mask = np.asarray(image)
    result, widened, reach = np.zeros_like(mask), mask.copy(), 0
    for rise in range(radius, -1, -1):
        while reach < round(math.sqrt(radius**2 - rise**2)):
            reach += 1
            np.maximum(widened[:, reach:], mask[:, :-reach], out=widened[:, reach:])
            np.maximum(widened[:, :-reach], mask[:, reach:], out=widened[:, :-reach])
        above = slice(None, -rise or None)
        np.maximum(result[rise:], widened[above], out=result[rise:])
        np.maximum(result[above], widened[rise:], out=result[above])
    return Image.fromarray(result)
