"""Fits text into a box: the line breaks and the size."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from cards.paint import bidi
from cards.paint.fonts import (
    INTRICATE_FONT,
    Fonts,
    capital_height,
    family_fonts,
    first_fonts,
    fonts_for,
    ink,
    points,
)
from cards.paint.line_breaks import breaks
from cards.paint.paragraphs import Character, paragraphs
from cards.paint.shaping import Cluster, Glyph, is_simple, language, shaped
from rules.drawing.art import GLYPH
from rules.drawing.faces import RichText, Text, Typeface

MAX_CHARACTERS = 5000
# The points in the outlines of one text in an uploaded font. A usual letter has about 30.
MAX_POINTS = 1_000_000
# These lengths are in font sizes.
LINE_HEIGHT = 1.2
_PARAGRAPH_GAP, _EMPTY_LINE = 0.25, 0.2
_MAX_ASCENT, _MAX_DESCENT = 1.4, 0.7
_PLAIN_CAPITALS = 0.7
# French sets a space before these, and a line never starts with one.
_CLINGING = frozenset(":;!?»%")


class Line(NamedTuple):
    # In the order in which they are read.
    clusters: list[Cluster]
    rtl: bool
    # The room that it takes, and how much of that is above it to part two paragraphs, in ems.
    height: float
    gap: float = 0

    @property
    def text(self) -> str:
        return "".join(cluster.icon or cluster.text for cluster in self.clusters)

    def from_the_left(self) -> list[Cluster]:
        order = bidi.visual_order([cluster.level for cluster in self.clusters])
        return [self.clusters[place] for place in order]


@dataclass(frozen=True)
class Block:
    lines: list[Line]
    size: int
    # How far the baseline is below the top of a line, and the middle of a capital above it, in ems.
    baseline: float
    middle: float
    # Characters that no font has. A mark is printed for each.
    missing: list[str]
    font_faults: list[str]
    cut: bool

    @property
    def height(self) -> float:
        return self.size * sum(line.height for line in self.lines)


class _Word(NamedTuple):
    """Letters that stay on one line if they can."""

    letters: list[Cluster]
    width: float
    space_before: Cluster | None


def line_width(line: Line, size: int) -> float:
    return size * sum(cluster.width for cluster in line.clusters)


def typeset(
    text: Text | RichText, width: float, height: float, limit: int = MAX_CHARACTERS
) -> Block:
    """Wraps the text at the largest size that fits. Words are split only if no size fits."""
    copy = _Copy(text, limit)
    sizes = range(max(text.size, 1), max(min(text.min_size, text.size), 1) - 1, -1)

    def fits(size: int, split: bool) -> bool:
        used = 0.0
        for line in copy.wrapped(width / size, split):
            used += line.height
            # In a plain text, an icon's width is rounded down to whole pixels.
            icons = 0 if copy.styled else sum(bool(each.icon) for each in line.clusters)
            wide = line_width(line, size) - icons * (size * LINE_HEIGHT % 1)
            if used * size > height + 1e-6 or wide > width + 1e-6:
                return False
        return True

    for split in (False, True):
        if fits(sizes[0], split):
            size = sizes[0]
        elif fits(sizes[-1], split):
            size = sizes[bisect_left(sizes, True, key=lambda size: fits(size, split))]
        else:
            continue
        return copy.block(list(copy.wrapped(width / size, split)), size, copy.too_long)
    size = sizes[-1]
    return copy.block(copy.cut_short(width / size, height / size), size, True)


def needs_only_first_fonts(text: Text | RichText) -> bool:
    """Says whether a text is plain, and every release has printed it right with those fonts."""
    if isinstance(text, RichText):
        return False
    words = GLYPH.sub("", text.text)
    return (words.isascii() and words.isprintable()) or _in_first_fonts(words, text.typeface)


@lru_cache(1024)
def _in_first_fonts(words: str, typeface: Typeface) -> bool:
    fonts = first_fonts(typeface)
    found, _ = paragraphs([(words, fonts)], False, MAX_CHARACTERS)
    lines = ["".join(" " if each.icon else each.text for each in line) for line in found]
    return not language("".join(lines)) and all(is_simple(line, fonts) for line in lines)


class _Copy:
    """A text that is shaped, and can be wrapped at any width. Lengths are in ems."""

    def __init__(self, text: Text | RichText, limit: int) -> None:
        self.styled = isinstance(text, RichText)
        self.styles: list[Fonts]
        if isinstance(text, RichText):
            styles = {(False, False), *((span.bold, span.italic) for span in text.spans)}
            found = {style: family_fonts(text.family, *style) for style in sorted(styles)}
            self.styles = [found[span.bold, span.italic][0] for span in text.spans]
            self.font_faults = [fault for _, fault in found.values() if fault]
            words = [span.text for span in text.spans]
            self.middle = capital_height(found[False, False][0]) / 2
            steady: Fonts = ()
        else:
            self.styles, self.font_faults = [fonts_for(text.typeface)], []
            words, self.middle = [text.text.replace("\\n", "\n")], _PLAIN_CAPITALS / 2
            steady = first_fonts(text.typeface)
        spans = list(zip(words, self.styles, strict=True))
        characters, self.too_long = paragraphs(spans, self.styled, limit)
        self.missing: list[str] = []
        self.paragraphs = list(self._shaped(characters))
        if self._too_intricate():
            self.font_faults.append(INTRICATE_FONT)
            self.styles = [fonts[fonts[0].uploaded :] for fonts in self.styles]
            self.paragraphs = list(self._shaped(characters))
        self.baseline, self.step = self._leading(steady)

    def _shaped(self, characters: list[list[Character]]) -> Iterator[tuple[list[_Word], bool]]:
        texts = ["".join(character.text for character in each) for each in characters]
        whole = "".join(texts)
        lang, usual = language(whole), bool(bidi.runs_leftwards(whole))
        for paragraph, text in zip(characters, texts, strict=True):
            own = bidi.runs_leftwards(text)
            rtl = usual if own is None else own
            clusters, missing = shaped(paragraph, self.styles, self.styled, rtl, lang)
            self.missing += missing
            yield list(self._words(clusters, breaks(text, self.styled))), rtl

    def _words(self, clusters: Sequence[Cluster], starts: set[int]) -> Iterator[_Word]:
        letters: list[Cluster] = []
        space = None
        for place, cluster in enumerate(clusters):
            parts = cluster.text == " " and not (self.styled and _holds(clusters, place))
            if letters and (parts or cluster.start in starts):
                yield _Word(letters, sum(letter.width for letter in letters), space)
                letters, space = [], None
            if parts:
                space = cluster
            else:
                letters.append(cluster)
        if letters:
            yield _Word(letters, sum(letter.width for letter in letters), space)

    def _glyphs(self) -> Iterator[Glyph]:
        letters = (each for words, _ in self.paragraphs for word in words for each in word.letters)
        return (glyph for each in letters for glyph in each.glyphs)

    def _too_intricate(self) -> bool:
        uploaded = (points(each.font, each.number) for each in self._glyphs() if each.font.uploaded)
        return any(total > MAX_POINTS for total in accumulate(uploaded))

    def _leading(self, steady: Fonts) -> tuple[float, float]:
        """Returns the baseline's place in a line, and the line's height.

        Capitals are centered. Lines open up for tall letters, except in the `steady` fonts.
        """
        above, below = LINE_HEIGHT / 2 + self.middle, LINE_HEIGHT / 2 - self.middle
        for font, number, _, y, scale in set(self._glyphs()):
            if font not in steady:
                reach = ink(font, number)
                above = max(above, min(y + reach.top * scale, _MAX_ASCENT))
                # The tails of Latin letters may hang a little into the next line.
                below = max(below, min(-y - reach.bottom * scale - 0.1 * self.styled, _MAX_DESCENT))
        return above, above + below

    def wrapped(self, width: float, split: bool) -> Iterator[Line]:
        for number, (words, rtl) in enumerate(self.paragraphs):
            gap = _PARAGRAPH_GAP if number and self.styled else 0
            step = _EMPTY_LINE if self.styled and not words else self.step
            for clusters in _filled(words, width, split):
                yield Line(clusters, rtl, step + gap, gap)
                gap = 0

    def cut_short(self, width: float, height: float) -> list[Line]:
        lines: list[Line] = []
        for line in self.wrapped(width, True):
            height -= line.height
            if lines and height < -1e-9:
                break
            lines.append(line)
        while len(lines) > 1 and self.styled and not lines[-1].clusters:
            lines.pop()
        if lines:
            last, rtl = lines[-1].clusters, lines[-1].rtl
            dots = [Character("…", last[-1].span if last else 0)]
            ellipsis = shaped(dots, self.styles, self.styled, rtl, "").clusters
            over = sum(cluster.width for cluster in last + ellipsis) - width
            while last and over > 0:
                over -= last.pop().width
            last += ellipsis
        return lines

    def block(self, lines: list[Line], size: int, cut: bool) -> Block:
        missing = list(dict.fromkeys(self.missing))
        return Block(lines, size, self.baseline, self.middle, missing, self.font_faults, cut)


def _holds(clusters: Sequence[Cluster], space: int) -> bool:
    """Says whether a space keeps its neighbors on one line, as between a number and its icon."""
    if not 0 < space < len(clusters) - 1:
        return False
    before, after = clusters[space - 1], clusters[space + 1]
    return after.text in _CLINGING or (before.text.isdigit() and bool(after.icon))


def _filled(words: Sequence[_Word], width: float, split: bool) -> Iterator[list[Cluster]]:
    line: list[Cluster] = []
    used = 0.0
    for letters, length, space in words:
        if line:
            longer = used + length + (space.width if space else 0)
            if longer <= width:
                line += [space, *letters] if space else letters
                used = longer
                continue
            yield line
        line, used = [], 0
        for letter in letters:
            if split and line and used + letter.width > width:
                yield line
                line, used = [], 0
            line.append(letter)
            used += letter.width
    yield line
