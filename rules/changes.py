"""What differs between two rulesets of one game, read from their stored data."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile
from operator import eq
from typing import Any

from rules.art import file_of
from rules.fields import as_text
from rules.sheets.sheet import face_key, row_keys

EXCERPT = 300


@dataclass(frozen=True)
class Change:
    name: str
    old: str
    new: str

    def __str__(self) -> str:
        # The start of a picture's id is enough to see that it is another.
        return re.sub("(#[0-9a-f]{4})[0-9a-f]{28}", r"\1", f"{self.name} {self.old} → {self.new}")


@dataclass(frozen=True)
class RowChange:
    sheet: str
    key: str
    kind: str  # "added", "removed" or "changed"
    cells: list[Change]

    def __str__(self) -> str:
        return f"{self.key}: {', '.join(map(str, self.cells)) or self.kind}"

    @property
    def face(self) -> str:
        return face_key(self.sheet, self.key)


def _shown(name: str, values: Mapping[str, Any]) -> str:
    text = as_text(values.get(name, ""))
    return (file_of(text) if name == "art" else text) or "none"


def _changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Change]:
    return [
        Change(name, _shown(name, old), _shown(name, new))
        for name in sorted({*old, *new})
        if old.get(name) != new.get(name)
    ]


def _shortened(change: Change) -> Change:
    """Of a long text, such as a game's rules, the part from just before the first difference."""
    if max(len(change.old), len(change.new)) <= EXCERPT:
        return change
    alike = takewhile(bool, map(eq, change.old, change.new))
    start = max(0, sum(alike) - EXCERPT // 5)
    old, new = (
        "…" * (start > 0) + text[start : start + EXCERPT] + "…" * (len(text) > start + EXCERPT)
        for text in (change.old, change.new)
    )
    return Change(change.name, old, new)


def setting_changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Change]:
    return [_shortened(change) for change in _changes(old["settings"], new["settings"])]


def by_key(rows: list[dict[str, Any]]) -> dict[str, dict[str, Any]]:
    return dict(zip(row_keys(row["name"] for row in rows), rows, strict=True))


def row_changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[RowChange]:
    found = []
    for sheet in sorted({*old["sheets"], *new["sheets"]}):
        before, after = (by_key(data["sheets"].get(sheet, [])) for data in (old, new))
        for key in {**after, **before}:
            if key not in before:
                found.append(RowChange(sheet, key, "added", []))
            elif key not in after:
                found.append(RowChange(sheet, key, "removed", []))
            elif cells := _changes(before[key], after[key]):
                found.append(RowChange(sheet, key, "changed", cells))
    return found
