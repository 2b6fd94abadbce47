"""Checks uploaded fonts, and stores each under a hash of its bytes."""

import hashlib
from pathlib import Path

from rules.drawing.art import ID_LENGTH, PICTURE_FILES
from rules.drawing.files import MAX_FONT_BYTES
from rules.drawing.font_styles import Style
from rules.problems import Refused
from variants.decoding.child import decoded_apart
from variants.stored_files import Charge, free, path_of, store, touch

FOLDER = "fonts"
_MARKS = (b"\x00\x01\x00\x00", b"true", b"OTTO", b"ttcf", b"wOFF", b"wOF2")


def font_name(font: str) -> str:
    return f"{FOLDER}/{font[:2]}/{font}.font"


def store_font(content: bytes, charge: Charge = free) -> tuple[str, Style]:
    """Stores a font as a plain TTF or OTF. Returns its id, and what it says of itself."""
    if len(content) > MAX_FONT_BYTES:
        raise Refused(f"The font is over the limit of {MAX_FONT_BYTES:,} bytes.")
    if not content.startswith(_MARKS):
        raise Refused("This is not a TTF, OTF, WOFF or WOFF2 font.")
    about, plain = decoded_apart("font", "font", content, str(MAX_FONT_BYTES))
    font = hashlib.sha256(plain).hexdigest()[:ID_LENGTH]
    if not touch(font_name(font)):
        charge(font, len(plain))
        store(font_name(font), plain)
    return font, Style(**about)


def font_path(font: str) -> Path | None:
    """Returns the file of a stored font, or of one in a game's folder. None if it is missing."""
    path = PICTURE_FILES.get(font) or path_of(font_name(font))
    return path if path.is_file() else None
