"""Reads the tabs of an XLSX file.

openpyxl gives merges and hidden rows only once it has built every cell that a merge covers, which
a small file can make billions.
"""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import partial
from typing import NamedTuple
from xml.etree.ElementTree import Element

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.escape import unescape

from rules.sheets.archives import Archive, attribute
from rules.sheets.cells import NO_RESULT, Cell, Run, number_in, text_cell
from rules.sheets.grids import MAX_COLUMNS
from rules.sheets.number_formats import MAX_CODE, is_date, shown_number, shown_text
from rules.sheets.tabs import Merge, Picture, StoredTab, TabReader
from rules.sheets.xlsx_pictures import pictures_in_cells, pictures_over_cells

# The short date follows the reader's country, and openpyxl's 44 lacks its semicolons.
_FORMATS = BUILTIN_FORMATS | {
    14: "m/d/yyyy",
    22: "m/d/yyyy h:mm",
    44: '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)',
    47: "mm:ss.0",
}
# Dates that only East Asian versions of Excel define.
_FORMATS |= dict.fromkeys([*range(27, 37), *range(50, 59)], "yyyy/m/d")
_ADDRESS = re.compile(r"\$?([A-Za-z]{1,3})\$?(\d{1,7})")
_WEB_PICTURE = re.compile(r'(?:_xlfn\.)?IMAGE\("([^"]+)"', re.IGNORECASE)
_YES = ("1", "true")


class _Style(NamedTuple):
    code: str = "General"
    bold: bool = False
    italic: bool = False


_PLAIN = _Style()


def _emphasis(font: Element) -> tuple[bool, bool]:
    bold, italic = (
        any(mark.get("val", "1") in _YES for mark in font.iterfind(f"{{*}}{tag}")) for tag in "bi"
    )
    return bold, italic


def _styles(root: Element) -> list[_Style]:
    own = root.iterfind("{*}numFmts/{*}numFmt")
    codes = _FORMATS | {int(each.get("numFmtId", 0)): each.get("formatCode", "") for each in own}
    fonts = dict(enumerate(map(_emphasis, root.iterfind("{*}fonts/{*}font"))))
    return [
        _Style(
            codes.get(int(style.get("numFmtId", 0)), "")[: MAX_CODE + 1] or "General",
            *fonts.get(int(style.get("fontId", 0)), (False, False)),
        )
        for style in root.iterfind("{*}cellXfs/{*}xf")
    ]


def _runs(string: Element, style: _Style) -> Iterator[Run]:
    """Yields a string's pieces. One with no font of its own has the cell's."""
    for part in (string, *string.iterfind("{*}r")):
        font = part.find("{*}rPr")
        emphasis = (style.bold, style.italic) if font is None else _emphasis(font)
        yield Run(unescape(part.findtext("{*}t", "")), *emphasis)


def _address(text: str) -> tuple[int, int] | None:
    match = _ADDRESS.fullmatch(text)
    return (int(match[2]), column_index_from_string(match[1]) - 1) if match else None


class Book:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        path = archive.links("")["officeDocument"]
        self.root, self.links = archive.xml(path), archive.links(path)
        self.styles = dict(enumerate(_styles(archive.xml(self.links.get("styles", "")))))
        self.strings = archive.xml(self.links.get("sharedStrings", "")).findall("{*}si")
        self.texts: dict[tuple[Element, bool, bool], str] = {}
        self.pictures = pictures_in_cells(archive, self.links)
        options = self.root.iterfind("{*}workbookPr")
        self.from_1904 = any(each.get("date1904") in _YES for each in options)

    def tabs(self) -> Iterator[tuple[str, bool, TabReader]]:
        for tab in self.root.iterfind("{*}sheets/{*}sheet"):
            path = self.links[attribute(tab, "id")]
            root = self.archive.xml(path)
            # Other tabs hold a chart or macros.
            if root.tag.endswith("}worksheet"):
                drawing = self.archive.links(path).get("drawing", "")
                pictures = list(pictures_over_cells(self.archive, drawing, root))
                hidden = tab.get("state", "visible") != "visible"
                yield tab.get("name", ""), hidden, partial(self._fill, root, pictures)

    def _fill(self, root: Element, pictures: list[Picture], tab: StoredTab) -> None:
        tab.pictures += pictures
        number = 0
        for row in root.iterfind("{*}sheetData/{*}row"):
            number, place = int(row.get("r", number + 1)), -1
            if row.get("hidden") in _YES:
                tab.hidden_rows.add(number)
            for cell in row:
                _, place = _address(cell.get("r", "")) or (number, place + 1)
                if part := self.pictures.get(cell.get("vm", "")):
                    tab.pictures.append(Picture(number, place, part))
                elif len(cell):
                    style = self.styles.get(int(cell.get("s", 0)), _PLAIN)
                    # A long format is slow to fill in, though it may show nothing.
                    tab.count(len(style.code) // 4)
                    tab.put(number, place, self._shown(cell, style))
        for column in root.iterfind("{*}cols/{*}col"):
            if column.get("hidden") in _YES:
                first, last = int(column.get("min", 1)), int(column.get("max", 1))
                tab.hidden_columns.update(range(max(first - 1, 0), min(last, MAX_COLUMNS)))
        for merge in root.iterfind("{*}mergeCells/{*}mergeCell"):
            start, _, end = merge.get("ref", "").partition(":")
            if (corner := _address(start)) and (other := _address(end)):
                tab.merges.append(Merge(*corner, *other))

    def _shown(self, cell: Element, style: _Style) -> str:
        kind = cell.get("t", "n")
        parts = {part.tag.rpartition("}")[2]: part for part in cell}
        value = parts["v"].text or "" if "v" in parts else ""
        if "f" in parts and (web := _WEB_PICTURE.match(parts["f"].text or "")):
            return web[1]
        if "is" in parts or (kind == "s" and value):
            return self._text(parts["is"] if "is" in parts else self.strings[int(value)], style)
        if not value:
            return NO_RESULT if "f" in parts and kind == "n" else ""
        if kind == "e":
            return Cell(value, failed=True)
        if kind == "b":
            return Cell("TRUE", value="true") if value in _YES else Cell("FALSE", value="false")
        number = self._days(value) if kind == "d" else number_in(value) if kind == "n" else None
        if number is None:
            return text_cell([Run(shown_text(unescape(value), style.code))])
        code = "yyyy-mm-dd" if kind == "d" and not is_date(style.code) else style.code
        # Spaces only line the digits up with those of other rows.
        text = re.sub(" +", " ", shown_number(number, code, self.from_1904)).strip()
        if is_date(code):
            return text
        return Cell(text, value=f"{number:f}", formatted=code.lower() not in ("general", "@"))

    def _text(self, string: Element, style: _Style) -> str:
        # Many cells may share one long string.
        key = (string, style.bold, style.italic)
        if key not in self.texts:
            self.texts[key] = text_cell(_runs(string, style))
        text = self.texts[key]
        shown = shown_text(text, style.code).strip() if text else text
        return text if shown == text else shown

    def _days(self, text: str) -> Decimal | None:
        """Counts the days to a date that is stored in ISO form, as strict XLSX does."""
        start = datetime(*((1904, 1, 1) if self.from_1904 else (1899, 12, 30)), tzinfo=UTC)
        try:
            moment = datetime.fromisoformat(text if "-" in text else f"{start:%Y-%m-%d}T{text}")
        except ValueError:
            return None
        return Decimal((moment.replace(tzinfo=UTC) - start) / timedelta(1))
