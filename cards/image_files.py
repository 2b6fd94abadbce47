"""Painted faces in Django's storage, named by content so that versions share them."""

import io
import json

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from rules.faces import Face

# "png" is for print; "webp" is half that size, for screens.
FORMATS = {"png": "image/png", "webp": "image/webp"}


def file_name(fingerprint: str, extension: str) -> str:
    return f"images/{fingerprint[:2]}/{fingerprint}.{extension}"


def _store(name: str, content: bytes) -> None:
    default_storage.delete(name)
    saved = default_storage.save(name, ContentFile(content))
    if saved != name:
        # Another worker has just drawn the same face.
        default_storage.delete(saved)


def ensure_painted(face: Face, fingerprint: str) -> list[str]:
    """Paint a face unless that is done already, and return its warnings."""
    from cards.exports import png_bytes
    from cards.painting import paint

    # Written last, so it also says that the images are whole.
    record = file_name(fingerprint, "json")
    try:
        with default_storage.open(record) as file:
            return list(json.load(file))
    except (FileNotFoundError, ValueError):
        pass
    painted = paint(face)
    preview = io.BytesIO()
    painted.image.reduce(2).save(preview, "WEBP", quality=88)
    _store(file_name(fingerprint, "png"), png_bytes(painted.image))
    _store(file_name(fingerprint, "webp"), preview.getvalue())
    _store(record, json.dumps(painted.warnings).encode())
    return painted.warnings
