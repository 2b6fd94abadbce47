"""Paints text, and says what could not be printed."""

import math
import unicodedata
from collections.abc import Iterator

from PIL import Image, ImageDraw

from cards.paint.fills import Canvas
from cards.paint.fonts import ICONS, LINE_HEIGHT
from cards.paint.icons import code_of, missing_pictures, picture, place
from cards.paint.masks import Area
from cards.paint.typesetting import Block, Run, joined, line_width, typeset
from rules.drawing.faces import Text
from rules.problems import quoted

# The baseline's distance from the top of a line, in font sizes.
# It centers capitals, and leaves room for their accents.
_BASELINE = 0.95
# Some letters lean out past their own width.
_OVERHANG = 2
_MAX_NAMED = 5


def letter(canvas: Canvas, text: Text) -> list[str]:
    """Paints the text, clipped to its box, and returns warnings about what was left out."""
    box = text.box
    left, top = math.ceil(box.x), math.ceil(box.y)
    right, bottom = math.floor(box.x + box.width), math.floor(box.y + box.height)
    area = Area(left, top, max(right, left), max(bottom, top))
    border = text.outline.width if text.outline else 0
    width, height = area.size
    block = typeset(text, width - 2 * (border + _OVERHANG), height - 2 * border)
    if text.outline:
        # The outline thins as the text shrinks, or it would swallow small letters.
        thinned = border * block.size / text.size
        canvas.fill(text.outline.color, _mask(text, block, area, border, thinned), area)
    canvas.fill(text.color, _mask(text, block, area, border, 0), area)
    side = int(block.size * LINE_HEIGHT)
    for run, x, y in _runs(text, block, area, border):
        for index, stand_in in enumerate(run.text if run.font is ICONS else ""):
            middle = area.top + y - block.size * _BASELINE + side / 2
            place(canvas, picture(code_of(stand_in), side), left + x + (index + 0.5) * side, middle)
    return _faults(text, block)


def _runs(text: Text, block: Block, area: Area, border: float) -> Iterator[tuple[Run, float, int]]:
    """Yields each run of text, with the x and y at which its baseline starts in the area."""
    width, height = area.size
    step, padding = block.size * LINE_HEIGHT, border + _OVERHANG
    first = (height - step * len(block.lines)) / 2 + block.size * _BASELINE
    share = {"left": 0, "center": 0.5, "right": 1}[text.align]
    for number, line in enumerate(block.lines):
        x = padding + share * (width - 2 * padding - line_width(line, block.size))
        for run in joined(line):
            yield run, x, round(first + number * step)
            x += run.width(block.size)


def _mask(text: Text, block: Block, area: Area, border: float, stroke: float) -> Image.Image:
    mask = Image.new("L", area.size)
    draw = ImageDraw.Draw(mask)
    for run, x, y in _runs(text, block, area, border):
        if run.font is not ICONS:
            font = run.font.sized(block.size)
            draw.text((x, y), run.text, 255, font, anchor="ls", stroke_width=stroke)
    return mask


def _faults(text: Text, block: Block) -> list[str]:
    faults = missing_pictures(text.text)
    if block.missing:
        names = ", ".join(map(_named, block.missing[:_MAX_NAMED]))
        if len(block.missing) > _MAX_NAMED:
            names += f" and {len(block.missing) - _MAX_NAMED} more"
        left_out = "it is" if len(block.missing) == 1 else "they are"
        faults.append(f"no installed font has {names}, so {left_out} left out")
    if block.cut:
        faults.append(f"the text {quoted(text.text)} does not fit its box, and is cut short")
    return faults


def _named(character: str) -> str:
    return f"U+{ord(character):04X} ({unicodedata.name(character, 'unnamed').lower()})"
