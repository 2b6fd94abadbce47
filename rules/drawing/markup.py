"""Reads the markup of a card's text: bold, italic, color, line breaks and icons.

Designers mix HTML, Markdown and BBCode, and their text is full of signs that are none of them. So
whatever is not clearly markup is printed as typed. Every pattern is bounded, so time is linear.
"""

import html
import re
import unicodedata
from collections import defaultdict
from dataclasses import replace
from html.entities import html5
from itertools import groupby
from typing import NamedTuple

from rules.drawing import markup_tags as tags
from rules.drawing.art import GLYPH, file_of
from rules.drawing.faces import Span
from rules.drawing.icon_codes import IconFinder, icon_of_code, name_in

_NAME = r"[^][{}<>\n]{1,80}+"
_TOKEN = re.compile(
    rf"""
    (?P<newline> \r\n? | \n | \\r\\n | \\n | \\13\\(?:\\10\\)? | \\10\\ )
    | \\(?P<escaped> [*_~:{{\[<&] )
    | (?P<spelt> \\q(?!uad) | \\c(?=\s) )
    | (?P<entity> &(?: \#\d{{1,7}} | \#[xX][0-9a-fA-F]{{1,6}} | [a-zA-Z]\w{{1,30}} ); )
    | (?i: [<\[](?:icon|img)[>\]] (?P<wrapped>{_NAME}) [<\[]/(?:icon|img)[>\]] )
    | !\[ (?:{_NAME})? \]\( (?P<linked> [^()\n]{{1,200}}+ ) \)
    | (?P<empty> <(?:i|span)\ class=["'] (?P<classes>[\w -]{{1,80}}+) ["']></(?:i|span)> )
    | (?P<tag> [<\[] (?P<closing>[/\\])? (?P<name>[a-zA-Z][a-zA-Z0-9]{{0,11}}+)
        (?P<attributes>{tags.ATTRIBUTES}) \ ?/?[>\]] )
    | (?P<code> \{{\{{{_NAME}\}}\}} | \{{{_NAME}\}} | \[\[{_NAME}\]\] | \[{_NAME}\]
        | <[^\W\d][\w-]{{0,40}}+\ ?/?> | :[\w+-][\w.+-]{{0,79}}+: )
    | (?P<emphasis> \*++(?![\ufe0f\u20e3]) | _++ | ~++ )
    """,
    re.VERBOSE,
)
_BBCODE_CLOSERS = re.compile(r"\[/(\w{1,12})\]")
_EMPHASES = {
    **dict.fromkeys(("*", "_"), ("italic",)),
    **dict.fromkeys(("**", "__"), ("bold",)),
    **dict.fromkeys(("***", "___"), ("bold", "italic")),
    "~~": ("struck",),
}
# What follows a blank to fill in, a footnote's star or the star in "*/*", and starts no emphasis.
_NO_START = re.compile(r"$|[\s,;!?)/]|\.(?!\.)|:(?!\w)")
_SCRIPTS = {
    "raised": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"),
    "lowered": str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋"),
}


class Marked(NamedTuple):
    spans: tuple[Span, ...]
    # The codes that name nothing, such as "{G}". They are printed as typed.
    unknown: tuple[str, ...]


def marked(text: str, icon: IconFinder, bold: bool = False, italic: bool = False) -> Marked:
    """`icon` turns the name in :name:, {name} or [name] into an emoji or a glyph, or into ""."""
    if text and not _TOKEN.search(text):
        return Marked((Span(text, bold, italic),), ())
    reader = _Reader(text, icon, names_uploads=False)
    return Marked(_spans(reader.pieces, bold, italic), tuple(reader.unknown))


def unmarked(text: str, icon: IconFinder) -> str:
    """Returns the words for a log or a screen reader. An uploaded icon becomes its name."""
    if not _TOKEN.search(text):
        return text
    pieces = _Reader(text, icon, names_uploads=True).pieces
    return "".join(span.text for span in _spans(pieces, False, False))


