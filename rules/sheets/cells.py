"""From a cell's text to the value that its column expects, and back."""

import re
from collections.abc import Iterable
from typing import Any

from rules.fields import Kind, as_text, split_list
from rules.problems import quoted

_DECIMAL = re.compile(r"[+-]?\d*([.,])\d+")
# One thousand two hundred and thirty-four, or a little over one?
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
# A spreadsheet runs a cell that starts so as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@]")


def decimal_mark(numbers: Iterable[str], delimiter: str) -> str:
    """The mark that a file's numbers use where it is unmistakable, else its locale's likeliest."""
    marks = {
        match[1]
        for text in numbers
        if (match := _DECIMAL.fullmatch(text)) and not _AMBIGUOUS.fullmatch(text)
    }
    if len(marks) == 1:
        return marks.pop()
    return "," if delimiter == ";" and not marks else "."


def _number(text: str, mark: str) -> str:
    text = text.removeprefix("'").replace("−", "-")
    if _AMBIGUOUS.fullmatch(text) and mark not in text:
        whole, decimal = re.sub("[.,]", "", text), re.sub("[.,]", mark, text)
        raise ValueError(f"{quoted(text)} can be read in two ways. Write {whole} or {decimal}.")
    return text.replace(",", ".") if _DECIMAL.fullmatch(text) else text


def _item(text: str, kind: Kind, mark: str) -> str:
    if kind.item in (int, float):
        return _number(text, mark)
    return text.lower() if kind.choices else text


def unescape(text: str) -> str:
    """What a spreadsheet's cell stands for. JSON and TOML have escapes of their own."""
    if text.startswith("'") and _FORMULA.match(text):
        text = text[1:]
    return text.replace("\\n", "\n").replace("\t", " ")


def read_cell(text: str, kind: Kind, mark: str) -> Any:
    if kind.many:
        return [_item(each, kind, mark) for each in split_list(text)]
    return _item(text, kind, mark)


def write_cell(value: object) -> str:
    text = as_text(value)
    return f"'{text}" if isinstance(value, str) and _FORMULA.match(text) else text
