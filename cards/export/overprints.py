"""What a PDF lays over a front: its words, unseen, for searching, and the version's small print.

They are not in the front's image, which versions share.
"""

import io
import json
import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

from PIL import Image, ImageStat

from cards.export.booklet.lines import Style, one_line
from cards.export.pdf.letters import UNITS, Advance, Letter, letters_of
from cards.export.pdf.page import Alphabet, Page, width_of
from cards.export.pieces import Piece
from cards.paint.image_files import Finish, file_name
from cards.paint.lettering import positions, typeset_in_box
from cards.paint.painting import BLEED_BEFORE
from rules.drawing.art import GLYPH
from rules.drawing.faces import Box, Clipped, Face, Icon, RichText, Shape, Text
from variants.stored_files import read, store, touch

# Raise this whenever the same face would give another overprint, so that cached ones are remade.
REVISION = 1
_SMALL, _SMALLEST, _MAX_LABEL = 17, 9, 26
_WIDEST = 300
# Where the small print fits inside a piece that is no rectangle: its share of the piece's width,
# and how far down from the middle it ends.
_ROOM = {"hex": (0.26, 0.87), "round": (0.42, 0.88)}
_FROM_THE_EDGE = 11
_DARK, _LIGHT = "#333333", "#e8e8e8"


def _file(piece: Piece, finish: Finish) -> str:
    return file_name(f"{finish.stem(piece.fingerprint)}-over{REVISION}{piece.cut}", "json")


def has_overprint(piece: Piece, finish: Finish) -> bool:
    return touch(_file(piece, finish))


def _label_room(piece: Piece) -> Box:
    """Returns where the small print goes, on the piece as it is printed, from its middle."""
    (width, height), (across, down) = piece.printed_size, _ROOM.get(piece.cut, (0.8, 1))
    wide = min(width * across, _WIDEST)
    bottom = height * down / 2 - _FROM_THE_EDGE * (piece.cut not in _ROOM)
    return Box(-wide / 2, bottom - _SMALL, wide, _SMALL)


def store_overprint(piece: Piece, face: Face, finish: Finish) -> None:
    """Works out a painted front's lines of words, and an ink in which small print shows on it."""
    lines = list(_lines(face.shapes))
    room, zoom = _label_room(piece), piece.zoom
    left, top = (face.size[0] / 2 + room.x / zoom), (face.size[1] / 2 + room.y / zoom)
    right, bottom = left + room.width / zoom, top + room.height / zoom
    taken = [(x, y - 0.8 * size, x + wide, y + 0.15 * size) for x, y, size, wide, _ in lines]
    for shape in face.shapes:
        if isinstance(shape, Icon):
            (x, y), half = shape.center, 0.4 * shape.size
            taken.append((x - half, y - half, x + half, y + half))
    ink = ""
    if not any(a < right and c > left and b < bottom and d > top for a, b, c, d in taken):
        image = Image.open(io.BytesIO(read(finish.file(piece.fingerprint))))
        whole, bleed = image.width, BLEED_BEFORE * finish.bleed
        image.draft("L", (image.width // 4 + 1, image.height // 4 + 1))
        a, b, c, d = ((side + bleed) * image.width / whole for side in (left, top, right, bottom))
        ground = image.crop((math.floor(a), math.floor(b), math.ceil(c), math.ceil(d)))
        ink = _DARK if ImageStat.Stat(ground.convert("L")).mean[0] > 140 else _LIGHT
    store(_file(piece, finish), json.dumps([ink, lines]).encode())


def _lines(shapes: tuple[Shape, ...]) -> Iterator[tuple[float, int, int, float, str]]:
    """Yields each upright line's start, size and width, and its characters from left to right."""
    for shape in shapes:
        if isinstance(shape, Clipped):
            yield from _lines(shape.shapes)
        elif isinstance(shape, Text | RichText):
            block = typeset_in_box(shape)
            for y, line in groupby(positions(shape, block), lambda each: each.y):
                placed = list(line)
                clusters = [each.cluster._replace(glyphs=()) for each in placed]
                letters = list(letters_of(clusters, lambda each: GLYPH.sub("", each.icon)))
                words = "".join(letter.text for letter, _ in letters)
                yield round(placed[0].x), y, block.size, round(width_of(letters, block.size)), words


def small_print(label: str) -> tuple[Advance, ...]:
    """Sets the version's label for fronts. A long one loses its middle, to keep the number."""
    short = f"{label[:17]}…{label[-8:]}" if len(label) > _MAX_LABEL else label
    return one_line(short, Style(_SMALL, bold=True))


@dataclass(frozen=True)
class Overprinter:
    alphabet: Alphabet
    finish: Finish
    # Empty for no small print.
    label: tuple[Advance, ...]

    def draw(self, page: Page, piece: Piece) -> None:
        """The page's origin is the middle of the piece."""
        ink, lines, zoom = "", [], piece.zoom
        with suppress(FileNotFoundError):
            ink, lines = json.loads(read(_file(piece, self.finish)))
        for x, y, size, width, words in lines:
            letters = [(Letter(each), UNITS // 2) for each in words]
            start = (x - piece.size[0] / 2) * zoom, (y - piece.size[1] / 2) * zoom
            stretch = max(width, 1) / width_of(letters, size)
            page.write(self.alphabet, letters, start, size * zoom, stretch=stretch)
        if ink and (wide := width_of(self.label, 1)):
            room = _label_room(piece)
            if (size := min(_SMALL, room.width / wide)) >= _SMALLEST:
                start = -wide * size / 2, room.y + 0.8 * room.height
                page.write(self.alphabet, self.label, start, size, ink)
