"""Reads an XLSX or ODS file: its tabs as their designer sees them, and the pictures on them."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from rules.problems import Refused
from rules.sheets.archives import Archive
from rules.sheets.tabs import StoredTab, Tab, TabReader

MAX_WORKBOOK_BYTES = 10_000_000
MAX_TABS = 50
MAX_CHARACTERS = 3_000_000
_UNREADABLE = "This is not a readable XLSX or ODS workbook. Save it again, or as CSV."


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def tabs(content: bytes) -> list[Tab]:
    """Returns every tab in the workbook's order, the hidden ones too."""
    with _opened(content) as archive:
        return _tabs(archive)


def pictures_in(content: bytes) -> dict[str, bytes]:
    """Returns the pictures that `tabs` names in its rows. Any other file has none."""
    try:
        with _opened(content) as archive:
            parts = {each.name: each.part for tab in _tabs(archive) for each in tab.pictures}
            return {name: archive.read(part) for name, part in parts.items()}
    except Refused:
        return {}


@contextmanager
def _opened(content: bytes) -> Iterator[Archive]:
    if len(content) > MAX_WORKBOOK_BYTES:
        raise Refused(f"The workbook is over the limit of {MAX_WORKBOOK_BYTES:,} bytes.")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as file:
            yield Archive(file)
    except Refused:
        raise
    # A damaged file can fail in the archive, the XML or any attribute, each with its own errors.
    except Exception:
        raise Refused(_UNREADABLE) from None


def _readers(archive: Archive) -> Iterator[tuple[str, bool, TabReader]]:
    if "content.xml" in archive:
        from rules.sheets import ods

        return ods.Book(archive).tabs()
    # Its import of openpyxl is slow.
    from rules.sheets import xlsx

    return xlsx.Book(archive).tabs()


def _tabs(archive: Archive) -> list[Tab]:
    found: list[Tab] = []
    size = 0
    for name, hidden, fill in _readers(archive):
        if len(found) == MAX_TABS:
            raise Refused(f"The workbook is over the limit of {MAX_TABS} tabs.")
        stored = StoredTab()
        try:
            if size > MAX_CHARACTERS:
                raise Refused(f"Earlier tabs fill the limit of {MAX_CHARACTERS:,} characters.")
            fill(stored)
            found.append(stored.seen(name, hidden))
        except Refused as error:
            found.append(Tab(name, hidden, refusal=error))
        size += stored.size
    if not found:
        raise Refused(_UNREADABLE)
    return found
