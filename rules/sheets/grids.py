"""Decodes a text file, and splits CSV text into rows of cells."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

import charset_normalizer

from rules.fields import BLANKS
from rules.problems import Problem, Refused
from rules.sheets.tabbed import tabbed_lines

MAX_BYTES = 1_000_000
MAX_COLUMNS = 200
DELIMITERS = (",", ";", "\t", "|")
# A workbook's rows, each with its number.
Lines = list[tuple[int, list[str]]]

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def decode(content: bytes, limit: int = MAX_BYTES) -> str:
    """Reads a text file by its byte-order mark, else as UTF-8, else as Windows-1252."""
    if content.startswith(_OLD_EXCEL):
        raise Refused("This is an old .xls workbook, or has a password. Save it as plain XLSX.")
    if len(content) > limit:
        raise Refused(f"The file is over the limit of {limit:,} bytes.")
    # With no sample of the text to judge (chunk_size=0), the library takes the first encoding
    # that fits. Its guesses from a sample misread short files.
    found = charset_normalizer.from_bytes(
        content, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    # A damaged file that has a byte-order mark would pass for Windows-1252.
    if found is None or "\x00" in str(found) or (content.startswith(_MARKS) and not found.bom):
        raise Refused("This is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    # Two CRs and an LF are one line end that Windows has translated twice.
    return re.sub("\r{1,2}\n|\r", "\n", str(found)).lstrip("\ufeff").rstrip("\x1a")


def read_file(path: Path) -> str:
    """Reads a text file that is part of a game's code, and so may have any size."""
    content = path.read_bytes()
    try:
        return decode(content, len(content))
    except Refused as error:
        raise Refused(f"{path.name}: {error}") from None


def trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return cells[:end]


def grid(text: str | Lines, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yields each row that is not empty, with the number that a spreadsheet shows beside it."""
    if not isinstance(text, str):
        yield from text
        return
    lines = tabbed_lines(text) if delimiter == "\t" else _csv_lines(text, delimiter)
    for number, line in enumerate(lines, 1):
        cells = [cell.strip(BLANKS) for cell in line]
        if any(cells[MAX_COLUMNS:]):
            raise Refused(Problem(f"Over the limit of {MAX_COLUMNS} columns.", row=number))
        if any(cells):
            yield number, cells[:MAX_COLUMNS]


def _csv_lines(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = io.StringIO(f"{text}\n").readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    # A cell such as `"Run!" she said.` was typed by hand, and its quotation marks are its own.
    speech = re.compile(rf' *+(?:"((?:[^"]|"")*+)"\s*|((?:"[^"]*")?[^{delimiter}]*))[{delimiter}]')
    done = start = 0
    try:
        for cells in reader:
            if reader.line_num > start + 1 or (cells and cells[-1].endswith("\n")):
                # This row spans lines. Read it again strictly, to catch a quotation mark that was
                # never closed: the lenient reader would put all the rows below into one cell.
                own = lines[start : reader.line_num]
                next(csv.reader(own, delimiter=delimiter, skipinitialspace=True, strict=True))
            elif '"' in lines[start]:
                found = speech.findall(lines[start].removesuffix("\n") + delimiter)
                if len(found) == len(cells):
                    cells = [inner.replace('""', '"') or typed for inner, typed in found]
            done, start = done + 1, reader.line_num
            yield cells
    except csv.Error:
        message = (
            "A quotation mark is left open here, or a cell is over the limit of "
            f"{csv.field_size_limit():,} characters."
        )
        raise Refused(Problem(message, row=done + 1)) from None
