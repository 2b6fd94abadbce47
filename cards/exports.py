"""Writes a ruleset's faces as image files."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from PIL import Image

from cards.painting import paint
from rules.faces import DPI
from rules.rulesets import Ruleset

MAX_STEM_BYTES = 100
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


@dataclass(frozen=True)
class Exported:
    files: list[Path]
    warnings: list[str]


def png_bytes(image: Image.Image) -> bytes:
    buffer = BytesIO()
    image.save(buffer, "PNG", dpi=(DPI, DPI), compress_level=3)
    return buffer.getvalue()


def export_png(ruleset: Ruleset, folder: Path) -> Exported:
    """One file a face, in the faces' order. Files of the same names are replaced."""
    faces = ruleset.game.faces(ruleset)
    folder.mkdir(parents=True, exist_ok=True)
    files = [folder / f"{stem}.png" for stem in file_stems(face.key for face in faces)]
    warnings = []
    for face, file in zip(faces, files, strict=True):
        painted = paint(face)
        file.write_bytes(png_bytes(painted.image))
        warnings += painted.warnings
    return Exported(files, warnings)


def file_stems(keys: Iterable[str]) -> list[str]:
    """Names that are safe and distinct on any file system, even one that ignores case."""
    stems: dict[str, None] = {}
    for key in keys:
        stem = plain = _plain(key)
        number = 1
        while stem in stems:
            number += 1
            stem = f"{plain}-{number}"
        stems[stem] = None
    return list(stems)


def _plain(key: str) -> str:
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", key).casefold())
    words = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in folded)
    stem = "-".join(words.split()).encode()[:MAX_STEM_BYTES].decode(errors="ignore").strip("-")
    return f"{stem}-face" if _WINDOWS_DEVICES.fullmatch(stem) else stem or "face"
