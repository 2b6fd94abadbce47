"""Reads rules with Python's own parser, once their size and depth are known to be safe for it.

The tree is only ever read. Nothing of it is compiled or run by Python.
"""

import ast
import io
import re
import tokenize
from contextlib import suppress

from rules.workshop.language.mistakes import Mistake
from rules.workshop.language.retyping import as_typed
from rules.workshop.machine.limits import (
    MAX_BRACKETS,
    MAX_ELIFS,
    MAX_LABEL,
    MAX_NESTING,
    MAX_STATEMENT_WORDS,
)

_F_STRING = re.compile(r"r?f", re.IGNORECASE)
_TOO_DEEP = "This is nested too deeply. Move a part of it into a function or a variable."
# The start of each of Python's messages that has plainer words.
_PLAINER = {
    "expected ':'": "This line needs a colon at its end.",
    "expected an indented block": "The line before ends in a colon, so this one must be indented.",
    "unexpected indent": "This line is indented, but no line before it ends in a colon.",
    "unindent does not match": "This line is not indented like any line above it.",
    "unterminated string": "A text here has no closing quotation mark.",
    "unterminated triple": 'A text that starts with """ here is never closed.',
    "invalid syntax. Maybe you meant '=='": "To compare two things, write == and not =.",
    "cannot assign to": "Only a variable can stand left of =. To compare two things, write ==.",
    "invalid syntax. Perhaps you forgot a comma": "A comma or an operator is missing here.",
    "invalid syntax": "This line cannot be read. Look for a missing bracket, comma or colon.",
    "invalid decimal literal": "A name cannot start with a digit, and a product needs its *.",
    "positional argument follows": "Put the values with no name before those like where=….",
}


def _check_size(text: str) -> None:
    words = depth = elifs = 0
    # The parser will meet the same error at the same place, and word it better.
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            line, word = token.start[0], token.string
            if token.type == tokenize.NEWLINE:
                words = 0
            elif token.type not in (tokenize.NL, tokenize.COMMENT):
                words += 1
            if token.type == tokenize.OP:
                depth += (word in "([{") - (word in ")]}")
            elifs += word == "elif"
            # The parser reads the inside of an f-string, which is one word here.
            if token.type == tokenize.STRING and _F_STRING.match(word):
                if len(word) > MAX_LABEL:
                    raise Mistake(line, f"A label may have at most {MAX_LABEL} characters.")
                _check_brackets(word, line)
            if depth > MAX_BRACKETS:
                raise Mistake(line, f"Brackets may be at most {MAX_BRACKETS} deep.")
            if words > MAX_STATEMENT_WORDS:
                raise Mistake(line, f"A statement may have at most {MAX_STATEMENT_WORDS:,} words.")
            if elifs > MAX_ELIFS:
                raise Mistake(line, f"Rules may have at most {MAX_ELIFS} elifs.")


def _check_brackets(text: str, line: int) -> None:
    depth = 0
    for letter in text:
        depth = max(0, depth + (letter in "([{") - (letter in ")]}"))
        if depth > MAX_BRACKETS:
            raise Mistake(line, f"Brackets may be at most {MAX_BRACKETS} deep.")


def _check_depth(tree: ast.AST) -> None:
    waiting = [(tree, 0, 1)]
    while waiting:
        node, depth, line = waiting.pop()
        line = getattr(node, "lineno", line)
        if depth > MAX_NESTING:
            raise Mistake(line, _TOO_DEEP)
        # An elif is no deeper than its if, for the reader or the compiler.
        chained = elif_of(node) if isinstance(node, ast.If) else None
        for child in ast.iter_child_nodes(node):
            waiting.append((child, depth + (child is not chained), line))


def elif_of(node: ast.If) -> ast.If | None:
    other = node.orelse[0] if len(node.orelse) == 1 else None
    return other if isinstance(other, ast.If) else None


def _plainly(error: SyntaxError) -> str:
    if unclosed := re.fullmatch(r"'(.)' was never closed", error.msg):
        return f"The bracket {unclosed[1]} on this line is never closed."
    for start, words in _PLAINER.items():
        if error.msg.startswith(start):
            return words
    return f"This line cannot be read: {error.msg[:200]}."


def parse(text: str) -> list[ast.stmt]:
    """Returns the statements of a text, or raises Mistake."""
    if text.startswith("{\\rtf"):
        raise Mistake(1, "This is a rich text (RTF) file. Save it as plain text.")
    if fence := re.match(r"\s*```", text):
        raise Mistake(fence[0].count("\n") + 1, "Remove the lines of ``` around the rules.")
    text = as_typed(text)
    _check_size(text)
    try:
        tree = ast.parse(text)
    except SyntaxError as error:
        raise Mistake(error.lineno or 1, _plainly(error)) from None
    except (MemoryError, RecursionError):
        raise Mistake(1, _TOO_DEEP) from None
    except ValueError as error:
        raise Mistake(1, f"This cannot be read: {error}.") from None
    _check_depth(tree)
    return tree.body


def parse_value(text: str, line: int | None = None) -> ast.expr:
    """Returns the one expression that a text is. `line` is where it stands inside another text."""
    try:
        body = parse(text.strip())
    except Mistake as mistake:
        raise Mistake(line or mistake.line, mistake.message) from None
    if len(body) != 1 or not isinstance(body[0], ast.Expr):
        raise Mistake(line or 1, "This must be one value or condition. To compare, write ==.")
    for node in ast.walk(body[0].value) if line else ():
        node.lineno = line  # type: ignore[attr-defined]
    return body[0].value
