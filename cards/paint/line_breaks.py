"""Finds where a line may break within text that has no spaces."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from budoux import Parser

# Stored faces rely on this list, so styled text has a longer one of its own.
_NEVER_FIRST = "、。，．！？：；）」』】》ー"
_CLOSING = _NEVER_FIRST + "・々〜～％］｝〉〕ぁぃぅぇぉっゃゅょァィゥェォッャュョ…”’.,:;!?)]}%"
_OPENING = "（「『【《［｛〈〔“‘([{+"
_THAI = re.compile("[\u0e01-\u0e5b]{2,}")
# Lao, Burmese and Khmer would need a dictionary, so they break between any two letters, but not
# after a sign that stacks the next letter or a vowel that is written first.
_LETTER_BY_LETTER = re.compile(
    "(?<=[\u0e81-\u0ebd\u0ec8-\u0edf\u1000-\u1038\u103a-\u109f\u1780-\u17d1\u17d3-\u17dd])"
    "(?=[\u0e81-\u0eae\u0ec0-\u0ec4\u1000-\u102a\u1780-\u17b3](?![\u103a\u17cb]))"
)
_AFTER_A_DASH = re.compile(r"(?<=[^\W\d]{2}[-–—/])(?=[^\W\d]{2})|(?<=\u200b)")


def breaks(paragraph: str, styled: bool) -> set[int]:
    """Returns the places of the characters that may start a line though no space comes before."""
    found = {match.start() for match in _AFTER_A_DASH.finditer(paragraph)} if styled else set()
    if not paragraph.isascii():
        found.update(_beside_wide_letters(paragraph, styled))
        found.update(match.start() for match in _LETTER_BY_LETTER.finditer(paragraph))
        for match in _THAI.finditer(paragraph):
            words = _thai().parse(match[0])[:-1]
            found.update(match.start() + length for length in accumulate(map(len, words)))
    return found


def _beside_wide_letters(paragraph: str, styled: bool) -> Iterator[int]:
    def wide(letter: str) -> bool:
        # Korean has spaces, and reads better with its words whole.
        korean = styled and "\uac00" <= letter <= "\ud7a3"
        return unicodedata.east_asian_width(letter) in "WF" and not korean

    closing, opening = (_CLOSING, _OPENING) if styled else (_NEVER_FIRST, "")
    for place, (before, letter) in enumerate(pairwise(paragraph), 1):
        if (wide(before) or wide(letter)) and letter not in closing and before not in opening:
            yield place


@cache
def _thai() -> "Parser":
    import budoux

    return budoux.load_default_thai_parser()
