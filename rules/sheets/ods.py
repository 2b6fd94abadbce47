"""Reads the tabs of an ODS file, which stores each cell's text as it is shown."""

from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from rules.sheets.archives import Archive, attribute
from rules.sheets.cells import NO_RESULT, Cell, Run, formula_fault, number_in, text_cell
from rules.sheets.grids import MAX_COLUMNS
from rules.sheets.number_formats import general
from rules.sheets.tabs import MAX_LINES, Merge, Picture, StoredTab, TabReader

_TABLE, _OFFICE, _TEXT, _STYLE, _DRAW = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "office", "text", "style", "drawing")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_BOLD = ("bold", "600", "700", "800", "900")


def _count(element: Element, name: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{name}", 1)), 1)


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") != "visible"


class Book:
    def __init__(self, archive: Archive) -> None:
        self.archive, self.root = archive, archive.xml("content.xml")
        # Each style's properties, without their namespaces.
        self.styles = {
            style.get(f"{_STYLE}name", ""): {
                key.rpartition("}")[2]: value for part in style for key, value in part.items()
            }
            for style in self.root.iter(f"{_STYLE}style")
        }

    def _style(self, element: Element) -> dict[str, str]:
        return self.styles.get(attribute(element, "style-name"), {})

    def tabs(self) -> Iterator[tuple[str, bool, TabReader]]:
        for table in self.root.iter(f"{_TABLE}table"):
            hidden = self._style(table).get("display") == "false"
            yield table.get(f"{_TABLE}name", ""), hidden, partial(self._fill, table)

    def _fill(self, table: Element, tab: StoredTab) -> None:
        """Expands repeats only up to the limits: ODS often pads a tab with a million empty rows."""
        place = 0
        for column in table.iter(f"{_TABLE}table-column"):
            start, place = place, place + _count(column, "columns-repeated")
            if _is_hidden(column):
                tab.hidden_columns.update(range(start, min(place, MAX_COLUMNS)))
        for shapes in table.iterfind(f"{_TABLE}shapes"):
            tab.pictures += self._pictures(shapes, 0, 0)
        number = 1
        for row in table.iter(f"{_TABLE}table-row"):
            start, number = number, number + _count(row, "rows-repeated")
            if _is_hidden(row):
                tab.hidden_rows.update(range(start, min(number, MAX_LINES + 1)))
            self._fill_rows(row, range(start, number), tab)

    def _fill_rows(self, row: Element, numbers: range, tab: StoredTab) -> None:
        place = 0
        for cell in row:
            start, place = place, place + _count(cell, "columns-repeated")
            if len(cell):
                tab.pictures += self._pictures(cell, numbers[0], start)
            if cell.tag != f"{_TABLE}table-cell":
                continue
            down, across = _count(cell, "rows-spanned") - 1, _count(cell, "columns-spanned") - 1
            if down or across:
                tab.merges.append(Merge(numbers[0], start, numbers[0] + down, start + across))
            if text := self._shown(cell):
                for number in numbers:
                    for column in range(start, place):
                        tab.put(number, column, text)

    def _pictures(self, holder: Element, row: int, column: int) -> Iterator[Picture]:
        for frame in holder.iterfind(f".//{_DRAW}frame"):
            # Further images are stand-ins for the first, as is the one that a chart has.
            image = frame.find(f"{_DRAW}image")
            part = "" if image is None else attribute(image, "href").removeprefix("./")
            if part in self.archive and frame.find(f"{_DRAW}object") is None:
                yield Picture(row, column, part)

    def _shown(self, cell: Element) -> str:
        kind, lines = cell.get(f"{_OFFICE}value-type"), cell.findall(f"{_TEXT}p")
        formula = cell.get(f"{_TABLE}formula")
        if not kind and not lines:
            return NO_RESULT if formula else ""
        whole = self._run(cell, Run(""))
        runs = [run for line in lines for run in (*self._runs(line, whole), Run("\n"))]
        text = text_cell(runs)
        if cell.get(f"{_CALC}value-type") == "error" or (formula and formula_fault(text)):
            return Cell(text, failed=True)
        value = cell.get(f"{_OFFICE}{kind}-value", "")
        if kind in ("float", "percentage", "currency"):
            if (number := number_in(cell.get(f"{_OFFICE}value", ""))) is not None:
                shown = " ".join(text.split()) if lines else general(number)
                return Cell(shown, value=f"{number:f}", formatted=bool(lines))
        elif kind == "boolean":
            return Cell(text if lines else value.upper(), value=value)
        return text if lines else text_cell([Run(value)])

    def _run(self, element: Element, around: Run) -> Run:
        style = self._style(element)
        weight, slant = style.get("font-weight"), style.get("font-style")
        bold = weight in _BOLD if weight else around.bold
        return Run("", bold, slant != "normal" if slant else around.italic)

    def _runs(self, element: Element, around: Run) -> Iterator[Run]:
        _, bold, italic = own = self._run(element, around)
        if element.tag == f"{_TEXT}s":
            text = " " * min(int(element.get(f"{_TEXT}c", 1)), 200)
        else:
            marks = {f"{_TEXT}line-break": "\n", f"{_TEXT}tab": " "}
            text = marks.get(element.tag, element.text or "")
        yield Run(text, bold, italic)
        for child in element:
            yield from self._runs(child, own)
            yield Run(child.tail or "", bold, italic)
