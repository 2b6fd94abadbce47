"""Turns a paragraph's characters into glyphs: a font for each, then HarfBuzz's joins and kerning.

Lengths here are in ems, so a text is shaped once, whatever size it then takes.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

import uharfbuzz as hb
from fontTools.unicodedata import script

from cards.paint import bidi
from cards.paint.fonts import EM, Font, Fonts, emoji_ink, ink, loaded
from cards.paint.paragraphs import NO_BREAK, Character
from cards.paint.uploads import about
from rules.drawing.art import GLYPH

# An emoji's picture has a margin of its own, and fills a line.
EMOJI_SIDE = 1.2
_EMOJI_INK, _MAX_EMOJI_SIDE = 1.04, 1.7
_UPLOAD_HEIGHT, _MAX_UPLOAD_WIDTH, _GAP = 1.0, 3.0, 0.06
# It is printed for a character that no font has.
MARK = "\ufffd"
_LOST_UPLOAD = "❓"
# Joiners and marks of direction: they steer shaping, and need no glyph.
_STEERING = "\u061c\u200b\u200c\u200d\u200e\u200f"
# How many characters on each side of a run decide how its ends join.
_CONTEXT = 5
# A font that makes more glyphs than this of each character is not believed.
_MAX_GROWTH = 8
_MIDDLE = 0.35


class Glyph(NamedTuple):
    font: Font
    number: int
    x: float
    y: float
    scale: float = 1


class Cluster(NamedTuple):
    """What is never split between lines: a letter with its accents, a ligature, or an icon."""

    text: str
    # The place of its first character in the paragraph.
    start: int
    span: int
    # It runs from right to left if this is odd.
    level: int
    width: float
    glyphs: tuple[Glyph, ...] = ()
    icon: str = ""
    icon_size: tuple[float, float] = (0, 0)
    # How far right and down of the cluster's middle the icon's picture is centered.
    icon_shift: tuple[float, float] = (0, 0)


class Shaped(NamedTuple):
    # In the order in which they are read.
    clusters: list[Cluster]
    # The characters that no font has.
    missing: list[str]


class _Run(NamedTuple):
    """What the characters that are shaped together share."""

    font: Font | None
    span: int
    level: int
    script: str
    # An icon, or a mark that has no letter under it, is a run by itself.
    alone_at: int


def language(text: str) -> str:
    """Guesses which country's forms of Chinese characters a text wants. "" is Japan's."""
    if text.isascii():
        return ""
    scripts = {character: _script(character) for character in set(text)}
    han = "".join(character for character, name in scripts.items() if name == "Hani")
    if not han or not {"Hira", "Kana", "Hang"}.isdisjoint(scripts.values()):
        return ""
    encodings = {"": "shift_jis", "zh-Hans": "gb2312", "zh-Hant": "big5"}
    return min(encodings, key=lambda name: han.encode(encodings[name], "replace").count(b"?"))


def is_simple(paragraph: str, fonts: Fonts) -> bool:
    """Says whether the fonts have every character, and each needs only to follow the last."""
    return all(
        _font_with(character, fonts)
        and _script(character) != "Deva"
        and not (_encloses(character) or (before == " " and _is_mark(character)))
        for before, character in set(pairwise(f" {paragraph}"))
    )


def shaped(
    paragraph: Sequence[Character], styles: Sequence[Fonts], styled: bool, rtl: bool, lang: str
) -> Shaped:
    typed = "".join(character.text for character in paragraph)
    levels, scripts = bidi.levels(typed, rtl), _scripts(typed)
    printed = list(typed.replace(NO_BREAK, " "))
    fonts = _choose_fonts(paragraph, scripts, styles, styled)
    missing, runs = [], []
    for place, character in enumerate(paragraph):
        if fonts[place] is None and not character.icon:
            missing.append(character.text)
            printed[place], fonts[place] = MARK, _font_with(MARK, styles[character.span])
        alone = character.icon or _stands_apart(paragraph, printed, place)
        runs.append(
            _Run(
                fonts[place], character.span, levels[place], scripts[place], place if alone else -1
            )
        )
    text, start = "".join(printed), 0
    clusters: list[Cluster] = []
    for run, group in groupby(runs):
        end = start + len(list(group))
        blank = Cluster(typed[start:end], start, run.span, run.level, 0)
        if run.font is None:
            clusters.append(_icon(blank, paragraph[start].icon, styled))
        elif run.alone_at < 0:
            clusters += _letters(text, blank, run, styles[run.span], lang)
        elif clusters and _encloses(text[start]) and not clusters[-1].text.isspace():
            clusters[-1] = _enclosed(clusters[-1], text[start], run.font)
        else:
            clusters.append(_loose_mark(blank, run.font))
        start = end
    return Shaped(clusters, missing)


_script = lru_cache(4096)(script)


def _scripts(text: str) -> list[str]:
    """Returns each character's script. Spaces, digits and accents take the one before them."""
    names = ["Latn"] * len(text) if text.isascii() else list(map(_script, text))
    shared = ("Zyyy", "Zinh", "Zzzz")
    last = next((name for name in names if name not in shared), "Latn")
    for place, name in enumerate(names):
        names[place] = last = last if name in shared else name
    return names


