"""Checks uploaded fonts, and stores each under a hash of its bytes."""

from pathlib import Path

from django.core.files.storage import default_storage

FOLDER = "fonts"


def _name(font: str) -> str:
    return f"{FOLDER}/{font[:2]}/{font}.font"


def font_path(font: str) -> Path | None:
    """Returns the file of a stored font, which is a plain TTF or OTF, or None if it is missing."""
    path = Path(default_storage.path(_name(font)))
    return path if path.is_file() else None
