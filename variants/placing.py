"""Puts pictures on the rows that they are meant for, and keeps the files called by name."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from rules.drawing.art import glyph, picture_id, reference
from rules.drawing.called_files import Called, Cells, called_by, cells_of
from rules.drawing.file_names import ending_of, parts_of
from rules.drawing.files import FILES, File, Shelf, files_in, read_files, shelf_of, with_files
from rules.drawing.templates.text import TEMPLATES
from rules.fields import Row
from rules.rulesets import Ruleset
from rules.sheets.columns import printed_name
from variants.supplies import Supply


def _same_place(one: str, other: str) -> bool:
    """Says whether one path ends the other: ace.png ends red/ace.png, unlike blue/ace.png."""
    folders = (reversed(parts_of(each)[:-1]) for each in (one, other))
    return all(mine == theirs for mine, theirs in zip(*folders, strict=False))


def art_cells(
    rows: Sequence[Cells],
    supply: Supply,
    renew: bool = False,
    called: Collection[File] = (),
    several: bool = True,
) -> list[str]:
    """Returns each row's `art`, with the picture that it names, or else one called like its card.

    With `renew`, a row gives up its picture for one called like its card, unless that is `called`
    for something else. If there are `several`, it does so for one of the same file name too.
    """
    arts = [row.get("art", "") for row in rows]
    held = Counter(parts_of(art) for art in dict.fromkeys(arts) if picture_id(art))
    found: list[File | None] = []
    for art, row in zip(arts, rows, strict=True):
        # Several rows may each have their own image.png.
        asks = (
            (renew and several and held[parts_of(art)] == 1)
            if picture_id(art)
            else art and not glyph(art)
        )
        file = supply.picture(art.strip(":"), row.values()) if asks else None
        found.append(
            file if file and (not picture_id(art) or _same_place(art, file.name)) else None
        )
    free = [
        place
        for place, art in enumerate(arts)
        if not found[place] and (renew or not (picture_id(art) or ending_of(art)))
    ]
    cards = [(printed_name(rows[at].get("name", "")), [*rows[at].values()]) for at in free]
    named = {*found}
    for place, file in zip(free, supply.pictures_of_cards(cards), strict=True):
        if file not in named and not (file in called and picture_id(arts[place])):
            found[place] = file
    shared = shared_names(filter(None, found))
    return [art_cell(file, shared) if file else art for art, file in zip(arts, found, strict=True)]


def shared_names(files: Iterable[File]) -> set[str]:
    counts = Counter(parts_of(file.name)[-1] for file in {*files})
    return {name for name, count in counts.items() if count > 1}


def art_cell(file: File, shared: Collection[str]) -> str:
    """Only a folder tells two pictures of one name apart when they come again."""
    return file.line if parts_of(file.name)[-1] in shared else reference(file.name, file.id)


def with_art(
    rows: Sequence[Row], supply: Supply, renew: bool = False, called: Collection[File] = ()
) -> tuple[Row, ...]:
    arts = art_cells([*map(cells_of, rows)], supply, renew, called)
    return tuple(
        row if art == row.art else row.model_copy(update={"art": art})
        for row, art in zip(rows, arts, strict=True)
    )


def with_named_art(rows: Sequence[Row], supply: Supply) -> list[Row]:
    """As `with_art`, but only for the cells that name a picture."""
    return [
        row.model_copy(update={"art": reference(row.art, file.id)})
        if row.art and not glyph(row.art) and (file := supply.picture(row.art))
        else row
        for row in rows
    ]


def with_former_art(rows: Sequence[Row], base: Ruleset, sheet: str) -> Sequence[Row]:
    """A list that names no pictures keeps those that were called like its cards."""
    if any(row.art for row in rows) or sheet not in base.sheets or not base.text(TEMPLATES):
        return rows
    return with_art(rows, Supply.of_stored(files_in(row.art for row in base.all_rows(sheet))))


def called_files(called: Called, supply: Supply, on_cards: Collection[str] = ()) -> list[File]:
    """Returns the files that are called. `on_cards` has the ids of the rows' own pictures."""
    files = [file for name in called.fonts for file in supply.family(name)]
    for name, surely in called.pictures.items():
        # In "Discard a [Sword]", that is a card's name, and not a call for its picture.
        if (file := supply.picture(name)) and (surely or file.id not in on_cards):
            files.append(file)
    return [*dict.fromkeys(files)]


def uncalled(called: Called, text: str) -> Called:
    """Returns the names that the text `files` has no file for."""
    shelf = shelf_of(text)
    return Called(
        {name: surely for name, surely in called.pictures.items() if not shelf.picture(name)},
        {name: None for name in called.fonts if not shelf.family(name)},
    )


def shelved(text: str, files: Iterable[File]) -> tuple[str, list[File]]:
    """As `with_files`. A new frame.png also replaces the only one that there is, in art/."""
    files, old = [*files], Shelf(read_files(text))
    names = Counter(parts_of(file.name)[-1] for file in (*files, *old.files.values()))
    by_name = {parts_of(name)[-1]: name for name in old.files}

    def in_its_place(file: File) -> File:
        was = by_name.get(name := parts_of(file.name)[-1], "")
        follows = was and names[name] == 2 and _same_place(was, file.name)
        return replace(file, name=was) if follows else file

    return with_files(text, map(in_its_place, files))


def with_shelved(ruleset: Ruleset, files: Iterable[File]) -> tuple[Ruleset, list[File]]:
    """Adds to the text `files`. Also returns those that it has no room for."""
    if not takes_files(ruleset):
        return ruleset, [*files]
    text, left_out = shelved(ruleset.text(FILES), files)
    if text != ruleset.text(FILES):
        ruleset = replace(ruleset, texts={**ruleset.texts, FILES.name: FILES.checked(text)})
    return ruleset, left_out


def takes_files(ruleset: Ruleset) -> bool:
    return any(slot.name == FILES.name for slot in ruleset.game.texts)


def ids_on_cards(ruleset: Ruleset) -> set[str]:
    return {picture_id(row.art) for sheet in ruleset.sheets for row in ruleset.all_rows(sheet)}


def with_called(ruleset: Ruleset, supply: Supply, renew: bool = False) -> Ruleset:
    """Adds the files that are called and missing. With `renew`, it replaces the others too."""
    if not takes_files(ruleset):
        return ruleset
    called = called_by(ruleset)
    called = called if renew else uncalled(called, ruleset.text(FILES))
    ruleset, left_out = with_shelved(ruleset, called_files(called, supply, ids_on_cards(ruleset)))
    supply.no_room_for(left_out)
    return ruleset
