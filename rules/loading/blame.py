"""An error in a game's code, in words for its author."""

import traceback
from pathlib import Path

from rules.problems import Refused

_NOT_THE_GAME = ("rules", "playbench", "importlib", "pydantic")
_GAMES = ("rules.own_games.", "rules.games.")


def last_own_line(error: BaseException) -> tuple[str, str]:
    """The function and "FILE, line N" at which the game's own code last ran, or else any code."""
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
