"""Playbench's Python API, for games and scripts. docs/writing-a-game.md describes it.

Each name is imported on first use, so that the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playbench.api import *  # noqa: F403


def __getattr__(name: str) -> Any:
    # Any other name may be a submodule that is about to be imported.
    if name not in __all__:
        raise AttributeError(f"playbench has no {name!r}. It has: {', '.join(__all__)}.")
    return getattr(import_module("playbench.api"), name)


def __dir__() -> list[str]:
    return __all__


__all__ = [  # noqa: F405
    "Box",
    "Card",
    "CardRow",
    "Ellipse",
    "Field",
    "Figure",
    "Game",
    "Icon",
    "Match",
    "Polygon",
    "Preset",
    "Refused",
    "Settings",
    "State",
    "Text",
    "action",
    "card_face",
    "check",
    "simulate",
    "who",
]
