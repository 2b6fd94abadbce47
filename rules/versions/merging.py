"""Joins two people's changes to the same ruleset: cell by cell, and in a text line by line."""

from collections.abc import Mapping
from typing import Any

from rules.fields import MAX_PROSE, Settings
from rules.sheets.sheet import row_keys
from rules.versions.changes import Change, in_a_line, shown_value
from rules.versions.renamed_rows import origins
from rules.versions.sequence_diff import edits
from rules.versions.setting_labels import worded

Data = Mapping[str, Any]
# By a row's place in the version that both began from, or by its name if it is new.
Rows = Mapping[int | str, Data]
# Each is a start, a stop, and the lines that take the place of those between.
Replacements = list[tuple[int, int, list[str]]]
# A longer cell is taken whole: a merge holds a lock, and a sheet has a thousand rows.
MAX_CELL_LINES = 20
# None is a value that a setting may have.
_ABSENT: Any = object()


def merged(
    start: Data, theirs: Data, mine: Data, model: type[Settings] = Settings
) -> tuple[dict[str, Any], list[str]]:
    """The stored data with both sets of changes. Where they clash mine stand, with a word on it."""
    settings, lost = _values(start["settings"], theirs["settings"], mine["settings"], MAX_PROSE)
    clashes = [_clash(worded(model, change)) for change in lost]
    sheets = {}
    for name in mine["sheets"]:
        old, their, my = (data["sheets"].get(name, []) for data in (start, theirs, mine))
        before: Rows = dict(enumerate(old))
        sheets[name] = _rows(before, _traced(old, their), _traced(old, my), clashes)
    return {**mine, "settings": settings, "sheets": sheets}, clashes


def _clash(change: Change) -> str:
    change = change.shortened()
    return f"{change.name} is your {in_a_line(change.new)}, not their {in_a_line(change.old)}"


def _values(
    start: Data, theirs: Data, mine: Data, most_lines: int
) -> tuple[dict[str, Any], list[Change]]:
    """The joined values, and each of theirs that gave way to mine."""
    values, clashes = {}, []
    for name in {**mine, **theirs}:
        old, their, my = (each.get(name, _ABSENT) for each in (start, theirs, mine))
        value, lost = their if my == old else my, []
        if their != old and my not in (old, their):
            lost = [(shown_value(name, theirs), shown_value(name, mine))]
            texts = [each for each in (old, their, my) if isinstance(each, str)]
            if len(texts) == 3 and "\n" in old and max(t.count("\n") for t in texts) < most_lines:
                value, lost = _text(old, their, my)
        clashes += [Change(name, was or "none", now or "none") for was, now in lost]
        if value is not _ABSENT:
            values[name] = value
    return values, clashes


def _text(start: str, theirs: str, mine: str) -> tuple[str, list[tuple[str, str]]]:
    """The joined text, and their lines and mine wherever both changed the same ones."""
    old, sides = start.split("\n"), (mine.split("\n"), theirs.split("\n"))
    # Edits that overlap make one group. Lines that both added in one place also do.
    groups: list[tuple[int, int, list[Replacements]]] = []
    both = [(edit, side) for side in (0, 1) for edit in edits(old, sides[side])]
    for edit, side in sorted(both):
        if not groups or (edit.start >= groups[-1][1] and edit[:2] != groups[-1][:2]):
            groups.append((edit.start, edit.end, [[], []]))
        first, end, members = groups[-1]
        members[side].append((edit.start, edit.end, sides[side][edit.new_start : edit.new_end]))
        groups[-1] = (first, max(end, edit.end), members)
    joined, lost = [], []
    for first, end, (my_edits, their_edits) in groups:
        my, their = (_edited(old, first, end, each) for each in (my_edits, their_edits))
        if not my_edits:
            my = their
        elif their_edits and my != their:
            if first == end:
                my = their + my
            else:
                lost.append(("\n".join(their).strip(), "\n".join(my).strip()))
        joined.append((first, end, my))
    return "\n".join(_edited(old, 0, len(old), joined)), lost


def _edited(old: list[str], first: int, end: int, changes: Replacements) -> list[str]:
    lines = []
    for start, stop, new in changes:
        lines += old[first:start] + new
        first = stop
    return lines + old[first:end]


def _traced(old: list[Data], new: list[Data]) -> Rows:
    known = origins(old, new)
    added = iter(row_keys(row["name"] for place, row in enumerate(new) if place not in known))
    return {known[place] if place in known else next(added): row for place, row in enumerate(new)}


def _woven(leading: Rows, other: Rows) -> list[int | str]:
    """The first one's order, with each row of the other's after the row that it follows there."""
    keys, place = list(leading), 0
    for key in other:
        if key not in leading:
            keys.insert(place, key)
        place = keys.index(key) + 1
    return keys


def _rows(start: Rows, theirs: Rows, mine: Rows, clashes: list[str]) -> list[Data]:
    rows: list[Data] = []
    moved = [key for key in theirs if key in start] != [key for key in start if key in theirs]
    for key in _woven(theirs, mine) if moved else _woven(mine, theirs):
        row = mine.get(key) or theirs[key]
        name = row["name"]
        if key in mine and key in theirs:
            joined, lost = _values(start.get(key, {}), theirs[key], row, MAX_CELL_LINES)
            rows.append(joined)
            clashes += [f"{name}: {_clash(change)}" for change in lost]
        elif row != start.get(key):
            rows.append(row)
            if key in start:
                clashes.append(f"{name} stays, as one of you changed it and the other took it out")
    return rows
