"""The card templates that a Python game ships, with the fonts and pictures in its folder."""

from dataclasses import replace
from pathlib import Path

from rules.drawing.file_names import FONT_ENDINGS, PICTURE_ENDINGS
from rules.drawing.files import FILES, file_in, line_of_file, write_files
from rules.drawing.templates.slots import CARD_TEXTS
from rules.drawing.templates.text import TEMPLATES
from rules.problems import Refused, quoted
from rules.rulesets import in_file
from rules.sheets.grids import read_file
from rules.tabletop.pictures import MAX_BYTES
from rules.texts import TextSlot

FILE = "templates.toml"
MAX_FILES = 500
_SUFFIXES = (*PICTURE_ENDINGS, *FONT_ENDINGS)


def card_texts(folder: Path) -> tuple[TextSlot, ...]:
    """Returns the texts of a game with cards. Their standard values come from its folder."""
    if not (folder / FILE).is_file():
        return CARD_TEXTS
    try:
        standard = {TEMPLATES: TEMPLATES.checked(read_file(folder / FILE)), FILES: _files(folder)}
    except Refused as error:
        raise in_file(error, FILE) from None
    return tuple(replace(slot, standard=standard.get(slot, "")) for slot in CARD_TEXTS)


def _files(folder: Path) -> str:
    near = (*folder.glob("[!.]*"), *folder.glob("[!.]*/[!.]*"))
    found = sorted(path for path in near if path.suffix.lower() in _SUFFIXES and path.is_file())
    if len(found) > MAX_FILES:
        raise ValueError(f"{folder} has over the limit of {MAX_FILES} pictures and fonts.")
    for path in found:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"{quoted(path.name)} is over the limit of {MAX_BYTES:,} bytes.")
    lines = (line_of_file(path, path.relative_to(folder).as_posix()) for path in found)
    return write_files(filter(None, map(file_in, lines)))
