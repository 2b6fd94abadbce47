"""Sets a rulebook's blocks as strips: headings, lists, quotes, code, pictures and tables."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import assert_never

from cards.export.booklet import tables
from cards.export.booklet.lines import ACCENT, QUIET, TINT, Style, line_strips, widths
from cards.export.booklet.strips import Bookmark, Mark, Shown, Strip, gap, stacked
from cards.paint.fonts import MONOSPACED
from rules.drawing.faces import Box
from rules.rulebooks.blocks import (
    Align,
    Block,
    Blocks,
    Code,
    Divider,
    Heading,
    Illustration,
    Illustrations,
    Items,
    Paragraph,
    Quote,
    Table,
    Words,
    plain_words,
    runs_leftwards,
)

_HEADINGS = (
    Style(76, "display"),
    Style(62, "display"),
    Style(50, bold=True),
    Style(44, color=QUIET, bold=True),
)
_BULLETS = "•–"
_PADDING, _BAR, _BETWEEN_PICTURES = 30, 9, 30
# A picture is printed at 150 dpi or finer.
_MOST_ZOOM = 2
_PICTURES_IN_A_ROW = 5
# Code shrinks so that a diagram's lines stay whole, but no further than this.
_SMALLEST_CODE = 24
_TABLE_SIZES, _PICTURE_IN_A_CELL = (40, 34, 28), 300


@dataclass
class Setter:
    # What could not be printed, each as words that follow "In the rulebook,".
    warnings: dict[str, None] = field(default_factory=dict)

    def strips(self, blocks: Blocks, style: Style, width: float, depth: int = 0) -> Iterator[Strip]:
        """`depth` counts the lists that the blocks are in."""
        for before, block in zip((None, *blocks), blocks, strict=False):
            if before is not None:
                yield gap(_space(before, block, depth) * style.size)
            yield from self._block(block, style, width, depth)

    def _block(self, block: Block, style: Style, width: float, depth: int) -> Iterator[Strip]:
        match block:
            case Heading():
                yield from self._heading(block, width)
            case Paragraph(words):
                lines = line_strips(words, style, width, self.warnings)
                # "Choose one:" stays with what it announces.
                announces = plain_words(words).endswith((":", "："))
                yield from (*lines[:-1], *(replace(e, clings=announces) for e in lines[-1:]))
            case Illustrations(pictures):
                for at in range(0, len(pictures), _PICTURES_IN_A_ROW):
                    yield from [gap(_BETWEEN_PICTURES)] if at else []
                    yield self._pictures(pictures[at : at + _PICTURES_IN_A_ROW], style, width)
            case Items():
                yield from self._items(block, style, width, depth)
            case Quote(blocks):
                inside = self.strips(blocks, style, width - 2 * _PADDING - _BAR, depth)
                bar = width - _BAR if runs_leftwards(blocks) else 0
                yield from _boxed(inside, width, bar)
            case Code(text):
                yield from _boxed(self._code(text, width - 2 * _PADDING), width)
            case Divider():
                yield Strip(style.size, (Mark("#999999", Box(0, style.size / 2, width, 2)),))
            case Table():
                yield from self._table(block, width)
            case _:
                assert_never(block)

    def _heading(self, heading: Heading, width: float) -> Iterator[Strip]:
        style = _HEADINGS[min(heading.level, len(_HEADINGS) - 1)]
        mark = Bookmark(plain_words(heading.words), heading.level, heading.anchor)
        yield Strip(0, (Mark(mark, Box(0, 0, 0, 0)),), clings=True)
        for line in line_strips(heading.words, style, width, self.warnings):
            yield replace(line, clings=True)

    def _items(self, block: Items, style: Style, width: float, depth: int) -> Iterator[Strip]:
        leftwards, space = runs_leftwards((block,)), 0.4 * style.size
        indent = style.size * (0.9 + 0.6 * len(str(max(block.numbers, default=0))))
        signs = [f"{number}." for number in block.numbers]
        for at, item in enumerate(block.items):
            yield from [gap(0.2 * style.size)] if at else []
            sign = "\u200f" * leftwards + (signs[at] if signs else _BULLETS[depth % len(_BULLETS)])
            beside = replace(style, align="left" if leftwards else "right", bold=True)
            marker = stacked(line_strips((Words(sign),), beside, 9 * style.size, self.warnings))
            x = width - indent + space if leftwards else indent - space - 9 * style.size
            inside = self.strips(item, style, width - indent, depth + 1)
            lines = (each.indented(0 if leftwards else indent) for each in inside)
            first = next(lines, Strip(marker.height))
            yield replace(first, marks=marker.indented(x).marks + first.marks)
            yield from lines

    def _code(self, text: str, width: float) -> Iterator[Strip]:
        # The typesetter would join spaces, and drop those that a line starts with.
        lines = [(Words(each.replace(" ", "\u00a0")),) for each in text.expandtabs(4).split("\n")]
        style = Style(38, MONOSPACED, align="left")
        widest = widths(max(lines, key=lambda line: len(line[0].text)), style)[1]
        size = max(_SMALLEST_CODE, min(style.size, int(style.size * width / widest)))
        for line in lines:
            strips = line_strips(line, replace(style, size=size), width, self.warnings)
            yield from (replace(each, clings=True) for each in strips or [Strip(1.3 * size)])

    def _pictures(self, pictures: tuple[Illustration, ...], style: Style, width: float) -> Strip:
        sizes = [_natural_size(each, style) for each in pictures]
        between = min(_BETWEEN_PICTURES, width / 20)
        spaces, wide = between * (len(sizes) - 1), sum(size[0] for size in sizes)
        scale = min(1, (width - spaces) / wide)
        across = {"left": 0, "right": 1}.get(style.align, 0.5)
        x, high = across * (width - spaces - wide * scale), max(s[1] for s in sizes) * scale
        marks, below = [], 0.0
        small = Style(int(style.size * 0.85), color=QUIET, align="center")
        for shown, size in zip(pictures, sizes, strict=True):
            box = Box(x, high - size[1] * scale, size[0] * scale, size[1] * scale)
            marks.append(Mark(Shown(f"\x02{shown.picture}", is_icon=False), box))
            if shown.caption:
                left, room = (0, width) if len(sizes) == 1 else (x, box.width)
                words = (Words(shown.caption, italic=True),)
                caption = stacked(line_strips(words, small, room, self.warnings))
                marks += (mark.moved(left, high + 10) for mark in caption.marks)
                below = max(below, caption.height + 10)
            x += box.width + between
        return Strip(high + below, tuple(marks))

    def _table(self, table: Table, width: float) -> Iterator[Strip]:
        for size in _TABLE_SIZES:
            style = Style(size, picture_height=_PICTURE_IN_A_CELL)
            styles = [replace(style, bold=not number) for number in range(len(table.rows))]
            needs = [
                [_cell_widths(cell, own) for cell in row]
                for row, own in zip(table.rows, styles, strict=True)
            ]
            columns, fits = tables.column_widths(needs, width)
            if fits:
                break
        leftwards = runs_leftwards((table,))
        aligns: list[Align] = [
            "right" if leftwards and each == "start" else each for each in table.aligns
        ]
        rows = (
            [
                list(self.strips(cell, replace(own, align=align), room))
                for cell, align, room in zip(row, aligns, columns, strict=True)
            ]
            for row, own in zip(table.rows, styles, strict=True)
        )
        return tables.row_strips(rows, columns, width, leftwards)


def _space(before: Block, block: Block, depth: int) -> float:
    """Returns the space between two blocks, in font sizes."""
    if isinstance(block, Heading):
        return 0.5 if isinstance(before, Heading) else 1.3 if block.level <= 1 else 0.9
    if not all(isinstance(each, Heading | Paragraph | Items) for each in (before, block)):
        return 0.5 if isinstance(before, Heading) else 0.8
    return 0.2 if depth or isinstance(before, Heading) else 0.55


def _natural_size(shown: Illustration, style: Style) -> tuple[float, float]:
    zoom = min(_MOST_ZOOM, style.picture_height / shown.size[1])
    return shown.size[0] * zoom, shown.size[1] * zoom


def _cell_widths(cell: Blocks, style: Style) -> tuple[float, float]:
    found = [(float(style.size), float(style.size))]
    for block in cell:
        if isinstance(block, Paragraph):
            found.append(widths(block.words, style))
        elif isinstance(block, Illustrations):
            wide = sum(_natural_size(each, style)[0] for each in block.pictures)
            found.append((min(wide, style.picture_height * 0.6), wide))
    return max(each[0] for each in found), max(each[1] for each in found)


def _boxed(inside: Iterator[Strip], width: float, bar: float | None = None) -> Iterator[Strip]:
    """Puts a tint behind the strips, with a bar at this distance from the left."""
    left = _PADDING + (_BAR if bar == 0 else 0)

    def marks(strip: Strip) -> Iterator[Mark]:
        # Each reaches a little under the next, or a viewer would show seams between them.
        yield Mark(TINT, Box(0, 0, width, strip.height + 2))
        yield from [] if bar is None else [Mark(ACCENT, Box(bar, 0, _BAR, strip.height + 2))]
        yield from (mark.moved(left, 0) for mark in strip.marks)

    edge = Strip(_PADDING * 0.7, clings=True)
    for strip in chain([edge], inside, [replace(edge, clings=False, is_gap=True)]):
        yield strip.changed(marks)
