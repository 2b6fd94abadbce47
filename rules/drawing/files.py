"""The text `files`: the uploads that a version's templates, cells and rulebook call by name.

    format = 1
    icons/sword.svg#ID
    Lora-Bold.ttf#ID font 700 upright Lora
    Lora-Italic.ttf#ID font 400-700 italic Lora

A font's line goes on with its weight, or the range of a variable one, its slant and its family.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from rules.drawing.art import ID_LENGTH, art_of, glyph_of_file, picture_id
from rules.drawing.file_names import FONT_ENDINGS, Finder, ending_of, loosely, parts_of
from rules.drawing.font_styles import BOLD, MAX_FAMILY, REGULAR, Style, style_of
from rules.problems import Problem, Refused, printable, quoted
from rules.texts import MAX_TEXT, TextSlot

if TYPE_CHECKING:
    from rules.rulesets import Ruleset

FORMAT = 1
MAX_FILES = 2000
MAX_FONTS = 40
# Enough for a font of Chinese, Japanese or Korean.
MAX_FONT_BYTES = 20_000_000
MAX_NAME = 160
_NAME = "files"
_FORMAT = re.compile(r"format *= *(.*)")
_LIKE_AN_ID = re.compile(rf"#(?=[0-9a-f]{{{ID_LENGTH}}})")
_LINE = re.compile(
    rf"(.{{1,{MAX_NAME}}}?)#([0-9a-f]{{{ID_LENGTH}}})"
    rf"(?: font ([0-9]{{1,4}})(?:-([0-9]{{1,4}}))? (upright|italic)(?: (.{{1,{MAX_FAMILY}}}))?)?"
)


@dataclass(frozen=True)
class File:
    # With its folders, which tell two files of one name apart.
    name: str
    id: str
    # None for a picture.
    style: Style | None = None

    @property
    def line(self) -> str:
        if not (style := self.style):
            return f"{self.name}#{self.id}"
        weights = "-".join(map(str, dict.fromkeys((style.lightest, style.heaviest))))
        slant = "italic" if style.italic else "upright"
        return f"{self.name}#{self.id} font {weights} {slant} {style.family}".rstrip()


def tidy_name(path: str) -> str:
    """Returns a file's path as a line can hold it."""
    name = _LIKE_AN_ID.sub("_", printable(unicodedata.normalize("NFC", path)))
    return name[-MAX_NAME:].strip() or "picture"


def file_in(line: str) -> File | None:
    if not (match := _LINE.fullmatch(line.strip())):
        return None
    name, key, lightest, heaviest, slant, family = match.groups("")
    if not slant:
        return File(name, key)
    return File(
        name, key, Style(family, int(lightest), int(heaviest or lightest), slant == "italic")
    )


def files_in(lines: Iterable[str]) -> list[File]:
    """Reads the lines and cells that hold an upload, and skips any others."""
    return [*filter(None, map(file_in, dict.fromkeys(lines)))]


def line_of_file(path: Path, name: str) -> str:
    """Returns the line of a picture or a font in a game's own folder, which is trusted."""
    key, style = glyph_of_file(path)[1:], None
    if ending_of(path.name) in FONT_ENDINGS:
        from fontTools.ttLib import TTFont

        with TTFont(path, lazy=True, fontNumber=0) as font:
            style = style_of(font)
    return File(tidy_name(name), key, style).line


@lru_cache(16)
def read_files(text: str) -> tuple[File, ...]:
    """Raises Refused, with the line of the first mistake."""
    files = []
    for number, line in enumerate(text.split("\n"), 1):
        if file := file_in(line):
            files.append(file)
        elif (version := _FORMAT.fullmatch(line.strip())) and version[1] != str(FORMAT):
            message = f"This Playbench reads files of format {FORMAT}, not {quoted(version[1])}."
            raise Refused(Problem(message, text=_NAME, line=number))
        elif line.strip() and not version:
            message = f"{quoted(line)} is not the line of an upload, which is like FILE#ID."
            raise Refused(Problem(message, text=_NAME, line=number))
    fonts = sum(bool(file.style) for file in files)
    for count, most, things in (len(files), MAX_FILES, "files"), (fonts, MAX_FONTS, "fonts"):
        if count > most:
            message = f"It has {count:,} {things}, over the limit of {most:,}."
            raise Refused(Problem(message, text=_NAME))
    return tuple(files)


def _by_path(files: Iterable[File]) -> dict[tuple[str, ...], File]:
    return {parts_of(file.name): file for file in files}


def write_files(files: Iterable[File]) -> str:
    """Of two files with one path, the later stays."""
    lines = [file.line for _, file in sorted(_by_path(files).items())]
    return "\n".join([f"format = {FORMAT}", *lines]) if lines else ""


