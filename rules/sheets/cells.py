"""Converts a cell's text to the value that its column expects, and back."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from itertools import groupby
from typing import Any, NamedTuple, Self

from rules.fields import BLANKS, DECIMAL_PLACES, Kind, as_text, half_width, split_list, tidy_text
from rules.problems import printable, quoted
from rules.sheets.error_values import is_error
from rules.sheets.number_formats import rounded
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
_PERCENT = re.compile(r"([+-]?\d+(?:[.,]\d+)?)\s?%")
# A workbook's reader puts this text in place of a formula whose result was never saved.
NO_RESULT = "#NO-RESULT!"


class Cell(str):
    """A workbook's cell: its text as it is shown, with what the file stores behind that."""

    # A number in plain digits, "true" or "false". Empty for a text or a date.
    value: str
    # True if a number format may have rounded the value.
    formatted: bool
    # The text with <b> and <i>, if only a part of it has them.
    markup: str
    failed: bool

    def __new__(
        cls,
        text: str,
        value: str = "",
        formatted: bool = False,
        markup: str = "",
        failed: bool = False,
    ) -> Self:
        cell = super().__new__(cls, text)
        cell.value, cell.formatted, cell.markup, cell.failed = value, formatted, markup, failed
        return cell


class Run(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


def text_cell(runs: Iterable[Run]) -> str:
    """Joins a cell's pieces. A style that all of it has is the sheet's look, and is dropped."""
    runs = list(runs)
    text = "".join(run.text for run in runs).strip(BLANKS)
    seen = [run for run in runs if run.text.strip(BLANKS)]
    bold, italic = (len({run[style] for run in seen}) > 1 for style in (1, 2))
    if not bold and not italic:
        return text
    pieces = []
    for tags, same in groupby(
        runs, lambda run: "b" * (bold & run.bold) + "i" * (italic & run.italic)
    ):
        piece = "".join(run.text for run in same)
        marked = words = piece.strip(BLANKS)
        for tag in tags:
            marked = f"<{tag}>{marked}</{tag}>"
        pieces.append(piece.replace(words, marked, 1) if words else piece)
    return Cell(text, markup="".join(pieces).strip(BLANKS))


def number_in(text: str) -> Decimal | None:
    """Reads a stored number to the 15 digits that a spreadsheet keeps: 0.1 + 0.2 is 0.3."""
    if re.fullmatch(r"-?[0-9]{1,20}", text):
        return Decimal(int(text))
    try:
        number = float(text) + 0.0
    except ValueError:
        return None
    return Decimal(f"{number:.15g}") if math.isfinite(number) else None


def styled(cell: str) -> str:
    return cell.markup or cell if isinstance(cell, Cell) else cell


def stored(cell: str) -> str:
    return cell.value or cell if isinstance(cell, Cell) else cell


def formula_fault(text: str) -> str:
    if text == NO_RESULT:
        return "This formula has no saved result. Open the file in a spreadsheet, and save it."
    failed = is_error(stored(text)) or (isinstance(text, Cell) and text.failed)
    return f"Its formula fails with {printable(text[:40])}." if failed else ""


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text).strip("0")


def _value(cell: Cell, kind: Kind) -> str:
    """Returns the number that a cell holds, or the one that it shows if that alone suits.

    A 2.25 shown as 2.3 was typed, and stays. A formula's 3.3333… shown as 3.3 is 3.3.
    """
    if cell.value in ("true", "false"):
        return cell.value
    number, most = Decimal(cell.value), 0 if kind.item is int else DECIMAL_PLACES
    if rounded(number, most) == number:
        return cell.value
    for places in range(most + 1 if cell.formatted else 0):
        if _digits(near := f"{rounded(number, places):f}") == _digits(cell):
            return near
    # For a whole number, the refusal then quotes what the designer sees.
    return cell.value if most or not cell.endswith("%") else str(cell)


def rounding(cell: str, kind: Kind) -> str:
    """Returns a sentence if a column of numbers takes more digits than the cell shows."""
    if not (kind.numeric and isinstance(cell, Cell) and cell.formatted) or "/" in cell:
        return ""
    value = _value(cell, kind)
    if _digits(value) in _digits(cell):
        return ""
    return f"The cell shows {quoted(cell)} and holds {value}, which is used."


def decimal_mark(numbers: Iterable[str], delimiter: str) -> str:
    """Returns the decimal mark of a file: "." or ",".

    Numbers such as "0,5" decide it. Without any, a file with semicolons is taken to use commas.
    """
    marks = {
        match[1]
        for text in map(half_width, map(stored, numbers))
        if (match := _DECIMAL.fullmatch(text)) and not _AMBIGUOUS.fullmatch(text)
    }
    if len(marks) == 1:
        return marks.pop()
    return "," if delimiter == ";" and not marks else "."


def _number(text: str, kind: Kind, mark: str) -> str:
    text = half_width(text).strip().removeprefix("'").replace("−", "-")
    if kind.item is float and (share := _PERCENT.fullmatch(text)):
        return f"{Decimal(_number(share[1], kind, mark)).scaleb(-2):f}"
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
    if isinstance(text, Cell):
        if text.value and kind.numeric:
            return [_value(text, kind)] if kind.many else _value(text, kind)
        # A choice may be a number, such as a tier.
        plain = kind.item is bool or text.value in map(str, kind.choices)
        text = str(stored(text) if plain else text)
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
    if isinstance(cell, Cell) and cell.value:
        return clean_text(_CONTROL.sub(" ", tidy_text(as_text(read_cell(cell, kind, mark)))))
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
