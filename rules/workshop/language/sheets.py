"""Reads the classes that declare sheets: `class Card`, and others such as `class Tile(Card)`."""

import ast
import re
from collections.abc import Collection
from dataclasses import replace

from rules.workshop.language import kinds
from rules.workshop.language.constants import evaluate, type_of
from rules.workshop.language.declaring import Reading
from rules.workshop.language.mistakes import Mistake, likely, written
from rules.workshop.language.outline import ROLES, STANDARD_COLUMNS, Column, SheetOutline
from rules.workshop.machine.limits import MAX_COLUMNS

_CELL_KINDS = ("number", "decimal", "truth", "name")


def in_words(class_name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", class_name).lower()


def sheet_name(class_name: str, mentioned: Collection[str]) -> str:
    """Returns the plural of a class's name, in the spelling that the rules use if they use one."""
    word = in_words(class_name).replace(" ", "_")
    usual = f"{word}s"
    if re.search(r"(s|x|z|ch|sh)$", word):
        usual = f"{word}es"
    elif re.search(r"[^aeiou]y$", word):
        usual = f"{word[:-1]}ies"
    return next((each for each in (usual, f"{word}es", f"{word}s") if each in mentioned), usual)


def _column(reading: Reading, name: str, node: ast.AnnAssign) -> Column:
    said = node.annotation
    if isinstance(said, ast.Name) and said.id in ROLES:
        if name in STANDARD_COLUMNS or node.value:
            raise Mistake(node, "A column of rules needs a name of its own, and has no default.")
        return Column(name, node.lineno, kinds.NOTHING, said.id)
    many = isinstance(said, ast.Subscript) and ast.unparse(said.value) == "list"
    word = said.slice if many and isinstance(said, ast.Subscript) else said
    item = reading.types.get(word.id) if isinstance(word, ast.Name) else None
    if not item or item.kind not in _CELL_KINDS:
        known = [*ROLES, *(key for key, each in reading.types.items() if each.kind in _CELL_KINDS)]
        hint = likely(ast.unparse(word), known, f"Use one of: {', '.join(known)}, or list[…].")
        raise Mistake(node, f"A column cannot hold {written(word)}.{hint}")
    whole = kinds.list_of(item) if many else item
    if name in STANDARD_COLUMNS and whole.kind != "name":
        raise Mistake(node, f'The column "{name}" holds a text in every sheet.')
    default = evaluate(node.value, {}) if node.value else None
    if kinds.joined(whole, type_of(default, node)) != whole:
        raise Mistake(node, f'The default does not suit the column "{name}".')
    choices = reading.names.get(ast.unparse(word), ())
    return Column(name, node.lineno, whole, choices=choices, default=default)


def add_column(reading: Reading, sheet: SheetOutline, name: str, node: ast.AnnAssign) -> None:
    if name in ("copies", "art"):
        raise Mistake(node, f'Every sheet has the column "{name}" already. Leave this line out.')
    if name in sheet.columns:
        raise Mistake(node, f'"{name}" is declared already, at line {sheet.columns[name].line}.')
    if len(sheet.columns) >= MAX_COLUMNS:
        raise Mistake(node, f"A sheet may have at most {MAX_COLUMNS} columns of its own.")
    column = _column(reading, name, node)
    for other in reading.outline.sheets.values():
        twin = other.columns.get(name, column)
        alike = twin.type.kind == column.type.kind and kinds.joined(twin.type, column.type)
        if twin.role != column.role or not alike:
            raise Mistake(node, f'"{name}" holds something else at line {twin.line}. Rename one.')
    last = next(reversed(sheet.columns.values()), None)
    if last and last.role == "Trigger" and column.role == "Effect":
        sheet.columns[last.name] = replace(last, then=name)
    sheet.columns[name] = column


def check_triggers(sheet: SheetOutline) -> None:
    for column in sheet.columns.values():
        if column.role == "Trigger" and not column.then:
            message = "A Trigger column needs an Effect column on the next line: `then: Effect`."
            raise Mistake(column.line, message)
