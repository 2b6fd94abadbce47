"""Shows a variable's value: on a counter, in a board's cell, or as a token on a card or a cell."""

import re
from typing import Any

from rules.workshop.language.kinds import Type
from rules.workshop.machine import layout
from rules.workshop.machine.layout import NONE
from rules.workshop.machine.memory import size_of
from rules.workshop.showing.sight import Sight
from rules.workshop.showing.wording import shortened

Shown = dict[str, Any]
# What a cell or a card has room for.
MOST_TOKENS, LONGEST_MARK = 8, 30
_WHO = re.compile("\x02(\\d+)\x03")


def for_view(text: str) -> str:
    """Writes each player as "{seat 0}". Views hold no names, so the board fills them in."""
    return _WHO.sub(r"{seat \1}", text.replace("{seat ", "{ seat "))


def shown_value(sight: Sight, type: Type, word: int, longest: int = 120) -> Any:
    """Returns None, a number, a truth value, a text, {"seat": n} or {"team": n}."""
    words = sight.scene.words
    if word == NONE or (type.kind == "list" and not size_of(word)):
        return None
    match type.kind:
        case "number":
            return word
        case "decimal":
            return word / layout.DECIMAL
        case "truth":
            return bool(word)
        case "player":
            return {"seat": words.fact(word, layout.CODE)}
        case "team":
            return {"team": words.fact(word, layout.CODE)}
    return for_view(shortened(sight.text(type, word), longest))


def tokens_on(sight: Sight, owner: str, record: int, changed_only: bool = False) -> list[Shown]:
    """Lists the shown variables of a "Card" or a "Cell" that are not None, 0 or False."""
    tokens: list[Shown] = []
    for part, type in sight.scene.tokens[owner]:
        word = sight.state.mem[record + part.offset]
        if changed_only and word == sight.state.image.mem[record + part.offset]:
            continue
        if value := shown_value(sight, type, word, LONGEST_MARK):
            key = "count" if type.kind in ("number", "decimal") else "value"
            tokens.append({"name": part.title.lower()[:LONGEST_MARK], key: value})
            if len(tokens) == MOST_TOKENS:
                break
    return tokens
