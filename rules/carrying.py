"""Carries settings and rows over to the game of another rules text, and says what is lost."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from rules.drawing.templates.renaming import renamed_templates, renamed_text
from rules.drawing.templates.text import TEMPLATES
from rules.engine.words import counted
from rules.fields import Row, as_text, kind_of
from rules.game import Game
from rules.problems import Refused, quoted
from rules.sheets.columns import (
    COLUMNS,
    Column,
    heading_for,
    read_columns,
    read_tabs,
    write_columns,
)
from rules.sheets.headers import own_column
from rules.sheets.sheet import Sheet

if TYPE_CHECKING:
    from rules.rulesets import Ruleset


def _successors(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """Maps each name that stays to itself, and the only one that is replaced to its new name."""
    swaps = [(was, now) for was, now in zip(old, new, strict=False) if was != now]
    if len(old) == len(new) and len(swaps) == 1:
        return dict(zip(old, new, strict=True))
    return {name: name for name in old if name in new}


def _fields_after(old: type[BaseModel], new: type[BaseModel]) -> dict[str, str]:
    """A field counts as renamed only if nothing but its name has changed."""

    def alike(was: str, now: str) -> bool:
        one, other = old.model_fields[was], new.model_fields[now]
        same_words = (one.default, one.description) == (other.default, other.description)
        return same_words and kind_of(old, was) == kind_of(new, now)

    pairs = _successors(list(old.model_fields), list(new.model_fields)).items()
    return {was: now for was, now in pairs if was == now or alike(was, now)}


def sheets_after(old: Game, new: Game) -> dict[str, tuple[Sheet, Sheet]]:
    """Maps each new sheet's name to its forerunner and itself. A renamed one keeps its columns."""
    before, after = ({sheet.name: sheet for sheet in game.sheets} for game in (old, new))
    return {
        now: (before[was], after[now])
        for was, now in _successors(list(before), list(after)).items()
        if was == now or before[was].row.model_fields.keys() == after[now].row.model_fields.keys()
    }


def _carried(
    values: Mapping[str, Any], old: type[BaseModel], new: type[BaseModel], names: Mapping[str, str]
) -> dict[str, Any]:
    """A value whose type has changed is read anew, as if it had just been typed."""
    carried = {}
    for was, now in (pair for pair in names.items() if pair[0] in values):
        one, other = kind_of(old, was), kind_of(new, now)
        alike = (one.item, one.many) == (other.item, other.many)
        carried[now] = values[was] if alike else as_text(values[was])
    return carried


def carried_settings(ruleset: "Ruleset", game: Game) -> dict[str, Any]:
    """Returns the settings that were chosen. One that was at its default takes the new default."""
    old, chosen = type(ruleset.settings), ruleset.settings.model_dump(exclude_defaults=True)
    return _carried(chosen, old, game.settings, _fields_after(old, game.settings))


def carried_rows(ruleset: "Ruleset", old: Sheet, new: Sheet) -> Sequence[Row]:
    """Returns the rows with the new sheet's columns, or refuses the cells that no longer fit."""
    names = _fields_after(old.row, new.row)
    records = [
        _carried(row.model_dump(mode="json"), old.row, new.row, names)
        for row in ruleset.all_rows(old.name)
    ]
    try:
        return new.from_records(records).all_rows
    except Refused as error:
        # In a spreadsheet, the columns' names are row 1.
        problems = (replace(each, row=each.row and each.row + 1) for each in error.problems)
        raise Refused(*problems) from None


def _columns_after(old: Game, new: Game) -> dict[str, tuple[str, dict[str, str]]]:
    """Maps each sheet that stays to its new name, and the new name of each column that stays."""
    return {
        was.name: (now.name, _fields_after(was.row, now.row))
        for was, now in sheets_after(old, new).values()
    }


def _column_names(game: Game) -> set[str]:
    return {name for sheet in game.sheets for name in sheet.row.model_fields}


