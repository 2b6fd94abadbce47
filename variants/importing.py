"""Imports variant files, and matches uploaded pictures to the rows that name them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import IO, Any

from rules.drawing.art import art_of, glyph, picture_id
from rules.drawing.called_files import called_by, cells_of
from rules.drawing.card_images import is_decks_back
from rules.drawing.file_names import parts_of
from rules.drawing.files import FILES, File, Shelf, files_in, read_files
from rules.fields import Row
from rules.rulesets import Ruleset
from rules.versions.variant_files import read_variant
from variants.finishing import finished
from variants.models import Designer, Version
from variants.packing import store_uploads
from variants.pictures import fitted
from variants.placing import (
    art_cell,
    called_files,
    shared_names,
    takes_files,
    with_art,
    with_called,
    with_former_art,
    with_shelved,
)
from variants.supplies import Supply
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


def illustrated(ruleset: Ruleset, base: Ruleset, uploads: Iterable[str] = ()) -> Ruleset:
    """Finds the picture for each row that only names a file, and keeps the uploads that are called.

    Several pictures may be called image.png. The one in the folder that the row names comes first,
    then an upload that no row has yet, the row's own picture in `base`, and the only one so called.
    """
    sent, arts = files_in(uploads), art_of(ruleset)
    ruleset = ruleset if all(map(glyph, arts)) else _with_named_pictures(ruleset, base, sent)
    boards = {
        kind.name: fitted(kind, ruleset.all_rows(kind.name), base.sheets.get(kind.name, ()))
        for kind in ruleset.game.sheets
    }
    ruleset = ruleset.with_sheets(boards)
    return with_called(ruleset, Supply.of_stored(sent)) if sent else ruleset


def _with_named_pictures(ruleset: Ruleset, base: Ruleset, sent: Sequence[File]) -> Ruleset:
    used = files_in([*art_of(base), *art_of(ruleset)])
    on_rows, names = {file.id for file in used}, Counter(parts_of(file.name) for file in used)
    unplaced = Shelf(file for file in sent if file.id not in on_rows)
    unique = (file for file in used if names[parts_of(file.name)] == 1)
    known = Shelf([*read_files(ruleset.text(FILES)), *unique])
    in_folders = Shelf(file for file in (*known.files.values(), *sent) if parts_of(file.name)[1:])
    shared = shared_names(in_folders.files.values())

    def completed(row: Row, before: str) -> Row:
        if not row.art or glyph(row.art):
            return row
        hints, folder = cells_of(row).values(), parts_of(row.art)[-2:-1]
        exact = in_folders.picture(row.art, hints) if folder else None
        file = (
            (exact if exact and parts_of(exact.name)[-2:-1] == folder else None)
            or unplaced.picture(row.art, hints)
            or Shelf(files_in([before])).picture(row.art)
            or known.picture(row.art, hints)
        )
        if not file:
            return row
        # A cell that is as it was shows no change.
        art = before if picture_id(before) == file.id else art_cell(file, shared)
        return row.model_copy(update={"art": art})

    sheets = {}
    for sheet in ruleset.sheets:
        before = {row.name: row.art for row in base.all_rows(sheet)} if sheet in base.sheets else {}
        sheets[sheet] = [
            completed(row, before.get(row.name, "")) for row in ruleset.all_rows(sheet)
        ]
    return ruleset.with_sheets(sheets)


def supplied(
    base: Ruleset,
    sheets: Mapping[str, Sequence[Row]],
    texts: Mapping[str, str],
    supply: Supply,
    renew: bool = False,
) -> Ruleset:
    """As `edited`, with all of a supply's files. Those that find no row are kept by name.

    `renew` is for pictures that come with no list: they may replace those of the rows.
    """
    sent = supply.everything()
    called = called_files(called_by(base), supply, {file.id for file in sent}) if renew else []
    sheets = {name: with_art(rows, supply, renew, called) for name, rows in sheets.items()}
    if not renew:
        sheets = {name: with_former_art(rows, base, name) for name, rows in sheets.items()}
    on_rows = {picture_id(row.art) for rows in sheets.values() for row in rows}
    spare = [file for file in sent if file.id not in on_rows or file in called]
    shelved, left_out = with_shelved(base, spare)
    texts = {FILES.name: shelved.text(FILES), **texts} if shelved is not base else texts
    ruleset = edited(base, {}, sheets, texts, [file.line for file in sent])
    if takes_files(ruleset):
        supply.no_room_for(left_out)
        wanted = called_files(called_by(ruleset), supply) if spare else []
        idle = [file for file in spare if not (file in wanted or is_decks_back(file.name))]
        supply.note(
            [each for each in idle if each not in left_out], "Kept, though nothing calls it yet."
        )
    else:
        supply.note(left_out, "Left out, since it is meant for no row.")
    return ruleset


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
    return finished(base, illustrated(base.changed(settings, sheets, texts), base, uploads))