class _Switch(NamedTuple):
    """Turns a style on, or with no value, back to what it was."""

    style: str
    value: str = ""


class _Edge:
    """The start or end of a paragraph: a line break, unless there is one already."""


_Piece = str | _Switch | _Edge


class _Reader:
    def __init__(self, text: str, icon: IconFinder, names_uploads: bool) -> None:
        self.text, self.icon, self.names_uploads = text, icon, names_uploads
        self.pieces: list[_Piece] = []
        self.unknown: dict[str, None] = {}
        self.closed_in_bbcode = {name.lower() for name in _BBCODE_CLOSERS.findall(text)}
        self.open_tags: dict[str, list[tags.Styles]] = defaultdict(list)
        # The piece of each mark, such as "**", that is waiting for its partner.
        self.open_marks: dict[str, int] = {}
        self.last_word = -1
        # Where a line break in the text would only repeat that of a tag.
        self.broken_at = -1
        done = 0
        while token := _TOKEN.search(text, done):
            self._words(text[done : token.start()])
            if self._read(token):
                done = token.end()
            else:
                self._words(token[0][0])
                done = token.start() + 1
        self._words(text[done:])

    def _words(self, words: str) -> None:
        if any(unicodedata.category(each) == "So" or each.isalnum() for each in words):
            self.last_word = len(self.pieces)
        self.pieces.append(words)

    def _read(self, token: re.Match[str]) -> bool:
        """Returns False if the token is no markup. What is inside it may still be."""
        if token["newline"]:
            if token.start() != self.broken_at:
                self.pieces.append("\n")
            self.open_marks = {mark: at for mark, at in self.open_marks.items() if len(mark) > 1}
        elif token["escaped"]:
            self._words(token["escaped"])
        elif token["spelt"]:
            # CardMaker's quotation mark and comma.
            self._words('"' if token[0] == "\\q" else ",")
        elif entity := token["entity"]:
            self._words(
                html.unescape(entity) if entity[1] == "#" else html5.get(entity[1:], entity)
            )
        elif name := token["wrapped"] or token["linked"]:
            self._picture(token[0], [name])
        elif token["empty"]:
            names = token["classes"].split()[::-1]
            self._picture(token[0], names + [each.partition("-")[2] for each in names])
        elif token["emphasis"]:
            self._emphasis(token)
        else:
            return (bool(token["tag"]) and self._tag(token)) or self._code(token)
        return True

    def _add_icon(self, icon: str, name: str) -> None:
        if self.names_uploads and GLYPH.fullmatch(icon):
            icon = re.sub(r"\.\w{3,4}$", "", file_of(name))
        self.last_word = len(self.pieces)
        self.pieces.append(icon)

    def _picture(self, typed: str, names: list[str]) -> None:
        for name in filter(None, map(str.strip, names)):
            if icon := self.icon(name):
                return self._add_icon(icon, name)
        self.unknown[typed] = None
        return self._words(typed)

    def _code(self, token: re.Match[str]) -> bool:
        code, name = token[0], name_in(token[0])
        before, after = self._around(token)
        glued = before.isalnum(), after.isalnum()
        if code[0] + code[-1] in ("<]", "[>") or token["closing"]:
            return False
        # As in "a:b:c" and "10:100:5".
        if code[0] == ":" and all(glued) and not (len(name) > 2 and name.islower()):
            return False
        if icon := icon_of_code(code, self.icon):
            # CardMaker writes @[Coin].
            if before == "@" and code[0] == "[" and isinstance(last := self.pieces[-1], str):
                self.pieces[-1] = last.removesuffix("@")
            self._add_icon(icon, name)
            return True
        in_prose = code[0] == ":" and (any(glued) or not name[:1].isalpha())
        if code[0] != "[" and name and not in_prose:
            self.unknown[code.replace("{{", "{").replace("}}", "}")] = None
        return False

    def _around(self, token: re.Match[str]) -> tuple[str, str]:
        return self.text[token.start() - 1 : token.start()], self.text[
            token.end() : token.end() + 1
        ]

    def _tag(self, token: re.Match[str]) -> bool:
        tag, ends = token["name"].lower(), token[0][0] + token[0][-1]
        given = tags.attributes(token["attributes"])
        if tag not in tags.KNOWN or ends not in ("<>", "[]"):
            return False
        # "[b]" may be a choice or a sign, and "<a>" a blank to fill in.
        doubtful = (ends == "[]" and tag not in self.closed_in_bbcode) or tag in (
            "a",
            *tags.PICTURES,
        )
        if doubtful and not (given or token["closing"] or tag in tags.BREAKS):
            return False
        if ends == "[]" and token["attributes"].startswith(":") and tag not in tags.PICTURES:
            return False
        if tag in tags.PICTURES and not token["closing"]:
            # CardMaker writes a picture's size after its file: <img=sword.png;0.9>.
            names = [given.get(key, "").split(";")[0] for key in ("", "src", "name", "alt")]
            self._picture(token[0], names)
            return True
        if tag in tags.BREAKS or tag in tags.BLOCKS:
            self.pieces.append("\n" if tag in tags.BREAKS else _Edge())
            self.broken_at = token.end()
        if not token["closing"]:
            styles = tags.styles_of(tag, given)
            self.open_tags[tag].append(styles)
            self.pieces += [_Switch(*style) for style in styles.items()]
            self.pieces += ["• "] * (tag == "li")
        elif self.open_tags[tag]:
            self.pieces += map(_Switch, self.open_tags[tag].pop())
        return True

    def _emphasis(self, token: re.Match[str]) -> None:
        run, (before, after) = token[0], self._around(token)
        if run not in _EMPHASES:
            return self._words(run)
        if self.text.endswith("\\n", 0, token.start()):
            before = "\n"
        opens = not _in_word(before) and not _NO_START.match(self.text, token.end())
        # "**Note: **this" is a common slip, and "**S**trike" marks a first letter.
        closes = run.startswith("**") or not (before.isspace() or _in_word(after))
        for style in _EMPHASES[run]:
            mark = run[0] * (1 if style == "italic" else 2)
            if closes and self.open_marks.get(mark, len(self.pieces)) < self.last_word:
                self.pieces[self.open_marks.pop(mark)] = _Switch(style, "on")
                self.pieces.append(_Switch(style))
            else:
                if opens:
                    self.open_marks[mark] = len(self.pieces)
                self.pieces.append(mark)
        return None


