"""Sets a paragraph's words as strips, with the cards' own typesetter."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from cards.export.booklet.strips import Lettering, Link, Mark, Shown, Strip
from cards.export.pdf.letters import Advance, letters_of
from cards.paint import typesetting
from cards.paint.lettering import faults
from cards.paint.shaping import Cluster
from rules.drawing.faces import Box, Color, Family, RichText, Span
from rules.rulebooks.blocks import Align, Line, Words

INK, QUIET, TINT, ACCENT = "#111111", "#55536a", "#f0eef8", "#3a2bb0"
_WARNING = "#fdf0d5"
# The share of a font's size that is added between lines.
_LEADING = 0.18
_LONGEST = 100_000
# A word of more ems than this may be split to fit a table's column.
_LONG_WORD = 9


@dataclass(frozen=True)
class Style:
    # 44 pixels are 10.5 points.
    size: int = 44
    font: str = "body"
    color: Color = INK
    bold: bool = False
    align: Align = "start"
    # The most that a picture may be high.
    picture_height: float = 1400


def _typeset(words: Line, style: Style, width: float) -> tuple[RichText, typesetting.Block]:
    spans = tuple(Span(w.icon or w.text, w.bold or style.bold, w.italic) for w in words)
    size = style.size
    text = RichText(spans, Box(0, 0, width, 0), size, INK, Family(style.font), min_size=size)
    return text, typesetting.typeset(text, width, math.inf, _LONGEST)


def one_line(text: str, style: Style) -> tuple[Advance, ...]:
    lines = _typeset((Words(text),), style, math.inf)[1].lines
    return tuple(letters_of(lines[0].from_the_left())) if lines else ()


def widths(words: Line, style: Style) -> tuple[float, float]:
    """Returns how wide the words are at the least, wrapped wherever they can be, and at most."""
    least = most = 0.0
    for line in _typeset(words, style, math.inf)[1].lines:
        parts = groupby(line.clusters, lambda each: each.text == " ")
        least = max([least, *(sum(each.width for each in part) for _, part in parts)])
        most = max(most, sum(each.width for each in line.clusters))
    return min(least, _LONG_WORD) * style.size + 1, most * style.size + 1


def line_strips(words: Line, style: Style, width: float, warnings: dict[str, None]) -> list[Strip]:
    """Returns a strip for each line. No page starts or ends with one line of several."""
    text, block = _typeset(words, style, max(width, 1.5 * style.size))
    warnings.update(dict.fromkeys(faults(text, block)))
    strips, last = [], len(block.lines) - 1
    for number, line in enumerate(block.lines):
        across = {"start": line.rtl, "left": 0, "center": 0.5, "right": 1}[style.align]
        x = across * (width - typesetting.line_width(line, style.size))
        baseline = (block.baseline + _LEADING / 2) * style.size
        marks: list[Mark] = []
        for span, same in groupby(line.from_the_left(), lambda each: each.span):
            clusters = list(same)
            marks += (m.moved(x, baseline) for m in _marks(words[span], clusters, style, block))
            x += sum(each.width for each in clusters) * style.size
        height = (line.height - line.gap + _LEADING) * style.size
        strips.append(Strip(height, tuple(marks), number in (0, last - 1) and number < last))
    return strips


def _marks(
    words: Words, clusters: list[Cluster], style: Style, block: typesetting.Block
) -> Iterator[Mark]:
    """Yields the marks of words in one style, measured from the left end of their baseline."""
    size, color = style.size, ACCENT if words.link else style.color
    whole = Box(0, -0.9 * size, sum(each.width for each in clusters) * size, 1.2 * size)
    if words.code or words.missing:
        yield Mark(_WARNING if words.missing else TINT, whole.inset(-3))
    letters = letters_of(clusters, lambda each: words.text if words.icon else each.icon)
    yield Mark(Lettering(tuple(letters), size, color), Box(0, 0, 0, 0))
    x = 0.0
    for cluster in clusters:
        if cluster.icon:
            wide, high = (side * size for side in cluster.icon_size)
            left, top = x + (cluster.width * size - wide) / 2, -block.middle * size - high / 2
            yield Mark(Shown(cluster.icon, is_icon=True), Box(left, top, wide, high))
        x += cluster.width * size
    if words.struck:
        yield Mark(color, replace(whole, y=-0.3 * size, height=size / 16))
    if words.link:
        yield Mark(color, replace(whole, y=0.13 * size, height=size / 24))
        yield Mark(Link(words.link), whole)
