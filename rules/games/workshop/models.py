"""Makes the settings model and the sheets that a rules text declares."""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field, create_model

from rules.fields import Settings
from rules.sheets.sheet import Sheet
from rules.tabletop.parts.cards import CardRow
from rules.workshop.language.outline import Column, Outline, Setting

_PLAIN = {"number": int, "decimal": float, "truth": bool, "name": str, "nothing": str}


def _setting(setting: Setting) -> tuple[Any, Any]:
    kind: Any = Literal[setting.choices] if setting.choices else type(setting.default)
    return kind, Field(setting.default, ge=setting.low, le=setting.high, description=setting.help)


def _column(column: Column) -> tuple[Any, Any]:
    kind: Any = _PLAIN[(column.type.item or column.type).kind]
    kind = Literal[column.choices] if column.choices else kind
    if column.type.item:
        return tuple[kind, ...], tuple(column.default or ())
    return (str, "") if column.role else (kind | None, column.default)


def settings_model(outline: Outline) -> type[Settings]:
    fields: dict[str, Any] = {name: _setting(each) for name, each in outline.settings.items()}
    return create_model("WrittenSettings", __base__=Settings, **fields)


def sheets_of(outline: Outline) -> list[Sheet]:
    sheets = []
    for name, sheet in outline.sheets.items():
        fields: dict[str, Any] = {key: _column(each) for key, each in sheet.columns.items()}
        row = create_model("WrittenRow", __base__=CardRow, **fields)
        sheets.append(Sheet(name, row, Path(__file__).with_name("empty.csv"), may_be_empty=True))
    return sheets
