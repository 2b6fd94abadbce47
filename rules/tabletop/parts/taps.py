"""Tells the board how a move is made by tapping."""

from collections.abc import Iterator
from typing import Any

from rules.tabletop.parts.basic import Part, Spot, TurnedSpot
from rules.tabletop.parts.cards import Card, Marker


def gestures(arguments: tuple[Any, ...]) -> dict[str, Any]:
    """Returns `taps`, the pieces that a player taps in order, and for a turned spot `lay`."""
    things = list(_things(arguments))
    found: dict[str, Any] = {"taps": [_name(each) for each in things]}
    if spot := next((each for each in things if isinstance(each, TurnedSpot)), None):
        pieces = [_name(each) for each in things if isinstance(each, Card | Marker)]
        found["lay"] = laying(pieces[0] if pieces else "", spot)
    return found


def laying(piece: str, spot: TurnedSpot) -> dict[str, Any]:
    """Returns a move's `lay`. With no piece, the board shows an arrow."""
    where = {"spot": _name(spot), "x": spot.x, "y": spot.y, "turn": spot.turn}
    return {"piece": piece, **where} if piece else where


def part_name(part: int) -> str:
    return f"part-{part}"


def spot_name(part: int, x: int, y: int = 0) -> str:
    return f"spot-{part}-{x}-{y}"


def _things(arguments: tuple[Any, ...]) -> Iterator[Any]:
    for each in arguments:
        if isinstance(each, Card | Marker | Part | Spot | TurnedSpot):
            yield each
        elif isinstance(each, tuple):
            yield from _things(each)


def _name(thing: Any) -> str:
    if isinstance(thing, Part):
        return part_name(thing._number)
    if isinstance(thing, Spot | TurnedSpot):
        return spot_name(thing.part, thing.x, thing.y)
    return str(thing._shown["piece"])
