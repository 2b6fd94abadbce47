"""The language's own words, for highlighting and completion.

They come from the compiler's tables. Those do not say what a word gives, or which lists it suits,
so each word is tried in a small game, and the compiler tells.
"""

from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from rules.workshop.compiler.choices import CHOICES, MENUS, OPTIONS
from rules.workshop.compiler.library import FUNCTIONS
from rules.workshop.compiler.methods import ATTRIBUTES, METHODS, PLAIN
from rules.workshop.compiler.turns import COURSES
from rules.workshop.editing.inference import inferred, type_name
from rules.workshop.language.arguments import Word
from rules.workshop.language.declarations import DECLARATIONS
from rules.workshop.language.kinds import TYPE_WORDS
from rules.workshop.language.outline import ROLES

K = TypeVar("K", bound=Hashable)

# The words of Python's own syntax that rules may use.
KEYWORDS = (
    *("and", "assert", "break", "class", "continue", "def", "elif", "else", "for", "if", "in"),
    *("is", "lambda", "not", "or", "pass", "return", "while", "with"),
)
CONSTANTS = ("True", "False", "None")
# The words that the compiler reads in place, and so has in no table.
_PAIRS = {
    "enumerate(things)": "`for place, card in enumerate(hand):` also counts, from 0.",
    "zip(one, other)": "`for a, b in zip(one, other):` goes through two lists side by side.",
}
_SETTABLE = {
    "out": "Set it to True, and turns pass over the player.",
    "rotation": "How many steps it is turned, clockwise.",
    "value": "What it shows. It can be set.",
}

_GAME = """players = seats(2)
teams = teams_of(2)
stock = pile(cards)
board = grid(2, 2, holds=Card)
cup = dice(2)
class Card:
    sides: list[str]
def play():
    card, player, team, cell, die = stock.top, players[0], teams[0], board.at(0, 0), cup[0]
    numbers, held, cells, thrown, seated, allied = [1], [card], [cell], [die], [player], [team]
"""
# A name in that game for each type that a dot may follow.
_SUBJECTS = {
    **{kind: kind for kind in ("card", "player", "team", "cell", "die", "board")},
    "zone": "stock",
    "list": "numbers",
    "list card": "held",
    "list cell": "cells",
    "list die": "thrown",
    "list player": "seated",
    "list team": "allied",
}
_ARGUMENTS = ("1", "stock", "cell", "card", "player", "team", "die")


def _types(tries: Mapping[K, Sequence[str]]) -> dict[K, str]:
    """Returns the type of each key's first expression that compiles, if any does."""
    found: dict[K, str] = {}
    for turn in range(max(map(len, tries.values()))):
        keys = [key for key in tries if key not in found and turn < len(tries[key])]
        lines = (f"    got_{place} = {tries[key][turn]}\n" for place, key in enumerate(keys))
        unit = inferred(_GAME + "".join(lines))
        play = unit.named["play"]
        refused = {each.line - _GAME.count("\n") - 1 for each in unit.findings[play].mistakes}
        for place, key in enumerate(keys):
            if place not in refused:
                found[key] = type_name(play.variables[f"got_{place}"].type)
    return found


def _needed(word: Word) -> int:
    plain = (p for p in word.parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD))
    return sum(each.default is each.empty for each in plain)


def _entry(word: Word) -> dict[str, Any]:
    optional = [each.name for each in word.parameters if each.default is not each.empty]
    return {"name": word.name, "usage": word.usage, "help": word.help, "keywords": optional}


def _members() -> dict[str, list[dict[str, Any]]]:
    entries: dict[tuple[str, str], dict[str, Any]] = {}
    tries: dict[tuple[str, str], list[str]] = {}
    for type, subject in _SUBJECTS.items():
        kind = type.split()[0]
        values = {name: each[-1] for (owner, name), each in PLAIN.items() if owner == kind}
        values |= {word.name: word.help for word in ATTRIBUTES[kind].values()} | _SETTABLE
        for name, help in values.items():
            entries[type, name] = {"name": name, "help": help}
            tries[type, name] = [f"{subject}.{name}"]
        for name, word in (METHODS["things"] | METHODS[kind]).items():
            given = (", ".join([each] * max(1, _needed(word))) for each in _ARGUMENTS)
            entries.setdefault((type, name), _entry(word))
            tries.setdefault((type, name), [f"{subject}.{name}({each})" for each in ("", *given)])
    members: dict[str, list[dict[str, Any]]] = {type: [] for type in _SUBJECTS}
    for (type, name), result in _types(tries).items():
        members[type].append(entries[type, name] | {"type": result})
    return members


def _functions() -> list[dict[str, Any]]:
    """A function's `follows` is the argument whose things it gives: one, or `many`."""
    called = FUNCTIONS | CHOICES
    forms = (
        "{}(stock)",
        "{}(stock, key=lambda each: 1)",
        '{}(player, stock, "{{}}", 1)',
        '{}(player, stock, "{{}}")',
        "{}(1)",
    )
    results = _types({name: [form.format(name) for form in forms] for name in called})
    entries = []
    for name, word in called.items():
        result = results.get(name, "")
        follows = {"follows": int(name in CHOICES), "many": result != "card"}
        entries.append(_entry(word) | (follows if "card" in result else {"type": result}))
    entries += [_entry(word) | {"type": "list player"} for word in COURSES.values()]
    entries += map(_entry, (MENUS | OPTIONS).values())
    return entries + [
        {"name": usage.partition("(")[0], "usage": usage, "help": help}
        for usage, help in _PAIRS.items()
    ]


@cache
def vocabulary() -> dict[str, Any]:
    """A word that is called has a `usage`. Nobody may change the result."""
    return {
        "keywords": KEYWORDS,
        "constants": CONSTANTS,
        "types": [*TYPE_WORDS, *ROLES],
        "declarations": [_entry(word) for word in DECLARATIONS.values()],
        "functions": _functions(),
        "members": _members(),
    }
