"""Copies the attributes that an author keeps on their state."""

from collections.abc import Sequence
from typing import Any

from rules.tabletop.cards import Card
from rules.tabletop.moves import plain
from rules.tabletop.parts import Part

_UNCHANGING = frozenset({int, float, str, bool, type(None), Card})


def copied(value: Any, parts: Sequence[Part], copies: dict[int, Any]) -> Any:
    """Deep-copies a value for a clone with these parts. Two references to a list share one copy."""
    kind = type(value)
    if kind in _UNCHANGING:
        return value
    if isinstance(value, Part):
        return parts[value._number]
    if id(value) not in copies:
        if isinstance(value, dict):
            copy = value.copy()
            copy.clear()
            for key, each in value.items():
                copy[copied(key, parts, copies)] = copied(each, parts, copies)
        else:
            if not isinstance(value, list | tuple | set | frozenset):
                plain(value)  # Raises, unless it is a kind of number or text.
                return value
            items = [copied(each, parts, copies) for each in value]
            copy = kind(*items) if hasattr(kind, "_fields") else kind(items)
        copies[id(value)] = copy
    return copies[id(value)]
