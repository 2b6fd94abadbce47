"""What the words of the top level share while they are read."""

import ast
from dataclasses import dataclass, field
from typing import Any

from rules.workshop.language.constants import evaluate
from rules.workshop.language.kinds import TYPE_WORDS, Type
from rules.workshop.language.mistakes import Mistake, likely, written
from rules.workshop.language.outline import (
    Outline,
    Part,
)

Node = ast.expr | None


@dataclass
class Reading:
    """An outline that is being read, and the usual values of the names declared so far."""

    outline: Outline = field(default_factory=Outline)
    known: dict[str, Any] = field(default_factory=dict)
    # Each one_of's names.
    names: dict[str, tuple[str, ...]] = field(default_factory=dict)
    types: dict[str, Type] = field(default_factory=lambda: dict(TYPE_WORDS))

    def value(self, node: ast.expr, wanted: type | tuple[type, ...], what: str) -> Any:
        value = evaluate(node, self.known)
        if not isinstance(value, wanted) or (isinstance(value, bool) and wanted is int):
            raise Mistake(node, f"{written(node)} must be {what}.")
        return value

    def type_named(self, node: ast.expr) -> Type:
        if isinstance(node, ast.Name) and node.id in self.types:
            return self.types[node.id]
        usual = "Use int, bool, str, Player, Card, or a name made with one_of()."
        hint = likely(node.id, self.types, usual) if isinstance(node, ast.Name) else f" {usual}"
        raise Mistake(node, f"{written(node)} is not a kind of value.{hint}")


def only(part: Part, *owners: str) -> None:
    if part.owner not in owners:
        places = [f"in class {owner}" if owner else "at the top level" for owner in owners]
        raise Mistake(part.line, f"{part.kind}() belongs {' or '.join(places)}.")
