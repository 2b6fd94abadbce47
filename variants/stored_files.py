"""Files that are named by their content, in the site's storage or in the cache of `export`."""

import os
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFT = ".draft"
# Takes the place of the site's storage. `export` has no site, and starts sooner without Django.
_own_folder: list[Path] = []

# A callback that gets a new upload's id and size before it is stored, and may refuse it.
Charge = Callable[[str, int], None]


def free(upload: str, size: int) -> None:
    pass


@contextmanager
def stored_in(folder: Path) -> Iterator[None]:
    _own_folder.append(folder)
    try:
        yield
    finally:
        _own_folder.pop()


def path_of(name: str) -> Path:
    if _own_folder:
        return _own_folder[-1] / name
    from django.core.files.storage import default_storage

    return Path(default_storage.path(name))


def exists(name: str) -> bool:
    return path_of(name).exists()


def size_of(name: str) -> int:
    return path_of(name).stat().st_size


def read(name: str) -> bytes:
    return path_of(name).read_bytes()


def store(name: str, content: bytes) -> None:
    """Writes a file atomically: two workers may store the same one while a third process reads."""
    draft = path_of(f"{name}.{uuid.uuid4().hex}{DRAFT}")
    draft.parent.mkdir(parents=True, exist_ok=True)
    try:
        draft.write_bytes(content)
        draft.replace(path_of(name))
    finally:
        draft.unlink(missing_ok=True)


def touch(name: str) -> bool:
    """Updates a file's time, so that clean-up keeps it. Returns False if the file is missing."""
    try:
        os.utime(path_of(name))
    except FileNotFoundError:
        return False
    return True


def files_in(folder: str) -> Iterator[tuple[Path, os.stat_result]]:
    for file in path_of(folder).glob("*/*"):
        with suppress(FileNotFoundError):
            yield file, file.stat()
