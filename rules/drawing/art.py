"""A row's own art: an emoji, or an uploaded picture.

A picture is written "FILE#ID", where the id is a hash of its pixels. So a ruleset says exactly
what its faces show, and holds no pixels itself.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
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
)
from rules.drawing.icons import icon_code, icon_files
from rules.fields import Row
from rules.problems import printable, quoted
from rules.sheets.sheet import face_key, row_keys

if TYPE_CHECKING:
    from rules.rulesets import Ruleset

ID_LENGTH = 32
_REFERENCE = re.compile(rf"(.*)#([0-9a-f]{{{ID_LENGTH}}})", re.DOTALL)
# Stands for a picture wherever an emoji may. No designer's text can hold its first character.
GLYPH = re.compile(rf"\x02([0-9a-f]{{{ID_LENGTH}}})")


def picture_id(art: str) -> str:
    return match[2] if (match := _REFERENCE.fullmatch(art)) else ""


def file_of(art: str) -> str:
    """Without the id or any folder."""
    return re.split(r"[/\\]", match[1] if (match := _REFERENCE.fullmatch(art)) else art)[-1]


def reference(file: str, picture: str) -> str:
    return f"{printable(file_of(file))[-100:].strip()}#{picture}"


def glyph(art: str) -> str:
    """What an Icon or a Text takes to show this art, or "" if it names nothing to draw."""
    if picture := picture_id(art):
        return f"\x02{picture}"
    return art if art and icon_code(art) in icon_files() else ""


def art_of(ruleset: "Ruleset") -> list[str]:
    return [row.art for sheet in ruleset.sheets for row in ruleset.all_rows(sheet) if row.art]


def with_pictures(rows: Iterable[Row], find: Callable[[str], str]) -> tuple[Row, ...]:
    """Rows that name a file get the id that `find` has for it, if it has one."""

    def completed(row: Row) -> Row:
        if row.art and not glyph(row.art) and (picture := find(row.art)):
            return row.model_copy(update={"art": reference(row.art, picture)})
        return row

    return tuple(map(completed, rows))


def undrawable(ruleset: "Ruleset") -> list[str]:
    return [
        f"The art {quoted(row.art)} of {quoted(row.name)} is neither one emoji nor an uploaded "
        "picture, so it is left out."
        for rows in ruleset.sheets.values()
        for row in rows
        if row.art and not glyph(row.art)
    ]


def each_shape(shapes: Iterable[Shape]) -> Iterator[Shape]:
    for shape in shapes:
        yield from each_shape(shape.shapes) if isinstance(shape, Clipped) else [shape]


def illustrated_faces(ruleset: "Ruleset") -> Iterator[Face]:
    """The game's faces with the rows' art, one at a time.

    Art takes the place of a row's `icon`. Where a game has no place for it, it becomes a badge.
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
