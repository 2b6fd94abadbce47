"""Matches a call in the rules to the parameters of the Python function that reads it."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from inspect import Parameter, getdoc, signature
from typing import Any

from rules.workshop.language.mistakes import Mistake, likely


@dataclass(frozen=True)
class Word:
    """One of the language's own words. Its reader's docstring is its help in the editor."""

    name: str
    reader: Callable[..., Any]
    # The reader's parameters that the designer fills.
    parameters: tuple[Parameter, ...]

    @property
    def usage(self) -> str:
        def shown(each: Parameter) -> str:
            if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
                return "…"
            return each.name if each.default is each.empty else f"{each.name}=…"

        return f"{self.name}({', '.join(map(shown, self.parameters))})"

    @property
    def help(self) -> str:
        return " ".join((getdoc(self.reader) or "").split())

    def read(self, call: ast.Call, *context: Any) -> Any:
        """Calls the reader with the context, and then the nodes of the call's arguments."""
        starred = any(isinstance(each, ast.Starred) for each in call.args)
        if starred or any(keyword.arg is None for keyword in call.keywords):
            raise Mistake(call, "Rules have no * before an argument. Write each one out.")
        named = {str(keyword.arg): keyword.value for keyword in call.keywords}
        sorts = {each.kind for each in self.parameters}
        in_order = [p.name for p in self.parameters if p.kind is p.POSITIONAL_OR_KEYWORD]
        known = in_order + [p.name for p in self.parameters if p.kind is p.KEYWORD_ONLY]
        usage = f"Write {self.usage}."
        if len(call.args) > len(in_order) and Parameter.VAR_POSITIONAL not in sorts:
            raise Mistake(call, f"{self.name}() is given too many values. {usage}")
        filled = in_order[: len(call.args)]
        for name in named:
            if name in filled or len(named) < len(call.keywords):
                raise Mistake(call, f'{self.name}() is given "{name}" twice.')
            if name not in known and Parameter.VAR_KEYWORD not in sorts:
                raise Mistake(call, f'{self.name}() has no "{name}".{likely(name, known, usage)}')
        for each in self.parameters:
            needed = each.name in known and each.default is each.empty
            if needed and each.name not in (*filled, *named):
                raise Mistake(call, f'{self.name}() lacks its "{each.name}". {usage}')
        return self.reader(*context, *call.args, **named)


class Words(dict[str, Word]):
    def add(self, reader: Callable[..., Any]) -> Callable[..., Any]:
        """Registers a reader under its name. Its context is the parameters before a `/`."""
        name = reader.__name__.strip("_")
        every = signature(reader).parameters.values()
        self[name] = Word(name, reader, tuple(p for p in every if p.kind is not p.POSITIONAL_ONLY))
        return reader


def flag(node: ast.expr | None, default: bool = False) -> bool:
    if node is None:
        return default
    if not (isinstance(node, ast.Constant) and isinstance(node.value, bool)):
        raise Mistake(node, "Write True or False here.")
    return node.value
