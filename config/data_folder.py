"""The folder that holds what a site stores."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from rules.own_games import data_path
from rules.problems import Refused


def data_folder() -> Path:
    folder = data_path()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refused(f"The data folder {folder} cannot be made: {error.strerror}.") from None
    return folder.resolve()


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    try:
        if not path.exists():
            # Linked into place, so that processes that start together agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise Refused(f"The secret key {path} cannot be kept: {error.strerror}.") from None
