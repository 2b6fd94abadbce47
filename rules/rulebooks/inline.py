"""Reads the words, links, icons and pictures within one paragraph, heading or cell."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TYPE_CHECKING
from urllib.parse import unquote

from rules.drawing.art import GLYPH
from rules.drawing.icon_codes import icon_of_code
from rules.problems import printable, quoted
from rules.rulebooks.blocks import Block, Illustration, Illustrations, Line, Paragraph, Words
from rules.rulebooks.sections import filled

if TYPE_CHECKING:
    from markdown_it.token import Token

# Different pictures in one rulebook.
MAX_PICTURES = 100
ELSEWHERE = re.compile(r"[a-z][a-z\d+.-]+:|//", re.IGNORECASE)
_LINK = re.compile(r"https?://|mailto:|#", re.IGNORECASE)
_CODE = re.compile(r"\{([^{}\n]{1,80})\}|\[([^][\n]{1,80})\]|(?<!\d):([\w+-]{1,80}):")
# Among words, a picture is an icon if it is this low, or about square.
_ICON_PIXELS, _ICON_SHAPE = 128, 1.25
_UNSPACED = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uff9f]{2}")
_BREAK = Words("\n")

# Returns a picture's width and height by its id, or None if it is not stored.
Measure = Callable[[str], tuple[int, int] | None]
_Part = Words | Illustration


@dataclass
class InlineReader:
    # From a name to a picture's id, and to an icon's emoji or glyph. Both give "" for no such name.
    picture_named: Callable[[str], str]
    icon_named: Callable[[str], str]
    measure: Measure
    values: Mapping[str, str] = field(default_factory=dict)
    sizes: dict[str, tuple[int, int] | None] = field(default_factory=dict)
    notices: dict[str, None] = field(default_factory=dict)
    # The names of the pictures that were asked for.
    called: dict[str, None] = field(default_factory=dict)

    def line(self, tokens: Sequence["Token"]) -> Line:
        """Reads a heading, in which every picture is an icon."""
        return _trimmed([_as_words(each) for each in self._parts(tokens)])

    def blocks(self, tokens: Sequence["Token"]) -> Iterator[Block]:
        """Reads a paragraph, and parts it around the pictures that are no icons."""
        parts: list[_Part] = []
        for line in _lines(self._parts(tokens)):
            worded = any(isinstance(e, Words) and e.text.strip() and not e.missing for e in line)
            parts += [_as_words(each) if worded and _is_icon(each) else each for each in line]
        pictures: list[Illustration] = []
        for is_words, same in groupby(parts, lambda each: isinstance(each, Words)):
            if not is_words:
                pictures += [each for each in same if isinstance(each, Illustration)]
            elif words := _trimmed([_as_words(each) for each in same]):
                yield from [Illustrations(tuple(pictures))] if pictures else []
                yield Paragraph(words)
                pictures = []
        yield from [Illustrations(tuple(pictures))] if pictures else []

    def _parts(self, tokens: Sequence["Token"]) -> Iterator[_Part]:
        opened: Counter[str] = Counter()
        style = Words("")
        for at, token in enumerate(tokens):
            match token.type:
                case "text":
                    yield from self._text(token.content, style)
                case "text_special":
                    yield replace(style, text=printable(token.content))
                case "code_inline":
                    yield replace(style, text=filled(token.content, self.values), code=True)
                case "hardbreak":
                    yield _BREAK
                case "softbreak":
                    yield _SoftBreak("" if _both_wide(tokens[at - 1 : at + 2 : 2]) else " ")
                case "image":
                    yield self._picture(token, style)
                case "link_open":
                    address = str(token.attrs["href"])
                    style = replace(style, link=address if _LINK.match(address) else "")
                case "link_close":
                    style = replace(style, link="")
                case _:
                    opened[token.tag] += token.nesting
                    bold, italic, struck = (opened[tag] > 0 for tag in ("strong", "em", "s"))
                    style = replace(style, bold=bold, italic=italic, struck=struck)

    def _text(self, text: str, style: Words) -> Iterator[Words]:
        """Fills in settings and icons. A setting's value is never read any further."""
        done = 0
        for code in _CODE.finditer(text):
            name = code[1] or code[2] or code[3]
            if code[1] in self.values:
                found = replace(style, text=self.values[name])
            elif (icon := icon_of_code(code[0], self.icon_named)) and self._can_draw(icon):
                found = replace(style, text=name, icon=icon)
            else:
                found = replace(style, text=filled(code[0], self.values))
            yield from (replace(style, text=text[done : code.start()]), found)
            done = code.end()
        yield replace(style, text=text[done:])

    def _can_draw(self, icon: str) -> bool:
        return not (match := GLYPH.fullmatch(icon)) or self._size(match[1]) is not None

    def _size(self, picture: str) -> tuple[int, int] | None:
        if picture not in self.sizes and len(self.sizes) < MAX_PICTURES:
            self.sizes[picture] = self.measure(picture)
        return self.sizes.get(picture)

    def _picture(self, token: "Token", style: Words) -> _Part:
        name = printable(unquote(str(token.attrs["src"])))
        about = printable("".join(each.content for each in token.children or ()))
        if ELSEWHERE.match(name):
            why = "is on another site. Upload it, and call it by its file name"
        else:
            self.called[name] = None
            picture = self.picture_named(name)
            if picture and (size := self._size(picture)):
                caption = filled(printable(str(token.attrs.get("title", ""))), self.values)
                return Illustration(picture, size, filled(about, self.values), caption)
            why = "is missing. Add a picture with that file name"
            if picture and picture not in self.sizes:
                why = f"is over the limit of {MAX_PICTURES} different pictures"
        self.notices[f"The rulebook's picture {quoted(name)} {why}."] = None
        return replace(style, text=f"[Missing picture: {(about or name)[:80]}]", missing=True)


class _SoftBreak(Words):
    """Where a typed line ends and the paragraph runs on."""


def _both_wide(tokens: Sequence["Token"]) -> bool:
    """Says whether a line's end lies between Chinese or Japanese signs, which take no space."""
    signs = tokens[0].content[-1:] + tokens[1].content[:1] if len(tokens) == 2 else ""
    return bool(_UNSPACED.fullmatch(signs))


def _lines(parts: Iterator[_Part]) -> Iterator[list[_Part]]:
    line: list[_Part] = []
    for part in parts:
        line.append(part)
        if part is _BREAK or isinstance(part, _SoftBreak):
            yield line
            line = []
    yield line


def _is_icon(part: _Part) -> bool:
    return isinstance(part, Illustration) and (
        part.size[1] <= _ICON_PIXELS or max(part.size) <= _ICON_SHAPE * min(part.size)
    )


def _as_words(part: _Part) -> Words:
    if isinstance(part, Illustration):
        return Words(part.description or "icon", icon=f"\x02{part.picture}")
    return Words(part.text) if isinstance(part, _SoftBreak) else part


def _trimmed(parts: list[Words]) -> Line:
    """Joins neighbours of one style, and drops the spaces at both ends."""
    joined: list[Words] = []
    worded = (each for each in parts if each.text)
    for style, same in groupby(worded, lambda each: replace(each, text="")):
        alike = list(same)
        joined += alike if style.icon else [replace(style, text="".join(w.text for w in alike))]
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        while joined and not joined[end].text.strip():
            joined.pop(end)
        if joined:
            joined[end] = replace(joined[end], text=strip(joined[end].text))
    return tuple(joined)
