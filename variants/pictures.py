"""Checks, shrinks and re-encodes uploaded pictures, and stores each under a hash of its pixels."""

import hashlib
import io
import math
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import IO, TYPE_CHECKING

from django.core.files.storage import default_storage

from rules.drawing.art import ID_LENGTH, PICTURE_FILES, art_of, picture_id
from rules.fields import Row
from rules.problems import Problem, Refused
from rules.rulesets import Ruleset
from rules.sheets.sheet import Sheet, Size
from rules.versions.variant_files import (
    ART_HEADING,
    checked_size,
    picture_line,
    pictures_in,
    write_variant,
)
from variants.stored_files import read, store, touch

if TYPE_CHECKING:
    from PIL import Image

MAX_PICTURE_BYTES = 10_000_000
MAX_PIXELS = 25_000_000
# More than the height of a poker card at 300 dpi.
MAX_SIDE = 1200
# A board's picture keeps more, since players zoom in on it.
MAX_BOARD_SIDE = 3000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
FOLDER = "art"

# A callback that gets a new picture's id and size before it is stored, and may refuse it.
Charge = Callable[[str, int], None]


def _free(picture: str, size: int) -> None:
    pass


def _name(picture: str) -> str:
    return f"{FOLDER}/{picture[:2]}/{picture}.png"


def _decoded(content: bytes, side: int) -> "Image.Image":
    from PIL import Image, ImageOps

    if len(content) > MAX_PICTURE_BYTES:
        raise Refused(f"The picture is over the limit of {MAX_PICTURE_BYTES:,} bytes.")
    too_large = Refused(f"The picture is over the limit of {MAX_PIXELS:,} pixels.")
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(content), formats=_FORMATS)
            if opened.width * opened.height > MAX_PIXELS:
                raise too_large
            opened.draft(None, (side, side))
            image = ImageOps.exif_transpose(opened)
            if image.mode == "I;16":
                image = image.point(lambda level: level / 257)
            image = image.convert("RGBA")
    except Refused:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    # Each of Pillow's decoders has errors of its own for a damaged file.
    except Exception:
        raise Refused("This is not a whole PNG, JPEG, WebP or GIF picture.") from None
    image.thumbnail((side, side))
    # Only the pixels are kept: a photograph may say where it was taken.
    image.info.clear()
    return image


def _encoded(image: "Image.Image") -> bytes:
    encoded = io.BytesIO()
    image.save(encoded, "PNG", compress_level=3)
    return encoded.getvalue()


def store_picture(
    content: bytes, file: str = "", charge: Charge = _free, board: bool = False
) -> str:
    """Stores a picture and returns its id. The same picture always gets the same id."""
    try:
        image = _decoded(content, MAX_BOARD_SIDE if board else MAX_SIDE)
    except Refused as error:
        raise Refused(Problem(str(error), file=file)) from None
    png = _encoded(image) if max(image.size) > MAX_SIDE else b""
    # A variant file holds the PNG, which must be small enough to be read from it again.
    while len(png) > MAX_PICTURE_BYTES:
        side = int(max(image.size) * 0.95 * math.sqrt(MAX_PICTURE_BYTES / len(png)))
        image.thumbnail((side, side))
        png = _encoded(image)
    picture = hashlib.sha256(repr(image.size).encode() + image.tobytes()).hexdigest()[:ID_LENGTH]
    if not touch(_name(picture)) or open_picture(picture) is None:
        png = png or _encoded(image)
        charge(picture, len(png))
        store(_name(picture), png)
    return picture


def open_picture(picture: str) -> "Image.Image | None":
    from PIL import Image

    try:
        if picture in PICTURE_FILES:
            return _decoded(PICTURE_FILES[picture].read_bytes(), MAX_BOARD_SIDE)
        with default_storage.open(_name(picture)) as file:
            return Image.open(file).convert("RGBA")
    except (OSError, Refused):
        return None


def _size(row: Row) -> Size | None:
    from PIL import Image

    if picture := picture_id(row.art):
        with suppress(OSError), default_storage.open(_name(picture)) as file:
            return Image.open(file).size
    return None


def fitted(sheet: Sheet, rows: Iterable[Row], before: Iterable[Row] = ()) -> tuple[Row, ...]:
    """Completes a sheet of boards from their pictures' sizes. `before` has the unedited rows."""
    old = {row.name: row for row in before}

    def fit(row: Row) -> Row:
        if not (sheet.fit and (size := _size(row))):
            return row
        old_size = _size(old[row.name]) if row.name in old else None
        return sheet.fit(row, size, (old[row.name], old_size) if old_size else None)

    return tuple(map(fit, rows))


def is_stored(picture: str) -> bool:
    return picture in PICTURE_FILES or default_storage.exists(_name(picture))


def variant_file(name: str, ruleset: Ruleset) -> tuple[Iterator[bytes], int]:
    """Returns a variant file as chunks of at most one picture each, and its size in bytes."""
    used = dict.fromkeys(map(picture_id, art_of(ruleset)))
    stored = [each for each in used if each and is_stored(each)]
    start = write_variant(name, ruleset).encode() + ART_HEADING * bool(stored)
    size = checked_size(start, [default_storage.size(_name(each)) for each in stored])
    return chain([start], (picture_line(each, read(_name(each))) for each in stored)), size


def store_pictures(source: IO[bytes], ruleset: Ruleset, charge: Charge = _free) -> None:
    """Stores the pictures of a variant file that the ruleset's rows use."""
    used = {picture_id(art): art for art in art_of(ruleset)}
    for picture, png in pictures_in(source):
        if picture not in used or touch(_name(picture)):
            continue
        if store_picture(png, used[picture], charge, board=True) != picture:
            message = "This picture was changed inside the variant file."
            raise Refused(Problem(message, file=used[picture]))
