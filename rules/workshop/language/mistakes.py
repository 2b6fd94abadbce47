"""Where a piece of rules was written, and what is wrong with it."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from rules.problems import Problem
from rules.texts import RULES


@dataclass(frozen=True)
class Source:
    """A cell of a sheet or, with no sheet, the rules text. Rows count as in a spreadsheet."""

    sheet: str = ""
    row: int = 0
    column: str = ""

    def problem(self, line: int, message: str) -> Problem:
        if not self.sheet:
            return Problem(message, text=RULES, line=line)
        # Most cells have a single line.
        line = line if line > 1 else 0
        return Problem(message, sheet=self.sheet, row=self.row, column=self.column, line=line)


TEXT = Source()


class Mistake(Exception):
    """A mistake at a node or a line, in a designer's words."""

    def __init__(self, at: ast.AST | int, message: str) -> None:
        super().__init__(message)
        self.line: int = at if isinstance(at, int) else getattr(at, "lineno", 1)
        self.message = message
        # Set if it lies elsewhere than in the text that is being read.
        self.source: Source | None = None


def likely(typed: str, known: Iterable[str], otherwise: str = "") -> str:
    """Returns the sentence that suggests a mend for a misspelt name, with a space before it."""
    names = {name.lower(): name for name in known}
    if close := get_close_matches(typed[:100].lower(), names, n=1, cutoff=0.7):
        return f' Did you mean "{names[close[0]]}"?'
    return f" {otherwise}" if otherwise else ""


def _as_typed(node: Any) -> Any:
    """Copies a tree, with what the designer wrote in place of each value that stands in for it."""
    if isinstance(node, list):
        return list(map(_as_typed, node))
    if not isinstance(node, ast.AST):
        return node
    if quoted := getattr(node, "quoted", None):
        return _as_typed(quoted)
    copy = type(node)(**{name: _as_typed(value) for name, value in ast.iter_fields(node)})
    return ast.copy_location(copy, node)


def written(node: ast.AST) -> str:
    """Quotes a short piece of the rules in a message."""
    text = ast.unparse(_as_typed(node))
    return f"`{text}`" if len(text) <= 50 else f"`{text[:47]}…`"
