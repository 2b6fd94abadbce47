"""Gives settings, their choices and texts the labels that pages show in place of names."""

import re
from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel

from rules.fields import Settings, kind_of
from rules.game import Game
from rules.versions.changes import Change

_NAME = re.compile(r"(?<![\w\"])[a-z][a-z0-9]*(?:_[a-z0-9]+)+(?![\w\"])")
# In the json_schema_extra of a setting that only shows on cards with no template.
PLAIN_FACE: dict[str, Any] = {"plain_face": True}


def choices(**words: str) -> dict[str, Any]:
    """Returns a setting's json_schema_extra, with labels for choices whose names are unclear."""
    return {"labels": words}


def row_of(sheet: str) -> dict[str, Any]:
    """Returns the json_schema_extra of a setting whose value names a row of this sheet."""
    return {"row_of": sheet}


def column_of(sheet: str, **others: str) -> dict[str, Any]:
    """Returns the json_schema_extra of a setting whose value names a designer's own column.

    `others` are further values that it may have, each with its label.
    """
    return {"column_of": sheet, **choices(**others)}


def layout_of(side: Literal["middle", "player"]) -> dict[str, Any]:
    """Returns the json_schema_extra of a setting that the editor writes as parts are arranged."""
    return {"lays_out": side}


def hint(model: type[BaseModel], name: str, key: str) -> Any:
    extra = name in model.model_fields and model.model_fields[name].json_schema_extra
    return extra.get(key) if isinstance(extra, dict) else None


def in_words(name: object) -> str:
    text = str(name).replace("_", " ")
    return text[:1].upper() + text[1:]


def setting_label(model: type[Settings], name: str) -> str:
    """Also labels a setting that a stored version holds and its game no longer has."""
    return (name in model.model_fields and model.model_fields[name].title) or in_words(name)


def text_label(game: Game | None, name: str) -> str:
    labels = {slot.name: slot.label for slot in game.texts} if game else {}
    return labels.get(name) or in_words(name)


def choice_label(model: type[Settings], name: str, choice: object) -> str:
    return str((hint(model, name, "labels") or {}).get(choice) or in_words(choice))


def value_label(model: type[Settings], name: str, text: str) -> str:
    """Turns a value as it is typed, such as "true", into its label, such as "On"."""
    kind = kind_of(model, name)
    if kind.item is bool:
        return {"true": "On", "false": "Off"}.get(text, text)
    known = {str(choice): choice_label(model, name, choice) for choice in kind.choices}
    known |= hint(model, name, "labels") or {}
    if kind.many and known:
        return ", ".join(known.get(each, each) for each in text.split())
    return known.get(text, text)


def worded(model: type[Settings], change: Change) -> Change:
    old, new = (value_label(model, change.name, text) for text in (change.old, change.new))
    return replace(change, name=setting_label(model, change.name), old=old, new=new)


def with_labels(model: type[Settings], text: str) -> str:
    """Replaces the names of settings in a message with their labels, except in quotations."""

    def label(match: re.Match[str]) -> str:
        return f'"{setting_label(model, match[0])}"' if match[0] in model.model_fields else match[0]

    return _NAME.sub(label, text)
