"""The names that a draft's rules declare, with their inferred types, for completion."""

import ast
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rules.workshop.compiler.code import Function, Slot
from rules.workshop.compiler.turns import STANDING
from rules.workshop.compiler.unit import Unit
from rules.workshop.editing.inference import inferred, type_name
from rules.workshop.language.outline import TABLE, Outline

MAX_HELP = 300
_BUILT_IN_HELP = {
    "players": "All the players, in seat order.",
    "teams": "All the teams.",
    "current_player": "The player whose turn it is.",
    "current_round": "Which of the rounds() it is, from 1.",
    "box": "The zone for cards that are out of play.",
}


def _variable(slot: Slot, lines: list[str]) -> dict[str, Any]:
    """Its help is the line that declares it, with any comment."""
    help = f"`{lines[slot.line - 1].strip()[:MAX_HELP]}`" if slot.part else ""
    return {
        "name": slot.name,
        "type": type_name(slot.type),
        "help": help or _BUILT_IN_HELP.get(slot.name, ""),
    }


def _function(function: Function, outline: Outline) -> dict[str, Any]:
    node = outline.functions.get(function.name)
    help = (ast.get_docstring(node) or "") if node else "Calls the cards that hear it."
    return {
        "name": function.name,
        "usage": f"{function.name}({', '.join(each.name for each in function.parameters)})",
        "help": " ".join(help.split())[:MAX_HELP],
        "type": type_name(function.result.type),
        "event": not node,
        "locals": {name: type_name(slot.type) for name, slot in function.variables.items()},
    }


def _of_cards(unit: Unit) -> list[dict[str, Any]]:
    values = [
        {"name": name, "type": type_name(type), "help": "A column.", "column": True}
        for name, type in unit.columns.items()
    ]
    help = "Runs the card's cell in this column, with the player as `me`."
    return values + [
        {"name": name, "usage": f"{name}(player)", "help": help} for name in unit.of_column
    ]


def _texts(unit: Unit) -> list[str]:
    """The texts of each one_of, and those that settings, dice and variables may be."""
    types = [slot.type for slots in unit.variables.values() for slot in slots.values()]
    texts = {name for type in types for name in (type.item or type).names or ()}
    for setting in unit.outline.settings.values():
        texts |= {choice for choice in setting.choices if isinstance(choice, str)}
    return sorted(texts)


@lru_cache(8)
def names_in(text: str) -> dict[str, Any]:
    """Raises Refused if the top level cannot be read. Nobody may change the result."""
    unit, lines = inferred(text), text.split("\n")
    owned = {
        owner.lower(): [_variable(slot, lines) for slot in slots.values()]
        for owner, slots in unit.variables.items()
    }
    owned["card"] += _of_cards(unit)
    sheets = [
        {"name": name, "type": "list card", "help": "All the cards of this sheet."}
        for name in unit.outline.sheets
    ]
    standing = [_variable(replace(slot, name=name), lines) for name, slot in STANDING.items()]
    return {
        "top": owned.pop(TABLE) + sheets + standing,
        "members": owned,
        "functions": [_function(function, unit.outline) for function in unit.named.values()],
        "texts": _texts(unit),
    }
