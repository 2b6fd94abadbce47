"""A box's or a template's `when`: tests of a card's cells, joined by "and" and "or"."""

import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from rules.fields import half_width

_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_SIGNS = {"==": "=", "is": "=", "≠": "!=", "<>": "!=", "≤": "<=", "≥": ">="}
_TOKEN = re.compile(r'"[^"]*"|[“”„][^“”]*[“”]|[<>!=]=|<>|[<>=≠≤≥]|[^\s<>=≠≤≥]+?(?=!=|[\s<>=≠≤≥]|$)')
_QUOTES = str.maketrans("", "", '"“”„')
_KEYWORDS = ("and", "or", "no", "not", "is", "has")
_OPERATORS = {"=", "!=", "has", *_ORDERS}


class Test(NamedTuple):
    # The first of them that is filled is tested.
    columns: tuple[str, ...]
    # "" asks whether the cell holds anything.
    sign: str
    value: str
    negated: bool


def unquoted(text: str) -> str:
    """Drops the marks that would end a value in a condition."""
    return text.translate(_QUOTES)


def _joined(words: list[str]) -> str:
    return " ".join(word[1:-1] if word[0] in '"“”„' and word[1:] else word for word in words)


def _test(words: list[str]) -> Test:
    negated = len(words) > 1 and words[0].lower() in ("no", "not")
    words = words[negated:]
    signs = [_SIGNS.get(word.lower(), word.lower()) for word in words]
    at = next((at for at, sign in enumerate(signs) if sign in _OPERATORS), len(words))
    column, value = _joined(words[:at]).strip("{}"), words[at + 1 :]
    if not column or (at < len(words) and not value) or (_OPERATORS - {"has"}) & {*value}:
        raise ValueError("is no condition. Write one like cost, no art, type = Spell or cost > 2")
    sign = signs[at] if at < len(words) else ""
    if signs[at:][:2] == ["=", "not"] and value[1:]:
        sign, value = "!=", value[1:]
    if sign in _ORDERS and number_in(_joined(value)) is None:
        raise ValueError(f"needs a number after {sign}")
    return Test(
        tuple(each.strip(" {}") for each in column.split("|")), sign, _joined(value), negated
    )


@lru_cache(1024)
def tests_of(condition: str) -> tuple[tuple[Test, ...], ...]:
    """Returns the alternatives, each with the tests that must all hold. Raises ValueError."""
    groups: list[list[list[str]]] = [[[]]]
    for word in _TOKEN.findall(condition):
        if word.lower() == "or":
            groups.append([[]])
        elif word.lower() == "and":
            groups[-1].append([])
        else:
            groups[-1][-1].append(word)
    return tuple(tuple(map(_test, group)) for group in groups) if condition.strip() else ()


def columns_in(condition: str) -> list[str]:
    return [column for group in tests_of(condition) for test in group for column in test.columns]


def word(text: str) -> str:
    """Writes a column or a value so that a condition reads it as one."""
    is_plain = re.fullmatch(r"[\w.+|-]+", text) and text.lower() not in _KEYWORDS
    return text if is_plain else f'"{unquoted(text)}"'


def number_in(cell: str) -> float | None:
    """Reads a cell such as "+2", "-1", "0,5" or "25%"."""
    match = re.fullmatch(r"([+-]?\d{1,15}(?:[.,]\d+)?) ?%?", half_width(cell).replace("−", "-"))
    return float(match[1].replace(",", ".")) if match else None


@lru_cache(4096)
def _compared(text: str) -> tuple[str, float | None]:
    plain = unquoted(text).casefold()
    return plain, number_in(plain)


def _compares(test: Test, cell_of: Callable[[str], str]) -> bool:
    cell, number = _compared(next(filter(None, map(cell_of, test.columns)), ""))
    if not test.sign:
        return bool(cell)
    value, other = _compared(test.value)
    if test.sign == "has":
        return cell.startswith("\x02") if value == "picture" else value in cell
    if test.sign in _ORDERS:
        return number is not None and other is not None and _ORDERS[test.sign](number, other)
    same = cell == value or (number is not None and number == other)
    return same == (test.sign == "=")


def passes(test: Test, cell_of: Callable[[str], str]) -> bool:
    return _compares(test, cell_of) != test.negated


def holds(condition: str, cell_of: Callable[[str], str]) -> bool:
    # Plain loops, since this runs for each box of each card.
    for group in (groups := tests_of(condition)):
        for test in group:
            if not passes(test, cell_of):
                break
        else:
            return True
    return not groups


def written(test: Test) -> str:
    lead = ("not " if test.sign else "no ") * test.negated
    comparison = f" {test.sign} {word(test.value)}" if test.sign else ""
    return f"{lead}{word('|'.join(test.columns))}{comparison}"


def narrowed(condition: str, outcome: Callable[[Test], bool | None]) -> str | None:
    """Leaves out the tests whose outcome is known. Returns None if it can then never hold."""
    possible = [
        " and ".join(written(test) for test in group if outcome(test) is None)
        for group in tests_of(condition) or [()]
        if False not in map(outcome, group)
    ]
    return None if not possible else " or ".join(possible) if all(possible) else ""


def _readable(condition: str) -> str:
    tests_of(condition)
    return condition


Condition = Annotated[str, Field(max_length=2000), AfterValidator(_readable)]
