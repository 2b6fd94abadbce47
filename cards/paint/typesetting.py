"""Fits text into a box: a font for each run, the line breaks, and the size."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from cards.paint.fonts import LINE_HEIGHT, Font, fonts_for
from cards.paint.icons import with_stand_ins
from rules.drawing.faces import Text

MAX_CHARACTERS = 5000
# Joiners, variation selectors and other marks that have no picture of their own.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
_SPACES = re.compile(r"[^\S\u00a0]+")
_NEVER_FIRST = "、。，．！？：；）」』】》ー"


@dataclass(frozen=True)
class Run:
    """Text in one font."""

    text: str
    font: Font

    def width(self, size: int) -> float:
        return _width(self, size)


@dataclass(frozen=True)
class Word:
    """Letters that stay on one line if they can. Each run is one letter, with its accents."""

    letters: tuple[Run, ...]
    space_before: tuple[Run, ...]


Line = list[Run]


@dataclass(frozen=True)
class Block:
    lines: list[Line]
    size: int
    # Characters that no font has, which are left out.
    missing: list[str]
    cut: bool


def typeset(text: Text, width: float, height: float) -> Block:
    """Wraps the text at the largest size that fits.
    Words are split only if no size fits otherwise."""
    fonts = fonts_for(text.typeface)
    typed = unicodedata.normalize("NFC", text.text[:MAX_CHARACTERS]).replace("\\n", "\n")
    typed = _INVISIBLE.sub("", with_stand_ins(typed, lambda sign: bool(_font_with(sign, fonts))))
    missing = [
        character
        for character in dict.fromkeys(typed)
        if not character.isspace() and not _font_with(character, fonts)
    ]
    drawable = typed.translate(dict.fromkeys(map(ord, missing)))
    paragraphs = [list(_words(line, fonts)) for line in drawable.strip().splitlines()]
    too_long = len(text.text) > MAX_CHARACTERS
    sizes = range(text.size, min(text.min_size, text.size) - 1, -1)

    def fits(size: int, split: bool) -> bool:
        lines = _wrap(paragraphs, size, width, split)
        return len(lines) * size * LINE_HEIGHT <= height and all(
            line_width(line, size) <= width for line in lines
        )

    for split in (False, True):
        if fits(sizes[0], split):
            size = sizes[0]
        elif fits(sizes[-1], split):
            size = sizes[bisect_left(sizes, True, key=lambda size: fits(size, split))]
        else:
            continue
        return Block(_wrap(paragraphs, size, width, split), size, missing, too_long)

    size = sizes[-1]
    lines = _wrap(paragraphs, size, width, True)[: max(1, int(height / (size * LINE_HEIGHT)))]
    if lines:
        ellipsis = _letters("…", fonts)
        while lines[-1] and line_width([*lines[-1], *ellipsis], size) > width:
            lines[-1].pop()
        lines[-1] += ellipsis
    return Block(lines, size, missing, True)


def joined(line: Sequence[Run]) -> list[Run]:
    """Joins neighboring runs in the same font into one, so that they are kerned."""
    return [
        Run("".join(run.text for run in runs), font)
        for font, runs in groupby(line, lambda run: run.font)
    ]


def line_width(line: Sequence[Run], size: int) -> float:
    return sum(run.width(size) for run in joined(line))


@lru_cache(4096)
def _width(run: Run, size: int) -> float:
    return run.font.width(run.text, size)


def _font_with(text: str, fonts: Sequence[Font]) -> Font | None:
    return next((font for font in fonts if font.covers(text)), None)


def _letters(word: str, fonts: Sequence[Font]) -> list[Run]:
    """Splits a word into letters, all in one font if any covers it, since mixed fonts show."""
    letters: list[str] = []
    for character in word:
        if letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character)
    whole = _font_with(word, fonts)
    runs = []
    for letter in letters:
        if font := whole or _font_with(letter, fonts):
            runs.append(Run(letter, font))
        else:
            runs += [Run(part, own) for part in letter if (own := _font_with(part, fonts))]
    return runs


def _words(paragraph: str, fonts: Sequence[Font]) -> Iterator[Word]:
    """Splits a paragraph where lines may break: at spaces, and between CJK characters."""
    space = tuple(_letters(" ", fonts))
    for typed in filter(None, _SPACES.split(paragraph)):
        before = space
        letters: list[Run] = []
        for letter in _letters(typed.replace("\u00a0", " "), fonts):
            if (
                letters
                and (_wide(letter) or _wide(letters[-1]))
                and letter.text not in _NEVER_FIRST
            ):
                yield Word(tuple(letters), before)
                letters, before = [], ()
            letters.append(letter)
        yield Word(tuple(letters), before)


def _wide(letter: Run) -> bool:
    return unicodedata.east_asian_width(letter.text[0]) in "WF"


def _wrap(paragraphs: list[list[Word]], size: int, width: float, split: bool) -> list[Line]:
    lines: list[Line] = []
    for words in paragraphs:
        lines.append([])
        for word in words:
            if lines[-1]:
                longer = [*lines[-1], *word.space_before, *word.letters]
                if line_width(longer, size) <= width:
                    lines[-1] = longer
                    continue
                lines.append([])
            if not split:
                lines[-1] += word.letters
                continue
            for letter in word.letters:
                if lines[-1] and line_width([*lines[-1], letter], size) > width:
                    lines.append([])
                lines[-1].append(letter)
    return lines
