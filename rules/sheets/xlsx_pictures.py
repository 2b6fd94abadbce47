"""Finds the pictures that lie over the cells of an XLSX file, or in them."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from rules.sheets.archives import Archive, attribute
from rules.sheets.tabs import Picture

# A drawing's units in a point.
_EMU = 12_700


def pictures_over_cells(archive: Archive, drawing: str, tab: Element) -> Iterator[Picture]:
    if not drawing:
        return
    links = archive.links(drawing)
    heights = {row.get("r"): row.get("ht") for row in tab.iterfind("{*}sheetData/{*}row")}
    for anchor in archive.xml(drawing):
        row, column, last, offset = (
            int(anchor.findtext(f"{{*}}{end}/{{*}}{name}") or -1)
            for end, name in (("from", "row"), ("from", "col"), ("to", "row"), ("from", "rowOff"))
        )
        # A picture that was dragged into place may start at the foot of the row above.
        height = heights.get(str(row + 1))
        if last != row and height and offset > float(height) * _EMU * 0.6:
            row += 1
        for picture in anchor.iterfind(".//{*}pic//{*}blip"):
            if part := links.get(attribute(picture, "embed")):
                yield Picture(row + 1, max(column, 0), part)


def pictures_in_cells(archive: Archive, links: dict[str, str]) -> dict[str, str]:
    """Returns the part of each picture that Excel has placed in a cell, by the cell's `vm`.

    Five lists lead there, each by a place in the next.
    """
    if not {"sheetMetadata", "rdRichValue", "richValueRel"} <= links.keys():
        return {}
    notes, parts = archive.xml(links["sheetMetadata"]), archive.links(links["richValueRel"])
    kinds = [
        [key.get("n") for key in kind]
        for kind in archive.xml(links.get("rdRichValueStructure", ""))
    ]
    blocks = notes.findall("{*}futureMetadata[@name='XLRICHVALUE']//{*}rvb")
    values, targets = archive.xml(links["rdRichValue"]), archive.xml(links["richValueRel"])
    found = {}
    for number, note in enumerate(notes.iterfind("{*}valueMetadata/{*}bk/{*}rc"), 1):
        try:
            value = values[int(blocks[int(note.attrib["v"])].attrib["i"])]
            place = kinds[int(value.attrib["s"])].index("_rvRel:LocalImageIdentifier")
            found[str(number)] = parts[attribute(targets[int(value[place].text or "")], "id")]
        except (LookupError, ValueError):
            # Other rich values, such as a share's price, keep the cell's own text.
            continue
    return found
