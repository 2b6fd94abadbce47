"""What differs between two rulesets of one game, read from their stored data."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.drawing.art import file_of
from rules.fields import as_text
from rules.sheets.sheet import face_key, row_keys
from rules.versions.sequence_diff import Edit, edits

LONG_TEXT = 300
WORDS_AROUND = 6
# The most of each side that a change shows when it stands in a line of text.
MAX_IN_A_LINE = 1000
# Not every script has spaces, so a long run of letters counts as several words.
_WORD = re.compile(r"\w{1,20} ?|\W ?")


def in_a_line(text: str) -> str:
    # The start of a picture's id is enough to see that it is another.
    text = re.sub("(#[0-9a-f]{4})[0-9a-f]{28}", r"\1", text)
    return text[:MAX_IN_A_LINE] + "… and more" * (len(text) > MAX_IN_A_LINE)


@dataclass(frozen=True)
class Change:
    name: str
    old: str
    new: str

    def __str__(self) -> str:
        return f"{self.name} {in_a_line(self.old)} → {in_a_line(self.new)}"

    def shortened(self) -> "Change":
        return Change(self.name, *_excerpts(self.old, self.new))


@dataclass(frozen=True)
class RowChange:
    sheet: str
    key: str
    kind: str  # "added", "removed" or "changed"
    cells: list[Change]

    def __str__(self) -> str:
        cells = ", ".join(str(cell.shortened()) for cell in self.cells)
        return f"{self.key or 'A row with no name'}: {cells or self.kind}"

    @property
    def face(self) -> str:
        return face_key(self.sheet, self.key)


def shown_value(name: str, values: Mapping[str, Any]) -> str:
    text = as_text(values.get(name))
    return (file_of(text) if name == "art" else text) or "none"


def _excerpts(old: str, new: str) -> tuple[str, str]:
    """Of two long texts, such as a game's rules, every passage that differs."""
    if max(len(old), len(new)) <= LONG_TEXT:
        return old, new
    was, now = (_WORD.findall(text) for text in (old, new))
    passages: list[Edit] = []
    for edit in edits(was, now):
        if passages and edit.start - passages[-1].end <= 2 * WORDS_AROUND:
            passages[-1] = passages[-1]._replace(end=edit.end, new_end=edit.new_end)
        else:
            passages.append(edit)
    return (
        _quoted(was, [(each.start, each.end) for each in passages]),
        _quoted(now, [(each.new_start, each.new_end) for each in passages]),
    )


def _quoted(words: list[str], spans: list[tuple[int, int]]) -> str:
    parts, end = [], 0
    for start, stop in spans:
        start, end = max(0, start - WORDS_AROUND), stop + WORDS_AROUND
        parts += ["…"] * (start > 0) + ["".join(words[start:end]).strip()]
    return " ".join(parts + ["…"] * (end < len(words)))


def _changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Change]:
    return [
        Change(name, shown_value(name, old), shown_value(name, new))
        for name in sorted({*old, *new})
        # A half-finished row holds its numbers as text.
        if old.get(name) != new.get(name) and as_text(old.get(name)) != as_text(new.get(name))
    ]


def setting_changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Change]:
    return [change.shortened() for change in _changes(old["settings"], new["settings"])]


def by_key(rows: list[dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """Rows with no copies are numbered last, so that the others have the keys of their faces."""
    places = sorted(range(len(rows)), key=lambda place: rows[place].get("copies") == 0)
    keys = dict(zip(places, row_keys(rows[place]["name"] for place in places), strict=True))
    return {keys[place]: row for place, row in enumerate(rows)}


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
