"""A rulebook as it is shown. The site and the PDF both set these blocks, and read no Markdown."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Literal


@dataclass(frozen=True)
class Words:
    """Text in one style. A line feed in it breaks the line."""

    text: str
    bold: bool = False
    italic: bool = False
    struck: bool = False
    code: bool = False
    # A web or mail address, or "#" and a heading's anchor.
    link: str = ""
    # An emoji, or the glyph of a picture, that is drawn in place of the text.
    icon: str = ""
    # True for the mark that stands in for a picture.
    missing: bool = False


Line = tuple[Words, ...]


@dataclass(frozen=True)
class Heading:
    words: Line
    # 0 is the rulebook's own title, and 1 a section's heading.
    level: int = 1
    anchor: str = ""


@dataclass(frozen=True)
class Paragraph:
    words: Line


@dataclass(frozen=True)
class Illustration:
    picture: str
    # In pixels.
    size: tuple[int, int]
    description: str
    caption: str


@dataclass(frozen=True)
class Illustrations:
    """Pictures that stand side by side."""

    pictures: tuple[Illustration, ...]


@dataclass(frozen=True)
class Items:
    items: tuple["Blocks", ...]
    # Each item's number. A list with bullets has none.
    numbers: tuple[int, ...] = ()


@dataclass(frozen=True)
class Quote:
    blocks: "Blocks"


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Divider:
    pass


Align = Literal["start", "left", "center", "right"]


@dataclass(frozen=True)
class Table:
    aligns: tuple[Align, ...]
    # The first row is the header.
    rows: tuple[tuple["Blocks", ...], ...]


Block = Heading | Paragraph | Illustrations | Items | Quote | Code | Divider | Table
Blocks = tuple[Block, ...]


@dataclass(frozen=True)
class Rulebook:
    blocks: Blocks
    # The ids of the pictures that it shows, icons among them.
    pictures: frozenset[str] = frozenset()
    # What could not be shown as it was written.
    notices: tuple[str, ...] = ()


def plain_words(words: Line) -> str:
    return "".join(each.text for each in words)


def words_in(blocks: Iterable[Block]) -> Iterator[Words]:
    for block in blocks:
        match block:
            case Heading(words) | Paragraph(words):
                yield from words
            case Items(items):
                yield from words_in(chain(*items))
            case Quote(inside):
                yield from words_in(inside)
            case Table(_, rows):
                yield from words_in(chain(*chain(*rows)))


def runs_leftwards(blocks: Iterable[Block]) -> bool:
    """Says whether the first letter in these blocks is of a script that runs from right to left."""
    letters = (letter for each in words_in(blocks) if not each.icon for letter in each.text)
    kinds = (kind for kind in map(unicodedata.bidirectional, letters) if kind in ("L", "R", "AL"))
    return next(kinds, "L") != "L"
