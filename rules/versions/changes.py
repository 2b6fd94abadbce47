"""Compares two versions of one game. It reads their stored data, so no game need be loaded."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from rules.drawing.art import file_of
from rules.engine.words import counted
from rules.fields import as_text
from rules.problems import Refused
from rules.sheets.sheet import face_key, row_keys
from rules.versions.formats import downgraded, upgraded
from rules.versions.text_diff import TextDiff

# A value with more characters than this is compared by line, and quoted only in excerpts.
LONG_TEXT = 300
# How many characters of each side a change shows when it is printed in one line.
MAX_IN_A_LINE = 1000
# Stands for the value of a setting that only the other version's written rules have.
UNDECLARED = "undeclared"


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
        """Cuts long values down to the passages that differ."""
        if max(len(self.old), len(self.new)) <= LONG_TEXT:
            return self
        return Change(self.name, *TextDiff(self.old, self.new).excerpts())


@dataclass(frozen=True)
class TextChange:
    """A changed text of a version, or a changed setting that holds a long text."""

    name: str
    diff: TextDiff
    is_setting: bool = False

    def __str__(self) -> str:
        return str(Change(self.name, self.diff.old or "none", self.diff.new or "none").shortened())

    def lines(self) -> list[dict[str, Any]]:
        """Lists the lines that are removed, by their old numbers, or added, by their new ones."""
        return [
            {"kind": line.kind, "number": line.old_number or line.new_number, "text": line.text}
            for passage in self.diff.passages()
            for line in passage
            if line.kind != "same"
        ]


def _is_code(cell: Change) -> bool:
    return cell.name != "text" and ("\n" in cell.old or "\n" in cell.new)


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
    def texts(self) -> list[TextChange]:
        """The cells to show by line, since indentation matters in them."""
        return [
            TextChange(
                cell.name, TextDiff(*("" if x == "none" else x for x in (cell.old, cell.new)))
            )
            for cell in self.cells
            if _is_code(cell)
        ]

    @property
    def in_short(self) -> str:
        """Words the change without its `texts`, or is "" if there is no more to it."""
        cells = [cell for cell in self.cells if not _is_code(cell)]
        return str(replace(self, cells=cells)) if cells or not self.cells else ""

    @property
    def face(self) -> str:
        return face_key(self.sheet, self.key)


def shown_value(name: str, values: Mapping[str, Any]) -> str:
    text = as_text(values.get(name))
    return (file_of(text) if name == "art" else text) or "none"


def _changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Change]:
    return [
        Change(name, shown_value(name, old), shown_value(name, new))
        for name in sorted({*old, *new})
        # A half-finished row holds its numbers as text.
        if old.get(name) != new.get(name) and as_text(old.get(name)) != as_text(new.get(name))
    ]


def declared_settings(data: Mapping[str, Any]) -> set[str]:
    """Names the settings that written rules declare. Our own two are left out while empty."""
    return set(data["settings"]) - {"designer", "card_size"} if "language" in data else set()


def _setting_changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Change]:
    was, now = old["settings"], new["settings"]
    found = {change.name: change for change in _changes(was, now)}
    for name in declared_settings(old) ^ declared_settings(new):
        values = (shown_value(name, each) if name in each else UNDECLARED for each in (was, now))
        found[name] = Change(name, *values)
    return [found[name] for name in sorted(found)]


def setting_changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Change]:
    """Lists every changed setting in short, with the texts that programs know as settings."""
    return [change.shortened() for change in _setting_changes(downgraded(old), downgraded(new))]


def _is_long(value: object) -> bool:
    return isinstance(value, str) and ("\n" in value or len(value) > LONG_TEXT)


def settings_and_texts(
    old: Mapping[str, Any], new: Mapping[str, Any]
) -> tuple[list[Change], list[TextChange]]:
    """Lists the changes to show as an old and a new value, and those to show by line."""
    old, new = upgraded(old), upgraded(new)
    was, now = old.get("texts", {}), new.get("texts", {})
    settings, texts = [], []
    for name in sorted({*was, *now}):
        if was.get(name, "") != now.get(name, ""):
            texts.append(TextChange(name, TextDiff(was.get(name, ""), now.get(name, ""))))
    for change in _setting_changes(old, new):
        values = [data["settings"].get(change.name) for data in (old, new)]
        if any(map(_is_long, values)):
            texts.append(TextChange(change.name, TextDiff(*map(as_text, values)), is_setting=True))
        else:
            settings.append(change.shortened())
    return settings, texts


def by_key(rows: list[dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """Keys the rows by name, with a number where names repeat.

    Rows with no copies are numbered last, so that the others get the same keys as their faces.
    """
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


def columns_in(rows: list[dict[str, Any]]) -> set[str]:
    # A row with no copies may lack some, and `art` is left out where it is empty.
    return {name for row in rows if row.get("copies") != 0 for name in row} - {"art"}


def sheet_changes(
    old: Mapping[str, Any], new: Mapping[str, Any]
) -> tuple[list[str], list[RowChange]]:
    """Words the sheets and columns that written rules add or drop, and lists the other changes."""
    if "language" not in new:
        return [], row_changes(old, new)
    whole: list[str] = []
    before, after = dict(old["sheets"]), dict(new["sheets"])
    for name in sorted({*before, *after}):
        if name not in before or name not in after:
            rows = counted(len((after | before)[name]), "row")
            whole.append(f"The sheet {name} is {'new' if name in after else 'gone'}, with {rows}.")
            before[name] = after[name] = []
        was, now = columns_in(before[name]), columns_in(after[name])
        if was and now and was != now:
            for column in sorted(was ^ now):
                whole.append(
                    f"The column {column} of {name} is {'new' if column in now else 'gone'}."
                )
            # What a new column holds is a change to its cards, but what a lost one held is not.
            before[name] = [
                {key: row[key] for key in row.keys() - (was - now)} for row in before[name]
            ]
    return whole, row_changes({"sheets": before}, {"sheets": after})


def difference(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """Returns all that differs as JSON, as the API and the command line give it."""
    if old["game"] != new["game"]:
        raise Refused("These are versions of different games.")
    found = {
        "settings": list(map(asdict, setting_changes(old, new))),
        "rows": list(map(asdict, row_changes(old, new))),
    }
    if any("texts" in upgraded(data) for data in (old, new)):
        texts = (each for each in settings_and_texts(old, new)[1] if not each.is_setting)
        found["texts"] = [{"name": each.name, "lines": each.lines()} for each in texts]
    return found


def changes_from_first(versions: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Returns the `difference` of each later version of the first one's game, with its place."""
    first, *others = versions
    return [
        {"variant": place, **difference(first, other)}
        for place, other in enumerate(others, 1)
        if other["game"] == first["game"]
    ]
