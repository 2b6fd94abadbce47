"""The Markdown that rulebooks are in: CommonMark with tables, and no HTML.

It departs from CommonMark wherever that would lose a part of rules that were typed as plain text.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

# Lists and quotes within each other. Deeper ones stay as they were typed.
MAX_DEPTH = 6
# A larger table stays as it was typed. The cells are those of all tables in a text.
MAX_COLUMNS, MAX_CELLS = 12, 5000

_BlockRule = Callable[[StateBlock, int, int, bool], bool]
_BULLET = re.compile(r"^( *)[•◦▪] +", re.MULTILINE)
# CommonMark wants <brackets> around a file name with spaces, which nobody types.
_SPACED_FILE = re.compile(r'(!\[[^][\n]{0,200}+\]\()([^()<>"\n]{1,200}\.[A-Za-z]{3,4})(?=\)| ")')
# "[Action]: Move." is a rule, and no link's address.
_ADDRESS = re.compile(r"\[[^]]+\]: *(<|https?:|mailto:|data:|#|\S+\.\w{3,4}(\s|$))")
_COMPARISON = re.compile(r">[=\d]")
_PRODUCT = re.compile(r"(?<=[A-Za-z\d)])\*(?=\d)|(?<=\d)\*(?=[A-Za-z(])")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
# The blocks that another block may end without an empty line, as markdown-it lists them.
_ENDS = ["paragraph", "reference", "blockquote", "list"]


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _shallow(rule: _BlockRule) -> _BlockRule:
    """At its own limit of nesting, the parser would drop the rest of the text."""

    def limited(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        depth = state.env.get("depth", 0)
        if _COMPARISON.match(_line(state, start)):
            return False
        if silent:
            return rule(state, start, end, True)
        if depth >= MAX_DEPTH:
            if rule(state, start, end, True):
                _note(state, f"has lists or quotes more than {MAX_DEPTH} deep, which stay as typed")
            return False
        state.env["depth"] = depth + 1
        found = rule(state, start, end, False)
        state.env["depth"] = depth
        return found

    return limited


def _note(state: StateBlock, words: str) -> None:
    state.env.setdefault("notes", {})[words] = None


def _cells(line: str) -> list[str]:
    return escapedSplit(line.strip().removeprefix("|").removesuffix("|"))


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not rules_block.table(state, start, end, True):
        return False
    if silent:
        return True
    last = next((at for at in range(start, end) if state.isEmpty(at)), end)
    lines = [_line(state, at) for at in range(start, last)]
    columns, cells = len(_cells(lines[0])), state.env.get("cells", 0)
    if columns > MAX_COLUMNS or cells + columns * len(lines) > MAX_CELLS:
        limits = f"{MAX_COLUMNS} columns, or {MAX_CELLS:,} cells in all"
        _note(state, f"has a table over the limit of {limits}, which stays as typed")
        token = state.push("fence", "code", 0)
        token.content, state.line = "\n".join(lines), last
        return True
    rules_block.table(state, start, end, False)
    state.env["cells"] = cells + columns * (state.line - start)
    for line in lines[2 : state.line - start]:
        if more := "|".join(_cells(line)[columns:]).strip("| "):
            _note(state, f"has a table's row with more cells than headings: “{more[:40]}” is lost")
    return True


def _reference(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    is_address = _ADDRESS.match(_line(state, start))
    return bool(is_address) and rules_block.reference(state, start, end, silent)


def _product(state: StateInline, silent: bool) -> bool:
    """Keeps the signs of 2*3*4."""
    opened = any(each.marker == ord("*") and each.open for each in state.delimiters[-1:])
    if opened or not _PRODUCT.match(state.src, state.pos):
        return False
    state.pending += "" if silent else "*"
    state.pos += 1
    return True


def _line_break(state: StateInline, silent: bool) -> bool:
    """Reads <br>, the only way to break a line in a table's cell."""
    if not (match := _BREAK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("hardbreak", "br", 0)
    state.pos = match.end()
    return True


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Every address is read, so that its brackets go. `reading` decides which ones work."""
        return True


@cache
def _parser() -> MarkdownIt:
    options = {"html": False, "maxNesting": 3 * MAX_DEPTH}
    parser = _Parser("commonmark", options).enable(["table", "strikethrough"])
    # Indented lines are no code. Escaped signs stay tokens of their own, so \:x: is no icon.
    parser.disable(["code", "text_join"])
    blocks = parser.block.ruler
    blocks.at("blockquote", _shallow(rules_block.blockquote), {"alt": _ENDS})
    blocks.at("list", _shallow(rules_block.list_block), {"alt": _ENDS[:3]})
    blocks.at("table", _table, {"alt": _ENDS[:2]})
    blocks.at("reference", _reference)
    parser.inline.ruler.before("emphasis", "product", _product)
    parser.inline.ruler.before("autolink", "line_break", _line_break)
    return parser


@lru_cache(8)
def parsed(texts: tuple[str, ...]) -> tuple[list[list[Token]], list[str]]:
    """Returns the tokens of each part of one rulebook, and notes that follow "The rulebook"."""
    texts = tuple(_SPACED_FILE.sub(r"\1<\2>", _BULLET.sub(r"\1- ", text)) for text in texts)
    env: dict[str, Any] = {}
    if len(texts) > 1 and any("]:" in text for text in texts):
        # A link's address may be given in a later part.
        _parser().parse("\n\n".join(texts), env)
        env["cells"] = 0
    return [_parser().parse(text, env) for text in texts], list(env.get("notes", ()))