def _is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"


def _encloses(character: str) -> bool:
    return unicodedata.category(character) == "Me"


def _stands_apart(paragraph: Sequence[Character], printed: Sequence[str], place: int) -> bool:
    if not _is_mark(printed[place]):
        return False
    no_letter = place == 0 or printed[place - 1] == " " or bool(paragraph[place - 1].icon)
    return no_letter or _encloses(printed[place])


@lru_cache(4096)
def _font_with(text: str, fonts: Fonts) -> Font | None:
    needed = set(text.replace(NO_BREAK, " ")).difference(_STEERING)
    return next((font for font in fonts if font.covers("".join(needed))), None)


def _choose_fonts(
    paragraph: Sequence[Character], scripts: Sequence[str], styles: Sequence[Fonts], styled: bool
) -> list[Font | None]:
    """Gives each word one font if any has all of it, since mixed fonts show.

    In styled text, the digits and signs beside a word keep the text's own font.
    """

    def word(place: int) -> object:
        text, span, _ = paragraph[place]
        if not styled:
            return text != " "
        in_word = text.isalpha() or text in _STEERING or (_is_mark(text) and not _encloses(text))
        return (span, scripts[place]) if in_word else place

    chosen: list[Font | None] = []
    for _, places in groupby(range(len(paragraph)), word):
        characters = [paragraph[place] for place in places]
        fonts = styles[characters[0].span]
        text = "".join(character.text for character in characters)
        whole = not any(character.icon for character in characters) and _font_with(text, fonts)
        if whole:
            chosen += [whole] * len(text)
            continue
        for start, end in _letter_bounds(text):
            letter = _font_with(text[start:end], fonts)
            chosen += [
                None if character.icon else letter or _font_with(character.text, fonts)
                for character in characters[start:end]
            ]
    if styled:
        _match_spaces(paragraph, chosen)
    return chosen


def _match_spaces(paragraph: Sequence[Character], fonts: list[Font | None]) -> None:
    """A space between two words in another font takes that font's width."""
    for place in range(1, len(paragraph) - 1):
        font, between = fonts[place - 1], paragraph[place].text == " "
        if between and font and font == fonts[place + 1] and font.covers(" "):
            fonts[place] = font if paragraph[place - 1].text.isalpha() else fonts[place]


def _letter_bounds(word: str) -> Iterator[tuple[int, int]]:
    starts = [
        place
        for place, character in enumerate(word)
        if not place or _encloses(character) or not (_is_mark(character) or character in _STEERING)
    ]
    return pairwise([*starts, len(word)])


