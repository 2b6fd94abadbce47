"""A sheet's list together with the pictures and fonts that come with it."""

from collections.abc import Sequence
from functools import partial

from rules.drawing.art import picture_id
from rules.drawing.called_files import Cells, cells_of
from rules.drawing.card_images import LIST_NAME, list_of_images
from rules.drawing.file_names import Finder, loosely, stem_of
from rules.fields import Row
from rules.problems import Refused, quoted
from rules.sheets.sheet import Sheet
from rules.sheets.workbooks import pictures_in
from variants.bundles import Bundle, named

# A list's file name and bytes.
ListFile = tuple[str, bytes]
# All that the row of a finished image has.
_OF_IMAGES = {"name", "art", "copies", "deck", "back", "shape"}


def lists_in(bundle: Bundle, sheet: str) -> tuple[list[ListFile], list[str]]:
    """Returns the lists to read, and notices. The pictures in a workbook join the bundle.

    Several lists of one kind in one folder are decks, unless one is called like the sheet.
    """
    ranked = [name for name in bundle.lists_for(sheet) if name not in bundle.given]
    chosen = [*bundle.given] or _decks(ranked, sheet)
    notices = []
    if left_out := [name for name in ranked if name not in chosen]:
        notices.append(f"{named(chosen)} is read as the list, and not {named(left_out)}.")
    files = []
    for name in chosen:
        try:
            files.append((name, content := bundle.lists[name]()))
        except Refused as error:
            raise Refused(f"{name}: {error}") from None
        for picture, inside in pictures_in(content).items():
            bundle.pictures.setdefault(picture, partial(bytes, inside))
    return files, notices


def _decks(ranked: list[str], sheet: str) -> list[str]:
    def kind(name: str) -> tuple[str, str]:
        return name.rpartition("/")[0], name.rpartition(".")[2].lower()

    if not ranked or ranked[0].rpartition("/")[2].rpartition(".")[0].casefold() == sheet:
        return ranked[:1]
    return [name for name in ranked if kind(name) == kind(ranked[0])]


def are_for(rows: Sequence[Cells], pictures: Sequence[str]) -> bool:
    """Says whether pictures with no list are art for these rows, and not cards of their own."""
    finder = Finder(pictures)
    cards = [(row.get("name", ""), row.get("art", "")) for row in rows]
    is_image = [
        picture_id(art) and loosely(name) in loosely(stem_of(art)) and not row.keys() - _OF_IMAGES
        for row, (name, art) in zip(rows, cards, strict=True)
    ]
    wanted = {each for card in cards for name in card for each in finder.candidates(name)}
    return not all(is_image) and 2 * len(wanted) >= min(len(pictures), len(rows) + 1)


def lists_for(
    bundle: Bundle, sheet: Sheet, rows: Sequence[Row]
) -> tuple[list[ListFile], list[str]]:
    """As `lists_in`. With no list, pictures become one, unless they are art for the `rows`."""
    files, notices = lists_in(bundle, sheet.name)
    if files:
        return files, notices
    if not (pictures := bundle.readable_pictures()):
        others = [*bundle.pictures, *bundle.fonts, *bundle.others]
        holds = f" It holds {named(others)}." if others else ""
        raise Refused(f"There is no list for {quoted(sheet.name)} in it, and no picture.{holds}")
    if are_for([*map(cells_of, rows)], pictures):
        return [], ["There is no list, so the pictures go to the rows that are there."]
    content, notices = list_of_images(pictures)
    return [(LIST_NAME, content)], notices