def with_files(text: str, more: Iterable[File]) -> tuple[str, list[File]]:
    """Adds files, or replaces those of their paths. Also returns those that a limit leaves out."""
    files, left_out = _by_path(read_files(text)), []
    length = sum(len(file.line) + 1 for file in files.values()) + len(f"format = {FORMAT}")
    fonts, changed = sum(bool(file.style) for file in files.values()), False
    for file in more:
        old = files.get(parts_of(file.name))
        longer = len(file.line) - (len(old.line) if old else -1)
        is_new_font = bool(file.style and not (old and old.style))
        full = (not old and len(files) >= MAX_FILES) or fonts + is_new_font > MAX_FONTS
        if full or length + longer > MAX_TEXT:
            left_out.append(file)
        elif file != old:
            files[parts_of(file.name)] = file
            length, fonts, changed = length + longer, fonts + is_new_font, True
    return write_files(files.values()) if changed else text, left_out


def merged_files(start: str, theirs: str, mine: str) -> tuple[str, list[str]]:
    """Merges by file, since two people may add one at the same line. Also words each clash."""
    if theirs in (start, mine) or mine == start:
        return theirs if mine == start else mine, []
    old, their, my = (_by_path(read_files(text)) for text in (start, theirs, mine))
    changed = {path for path in {*old, *their} if their.get(path) != old.get(path)}
    clashing = {path for path in changed if my.get(path) not in (old.get(path), their.get(path))}
    # A file that I took out stays if they replaced it.
    taken = sorted(changed - (clashing & my.keys()))
    kept = write_files(file for path, file in my.items() if path not in taken or path in their)
    text, left_out = with_files(kept, (their[path] for path in taken if path in their))
    clashes = [f"The file {my[path].name} is yours" for path in sorted(clashing & my.keys())]
    return text, clashes + [f"Their file {file.name} is over the limit" for file in left_out]


class Shelf:
    """Some files, by name."""

    def __init__(self, files: Iterable[File]) -> None:
        self.files = {file.name: file for file in _by_path(files).values()}
        self.fonts = {file: file.style for file in self.files.values() if file.style}
        self._fonts = Finder(file.name for file in self.fonts)
        self._pictures = Finder(name for name, file in self.files.items() if not file.style)

    def picture(self, name: str, hints: Iterable[str] = ()) -> File | None:
        return self.files.get(self._pictures.find(name, hints))

    def family(self, name: str) -> dict[File, Style]:
        """Returns all the fonts of a family, given its name or that of one of its files."""
        named = self.files.get(self._fonts.find(name))
        family = loosely(self.fonts[named].family if named else name)
        fonts = self.fonts.items()
        return {f: s for f, s in fonts if f == named or (family and loosely(s.family) == family)}

    def font(self, name: str, bold: bool, italic: bool) -> File | None:
        family = self.family(name)

        def nearest(files: Iterable[File], weight: int) -> File | None:
            def distance(file: File) -> tuple[bool, int]:
                return family[file].italic, abs(family[file].weight_near(weight) - weight)

            return min(files, key=distance, default=None)

        if not (plain := self.files.get(self._fonts.find(name)) or nearest(family, REGULAR)):
            return None
        weight, slanted = family[plain].weight_near(REGULAR), italic or family[plain].italic
        # The file that was named comes first, and so wins a tie.
        fitting = [file for file in (plain, *family) if family[file].italic == slanted]
        if not bold:
            return nearest(fitting, weight)
        heavy = (file for file in fitting if family[file].heaviest >= max(weight, BOLD - 100))
        return nearest(heavy, max(weight, BOLD))


@lru_cache(16)
def shelf_of(text: str) -> Shelf:
    return Shelf(read_files(text))


def picture_named(text: str, name: str) -> str:
    """Returns the id of the picture with this file name, with or without its extension, or "".

    A name that ends in an id, as a cell may, gives that id.
    """
    if picture := picture_id(name):
        return picture
    file = shelf_of(text).picture(name) if text else None
    return file.id if file else ""


@lru_cache(512)
def font_named(text: str, name: str, bold: bool = False, italic: bool = False) -> str:
    """Returns the id of the uploaded font with this file name or family, or "".

    It is "" too if the family has no such style. A variable font is its own bold.
    """
    file = shelf_of(text).font(name, bold, italic) if text else None
    return file.id if file else ""


def uploads_of(ruleset: "Ruleset") -> dict[str, File]:
    """Returns all the pictures and fonts that a ruleset holds, by their ids."""
    rows = (row for sheet in ruleset.sheets for row in ruleset.all_rows(sheet))
    own = (cell for row in rows for cell in (row.model_extra or {}).values() if "#" in str(cell))
    cells = filter(picture_id, (*art_of(ruleset), *map(str, own)))
    files = [File(cell.rpartition("#")[0], picture_id(cell)) for cell in cells]
    return {file.id: file for file in (*files, *read_files(ruleset.text(FILES)))}


FILES = TextSlot(
    _NAME,
    "Fonts and pictures",
    MAX_TEXT,
    "",
    "The uploads that templates, cards and the rulebook call by name.",
    optional=True,
    read=read_files,
)
