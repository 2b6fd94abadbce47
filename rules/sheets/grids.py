"""From a file's bytes to rows of text cells."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterator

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
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def decode(content: bytes) -> str:
    """By byte-order mark, else UTF-8, else cp1252. Encoding guessers misread short files."""
    if len(content) > MAX_BYTES:
        raise Refused(f"The file is over the limit of {MAX_BYTES:,} bytes.")
    if content.startswith(_WORKBOOKS):
        raise Refused("This is a workbook or an archive. Save the sheet as CSV, and use that.")
    marked = [encoding for mark, encoding in _MARKS if content.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\x00" not in text:
            text = re.sub("\r+\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")
            return unicodedata.normalize("NFC", text)
    raise Refused("This is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")


def grid(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with the number that a spreadsheet shows beside it."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            cells = [cell.strip().strip("\u200b\ufeff") for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            if len(cells) > MAX_COLUMNS:
                raise Refused(Problem(f"Over the limit of {MAX_COLUMNS} columns.", row=number))
            if cells:
                yield number, cells
    except csv.Error:
        message = "A cell here is too long to read. Is a quotation mark left open?"
        raise Refused(Problem(message, row=number + 1)) from None
