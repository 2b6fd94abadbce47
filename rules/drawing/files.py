"""The text `files`: a version's uploads that no `art` cell holds, a line each, as "FILE#ID".

They are the fonts, icons and pictures that its templates, cells and rulebook call by name.
"""

from functools import lru_cache

from rules.drawing.art import file_of, picture_id
from rules.texts import TextSlot


@lru_cache(16)
def _by_name(text: str) -> dict[str, str]:
    found = {}
    for line in text.splitlines():
        name = file_of(line).casefold()
        found[name] = found[name.rpartition(".")[0]] = picture_id(line)
    return found


def picture_named(text: str, name: str) -> str:
    """Returns the id of the picture with this file name, with or without its extension, or ""."""
    return _by_name(text).get(file_of(name).casefold(), "")


def font_named(text: str, name: str, bold: bool = False, italic: bool = False) -> str:
    """Returns the id of the uploaded font with this file name or family, or ""."""
    return _by_name(text).get(file_of(name).casefold(), "")


FILES = TextSlot(
    "files",
    "Fonts and pictures",
    100_000,
    "",
    "The uploads that templates, cards and the rulebook call by name.",
    optional=True,
)
