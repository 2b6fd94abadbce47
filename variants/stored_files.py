"""Files in Django's storage that are named by their content."""

import os
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

DRAFT = ".draft"

# A callback that gets a new upload's id and size before it is stored, and may refuse it.
Charge = Callable[[str, int], None]


def free(upload: str, size: int) -> None:
    pass


def read(name: str) -> bytes:
    with default_storage.open(name) as file:
        content: bytes = file.read()
        return content


def store(name: str, content: bytes) -> None:
    """Writes a file atomically: two workers may store the same one while a third process reads."""
    draft = f"{name}.{uuid.uuid4().hex}{DRAFT}"
    try:
        default_storage.save(draft, ContentFile(content))
        Path(default_storage.path(draft)).replace(default_storage.path(name))
    finally:
        default_storage.delete(draft)


def touch(name: str) -> bool:
    """Updates a file's time, so that clean-up keeps it. Returns False if the file is missing."""
    try:
        os.utime(default_storage.path(name))
    except FileNotFoundError:
        return False
    return True


def files_in(folder: str) -> Iterator[tuple[Path, os.stat_result]]:
    for file in Path(default_storage.path(folder)).glob("*/*"):
        with suppress(FileNotFoundError):
            yield file, file.stat()
