"""Makes pages of text, and keeps a rulebook's pages in the cache."""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from itertools import chain, islice
from typing import assert_never

from PIL import Image

from cards.export.booklet.blocks import Setter
from cards.export.booklet.lines import QUIET, Style, line_strips, one_line
from cards.export.booklet.strips import Bookmark, Lettering, Link, Mark, Shown, Strip, gap, paged
from cards.export.pdf.letters import Letter
from cards.export.pdf.page import Alphabet, Page, width_of
from cards.paint import painting
from cards.paint.icons import picture
from cards.paint.image_files import encoded, file_name
from rules.drawing.faces import Box
from rules.rulebooks.blocks import Blocks, Line, Words, plain_words
from variants.pictures import open_picture
from variants.stored_files import read, store, touch

# Raise this whenever the same blocks would give other pages, so that cached ones are set again.
REVISION = 1
MAX_PAGES = 100
SIDE, _TOP, _FOOT = 270, 220, 260
_TITLE, _BYLINE = Style(100, "display"), Style(48, color=QUIET, bold=True)
_FOOTER = Style(32, color=QUIET)
# An icon's image has this many pixels for each of the page's, as readers zoom in on a screen.
_ICON_DETAIL = 2


@dataclass(frozen=True)
class Text:
    title: Line
    blocks: Blocks
    byline: str = ""
    # How much more is left free at the foot of the first page.
    reserved: float = 0


@dataclass(frozen=True)
class Booklet:
    pages: list[Page]
    alphabet: Alphabet
    # What could not be printed, each as words that follow "In the rulebook,".
    warnings: list[str]


def set_pages(
    text: Text, size: tuple[float, float], alphabet: Alphabet, step: Callable[[], None]
) -> Booklet:
    """`step` is called after each page."""
    setter, width, height = Setter(), size[0] - 2 * SIDE, size[1] - _TOP - _FOOT
    strips = chain(_head(text, width, setter), setter.strips(text.blocks, Style(), width))
    filled, pages = paged(strips, height - text.reserved, height), []
    for strip in islice(filled, MAX_PAGES):
        pages.append(page := Page(size))
        # Tints first, so that no line's tint covers the tails of the letters above it.
        for mark in sorted(strip.marks, key=lambda mark: not isinstance(mark.what, str)):
            _draw(page, mark.moved(SIDE, _TOP), alphabet)
        step()
    if next(filled, None):
        cut = f"all after the limit of {MAX_PAGES} pages is left out"
        setter.warnings[cut] = None
        start = (SIDE, size[1] - _FOOT + 50)
        pages[-1].write(alphabet, one_line(f"{cut.capitalize()}.", _BYLINE), start, _BYLINE.size)
    return Booklet(pages, alphabet, list(setter.warnings))


def cached_pages(text: Text, size: tuple[float, float], step: Callable[[], None]) -> Booklet:
    described = ascii((REVISION, painting.REVISION, text, size)).encode()
    name = file_name(f"{hashlib.sha256(described).hexdigest()}-pages", "json")
    with suppress(FileNotFoundError, ValueError):
        pages, letters, warnings = json.loads(read(name))
        if touch(name) and all(touch(image) for page in pages for image in page["images"]):
            known = {
                (Letter(e[0], e[1], tuple(e[2])), wide): at for at, (e, wide) in enumerate(letters)
            }
            return Booklet([Page(**page) for page in pages], Alphabet("R", known), warnings)
    made = set_pages(text, size, Alphabet("R"), step)
    kept = [*map(asdict, made.pages)], [*made.alphabet.letters], made.warnings
    store(name, json.dumps(kept).encode())
    return made


def write_footer(page: Page, alphabet: Alphabet, label: str, number: str) -> None:
    y, size = page.size[1] - 140, _FOOTER.size
    page.write(alphabet, one_line(label, _FOOTER), (SIDE, y), size, QUIET)
    letters = one_line(number, _FOOTER)
    page.write(alphabet, letters, (page.size[0] - SIDE - width_of(letters, size), y), size, QUIET)


def _head(text: Text, width: float, setter: Setter) -> Iterator[Strip]:
    title = replace(_TITLE, size=_TITLE.size if len(plain_words(text.title)) < 36 else 76)
    yield from line_strips(text.title, title, width, setter.warnings)
    yield from line_strips((Words(text.byline),), _BYLINE, width, setter.warnings)
    yield gap(50)


def _draw(page: Page, mark: Mark, alphabet: Alphabet) -> None:
    box = mark.box
    match mark.what:
        case str(color):
            page.fill(box, color)
        case Lettering(letters, size, color):
            page.write(alphabet, letters, (box.x, box.y), size, color)
        case Shown() as shown:
            page.image(_stored_image(shown, box), box)
        case Link(address):
            page.links.append((address, (box.x, box.y, box.x + box.width, box.y + box.height)))
        case Bookmark(words, level, anchor):
            page.headings.append((words, level, anchor, box.y))
        case other:
            assert_never(other)


def _stored_image(shown: Shown, box: Box) -> str:
    """An icon keeps its transparency. A picture lies on white, and has at most 300 dpi."""
    detail = _ICON_DETAIL if shown.is_icon else 1
    size = max(1, round(box.width * detail)), max(1, round(box.height * detail))
    described = ascii((REVISION, painting.REVISION, shown, size)).encode()
    name = file_name(hashlib.sha256(described).hexdigest(), "png" if shown.is_icon else "jpg")
    if touch(name):
        return name
    if shown.is_icon:
        icon, whole = picture(shown.art, *size), Image.new("RGBA", size)
        whole.paste(icon, ((size[0] - icon.width) // 2, (size[1] - icon.height) // 2))
        store(name, encoded(whole, "png"))
    else:
        image = open_picture(shown.art[1:]) or Image.new("RGBA", (1, 1))
        image.thumbnail(size)
        paper = Image.new("RGB", image.size, "white")
        paper.paste(image, mask=image)
        store(name, encoded(paper, "jpg"))
    return name
