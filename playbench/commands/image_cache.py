"""Where `export` keeps painted images between runs. It has no site, and so no data folder."""

import hashlib
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from variants.stored_files import Charge

MAX_CACHE_BYTES = 1_000_000_000


@contextmanager
def image_cache() -> Iterator[None]:
    from platformdirs import user_cache_path

    from variants.stored_files import stored_in

    if (django := sys.modules.get("django.conf")) and django.settings.configured:
        yield
        return
    folder = Path(os.environ.get("PLAYBENCH_CACHE") or user_cache_path("playbench")) / "export"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as spare,
        stored_in(folder if os.access(folder, os.W_OK) else Path(spare)),
    ):
        yield
    _trim(folder / "images")


def remembered_picture(content: bytes, charge: "Charge", board: bool) -> tuple[str, str]:
    """Stores a picture as `stored_picture` does, but decodes no file that an earlier run did."""
    from PIL import __version__

    from cards.paint.image_files import file_name
    from variants.pictures import REVISION, picture_name, stored_picture
    from variants.stored_files import read, size_of, store, touch

    digest = hashlib.sha256(content)
    digest.update(ascii((REVISION, __version__, board)).encode())
    name = file_name(digest.hexdigest(), "json")
    with suppress(OSError, ValueError):
        picture, notice, size = json.loads(read(name))
        if touch(name) and size_of(picture_name(picture)) == size:
            return picture, notice
    picture, notice = stored_picture(content, charge, board)
    store(name, json.dumps([picture, notice, size_of(picture_name(picture))]).encode())
    return picture, notice


def _trim(folder: Path) -> None:
    """Deletes the oldest images until the cache is within its limit."""
    with suppress(OSError):
        parts = [each for each in os.scandir(folder) if each.is_dir()]
        files = [(file.stat(), file) for part in parts for file in os.scandir(part)]
        files.sort(key=lambda each: -each[0].st_mtime)
        size = 0
        for about, file in files:
            if (size := size + about.st_size) > MAX_CACHE_BYTES:
                Path(file).unlink()
