"""Imports variant files, and matches uploaded pictures to the rows that name them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import IO, Any

from rules.drawing.art import art_of, file_of, picture_id, with_pictures
from rules.drawing.templates.guessing import suited
from rules.fields import Row
from rules.rulesets import Ruleset
from rules.versions.variant_files import read_variant
from variants.models import Designer, Version
from variants.packing import store_uploads
from variants.pictures import fitted
from variants.uploads import charge_to
from variants.versions import MAX_NAME, create_variant, fork_once


def import_variant(owner: Designer, source: IO[bytes], file: str, once: bool = False) -> Version:
    """Creates a variant from a file. With `once`, a repeated request returns the same variant."""
    name, ruleset = read_variant(source, file)
    store_uploads(source, ruleset, charge_to(owner))
    name, note = name[:MAX_NAME], "Imported from a file."
    if once:
        return fork_once(None, ruleset, owner, note, name).version
    return create_variant(owner, name, ruleset, note)


def _by_name(references: Iterable[str]) -> dict[str, list[str]]:
    """Maps each file name, in lower case and with or without its extension, to pictures' ids."""
    found: dict[str, list[str]] = {}
    for art in filter(picture_id, dict.fromkeys(references)):
        name = file_of(art).casefold()
        for spelling in {name, name.rpartition(".")[0]}:
            found.setdefault(spelling, []).append(picture_id(art))
    return found


def illustrated(ruleset: Ruleset, base: Ruleset, uploads: Iterable[str] = ()) -> Ruleset:
    """Finds the picture for each row that only names a file. A row that has one keeps it.

    Several pictures may be called image.png. An upload that no row has yet comes first, then the
    row's own picture in `base`, and then the only one of that name.
    """
    used = dict.fromkeys([*art_of(base), *art_of(ruleset)])
    unplaced, placed = _by_name(art for art in uploads if art not in used), _by_name(used)

    def find(art: str, before: str) -> str:
        name = file_of(art).casefold()
        if found := unplaced.get(name) or _by_name([before]).get(name):
            return found[-1]
        return placed[name][0] if len({*placed.get(name, ())}) == 1 else ""

    sheets = {}
    for sheet in ruleset.sheets:
        before = {row.name: row.art for row in base.all_rows(sheet)} if sheet in base.sheets else {}
        sheets[sheet] = [
            with_pictures([row], partial(find, before=before.get(row.name, "")))[0]
            for row in ruleset.all_rows(sheet)
        ]
    for kind in ruleset.game.sheets:
        sheets[kind.name] = [*fitted(kind, sheets[kind.name], base.sheets.get(kind.name, ()))]
    return ruleset.with_sheets(sheets)


def edited(
    base: Ruleset,
    settings: Mapping[str, Any],
    sheets: Mapping[str, Sequence[Row]],
    texts: Mapping[str, Any],
    uploads: Sequence[str] = (),
) -> Ruleset:
    """As `Ruleset.changed`, with the rows' pictures found."""
    # A board's picture decides its size, which the check of its cells needs.
    boards = {s.name: sheets[s.name] for s in base.game.sheets if s.fit and s.name in sheets}
    if boards:
        sized = illustrated(base.with_sheets(boards), base, uploads)
        sheets = {**sheets, **{name: sized.all_rows(name) for name in boards}}
    return suited(base, illustrated(base.changed(settings, sheets, texts), base, uploads))