def _in_word(character: str) -> bool:
    """Chinese, Japanese and Thai have no spaces, so emphasis may start at any of their letters."""
    thai = "\u0e00" <= character <= "\u0e7f"
    return character.isalnum() and not thai and unicodedata.east_asian_width(character) != "W"


def _spans(pieces: list[_Piece], bold: bool, italic: bool) -> tuple[Span, ...]:
    styles: dict[str, list[str]] = defaultdict(list)
    parts: list[tuple[Span, str]] = []
    style, at_edge = Span("", bold, italic), False
    for piece in filter(None, pieces):
        if isinstance(piece, _Edge):
            at_edge = True
        elif isinstance(piece, _Switch):
            if piece.value:
                styles[piece.style].append(piece.value)
            else:
                styles[piece.style].pop()
            on = {name for name, values in styles.items() if values}
            color = styles["color"][-1] if "color" in on else ""
            lines = "underlined" in on, "struck" in on
            style = Span("", bold or "bold" in on, italic or "italic" in on, color, *lines)
        elif not (at_edge and piece.isspace()):
            if at_edge and parts and parts[-1][1] not in ("\n", "• "):
                parts.append((parts[-1][0], "\n"))
            for name, table in _SCRIPTS.items():
                piece = (
                    piece.translate(table) if styles[name] and not GLYPH.search(piece) else piece
                )
            parts.append((style, piece))
            at_edge = False
    return tuple(
        replace(style, text="".join(words for _, words in same))
        for style, same in groupby(parts, lambda part: part[0])
    )
