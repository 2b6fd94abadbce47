"""Reads each tab of an XLSX or ODS file as CSV text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any
from xml.etree.ElementTree import Element

from rules.fields import as_text
from rules.problems import Refused
from rules.sheets.cells import NO_RESULT, write_cell
from rules.sheets.grids import MAX_BYTES, MAX_COLUMNS, trimmed

MAX_WORKBOOK_BYTES = 10_000_000
MAX_UNPACKED = 30_000_000
# The unpacked bytes other than pictures. Their limit is lower, because XML is slow to parse.
MAX_XML = 8_000_000
MAX_TABS = 50
MAX_LINES = 5000
_MAX_PARTS = 2000

Lines = Iterator[list[object]]
_TABLE, _OFFICE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text")
)


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def tabs(content: bytes) -> dict[str, str | Refused]:
    """Returns each tab's text by name.

    A tab that is over a limit has a Refused in place of its text. It is not raised here, because
    the caller may want another tab.
    """
    if len(content) > MAX_WORKBOOK_BYTES:
        raise Refused(f"The workbook is over the limit of {MAX_WORKBOOK_BYTES:,} bytes.")
    found: dict[str, str | Refused] = {}
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it cannot read. We use neither.
            warnings.simplefilter("ignore")
            _check_size(archive)
            ods = "content.xml" in archive.namelist()
            for count, (name, lines) in enumerate(_ods(archive) if ods else _xlsx(content), 1):
                if count > MAX_TABS:
                    raise Refused(f"The workbook is over the limit of {MAX_TABS} tabs.")
                try:
                    found[name] = _as_csv(lines)
                except Refused as error:
                    found[name] = error
    except Refused:
        raise
    # A damaged file can fail in any layer of these libraries, each with errors of its own.
    except Exception:
        found = {}
    if not found:
        raise Refused("This is not a readable XLSX or ODS workbook. Save it again, or as CSV.")
    return found


def _check_size(archive: zipfile.ZipFile) -> None:
    """Refuses a zip bomb by its declared sizes, beyond which zipfile never unpacks."""
    parts = archive.infolist()
    if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED:
        raise Refused(f"Unpacked, the workbook is over the limit of {MAX_UNPACKED:,} bytes.")
    pictures = (".png", ".jpg", ".jpeg", ".gif", ".emf", ".wmf", ".bin")
    if sum(p.file_size for p in parts if not p.filename.lower().endswith(pictures)) > MAX_XML:
        raise Refused(f"Unpacked, the workbook's cells are over the limit of {MAX_XML:,} bytes.")


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        # Round to the 15 digits that a spreadsheet shows, so that 0.1 + 0.2 reads as 0.3.
        return as_text(float(f"{value:.15g}"))
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else write_cell(value)


def _as_csv(lines: Iterable[list[object]]) -> str:
    rows: list[list[str]] = []
    size = 0
    for number, line in enumerate(lines, 1):
        cells = trimmed(list(map(_cell_text, line)))
        if cells and number > MAX_LINES:
            raise Refused(f"The tab has cells below the limit of row {MAX_LINES:,}.")
        if (size := size + sum(map(len, cells))) > MAX_BYTES:
            raise Refused(f"The tab is over the limit of {MAX_BYTES:,} characters.")
        if number <= MAX_LINES:
            rows.append(cells)
    while rows and not rows[-1]:
        rows.pop()
    width, output = max(map(len, rows), default=0), io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerows(row + [""] * (width - len(row)) if row else [] for row in rows)
    return output.getvalue()


def _xlsx(content: bytes) -> Iterator[tuple[str, Lines]]:
    from openpyxl import load_workbook

    results, typed = (
        load_workbook(io.BytesIO(content), read_only=True, data_only=only, keep_links=False)
        for only in (True, False)
    )
    for tab in sorted(results.worksheets, key=lambda tab: tab.sheet_state != "visible"):
        yield tab.title, _xlsx_lines(tab, typed[tab.title])


def _xlsx_lines(results: Any, typed: Any) -> Lines:
    from openpyxl.utils.escape import unescape

    def value(result: Any, cell: Any) -> object:
        if cell.data_type == "f" and result.value is None and result.data_type == "n":
            return NO_RESULT
        return unescape(result.value) if isinstance(result.value, str) else result.value

    # The size that a tab declares is often wrong.
    results.reset_dimensions()
    typed.reset_dimensions()
    for number, rows in enumerate(zip(results.iter_rows(), typed.iter_rows(), strict=True), 1):
        if number > 2**20:
            raise Refused(f"The tab has cells below the limit of row {MAX_LINES:,}.")
        yield list(map(value, *(row[: MAX_COLUMNS + 1] for row in rows)))


def _ods(archive: zipfile.ZipFile) -> Iterator[tuple[str, Lines]]:
    from defusedxml.ElementTree import fromstring

    for table in fromstring(archive.read("content.xml")).iter(f"{_TABLE}table"):
        yield table.get(f"{_TABLE}name", ""), _ods_lines(table)


def _ods_lines(table: Element) -> Lines:
    """Yields a tab's rows, with repeated rows and cells expanded only up to the limits.

    ODS stores a repeat as a count, and often pads a tab with a million empty rows.
    """
    done = 0
    for row in table.iter(f"{_TABLE}table-row"):
        cells: list[object] = []
        for cell in row:
            repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            cells += [_ods_value(cell)] * min(repeats, MAX_COLUMNS + 1 - len(cells))
        while cells and cells[-1] == "":
            cells.pop()
        repeats = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        for _ in range(min(repeats, max(MAX_LINES + 1 - done, 1))):
            done += 1
            yield cells


def _ods_value(cell: Element) -> object:
    kind = cell.get(f"{_OFFICE}value-type")
    shown = "\n".join(map(_ods_text, cell.findall(f"{_TEXT}p")))
    if kind in ("float", "percentage", "currency") and not shown.startswith(("#", "Err:")):
        return float(cell.attrib[f"{_OFFICE}value"])
    if kind in ("boolean", "date"):
        return cell.get(f"{_OFFICE}{kind}-value")
    return NO_RESULT if cell.get(f"{_TABLE}formula") and not kind and not len(cell) else shown


def _ods_text(element: Element) -> str:
    if element.tag == f"{_TEXT}s":
        return " " * min(int(element.get(f"{_TEXT}c", 1)), 200)
    own = {f"{_TEXT}line-break": "\n", f"{_TEXT}tab": " "}.get(element.tag, element.text or "")
    return own + "".join(_ods_text(child) + (child.tail or "") for child in element)
