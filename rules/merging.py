"""Joins two people's changes to the same ruleset, cell by cell."""

from collections.abc import Mapping
from typing import Any

from rules.changes import by_key
from rules.fields import as_text

Data = Mapping[str, Any]


def merged(start: Data, theirs: Data, mine: Data) -> tuple[dict[str, Any], list[str]]:
    """The stored data with both sets of changes. Where they clash mine stand, with a word on it."""
    clashes: list[str] = []
    settings = _values(start["settings"], theirs["settings"], mine["settings"], "", clashes)
    sheets = {}
    for name in mine["sheets"]:
        old, their, my = (by_key(data["sheets"].get(name, [])) for data in (start, theirs, mine))
        sheets[name] = _rows(old, their, my, clashes)
    return {**mine, "settings": settings, "sheets": sheets}, clashes


def _values(start: Data, theirs: Data, mine: Data, row: str, clashes: list[str]) -> dict[str, Any]:
    values = {}
    for name in {**mine, **theirs}:
        old, their, my = start.get(name), theirs.get(name), mine.get(name)
        if their != old and my not in (old, their):
            typed = [as_text("" if each is None else each) or "none" for each in (my, their)]
            clashes.append(f"{row}{name} is your {typed[0]}, not their {typed[1]}")
        if (value := their if my == old else my) is not None:
            values[name] = value
    return values


def _woven(leading: Data, other: Data) -> list[str]:
    """The first one's order, with each row of the other's after the row that it follows there."""
    keys, place = list(leading), 0
    for key in other:
        if key not in leading:
            keys.insert(place, key)
        place = keys.index(key) + 1
    return keys


def _rows(start: Data, theirs: Data, mine: Data, clashes: list[str]) -> list[dict[str, Any]]:
    rows = []
    moved = [key for key in theirs if key in start] != [key for key in start if key in theirs]
    for key in _woven(theirs, mine) if moved else _woven(mine, theirs):
        if key in mine and key in theirs:
            rows.append(_values(start.get(key, {}), theirs[key], mine[key], f"{key}: ", clashes))
        elif (row := mine.get(key) or theirs[key]) != start.get(key):
            rows.append(row)
            if key in start:
                clashes.append(f"{key} stays, as one of you changed it and the other took it out")
    return rows
