"""Splits a text into paragraphs of characters, each with its style, and finds its icons."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cards.paint.fonts import Fonts, first_fonts
from rules.drawing.art import GLYPH
from rules.drawing.icons import icon_code, icon_files

# It holds an icon's place in a paragraph.
ICON = "\ufffc"
_PICTURES = re.compile(
    f"{GLYPH.pattern}|[\U0001f1e6-\U0001f1ff]{{2}}|[0-9#*]\ufe0f?\u20e3|"
    "[^\\x00-\\x7f](?:[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]|\u200d[^\\x00-\\x7f])*"
)
_FIRST_PICTURE = "\u2600"
# OpenMoji draws these too, but they are type: they take the text's color, and match their kin.
_SIGNS = "★☆♟♀♂✔✖✳✴❇➡⬅⬆⬇⤴⤵☐☑☒⬟⬠⬡⬢⬣⬤⬭⬮⬯⬰⯃⯄⯅⯆⯇⯈⯪⯫"
# Soft hyphens, variation selectors and other marks that have no picture and no effect here.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff\U000e0000-\U000e01ef]"
)
_LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
NO_BREAK = "\u00a0"


class Character(NamedTuple):
    text: str
    # Which stretch of the text it is in.
    span: int
    # An emoji or an upload's glyph, as it was typed.
    icon: str = ""


def paragraphs(
    spans: Sequence[tuple[str, Fonts]], styled: bool, limit: int
) -> tuple[list[list[Character]], bool]:
    """Returns the paragraphs with single spaces, and whether there was more text than `limit`."""
    found: list[list[Character]] = [[]]
    count = 0
    for span, (text, fonts) in enumerate(spans):
        for words, icon in _pieces(text.replace("\r\n", "\n"), fonts, styled):
            kept = _INVISIBLE.sub("", unicodedata.normalize("NFC", words[: limit - count]))
            # Stored faces never broke a line at a zero-width space.
            kept = kept.replace("\u202f", NO_BREAK) if styled else kept.replace("\u200b", "")
            for character in kept:
                if character in _LINE_ENDS:
                    found.append([])
                else:
                    space = character.isspace() and character != NO_BREAK
                    found[-1].append(Character(" " if space else character, span, icon))
            count += len(words)
            if count > limit:
                return _trimmed(found), True
    return _trimmed(found), False


def _pieces(text: str, fonts: Fonts, styled: bool) -> Iterator[tuple[str, str]]:
    """Yields words with "", and ICON with each icon."""
    start = 0
    for match in _PICTURES.finditer(text):
        if match[1] or _is_picture(match[0], fonts, styled):
            yield text[start : match.start()], ""
            yield ICON, match[0].removesuffix("\ufe0e")
            start = match.end()
    yield text[start:], ""


def _is_picture(typed: str, fonts: Fonts, styled: bool) -> bool:
    """A sign of ordinary type, such as ©, stays a letter unless it is typed as an emoji."""
    if icon_code(typed.removesuffix("\ufe0e")) not in icon_files():
        return False
    sign = typed.removesuffix("\ufe0e")
    if len(sign) > 1:
        return True
    if not styled:
        return sign >= _FIRST_PICTURE or not any(f.covers(sign) for f in first_fonts("display"))
    if fonts[0].uploaded and fonts[0].covers(sign):
        return False
    narrow = unicodedata.east_asian_width(sign) != "W"
    is_type = sign != typed or sign in _SIGNS or (sign < _FIRST_PICTURE and narrow)
    return not (is_type and any(font.covers(sign) for font in fonts))


def _trimmed(found: list[list[Character]]) -> list[list[Character]]:
    tidy = []
    for paragraph in found:
        groups = groupby(paragraph, lambda character: character.text == " ")
        kept = [each for space, group in groups for each in ([next(group)] if space else group)]
        start = bool(kept) and kept[0].text == " "
        tidy.append(kept[start : -1 if kept and kept[-1].text == " " else None])
    filled = [place for place, each in enumerate(tidy) if any(not c.text.isspace() for c in each)]
    return tidy[filled[0] : filled[-1] + 1] if filled else []