def _letters(text: str, whole: Cluster, run: _Run, fonts: Fonts, lang: str) -> list[Cluster]:
    """Shapes the part of the paragraph's text that `whole` stands for."""
    assert run.font is not None
    length, before = len(whole.text), min(whole.start, _CONTEXT)
    buffer = hb.Buffer()
    around = text[whole.start - before : whole.start + length + _CONTEXT]
    buffer.add_codepoints(list(map(ord, around)), before, length)
    buffer.direction, buffer.script = "rtl" if run.level % 2 else "ltr", run.script
    # Left unset, the language would be the system's.
    buffer.language = lang or "und"
    try:
        hb.shape(loaded(run.font), buffer)
        sound = len(buffer) <= _MAX_GROWTH * length
    except (MemoryError, RuntimeError):
        sound = False
    if not sound and run.font.uploaded:
        other = _font_with(whole.text, fonts[1:]) or fonts[1]
        return _letters(text, whole, run._replace(font=other), fonts, lang)
    parts: dict[int, tuple[float, tuple[Glyph, ...]]] = {}
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
        place = info.cluster - before
        x, glyphs = parts.get(place, (0, ()))
        glyph = Glyph(run.font, info.codepoint, x + position.x_offset / EM, position.y_offset / EM)
        parts[place] = x + position.x_advance / EM, (*glyphs, glyph)
    return [
        Cluster(whole.text[start:end], whole.start + start, run.span, run.level, *parts[start])
        for start, end in pairwise([*sorted(parts), length])
    ]


def _icon(blank: Cluster, icon: str, styled: bool) -> Cluster:
    if not styled:
        return blank._replace(width=EMOJI_SIDE, icon=icon, icon_size=(EMOJI_SIDE, EMOJI_SIDE))
    match = GLYPH.fullmatch(icon)
    if match and (upload := about(match[1])):
        width = min(_UPLOAD_HEIGHT * upload.size[0] / upload.size[1], _MAX_UPLOAD_WIDTH)
        return blank._replace(width=width + 2 * _GAP, icon=icon, icon_size=(width, _UPLOAD_HEIGHT))
    emoji = _LOST_UPLOAD if match else icon
    # OpenMoji's margins vary, and would leave a sword smaller than the digit beside it.
    left, top, right, bottom = emoji_ink(emoji)
    side = min(_EMOJI_INK / max(right - left, bottom - top), _MAX_EMOJI_SIDE)
    shift = (1 - left - right) * side / 2, (1 - top - bottom) * side / 2
    width = (right - left) * side + 2 * _GAP
    return blank._replace(width=width, icon=emoji, icon_size=(side, side), icon_shift=shift)


def _ring(mark: str, font: Font, width: float, middle: float) -> Glyph:
    """Returns an enclosing mark, such as the "no" sign, in a space of this width."""
    number = loaded(font).get_nominal_glyph(ord(mark))
    left, top, right, bottom = ink(font, number)
    scale = (width - 2 * _GAP) / max(right - left, top - bottom, 0.1)
    x, y = (width - scale * (left + right)) / 2, middle - scale * (top + bottom) / 2
    return Glyph(font, number, x, y, scale)


def _enclosed(inner: Cluster, mark: str, font: Font) -> Cluster:
    width = max(inner.width, EMOJI_SIDE + 2 * _GAP)
    moved = [glyph._replace(x=glyph.x + (width - inner.width) / 2) for glyph in inner.glyphs]
    glyphs = (*moved[:_MAX_GROWTH], _ring(mark, font, width, _MIDDLE))
    return inner._replace(text=inner.text + mark, width=width, glyphs=glyphs)


def _loose_mark(blank: Cluster, font: Font) -> Cluster:
    """Gives a mark that has nothing to combine with a place of its own."""
    if _encloses(blank.text):
        return blank._replace(width=1.05, glyphs=(_ring(blank.text, font, 1.05, _MIDDLE),))
    number = loaded(font).get_nominal_glyph(ord(blank.text))
    left, _, right, _ = ink(font, number)
    glyph = Glyph(font, number, _GAP - left, 0)
    return blank._replace(width=right - left + 2 * _GAP, glyphs=(glyph,))
