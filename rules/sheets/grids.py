"""From a file's bytes to rows of text cells."""

import codecs
import csv
import io
import re
from collections.abc import Iterator

from rules.fields import BLANKS
from rules.problems import Problem, Refused

MAX_BYTES = 1_000_000
MAX_COLUMNS = 200
DELIMITERS = (",", ";", "\t", "|")

# UTF-32's little-endian mark starts with UTF-16's, so it goes first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def decode(content: bytes, limit: int = MAX_BYTES) -> str:
    """By byte-order mark, else UTF-8, else cp1252. Encoding guessers misread short files."""
    if content.startswith(_OLD_EXCEL):
        raise Refused("This is an old .xls workbook, or has a password. Save it as plain XLSX.")
    if len(content) > limit:
        raise Refused(f"The file is over the limit of {limit:,} bytes.")
    marked = [encoding for mark, encoding in _MARKS if content.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\x00" not in text:
            # Two CRs and an LF are one line end that Windows has translated twice.
            return re.sub("\r{1,2}\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")
    raise Refused("This is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")


def trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return cells[:end]


def grid(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with the number that a spreadsheet shows beside it."""
    lines = io.StringIO(f"{text}\n").readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    done = start = 0
    try:
        for cells in reader:
            if reader.line_num > start + 1 or (cells and cells[-1].endswith("\n")):
                # The lenient reader lets an open quotation mark swallow the rows below it.
                own = lines[start : reader.line_num]
                next(csv.reader(own, delimiter=delimiter, skipinitialspace=True, strict=True))
            done, start = done + 1, reader.line_num
            cells = [cell.strip(BLANKS) for cell in cells]
            if any(cells[MAX_COLUMNS:]):
                raise Refused(Problem(f"Over the limit of {MAX_COLUMNS} columns.", row=done))
            if any(cells):
                yield done, cells[:MAX_COLUMNS]
    except csv.Error:
        message = (
            "A quotation mark is left open here, or a cell is over the limit of "
            f"{csv.field_size_limit():,} characters."
        )
        raise Refused(Problem(message, row=done + 1)) from None
