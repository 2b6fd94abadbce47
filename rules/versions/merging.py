"""Merges two people's changes to one ruleset: cell by cell, and in a text line by line."""

from collections.abc import Collection, Mapping
from typing import Any

from rules.drawing.files import FILES, merged_files
from rules.fields import Settings
from rules.game import Game
from rules.sheets.sheet import row_keys
from rules.texts import MAX_TEXT
from rules.versions.changes import Change, columns_in, declared_settings, in_a_line, shown_value
from rules.versions.formats import upgraded
from rules.versions.renamed_columns import with_the_same_names
from rules.versions.renamed_rows import origins
from rules.versions.setting_labels import hint, text_label, worded
from rules.versions.text_merge import merged_text

Data = Mapping[str, Any]
# A row's key is its place in the version that both people began from, or its name if it is new.
Rows = Mapping[int | str, Data]
# A cell with more lines is not merged by line: a merge holds a lock, and a sheet has 1,000 rows.
MAX_CELL_LINES = 20
# Stands for a missing value, since None is a value that a setting may have.
_ABSENT: Any = object()


def merged(
    start: Data, theirs: Data, mine: Data, game: Game | None = None
) -> tuple[dict[str, Any], list[str]]:
    """Returns stored data with both sets of changes to `start`, and a sentence on each clash.

    Where the changes clash, mine are kept. `game` supplies the labels for those sentences.
    """
    start, theirs, mine = map(upgraded, (start, theirs, mine))
    model = game.settings if game else Settings
    clashes: list[str] = []
    if "language" in mine:
        start, theirs, mine = _without_the_undeclared(start, theirs, mine, clashes)
    # A part moves between a layout's lines, so a merge by line could lose it or name it twice.
    whole = [name for name in model.model_fields if hint(model, name, "lays_out")]
    three = start["settings"], theirs["settings"], mine["settings"]
    settings, lost = _values(*three, MAX_TEXT, whole)
    clashes += [_clash(worded(model, change)) for change in lost]
    both = {**mine, "settings": settings}
    if "texts" in mine or "texts" in theirs:
        old, their, my = (data.get("texts", {}) for data in (start, theirs, mine))
        both["texts"] = _texts(old, their, my, game, clashes)
    empty: Data = {sheet.name: [] for sheet in (game.sheets if game else ()) if sheet.optional}
    old, their, my = ({**empty, **data["sheets"]} for data in (start, theirs, mine))
    sheets = _sheets(old, their, my, clashes)
    both["sheets"] = {name: rows for name, rows in sheets.items() if rows or name not in empty}
    return both, clashes


def _without_the_undeclared(
    start: Data, theirs: Data, mine: Data, clashes: list[str]
) -> list[Data]:
    """Takes out of all three the settings and columns that either one's written rules dropped."""
    three = start, theirs, mine
    gone = declared_settings(start) - (declared_settings(theirs) & declared_settings(mine))
    for name in sorted(gone):
        was = start["settings"][name]
        if any(data["settings"].get(name, was) != was for data in three):
            clashes.append(f"The setting {name} is gone, although one of you changed it")
    sheets = [dict(data["sheets"]) for data in three]
    for sheet in sorted(set(sheets[0]).intersection(*sheets)):
        alike = with_the_same_names(*(each[sheet] for each in sheets))
        for each, rows in zip(sheets, alike, strict=True):
            each[sheet] = rows
        old, *others = (columns_in(each[sheet]) for each in sheets)
        # A sheet with no rows says nothing of its columns.
        lost = {name for columns in others if columns for name in old - columns}
        for name in sorted(lost):
            was, *cells = ([row[name] for row in each[sheet] if row.get(name)] for each in sheets)
            if any(each not in ([], was) for each in cells):
                clashes.append(f"The column {name} is gone, although one of you changed its cells")
        for each in sheets:
            each[sheet] = [_without(row, lost) for row in each[sheet]]
    return [
        {**data, "settings": _without(data["settings"], gone), "sheets": own}
        for data, own in zip(three, sheets, strict=True)
    ]


def _without(values: Data, names: Collection[str]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name not in names}


def _clash(change: Change) -> str:
    change = change.shortened()
    return f"{change.name} is your {in_a_line(change.new)}, not their {in_a_line(change.old)}"


def _texts(
    start: Data, theirs: Data, mine: Data, game: Game | None, clashes: list[str]
) -> dict[str, str]:
    texts = {}
    for name in {**mine, **theirs}:
        # A version that was saved before its game gained this text has the standard one.
        standard = next((s.standard for s in (game.texts if game else ()) if s.name == name), "")
        three = [each.get(name, standard) for each in (start, theirs, mine)]
        if name == FILES.name:
            texts[name], replaced = merged_files(*three)
            clashes += replaced
            continue
        texts[name], lost = merged_text(*three)
        for line, their_lines, my_lines in lost:
            place = f"Line {line} of {text_label(game, name)}"
            clashes.append(_clash(Change(place, their_lines or "none", my_lines or "none")))
    return texts


def _values(
    start: Data, theirs: Data, mine: Data, most_lines: int, whole: Collection[str] = ()
) -> tuple[dict[str, Any], list[Change]]:
    """Merges settings, or one row's cells. Also returns their changes that mine overrode.

    A value of several lines is merged by line, unless `whole` names it.
    """
    values, clashes = {}, []
    for name in {**mine, **theirs}:
        old, their, my = (each.get(name, _ABSENT) for each in (start, theirs, mine))
        value, lost = their if my == old else my, []
        if their != old and my not in (old, their):
            lost = [(shown_value(name, theirs), shown_value(name, mine))]
            texts = [each for each in (old, their, my) if isinstance(each, str)]
            by_line = len(texts) == 3 and "\n" in old and name not in whole
            if by_line and max(t.count("\n") for t in texts) < most_lines:
                value, lines = merged_text(old, their, my)
                lost = [(each.theirs, each.mine) for each in lines]
        clashes += [Change(name, was or "none", now or "none") for was, now in lost]
        if value is not _ABSENT:
            values[name] = value
    return values, clashes


def _sheets(start: Data, theirs: Data, mine: Data, clashes: list[str]) -> dict[str, list[Data]]:
    """A change to a written game's rules may add or remove a whole sheet."""
    sheets = {}
    for name in {**mine, **theirs}:
        if name in start and (name not in mine or name not in theirs):
            if mine.get(name, theirs.get(name)) != start[name]:
                clashes.append(f"The sheet {name} is gone, although one of you changed it")
            continue
        old, their, my = (each.get(name, []) for each in (start, theirs, mine))
        before: Rows = dict(enumerate(old))
        sheets[name] = _rows(before, _traced(old, their), _traced(old, my), clashes)
    return sheets


def _traced(old: list[Data], new: list[Data]) -> Rows:
    known = origins(old, new)
    added = iter(row_keys(row["name"] for place, row in enumerate(new) if place not in known))
    return {known[place] if place in known else next(added): row for place, row in enumerate(new)}


def _woven(leading: Rows, other: Rows) -> list[int | str]:
    """Keeps the order of `leading`, and puts each other row after the one that it follows."""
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
