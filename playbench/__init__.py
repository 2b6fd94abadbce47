"""Playbench's Python API, for games and scripts. docs/writing-a-game.md describes it.

Each name is imported on first use, so that the command starts quickly.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playbench.api import *  # noqa: F403


def __dir__() -> list[str]:
    return list(import_module("playbench.api").__all__)


def __getattr__(name: str) -> Any:
    # Python asks here before it imports a submodule, which must not load the API.
    if name.isidentifier() and find_spec(f"playbench.{name}"):
        raise AttributeError(name)
    if name not in (*__dir__(), "__all__"):
        raise AttributeError(f"playbench has no {name!r}. It has: {', '.join(__dir__())}.")
    return getattr(import_module("playbench.api"), name)
