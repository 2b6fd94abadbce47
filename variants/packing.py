"""Puts a ruleset's pictures and fonts into its variant file, and takes them out again."""

from collections.abc import Iterator
from itertools import chain
from typing import IO

from rules.drawing.files import File, uploads_of
from rules.problems import Problem, Refused
from rules.rulesets import Ruleset
from rules.versions.variant_files import (
    ART_HEADING,
    checked_size,
    picture_line,
    pictures_in,
    write_variant,
)
from variants.fonts import font_name, store_font
from variants.pictures import picture_name, stored_picture
from variants.stored_files import Charge, exists, free, read, size_of, touch


def _name(file: File) -> str:
    return font_name(file.id) if file.style else picture_name(file.id)


def variant_file(name: str, ruleset: Ruleset) -> tuple[Iterator[bytes], int]:
    """Returns a variant file as chunks of at most one upload each, and its size in bytes."""
    names = {key: _name(file) for key, file in uploads_of(ruleset).items()}
    stored = {key: name for key, name in names.items() if exists(name)}
    start = write_variant(name, ruleset).encode() + ART_HEADING * bool(stored)
    size = checked_size(start, [size_of(each) for each in stored.values()])
    return chain([start], (picture_line(key, read(each)) for key, each in stored.items())), size


def store_uploads(source: IO[bytes], ruleset: Ruleset, charge: Charge = free) -> None:
    """Stores the pictures and fonts of a variant file that the ruleset uses."""
    used = uploads_of(ruleset)
    for key, content in pictures_in(source):
        if not (file := used.get(key)) or touch(_name(file)):
            continue
        try:
            if file.style:
                stored = store_font(content, charge)[0]
            else:
                stored = stored_picture(content, charge, board=True, as_stored=True)[0]
            if stored != key:
                kind = "font" if file.style else "picture"
                raise Refused(f"This {kind} was changed inside the variant file.")
        except Refused as error:
            raise Refused(Problem(str(error), file=file.name)) from None
