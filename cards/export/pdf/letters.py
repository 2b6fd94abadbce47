"""Typeset lines as letters that a PDF can draw, search and copy.

A letter carries its own outline, so any font and script that a card can have works here too.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import uharfbuzz as hb

from cards.paint.fonts import EM, ink, loaded
from cards.paint.shaping import Cluster, Glyph

# A letter's lengths are thousandths of its size. Up is positive.
UNITS = 1000
# A viewer selects at least this much of the line for each letter.
DESCENT, ASCENT = -250, 850
_AS_READ = str.maketrans("\u00a0", " ", "\u200e\u200f")
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")


class Letter(NamedTuple):
    # One character.
    text: str
    # PDF operators. A letter with none is invisible.
    outline: str = ""
    bounds: tuple[int, int, int, int] = (0, 0, 0, 0)


# A letter, and how far the next one is from it.
Advance = tuple[Letter, int]


def letters_of(
    clusters: Iterable[Cluster], icon_words: Callable[[Cluster], str] = lambda each: each.icon
) -> Iterator[Advance]:
    """Yields a letter for each character of clusters that are given from left to right.

    Viewers expect text that runs leftwards in the order in which it is seen, and turn it round.
    So a ligature is split: its first letter draws all of it, and the others are invisible.
    """
    for cluster in clusters:
        text = (icon_words(cluster) if cluster.icon else cluster.text).translate(_AS_READ) or " "
        leftwards = cluster.level % 2 and not cluster.icon
        text = text[::-1].translate(_MIRRORED) if leftwards else text
        first, others = text[0], text[1:]
        width = round(cluster.width * UNITS)
        share = width // len(text)
        yield Letter(first, *_drawn(cluster.glyphs)), width - share * len(others)
        yield from ((Letter(each), share) for each in others)


@lru_cache(4096)
def _drawn(glyphs: tuple[Glyph, ...]) -> tuple[str, tuple[int, int, int, int]]:
    paths, xs, ys = [], [0.0], [0.0]
    for glyph in glyphs:
        loaded(glyph.font).draw_glyph(glyph.number, _pen(), path := _Path(glyph))
        paths += ["".join(path.steps) + "f"] if path.steps else []
        left, top, right, bottom = ink(glyph.font, glyph.number)
        xs += glyph.x + left * glyph.scale, glyph.x + right * glyph.scale
        ys += glyph.y + top * glyph.scale, glyph.y + bottom * glyph.scale
    left, bottom, right, top = (round(UNITS * e) for e in (min(xs), min(ys), max(xs), max(ys)))
    return "\n".join(paths), (left - 1, bottom - 1, right + 1, top + 1)


class _Path:
    def __init__(self, glyph: Glyph) -> None:
        self.glyph = glyph
        self.steps: list[str] = []

    def add(self, operator: str, *places: float) -> None:
        glyph, unit = self.glyph, self.glyph.scale / EM
        for x, y in zip(places[::2], places[1::2], strict=True):
            x, y = (glyph.x + x * unit) * UNITS, (glyph.y + y * unit) * UNITS
            self.steps.append(f"{round(x)} {round(y)} ")
        self.steps.append(f"{operator} ")


@cache
def _pen() -> hb.DrawFuncs:
    """With no function for quadratic curves, HarfBuzz gives cubic ones, which a PDF needs."""
    pen = hb.DrawFuncs()
    pen.set_move_to_func(lambda *given: given[-1].add("m", *given[:-1]))
    pen.set_line_to_func(lambda *given: given[-1].add("l", *given[:-1]))
    pen.set_cubic_to_func(lambda *given: given[-1].add("c", *given[:-1]))
    pen.set_close_path_func(lambda path: path.add("h"))
    return pen
