"""Tells the board how a move is made by tapping."""

from typing import Any

from rules.tabletop.cards import Card
from rules.tabletop.parts import Part, Spot


def gestures(arguments: tuple[Any, ...]) -> dict[str, Any]:
    """Returns the fields that the board needs of a move with these arguments."""
    return {"taps": taps(arguments)}


def taps(arguments: tuple[Any, ...]) -> list[str]:
    """Returns the pieces that a player taps, in order, to make a move with these arguments."""
    found: list[str] = []
    for each in arguments:
        if isinstance(each, Card):
            found.append(each._shown["piece"])
        elif isinstance(each, Part):
            found.append(f"part-{each._number}")
        elif isinstance(each, Spot):
            found.append(f"spot-{each.part}-{each.x}-{each.y}")
        elif isinstance(each, tuple):
            found += taps(each)
    return found
