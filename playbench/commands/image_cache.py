"""Where `export` keeps painted images between runs. It has no site, and so no data folder."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

MAX_CACHE_BYTES = 1_000_000_000


@contextmanager
def image_cache() -> Iterator[None]:
    from django.conf import settings
    from platformdirs import user_cache_path

    if settings.configured:
        yield
        return
    folder = Path(os.environ.get("PLAYBENCH_CACHE") or user_cache_path("playbench")) / "export"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as spare:
        settings.configure(MEDIA_ROOT=folder if os.access(folder, os.W_OK) else spare)
        yield
    _trim(folder / "images")


def _trim(folder: Path) -> None:
    """Deletes the oldest images until the cache is within its limit."""
    with suppress(OSError):
        files = sorted(
            ((file.stat(), file) for file in folder.glob("*/*")), key=lambda f: -f[0].st_mtime
        )
        size = 0
        for about, file in files:
            if (size := size + about.st_size) > MAX_CACHE_BYTES:
                file.unlink()
