"""Painted faces in Django's storage, named by content so that versions share them."""

import io
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.drawing.faces import DPI, Face
from variants.stored_files import read, store, touch

if TYPE_CHECKING:
    from PIL import Image

FOLDER = "images"
# "png" is for print; "webp" is half that size, for screens.
FORMATS = {"png": "image/png", "webp": "image/webp"}

# A callback for when an image has been stored: work interrupted there can resume from there.
Kept = Callable[[], None]


@dataclass(frozen=True)
class Finish:
    """How a face is printed: file type, bleed and low ink. A PDF embeds a JPEG as it is."""

    extension: str = "png"
    bleed: bool = False
    low_ink: bool = False

    def stem(self, fingerprint: str) -> str:
        jpeg = self.extension == "jpg"
        return fingerprint + "-bleed" * self.bleed + "-tints" * self.low_ink + "-jpeg" * jpeg

    def file(self, fingerprint: str) -> str:
        return file_name(self.stem(fingerprint), self.extension)


PLAIN = Finish()


def file_name(fingerprint: str, extension: str) -> str:
    return f"{FOLDER}/{fingerprint[:2]}/{fingerprint}.{extension}"


def encoded(image: "Image.Image", extension: str) -> bytes:
    buffer = io.BytesIO()
    if extension == "jpg":
        image.save(buffer, "JPEG", dpi=(DPI, DPI), quality=90, subsampling=0)
    else:
        image.save(buffer, "PNG", dpi=(DPI, DPI), compress_level=3)
    return buffer.getvalue()


def recorded_warnings(fingerprint: str, finish: Finish = PLAIN) -> list[str] | None:
    """Returns a painted face's stored warnings, or None if it has still to be painted."""
    try:
        warnings = list(json.loads(read(file_name(finish.stem(fingerprint), "json"))))
    except (FileNotFoundError, ValueError):
        return None
    return warnings if touch(finish.file(fingerprint)) else None


def ensure_painted(
    face: Face, fingerprint: str, finish: Finish = PLAIN, kept: Kept = lambda: None
) -> list[str]:
    """Paint a face unless that is done already, and return its warnings."""
    from PIL import Image

    from cards.paint import painting
    from cards.paint.fonts import MISSING_FONT
    from cards.paint.icons import MISSING
    from cards.paint.low_ink import paled

    if (warnings := recorded_warnings(fingerprint, finish)) is not None:
        return warnings
    master = Finish("png", finish.bleed, finish.low_ink)
    if (warnings := recorded_warnings(fingerprint, master)) is not None:
        image: Image.Image = Image.open(io.BytesIO(read(master.file(fingerprint))))
    else:
        face = paled(face) if finish.low_ink else face
        painted = painting.paint(face, bleed=True) if finish.bleed else painting.paint(face)
        image, warnings = painted.image, painted.warnings
    store(finish.file(fingerprint), encoded(image, finish.extension))
    if finish == PLAIN:
        preview = io.BytesIO()
        # Players zoom in on a board, so it keeps its pixels.
        image.reduce(1 if face.cut == "board" else 2).save(preview, "WEBP", quality=88)
        store(file_name(fingerprint, "webp"), preview.getvalue())
    # The warnings are written last, so their file also marks the images as complete.
    # That file is not written while an upload is missing, since it may yet come.
    if not any(MISSING in warning or MISSING_FONT in warning for warning in warnings):
        store(file_name(finish.stem(fingerprint), "json"), json.dumps(warnings).encode())
        kept()
    return warnings
