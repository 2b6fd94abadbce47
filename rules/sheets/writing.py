"""Writes sheets as CSV, TSV, JSON, XLSX or ODS files, which import back unchanged."""

import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from xml.sax.saxutils import escape, quoteattr

from rules.fields import Row, as_text
from rules.sheets.columns import order_in
from rules.sheets.lists.exporting import exported_lines
from rules.sheets.sheet import Sheet, delimited

TEXT_FORMATS = {"csv": "text/csv", "tsv": "text/tab-separated-values", "json": "application/json"}
WORKBOOK_FORMATS = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "ods": "application/vnd.oasis.opendocument.spreadsheet",
}
FORMATS = TEXT_FORMATS | WORKBOOK_FORMATS

Tabs = Mapping[str, list[list[str | float]]]
_ODF = "urn:oasis:names:tc:opendocument:xmlns"
# XML forbids these two characters.
_NOT_XML = re.compile("[\ufffe\uffff]")


def sheet_file(sheet: Sheet, rows: Sequence[Row], kind: str, columns: str = "") -> bytes:
    """`columns` is the version's text of that name, which has the columns' order and roles."""
    if kind in WORKBOOK_FORMATS:
        return workbook([(sheet, rows)], kind, columns)
    if kind == "json":
        dumps, order = (row.model_dump(mode="json") for row in rows), order_in(columns, sheet)
        records = [{key: dump[key] for key in (*order, *dump) if key in dump} for dump in dumps]
        return json.dumps(records, ensure_ascii=False, indent=1).encode()
    text = delimited(exported_lines(sheet, rows, columns), "\t" if kind == "tsv" else ",")
    # Excel reads UTF-8 only after a byte-order mark.
    return text.encode("utf-8-sig")


def workbook(sheets: Sequence[tuple[Sheet, Sequence[Row]]], kind: str, columns: str = "") -> bytes:
    """Returns an XLSX or ODS file with a tab for each sheet."""
    tabs = {
        sheet.name: [list(map(_cell, line)) for line in exported_lines(sheet, rows, columns)]
        for sheet, rows in sheets
    }
    return _xlsx(tabs) if kind == "xlsx" else _ods(tabs)


def _cell(value: object) -> str | float:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    return _NOT_XML.sub("\ufffd", as_text(value))


def _xlsx(tabs: Tabs) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book, output = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for name, lines in tabs.items():
        tab = book.create_sheet(name[:31])
        tab.freeze_panes = "B2"
        for number, line in enumerate(lines, 1):
            for place, value in enumerate(line, 1):
                cell = tab.cell(number, place, value)
                if isinstance(value, str):
                    # Keep it text, even if it starts with = or looks like XLSX's escape _x000D_.
                    cell.value = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value) or None
                    cell.data_type, cell.number_format = "s" if value else "n", "@"
        for cell, column in zip(tab[1], zip(*lines, strict=True), strict=True):
            cell.font = Font(bold=True)
            width = max(len(str(value)) for value in column)
            tab.column_dimensions[cell.column_letter].width = min(width + 3, 50)
    book.save(output)
    return output.getvalue()


def _ods_cell(value: str | float) -> str:
    if isinstance(value, str):
        kind, text = 'office:value-type="string"', escape(value)
    else:
        kind, text = f'office:value-type="float" office:value="{value}"', as_text(value)
    text = re.sub("(?<![^ \n]) ", "<text:s/>", text).replace("\n", "</text:p><text:p>")
    return f"<table:table-cell {kind}><text:p>{text}</text:p></table:table-cell>"


def _ods_content(tabs: Tabs) -> Iterator[str]:
    spaces = " ".join(f'xmlns:{name}="{_ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    yield f'<office:document-content {spaces} office:version="1.2">'
    yield "<office:body><office:spreadsheet>"
    for name, lines in tabs.items():
        yield f"<table:table table:name={quoteattr(name)}>"
        yield f'<table:table-column table:number-columns-repeated="{len(lines[0])}"/>'
        for line in lines:
            yield f"<table:table-row>{''.join(map(_ods_cell, line))}</table:table-row>"
        yield "</table:table>"
    yield "</office:spreadsheet></office:body></office:document-content>"


def _ods(tabs: Tabs) -> bytes:
    kind, output = WORKBOOK_FORMATS["ods"], io.BytesIO()
    entries = "".join(
        f'<manifest:file-entry manifest:full-path="{path}" manifest:media-type="{media}"/>'
        for path, media in (("/", kind), ("content.xml", "text/xml"))
    )
    manifest = (
        f'<manifest:manifest xmlns:manifest="{_ODF}:manifest:1.0" manifest:version="1.2">'
        f"{entries}</manifest:manifest>"
    )
    start = '<?xml version="1.0" encoding="UTF-8"?>'
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", kind, zipfile.ZIP_STORED)
        archive.writestr("META-INF/manifest.xml", start + manifest)
        archive.writestr("content.xml", start + "".join(_ods_content(tabs)))
    return output.getvalue()
