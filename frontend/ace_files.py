"""Serves the few files of the code editor Ace that the Workshop uses, from django-ace."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import django_ace
from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.storage import FileSystemStorage

PREFIX = "ace"
ROOT = Path(django_ace.__file__).parent / "static" / "django_ace" / "ace"
USED = (
    "ace.js",
    "ext-language_tools.js",
    "ext-searchbox.js",
    "mode-python.js",
    "css/ace.css",
    "css/main-*",
)


class _Storage(FileSystemStorage):
    # collectstatic puts the files under this folder.
    prefix = PREFIX


class AceFinder(BaseFinder):
    def __init__(self) -> None:
        self.storage = _Storage(ROOT)
        self.paths = [path.relative_to(ROOT).as_posix() for p in USED for path in ROOT.glob(p)]

    def find(self, path: str, find_all: bool = False, **kwargs: Any) -> Any:
        found = [str(ROOT / each) for each in self.paths if path == f"{PREFIX}/{each}"]
        return found[0] if found and not find_all else found

    def list(self, ignore_patterns: Iterable[str] | None) -> Iterator[tuple[str, Any]]:
        return ((path, self.storage) for path in self.paths)
