"""Shrinks and re-encodes uploaded pictures, and stores each under a hash of its pixels."""

import hashlib
import io
import math
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from rules.drawing.art import ID_LENGTH, PICTURE_FILES, picture_id
from rules.fields import Row
from rules.problems import Problem, Refused
from rules.sheets.sheet import Sheet, Size
from variants.stored_files import Charge, exists, free, path_of, store, touch

if TYPE_CHECKING:
    from PIL import Image

MAX_PICTURE_BYTES = 10_000_000
# The height of a tarot card with its bleed, at 300 dpi.
MAX_SIDE = 1500
# A board's picture keeps more, since players zoom in on it. So does that of a larger card.
MAX_BOARD_SIDE = 3000
FOLDER = "art"
# Raise this whenever the same file would give other pixels, so that `export` decodes it again.
REVISION = 1
# The key in an image's `info` that marks a picture which is only a shape, in black or in white.
STENCIL = "stencil"


def picture_name(picture: str) -> str:
    return f"{FOLDER}/{picture[:2]}/{picture}.png"


def _copy_name(picture: str) -> str:
    """Names the copy of a picture in a game's folder, which outlasts a change of that file."""
    return f"{FOLDER}/{picture[:2]}/{picture}.copy.png"


def _encoded(image: "Image.Image") -> bytes:
    encoded = io.BytesIO()
    image.save(encoded, "PNG", compress_level=3)
    return encoded.getvalue()


def stored_picture(
    content: bytes, charge: Charge = free, board: bool = False, as_stored: bool = False
) -> tuple[str, str]:
    """Stores a picture. Returns its id, which the same picture always gets, and any notice."""
    from variants.decoding.pixels import pixels_of

    if len(content) > MAX_PICTURE_BYTES:
        raise Refused(f"The picture is over the limit of {MAX_PICTURE_BYTES:,} bytes.")
    image, notice = pixels_of(content, MAX_BOARD_SIDE if board else MAX_SIDE, as_stored)
    png = _encoded(image) if max(image.size) > MAX_SIDE else b""
    # A variant file holds the PNG, which must be small enough to be read from it again.
    while len(png) > MAX_PICTURE_BYTES:
        side = int(max(image.size) * 0.95 * math.sqrt(MAX_PICTURE_BYTES / len(png)))
        image.thumbnail((side, side))
        png = _encoded(image)
    picture = hashlib.sha256(repr(image.size).encode() + image.tobytes()).hexdigest()[:ID_LENGTH]
    if not touch(picture_name(picture)) or open_picture(picture) is None:
        png = png or _encoded(image)
        charge(picture, len(png))
        store(picture_name(picture), png)
    return picture, notice


def store_picture(
    content: bytes, file: str = "", charge: Charge = free, board: bool = False
) -> str:
    """Returns the id that `stored_picture` gives. A refusal names the file."""
    try:
        return stored_picture(content, charge, board)[0]
    except Refused as error:
        raise Refused(Problem(str(error), file=file)) from None


def _stored_name(picture: str) -> str:
    """Names a picture's PNG, which it first makes if the picture lies in a game's folder."""
    from variants.decoding.pixels import pixels_of

    if exists(name := picture_name(picture)):
        return name
    if picture in PICTURE_FILES and not exists(_copy_name(picture)):
        image = pixels_of(PICTURE_FILES[picture].read_bytes(), MAX_BOARD_SIDE).image
        store(_copy_name(picture), _encoded(image))
    return _copy_name(picture)


def open_picture(picture: str) -> "Image.Image | None":
    """Returns a picture in RGBA, or None if it is missing."""
    from PIL import Image

    with suppress(OSError, Refused), path_of(_stored_name(picture)).open("rb") as file:
        stored = Image.open(file)
        image = stored.convert("RGBA")
        if stored.mode == "LA":
            image.info[STENCIL] = True
        return image
    return None


def picture_size(picture: str) -> Size | None:
    from PIL import Image

    if picture:
        with suppress(OSError, Refused), path_of(_stored_name(picture)).open("rb") as file:
            return Image.open(file).size
    return None


def fitted(sheet: Sheet, rows: Iterable[Row], before: Iterable[Row] = ()) -> tuple[Row, ...]:
    """Completes a sheet of boards from their pictures' sizes. `before` has the unedited rows."""
    old = {row.name: row for row in before}

    def fit(row: Row) -> Row:
        if not (sheet.fit and (size := picture_size(picture_id(row.art)))):
            return row
        old_size = picture_size(picture_id(old[row.name].art)) if row.name in old else None
        return sheet.fit(row, size, (old[row.name], old_size) if old_size else None)

    return tuple(map(fit, rows))


def is_stored(picture: str) -> bool:
    names = picture_name(picture), _copy_name(picture)
    return picture in PICTURE_FILES or any(map(exists, names))
