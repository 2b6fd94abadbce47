"""Makes safe file names from designers' text, and zips an export's files."""

import re
import unicodedata
import zipfile
from collections.abc import Iterable
from typing import IO

MAX_STEM_BYTES = 100
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def file_stems(keys: Iterable[str]) -> list[str]:
    """Returns a safe, distinct name for each key, even for file systems that ignore case."""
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


def write_zip(files: Iterable[tuple[str, bytes]], output: IO[bytes]) -> None:
    """Writes the files to a zip without compression, since images are compressed already."""
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in files:
            archive.writestr(name, content)
