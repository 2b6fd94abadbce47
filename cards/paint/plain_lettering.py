"""Paints a plain text with Pillow's own letters, so that stored versions keep every pixel.

HarfBuzz has chosen its size and its lines. Its letters would lie a fraction of a pixel elsewhere.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from PIL import Image, ImageDraw, ImageFont

from cards.paint.fills import Canvas
from cards.paint.fonts import Font
from cards.paint.icons import picture, place
from cards.paint.masks import Area
from cards.paint.shaping import Cluster
from cards.paint.typesetting import LINE_HEIGHT, Block, Line
from rules.drawing.faces import Text

# The baseline's distance from the top of a line, in font sizes.
_BASELINE = 0.95

# Letters in one font, or else one icon.
Run = tuple[str, ImageFont.FreeTypeFont | None]


@lru_cache(96)
def _sized(font: Font, size: int) -> ImageFont.FreeTypeFont:
    loaded = ImageFont.truetype(font.source, size)
    if axes := _axes(loaded):
        # The weight comes first. Any other axis is a width, which stays at its usual.
        loaded.set_variation_by_axes([font.weight, *axes[1:]])
    return loaded


def _axes(font: ImageFont.FreeTypeFont) -> list[float]:
    try:
        return [axis["default"] or 0 for axis in font.get_variation_axes()]
    except OSError:
        return []


def _font_of(cluster: Cluster) -> Font | None:
    return cluster.glyphs[0].font if cluster.glyphs else None


def _runs(line: Line, size: int) -> Iterator[Run]:
    for font, group in groupby(line.clusters, _font_of):
        if font:
            yield "".join(each.text for each in group).replace("\u00a0", " "), _sized(font, size)
        else:
            yield from ((each.icon, None) for each in group if each.icon)


def paint_plain(canvas: Canvas, text: Text, block: Block, area: Area, padding: float) -> None:
    size, (width, height) = block.size, area.size
    side, step = int(size * LINE_HEIGHT), size * LINE_HEIGHT
    first = (height - step * len(block.lines)) / 2 + size * _BASELINE
    share = {"left": 0, "center": 0.5, "right": 1}[text.align]
    placed: list[tuple[Run, float, int]] = []
    for number, line in enumerate(block.lines):
        runs = list(_runs(line, size))
        widths = [font.getlength(words) if font else side for words, font in runs]
        x = padding + share * (width - 2 * padding - sum(widths))
        for run, wide in zip(runs, widths, strict=True):
            placed.append((run, x, round(first + number * step)))
            x += wide

    def mask(stroke: float) -> Image.Image:
        image = Image.new("L", area.size)
        for (words, font), x, y in (each for each in placed if each[0][1]):
            ImageDraw.Draw(image).text((x, y), words, 255, font, anchor="ls", stroke_width=stroke)
        return image

    if text.outline:
        canvas.fill(text.outline.color, mask(text.outline.width * size / text.size), area)
    canvas.fill(text.color, mask(0), area)
    for (icon, _), x, y in (each for each in placed if not each[0][1]):
        middle = area.top + y - size * _BASELINE + side / 2
        place(canvas, picture(icon, side, side), area.left + x + side / 2, middle)
