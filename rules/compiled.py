"""Imports the engine's compiled build in place of its sources. `compiling.py` makes that build.

A build lives in a folder named by its sources' hash, so a stale one can never hide an edit.
A process chooses its engine once, as it imports `rules`, and keeps it until it ends.
"""

import fcntl
import hashlib
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from io import FileIO
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
MARK = b"# playbench: compile"
BUILDS = "_compiled"
PYTHON_TAG = sys.implementation.cache_tag


def marked_sources(package: Path) -> dict[str, bytes]:
    marked = []
    for folder, subfolders, files in os.walk(package):
        # A build that is under way keeps copies of the sources.
        subfolders[:] = [name for name in subfolders if name not in (BUILDS, "__pycache__")]
        marked += [Path(folder, name) for name in files if _is_marked(f"{folder}/{name}")]
    return {
        path.relative_to(package.parent).as_posix(): path.read_bytes() for path in sorted(marked)
    }


def _is_marked(file: str) -> bool:
    """Every start asks this of every file, so it reads no more than it must."""
    if not file.endswith(".py"):
        return False
    with FileIO(file) as source:
        return source.read(len(MARK)) == MARK


def build_folder(package: Path, sources: dict[str, bytes] | None = None) -> Path:
    """Where the build of these sources belongs; by default, of those that are on disk now."""
    digest = hashlib.sha256(repr(sources or marked_sources(package)).encode()).hexdigest()
    return package / BUILDS / f"{digest[:16]}-{PYTHON_TAG}"


def is_built(folder: Path) -> bool:
    return any(folder.glob(f"rules/*{EXTENSION_SUFFIXES[0]}"))


def pure() -> bool:
    """Whether the user has asked for the interpreted engine."""
    return os.environ.get("PLAYBENCH_PURE", "") not in ("", "0")


@cache
def _own_folder() -> Path:
    return build_folder(PACKAGE)


def build_ready() -> bool:
    """Whether the sources that this process started with have a build by now."""
    return not pure() and is_built(_own_folder())


class _BuildFinder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        if not name.startswith("rules."):
            return None
        file = self.folder / (name.replace(".", "/") + EXTENSION_SUFFIXES[0])
        return spec_from_file_location(name, file) if file.exists() else None


def use_build() -> bool:
    """Puts the build of today's sources, if there is one, ahead of them on import."""
    if pure():
        return False
    # Games are imported late. This lock, held until the process ends, keeps a newer build from
    # removing the folder meanwhile.
    with suppress(OSError):
        fcntl.flock(os.open(_own_folder(), os.O_RDONLY), fcntl.LOCK_SH)
    if not build_ready():
        return False
    sys.meta_path.insert(0, _BuildFinder(_own_folder()))
    return True
