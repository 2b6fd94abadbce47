"""The `art` column of a sheet's row: an emoji, or an uploaded picture.

A picture is written "FILE#ID", where the id is a hash of its pixels. So a ruleset says exactly what
its faces show, and holds no pixels itself.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from rules.drawing.faces import (
    MARGIN,
    Clipped,
    Ellipse,
    Face,
    Figure,
    Icon,
    Outline,
    Picture,
    Shape,
    Text,
    Turned,
)
from rules.drawing.icons import icon_code, icon_files
from rules.fields import Row
from rules.problems import printable
from rules.sheets.sheet import face_key, row_keys

if TYPE_CHECKING:
    from rules.rulesets import Ruleset

ID_LENGTH = 32
_REFERENCE = re.compile(rf"(.*)#([0-9a-f]{{{ID_LENGTH}}})", re.DOTALL)
# A glyph stands for an uploaded picture wherever an emoji may go. No designer's text can contain
# its first character.
GLYPH = re.compile(rf"\x02([0-9a-f]{{{ID_LENGTH}}})")
# The pictures that lie in the loaded games' own folders, by their ids.
PICTURE_FILES: dict[str, Path] = {}


def glyph_of_file(file: Path) -> str:
    """Returns the glyph of a picture in a game's folder, which is then painted like an upload."""
    picture = hashlib.sha256(file.read_bytes()).hexdigest()[:ID_LENGTH]
    PICTURE_FILES[picture] = file
    return f"\x02{picture}"


def picture_id(art: str) -> str:
    return match[2] if (match := _REFERENCE.fullmatch(art)) else ""


def file_of(art: str) -> str:
    """Returns the file name in an `art` value, without its id or any folder."""
    return re.split(r"[/\\]", match[1] if (match := _REFERENCE.fullmatch(art)) else art)[-1]


def reference(file: str, picture: str) -> str:
    return f"{printable(file_of(file))[-100:].strip()}#{picture}"


def glyph(art: str) -> str:
    """Returns the string by which an Icon or a Text shows this art, or "" if it is not drawable."""
    if picture := picture_id(art):
        return f"\x02{picture}"
    return art if art and icon_code(art) in icon_files() else ""


def art_of(ruleset: "Ruleset") -> list[str]:
    return [row.art for sheet in ruleset.sheets for row in ruleset.all_rows(sheet) if row.art]


def each_shape(shapes: Iterable[Shape]) -> Iterator[Shape]:
    for shape in shapes:
        yield from each_shape(shape.shapes) if isinstance(shape, Clipped | Turned) else [shape]


def plain_faces(ruleset: "Ruleset") -> Iterator[Face]:
    """Yields the game's faces with the rows' art drawn in.

    Art replaces a row's `icon`. On a face that shows no icon, it becomes a badge in the corner.
    """
    art, sheets = {}, {}
    for sheet, rows in ruleset.sheets.items():
        sheets[sheet] = tuple(map(_art_as_icon, rows))
        for key, row in zip(row_keys(row.name for row in rows), rows, strict=True):
            art[face_key(sheet, key)] = glyph(row.art)
    for face in ruleset.game.faces(replace(ruleset, sheets=sheets)):
        own = art.get(face.key)
        if own and not any(_shows(shape, own) for shape in each_shape(face.shapes)):
            yield _badged(face, own)
        else:
            yield face


def _art_as_icon(row: Row) -> Row:
    own = "icon" in type(row).model_fields and glyph(row.art)
    return row.model_copy(update={"icon": own}) if own else row


def _shows(shape: Shape, art: str) -> bool:
    match shape:
        case Icon(emoji) | Picture(emoji):
            return emoji == art
        case Text(text):
            return art in text
    return False


def _badged(face: Face, art: str) -> Face:
    radius = min(face.size) * 0.09
    center = (face.size[0] - MARGIN - radius, MARGIN + radius)
    disc = Figure((Ellipse(center, radius, radius),), "#ffffff", Outline("#1d1533", 4))
    return replace(face, shapes=(*face.shapes, disc, Icon(art, center, radius * 1.45)))
