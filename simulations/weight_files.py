"""Keeps trained weights as files in the data folder, for the command line and for scripts."""

import hashlib
import json
import os
import tempfile
from contextlib import suppress
from pathlib import Path

from rules.bots.learning.weights import Weights
from rules.own_games import data_path
from rules.problems import Refused

# Beyond this, the files that were used longest ago are deleted.
MAX_BYTES = 200_000_000


def _folder() -> Path:
    return data_path() / "trained-bots"


def _sealed(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest() + "\n" + text


def read(key: str) -> Weights | None:
    """Returns None if the file is missing or damaged, so that the bot is trained anew."""
    file = _folder() / key
    with suppress(OSError, ValueError, Refused):
        whole = file.read_text(encoding="utf-8")
        if whole == _sealed(text := whole.partition("\n")[2]):
            with suppress(OSError):
                file.touch()
            return Weights.from_data(json.loads(text))
    return None


def write(key: str, weights: Weights) -> None:
    """Keeps the weights if it can: they can always be trained again."""
    folder = _folder()
    with suppress(OSError):
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=folder)
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(_sealed(json.dumps(weights.to_data())))
        Path(draft).replace(folder / key)
        _trim(folder)


def _trim(folder: Path) -> None:
    files, size = [(file.stat(), file) for file in folder.iterdir()], 0
    for found, file in sorted(files, key=lambda each: -each[0].st_mtime_ns):
        size += found.st_size
        if size > MAX_BYTES:
            file.unlink(missing_ok=True)
