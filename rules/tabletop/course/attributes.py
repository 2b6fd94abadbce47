"""Copies the attributes that an author keeps on their state."""

from collections.abc import Sequence
from typing import Any

from rules.tabletop.parts.basic import Part, Spot, TurnedSpot
from rules.tabletop.parts.cards import Card, Marker
from rules.tabletop.parts.moves import plain

_UNCHANGING = frozenset({int, float, str, bool, type(None), Card, Marker, Spot, TurnedSpot})
_COLLECTIONS = (list, tuple, set, frozenset)


def copy_attributes(original: object, twin: object, parts: Sequence[Part]) -> None:
    """Gives a clone with these parts deep copies. Two references to a list share one copy."""
    copies: dict[int, Any] = {}
    for name, value in vars(original).items():
        if type(value) in _UNCHANGING:
            setattr(twin, name, value)
        elif isinstance(value, Part):
            setattr(twin, name, parts[value._number])
        else:
            setattr(twin, name, _copied(value, parts, copies))


def _copied(value: Any, parts: Sequence[Part], copies: dict[int, Any]) -> Any:
    if isinstance(value, Part):
        return parts[value._number]
    kind = type(value)
    if kind in _UNCHANGING:
        return value
    if id(value) in copies:
        return copies[id(value)]
    if isinstance(value, _COLLECTIONS):
        items = []
        # Bots clone a great deal, so the usual items are dealt with here, without a call.
        for each in value:
            if isinstance(each, Part):
                items.append(parts[each._number])
            else:
                items.append(each if type(each) in _UNCHANGING else _copied(each, parts, copies))
        copy = items if kind is list else kind(*items) if hasattr(kind, "_fields") else kind(items)
    elif isinstance(value, dict):
        copy = value.copy()
        copy.clear()
        for key, each in value.items():
            copy[_copied(key, parts, copies)] = _copied(each, parts, copies)
    else:
        plain(value)  # Raises, unless it is a kind of number or text.
        return value
    copies[id(value)] = copy
    return copy
