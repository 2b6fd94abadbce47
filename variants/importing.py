"""Variant files and uploaded pictures, on their way into a version."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import IO

from rules.art import art_of, file_of, picture_id, with_pictures
from rules.rulesets import Ruleset
from rules.variant_files import read_variant
from variants.models import Designer, Version
from variants.pictures import store_pictures
from variants.uploads import charge_to
from variants.versions import create_variant


def import_variant(owner: Designer, source: IO[bytes], file: str) -> Version:
    name, ruleset = read_variant(source, file)
    store_pictures(source, ruleset, charge_to(owner))
    return create_variant(owner, name[:80], ruleset, "Imported from a file.")


def _by_name(references: Iterable[str]) -> Mapping[str, str]:
    """With and without the file's extension, and in any case."""
    found = {}
    for art in filter(picture_id, references):
        name = file_of(art).casefold()
        found[name.rpartition(".")[0]] = found[name] = picture_id(art)
    return found


def illustrated(ruleset: Ruleset, base: Ruleset, uploads: Iterable[str] = ()) -> Ruleset:
    """A row that names a file gets that upload, or else the picture of that name that is in use."""
    new = _by_name(uploads)
    known = {**_by_name([*art_of(base), *art_of(ruleset)]), **new}

    def find(art: str) -> str:
        return known.get(file_of(art).casefold(), "")

    sheets = {}
    for sheet, rows in ruleset.sheets.items():
        # A new upload replaces the picture of its name.
        named = (
            row.model_copy(update={"art": file_of(row.art)})
            if picture_id(row.art) and file_of(row.art).casefold() in new
            else row
            for row in rows
        )
        sheets[sheet] = with_pictures(named, find)
    return replace(ruleset, sheets=sheets)
