"""Describes an error in a game's code for its author, with the file and the line."""

import traceback
from pathlib import Path

from rules.problems import Refused

_NOT_THE_GAME = ("rules", "playbench", "importlib", "pydantic")
_GAMES = ("rules.own_games.", "rules.games.")


def last_own_line(error: BaseException) -> tuple[str, str]:
    """Finds the traceback's last frame in the game's code, or else its very last frame.

    Returns the function's name and "FILE, line N".
    """
    found, own = [], []
    for frame, line in traceback.walk_tb(error.__traceback__):
        code, module = frame.f_code, frame.f_globals.get("__name__", "")
        found.append((code.co_name, f"{Path(code.co_filename).name}, line {line}"))
        if module.partition(".")[0] not in _NOT_THE_GAME or module.startswith(_GAMES):
            own.append(found[-1])
    return (own or found)[-1]


def load_error(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.filename:
        return f"{Path(error.filename).name}, line {error.lineno}: {error.msg}."
    if isinstance(error, Refused):
        return " ".join(map(str, error.problems))
    if isinstance(error, FileNotFoundError) and error.filename:
        return f"The file {Path(error.filename).name} is missing."
    return f"{last_own_line(error)[1]}: {type(error).__name__}: {error}"
