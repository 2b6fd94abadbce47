"""Builds text pages and the small print as faces, to reuse the cards' fonts, icons and cache."""

import math
from collections.abc import Iterator, Sequence

from cards.paint.typesetting import LINE_HEIGHT, line_width, typeset
from rules.drawing.faces import DPI, Box, Face, Figure, Shape, Stroke, Text, Typeface
from rules.game import Section

_INK = "#111111"
_SIDE, _GUTTER, _TITLE_HEIGHT = 190, 90, 150
_BODY, _HEADING = 38, 52
_SMALL, _SMALL_HEIGHT, _MAX_SMALL_WIDTH = 21, 27, 600
# A paragraph of more characters than this is split into parts, so that each fits a column.
_MAX_PART = 1200


def small_print(label: str) -> Face:
    """Builds the version's label for fronts. A long one loses its middle, to keep the number."""
    if len(label) > 26:
        label = f"{label[:17]}…{label[-8:]}"
    text = Text(label, Box(0, 0, 0, 0), _SMALL, _INK, "bold")
    lines = typeset(text, math.inf, math.inf).lines
    width = min(int(line_width(lines[0], _SMALL) if lines else 0) + 20, _MAX_SMALL_WIDTH)
    shape = Text(label, Box(0, 0, width, _SMALL_HEIGHT), _SMALL, _INK, "bold", min_size=12)
    return Face("version", "the small print", 0, (width, _SMALL_HEIGHT), (shape,))


def _parts(paragraph: str) -> Iterator[str]:
    for line in paragraph.splitlines():
        while len(line) > _MAX_PART:
            cut = line.rfind(" ", _MAX_PART // 2, _MAX_PART) + 1 or _MAX_PART
            yield line[:cut]
            line = line[cut:]
        yield line


def _as_typed(words: str) -> str:
    """On a card, a typed \\n is a line break. An invisible word joiner keeps it as it is."""
    return words.replace("\\n", "\\\u2060n")


def _height(words: str, size: int, typeface: Typeface, width: float) -> int:
    text = Text(words, Box(0, 0, 0, 0), size, _INK, typeface, min_size=size)
    return math.ceil(len(typeset(text, width - 6, math.inf).lines) * size * LINE_HEIGHT) + 2


def _ruler(x: float, y: float) -> list[Shape]:
    shapes: list[Shape] = []
    for length, label in ((5 / 2.54 * DPI, "5 cm"), (2 * DPI, "2 inches")):
        line = Stroke(((x, y - 14), (x, y), (x + length, y), (x + length, y - 14)), 3)
        shapes += [Figure((line,), _INK), Text(label, Box(x, y - 46, length, 42), 30, _INK)]
        x += length + 80
    return shapes


def pages(
    title: str,
    sections: Sequence[Section],
    size: tuple[int, int],
    ruler: bool = False,
    byline: str = "",
) -> Iterator[Face]:
    """Yields the sections as two-column pages. The ruler shows if the printer scaled the page."""
    width, bottom = (size[0] - 2 * _SIDE - _GUTTER) // 2, size[1] - _SIDE
    heading = Box(_SIDE, _SIDE - 40, size[0] - 2 * _SIDE, _TITLE_HEIGHT)
    shapes: list[Shape] = [Text(title, heading, 100, _INK, "display", "left")]
    shapes += _ruler(_SIDE, bottom + 70) if ruler else []
    top = _SIDE + _TITLE_HEIGHT
    if byline:
        shapes.append(
            Text(byline, Box(_SIDE, top - 50, heading.width, 70), 48, _INK, "bold", "left")
        )
        top += 60
    column, y = 0, top
    for section in sections:
        blocks: list[tuple[str, int, Typeface]] = [(_as_typed(section.title), _HEADING, "display")]
        for paragraph in section.paragraphs:
            blocks += [(_as_typed(part), _BODY, "body") for part in _parts(paragraph)]
        heights = [_height(*block, width) for block in blocks]
        for place, ((words, font_size, typeface), height) in enumerate(
            zip(blocks, heights, strict=True)
        ):
            # A heading stays with its first paragraph.
            if y > top and y + (sum(heights[:2]) + 16 if place == 0 else height) > bottom:
                if column:
                    yield Face("page", title, 0, size, tuple(shapes))
                    shapes, top = [], _SIDE
                column, y = 1 - column, top
            box = Box(_SIDE + column * (width + _GUTTER), y, width, min(height, bottom - y))
            shapes.append(Text(words, box, font_size, _INK, typeface, "left"))
            y += height + 16
        y += 30
    yield Face("page", title, 0, size, tuple(shapes))
