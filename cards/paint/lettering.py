"""Paints text, and says what could not be printed."""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from cards.paint.fills import Canvas
from cards.paint.glyph_masks import Placed, inked, letters_mask, outline_mask
from cards.paint.icons import missing_pictures, picture, place
from cards.paint.masks import Area, coverage, reach
from cards.paint.plain_lettering import paint_plain
from cards.paint.shaping import Cluster
from cards.paint.typesetting import Block, line_width, needs_only_first_fonts, typeset
from rules.drawing.art import GLYPH
from rules.drawing.faces import Box, Color, RichText, Text
from rules.problems import quoted

# Some letters lean out past their own width.
_OVERHANG = 2
_MAX_NAMED = 5
# The tops of lines above the baseline, and their thickness, in font sizes.
_UNDERLINE, _STRIKE, _RULE = -0.1, 0.32, 0.06


class Set(NamedTuple):
    """A cluster with the left end of its baseline on the face."""

    cluster: Cluster
    x: float
    y: int


def letter(canvas: Canvas, text: Text | RichText) -> list[str]:
    """Paints the text in its box, and returns warnings about what could not be printed."""
    block = typeset_in_box(text)
    if isinstance(text, Text) and needs_only_first_fonts(text):
        paint_plain(canvas, text, block, _area(text), _border(text) + _OVERHANG)
    else:
        paint_block(canvas, text, block)
    return faults(text, block)


def typeset_in_box(text: Text | RichText) -> Block:
    width, height = _area(text).size
    border = _border(text)
    return typeset(text, width - 2 * (border + _OVERHANG), height - 2 * border)


def _area(text: Text | RichText) -> Area:
    box = text.box
    left, top = math.ceil(box.x), math.ceil(box.y)
    right, bottom = math.floor(box.x + box.width), math.floor(box.y + box.height)
    return Area(left, top, max(right, left), max(bottom, top))


def _border(text: Text | RichText) -> float:
    return text.outline.width if text.outline else 0


def positions(text: Text | RichText, block: Block) -> Iterator[Set]:
    """Yields the block's clusters at their places in the text's box, each line from the left."""
    area, border, size = _area(text), _border(text), block.size
    width, height = area.size
    padding = border + _OVERHANG
    down = {"top": 0, "middle": 0.5, "bottom": 1}[getattr(text, "place", "middle")]
    top = border + down * (height - 2 * border - block.height)
    # A plain Text has no "start", and what it sets left is running text.
    align = "start" if isinstance(text, Text) and text.align == "left" else text.align
    for line in block.lines:
        across = {"start": line.rtl, "left": 0, "center": 0.5, "right": 1}[align]
        x = area.left + padding + across * (width - 2 * padding - line_width(line, size))
        y = area.top + round(top + (line.gap + block.baseline) * size)
        for cluster in line.from_the_left():
            yield Set(cluster, x, y)
            x += cluster.width * size
        top += line.height * size


def paint_block(canvas: Canvas, text: Text | RichText, block: Block) -> None:
    size, clip = block.size, _area(text)
    colors = [text.color]
    if isinstance(text, RichText):
        colors = [span.color or text.color for span in text.spans]
        # Slanted letters and long tails may lean out of the box.
        clip = clip.grown(size // 4)
    clusters = list(positions(text, block))
    by_color: dict[Color, list[Placed]] = defaultdict(list)
    for cluster, x, y in clusters:
        by_color[colors[cluster.span]] += (
            Placed(each.font, each.number, x + each.x * size, y - each.y * size, each.scale * size)
            for each in cluster.glyphs
        )
    if text.outline:
        # The outline thins as the text shrinks, or it would swallow small letters.
        width = text.outline.width * size / max(text.size, 1)
        glyphs = [glyph for group in by_color.values() for glyph in group]
        if area := inked(glyphs, width, _shared(clip, canvas.area.grown(math.ceil(width)))):
            canvas.fill(text.outline.color, outline_mask(glyphs, area, width), area)
    largest = 2 * max(canvas.image.size)
    for cluster, x, y in clusters:
        if cluster.icon:
            across, down = (min(max(int(side * size), 1), largest) for side in cluster.icon_size)
            image = picture(cluster.icon, across, down)
            right, lower = cluster.icon_shift
            center = x + (cluster.width / 2 + right) * size, y + (lower - block.middle) * size
            place(canvas, image, *center)
    for color, glyphs in by_color.items():
        if area := inked(glyphs, 0, _shared(clip, canvas.area)):
            canvas.fill(color, letters_mask(glyphs, area), area)
    if isinstance(text, RichText):
        _rule_lines(canvas, text, clusters, size)


def _rule_lines(canvas: Canvas, text: RichText, clusters: list[Set], size: int) -> None:
    """Underlines and strikes through the spans that ask for it."""
    for (number, y), group in groupby(clusters, lambda each: (each.cluster.span, each.y)):
        span, stretch = text.spans[number], list(group)
        left, width = stretch[0].x, size * sum(each.cluster.width for each in stretch)
        rises = [_UNDERLINE] * span.underlined + [_STRIKE] * span.struck
        lines = [Box(left, y - rise * size, width, _RULE * size) for rise in rises]
        if area := reach(lines, 0, canvas.area):
            canvas.fill(span.color or text.color, coverage(lines, area), area)


def _shared(one: Area, other: Area) -> Area:
    return Area(*map(max, one[:2], other[:2]), *map(min, one[2:], other[2:]))


def faults(text: Text | RichText, block: Block) -> list[str]:
    words = text.text if isinstance(text, Text) else "".join(span.text for span in text.spans)
    found = block.font_faults + missing_pictures(words)
    if block.missing:
        names = ", ".join(map(_named, block.missing[:_MAX_NAMED]))
        if len(block.missing) > _MAX_NAMED:
            names += f" and {len(block.missing) - _MAX_NAMED} more"
        them = "it" if len(block.missing) == 1 else "each"
        found.append(f"no font has {names}, so a question mark in a diamond is printed for {them}")
    if block.cut:
        found.append(
            f"the text {quoted(GLYPH.sub('▫', words))} does not fit its box, and is cut short"
        )
    return found


def _named(character: str) -> str:
    return f"U+{ord(character):04X} ({unicodedata.name(character, 'unnamed').lower()})"
