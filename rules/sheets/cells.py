"""Converts a cell's text to the value that its column expects, and back."""

import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from typing import Any

from rules.fields import Kind, as_text, half_width, split_list, tidy_text
from rules.problems import quoted
from rules.texts import clean_text

_DECIMAL = re.compile(r"[+-]?\d*([.,])\d+")
# In "1,234" or "1.234", the mark may separate thousands or decimals.
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
# A number in a spreadsheet's scientific format, such as "1,5E+03". Its mark is a decimal one.
_SCIENTIFIC = re.compile(r"[+-]?\d+([.,]\d+)?[eE][+-]?\d{1,2}")
# A spreadsheet runs a cell that starts with = + - or @ as a formula, so we write an apostrophe
# before it. Apostrophes that the text already starts with get one more, to read back the same.
_FORMULA = re.compile(r"'*[=+\-@]")
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
# `workbooks` puts this text in place of a formula whose result was never saved.
NO_RESULT = "#NO-RESULT!"
_FAILED = re.compile(r"#(REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|ERROR!|N/A)|Err:5\d\d")


def formula_fault(text: str) -> str:
    if text == NO_RESULT:
        return "This formula has no saved result. Open the file in a spreadsheet, and save it."
    return f"Its formula fails with {text}." if _FAILED.fullmatch(text) else ""


def decimal_mark(numbers: Iterable[str], delimiter: str) -> str:
    """Returns the decimal mark of a file: "." or ",".

    Numbers such as "0,5" decide it. Without any, a file with semicolons is taken to use commas.
    """
    marks = {
        match[1]
        for text in map(half_width, numbers)
        if (match := _DECIMAL.fullmatch(text)) and not _AMBIGUOUS.fullmatch(text)
    }
    if len(marks) == 1:
        return marks.pop()
    return "," if delimiter == ";" and not marks else "."


def _number(text: str, kind: Kind, mark: str) -> str:
    text = half_width(text).strip().removeprefix("'").replace("−", "-")
    if _SCIENTIFIC.fullmatch(text):
        return f"{Decimal(text.replace(',', '.')):f}"
    if _AMBIGUOUS.fullmatch(text) and (mark not in text or kind.item is int):
        whole, decimal = re.sub("[.,]", "", text), re.sub("[.,]", mark, text)
        other = decimal.removesuffix(f"{mark}000")
        raise ValueError(f"{quoted(text)} can be read in two ways. Write {whole} or {other}.")
    return text.replace(",", ".") if _DECIMAL.fullmatch(text) else text


def unescape(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def read_cell(text: str, kind: Kind, mark: str) -> Any:
    if kind.verbatim:
        return text
    if kind.many and kind.item is float and mark == ",":
        text = re.sub(r"(?<![\d,.])(\d+),(\d+)(?![\d,.]*[\d.])", r"\1.\2", text)
        mark = "."
    items = split_list(text) if kind.many else [text]
    if kind.numeric:
        items = [_number(each, kind, mark) for each in items]
    return items if kind.many else items[0]


def kept_text(cell: object, kind: Kind, mark: str) -> str:
    """Returns a cell of an unfinished row, valid or not, as text that is safe to store."""
    try:
        text = as_text(cell)
    except (RecursionError, ValueError):
        # JSON can hold lists that are nested too deeply, or a number too long, to print.
        return ""
    if kind.verbatim:
        return clean_text(_CONTROL.sub(" ", clean_text(text)))
    text = tidy_text(_CONTROL.sub(" ", tidy_text(text)))
    with suppress(ValueError):
        return as_text(read_cell(text, kind, mark))
    return text


def write_cell(value: object) -> str:
    text = as_text(value)
    return f"'{text}" if not isinstance(value, int | float) and _FORMULA.match(text) else text
