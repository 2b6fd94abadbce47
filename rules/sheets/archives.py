"""The zip archive of an XLSX or ODS file, read within limits."""

import posixpath
import zipfile
from xml.etree.ElementTree import Element

from rules.problems import Refused

MAX_UNPACKED = 30_000_000
# The bytes of XML that are read. Their limit is lower, because XML is slow to parse.
MAX_XML = 8_000_000
_MAX_PARTS = 2000


class Archive:
    def __init__(self, file: zipfile.ZipFile) -> None:
        # zipfile never unpacks more than a part's declared size.
        parts = file.infolist()
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise Refused(f"Unpacked, the workbook is over the limit of {MAX_UNPACKED:,} bytes.")
        self.file = file
        # Names of parts have no case.
        self.parts = {part.filename.lower(): part for part in parts}
        self.parsed = 0

    def __contains__(self, path: str) -> bool:
        return path.lower() in self.parts

    def read(self, path: str) -> bytes:
        return self.file.read(self.parts[path.lower()])

    def xml(self, path: str) -> Element:
        """Parses a part. No path gives an element with no children."""
        from defusedxml.ElementTree import fromstring

        if not path:
            return Element("")
        self.parsed += self.parts[path.lower()].file_size
        if self.parsed > MAX_XML:
            message = f"Unpacked, the workbook's cells are over the limit of {MAX_XML:,} bytes."
            raise Refused(message)
        root: Element = fromstring(self.read(path))
        return root

    def links(self, path: str) -> dict[str, str]:
        """Returns the parts that an XLSX part refers to: by id, and the first of each type."""
        folder, name = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        found: dict[str, str] = {}
        for link in self.xml(listing if listing in self else ""):
            target = posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))[1:]
            if target in self:
                found[link.get("Id", "")] = target
                found.setdefault(link.get("Type", "").rpartition("/")[2], target)
        return found


def attribute(element: Element, name: str) -> str:
    """Returns an attribute from any namespace: strict XLSX has namespaces of its own."""
    return next((text for key, text in element.items() if key.endswith(f"}}{name}")), "")