def with_looks_carried(old: "Ruleset", new: "Ruleset") -> "Ruleset":
    """Has the texts `columns` and `templates` follow the sheets and columns that rules rename."""
    if old.game is new.game or not (new.text(COLUMNS) or new.text(TEMPLATES)):
        return new
    after, in_use = _columns_after(old.game, new.game), _column_names(new.game)
    # Sheets share the templates, so those keep a name that some sheet still has.
    gone = {was: now for _, names in after.values() for was, now in names.items()}
    gone = {was: now for was, now in gone.items() if was not in in_use}
    fields = {sheet.name: sheet.row.model_fields for sheet in new.game.sheets}
    before, kept = read_columns(new.text(COLUMNS)), dict[str, list[Column]]()
    for sheet, columns in before.items():
        name, names = after.get(sheet, (sheet, {}))
        if name in fields:
            followed = (_renamed(each, names.get(each.key, each.key)) for each in columns)
            # The editor may have listed the new name too, further on.
            first: dict[str, Column] = {}
            for each in followed:
                first.setdefault(each.key, each)
            kept.setdefault(name, [each for each in first.values() if each.key in fields[name]])
    texts = {TEMPLATES.name: renamed_templates(new.text(TEMPLATES), gone)}
    if kept != before:
        ticks = read_tabs(new.text(COLUMNS)).items()
        tabs = {after.get(sheet, (sheet, {}))[0]: each for sheet, each in ticks}
        texts[COLUMNS.name] = write_columns(kept, {s: tabs[s] for s in tabs if s in fields})
    followed_in_text = {
        sheet: [_with_text_renamed(row, gone) for row in new.all_rows(sheet)]
        for sheet in (new.sheets if gone and new.text(TEMPLATES) else ())
    }
    return replace(new, texts={**new.texts, **texts}).with_sheets(followed_in_text)


def _renamed(column: Column, key: str) -> Column:
    """A heading that only spells the old name follows it."""
    follows = key != column.key and own_column(column.heading) == own_column(column.key)
    return replace(column, key=key, heading=heading_for(key) if follows else column.heading)


def _with_text_renamed(row: Row, names: Mapping[str, str]) -> Row:
    text = getattr(row, "text", "")
    return row.model_copy(update={"text": renamed_text(text, names)}) if text else row


def carrying_notices(old: "Ruleset", new: "Ruleset", replaced: Collection[str] = ()) -> list[str]:
    """Says what new rules have renamed or dropped, apart from the `replaced` sheets."""
    if old.game is new.game or old.game.slug != new.game.slug:
        return []
    sheets = _sheet_notices(old, new, replaced)
    return [*_setting_notices(old, new), *sheets, *_template_notices(old, new)]


def _template_notices(old: "Ruleset", new: "Ruleset") -> Iterator[str]:
    text = new.text(TEMPLATES)
    for name in sorted(_column_names(old.game) - _column_names(new.game)) if text else ():
        if renamed_templates(text, {name: f"{name}_"}) != text:
            yield f"The card templates still name the column {name}, which is gone."


def _setting_notices(old: "Ruleset", new: "Ruleset") -> Iterator[str]:
    names = _fields_after(type(old.settings), type(new.settings))
    for name, value in old.settings.model_dump(exclude_defaults=True).items():
        shown = quoted(as_text(value))
        if (now := names.get(name)) != name:
            kept = now is not None and getattr(new.settings, now) == value
            yield (
                f"The setting {name} is now {now}, and keeps its value {shown}."
                if kept
                else f"The new rules have no setting {name}, so its value {shown} is dropped."
            )


def _cells(ruleset: "Ruleset", sheet: str, column: str) -> list[str]:
    return [as_text(getattr(row, column, None)) for row in ruleset.all_rows(sheet)]


def _sheet_notices(old: "Ruleset", new: "Ruleset", replaced: Collection[str]) -> Iterator[str]:
    after = {was.name: now for was, now in sheets_after(old.game, new.game).values()}
    for sheet in old.game.sheets:
        rows, now = len(old.all_rows(sheet.name)), after.get(sheet.name)
        if not rows or (now and now.name in replaced):
            continue
        if now is None:
            lost = counted(rows, "row")
            yield f"The new rules have no sheet {sheet.name}, so it is dropped, with {lost}."
            continue
        if now.name != sheet.name:
            yield f"The sheet {sheet.name} is now {now.name}."
        names = _fields_after(sheet.row, now.row)
        for column in sheet.row.model_fields:
            if names.get(column) == column or not any(cells := _cells(old, sheet.name, column)):
                continue
            if column in names and cells == _cells(new, now.name, names[column]):
                yield f"The column {column} of {now.name} is now {names[column]}, with its cells."
            else:
                filled = counted(sum(map(bool, cells)), "filled cell")
                yield (
                    f"The new rules have no column {column} in {now.name}, so it is dropped, "
                    f"with {filled}."
                )
