"""Describes the settings, sheets and metrics of a written game, for the editor to build forms."""

from typing import Any, TypeGuard

from rules.fields import Row, Settings, as_text, columns_of, kind_of
from rules.game import Game
from rules.sheets.sheet import Sheet
from rules.versions.setting_labels import choice_label, setting_label
from rules.workshop.language.outline import Column, Outline, SheetOutline
from rules.workshop.language.reading import read_outline
from rules.written_game import WrittenGame


def is_workshop(game: Game) -> TypeGuard[WrittenGame]:
    """Says whether a game's rules are in this language. Another written game may have its own."""
    return isinstance(game, WrittenGame) and game.slug == "workshop"


def _setting(model: type[Settings], name: str, outline: Outline) -> dict[str, Any]:
    field, kind = model.model_fields[name], kind_of(model, name)
    declared = outline.settings.get(name)
    return {
        "name": name,
        "label": setting_label(model, name),
        "help": field.description or "",
        "default": as_text(field.get_default(call_default_factory=True)),
        "kind": {bool: "truth", int: "number", float: "decimal"}.get(kind.item, "text"),
        "many": kind.many,
        "choices": [[as_text(each), choice_label(model, name, each)] for each in kind.choices],
        "low": as_text(declared and declared.low),
        "high": as_text(declared and declared.high),
    }


def _column(model: type[Row], name: str, declared: Column | None) -> dict[str, Any]:
    kind = kind_of(model, name)
    choices = ["true", "false"] if kind.item is bool else list(map(str, kind.choices))
    return {
        "name": name,
        "help": model.model_fields[name].description or "",
        "choices": choices,
        "numeric": kind.numeric,
        # Effect, Trigger, Formula or Condition, if its cells hold rules.
        "rules": declared.role if declared else "",
        # A column that takes the place of one that holds the same is that one, renamed.
        "holds": (declared.role or str(declared.type)) if declared else "",
        # For a Trigger, the Effect column that it sets off.
        "then": declared.then if declared else "",
    }


def _sheet(sheet: Sheet, outline: SheetOutline) -> dict[str, Any]:
    """Puts a card's text between its values and its rules, and its looks last."""
    own = outline.columns
    values, rules = ([n for n in own if bool(own[n].role) is wanted] for wanted in (False, True))
    names = dict.fromkeys(["name", "copies", *values, "text", *rules, *columns_of(sheet.row)])
    columns = [_column(sheet.row, name, own.get(name)) for name in names]
    return {"name": sheet.name, "columns": columns}


def form_shape(game: Game) -> dict[str, Any]:
    assert is_workshop(game)
    outline = read_outline(game.rules)
    # A game's own settings come before those that every game has.
    settings = sorted(game.settings.model_fields, key=lambda name: name not in outline.settings)
    return {
        "settings": [_setting(game.settings, name, outline) for name in settings],
        "sheets": [_sheet(sheet, outline.sheets[sheet.name]) for sheet in game.sheets],
        "metrics": [
            {"name": each.name, "label": each.given["label"], "share": each.given["share"]}
            for each in outline.metrics
        ],
    }
