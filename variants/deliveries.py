"""A sheet's list together with the pictures and fonts that come with it."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from rules.drawing.art import picture_id
from rules.drawing.called_files import Cells, cells_of
from rules.drawing.card_images import LIST_NAME, list_of_images
from rules.drawing.file_names import Finder, loosely, parts_of, stem_of
from rules.fields import Row
from rules.problems import Problem, Refused, quoted
from rules.sheets.sheet import Sheet
from rules.sheets.workbooks import pictures_in
from variants.bundles import LIST_ENDINGS, Bundle, Reader, named

MAX_LISTS = 50
MAX_LISTS_BYTES = 30_000_000
# A list's file name and bytes.
ListFile = tuple[str, bytes]
# All that the row of a finished image has.
_OF_IMAGES = {"name", "art", "copies", "deck", "back", "shape"}


def chosen_lists(names: Iterable[str], sheet: str) -> tuple[list[str], list[str]]:
    """Chooses among the lists in a zip or a folder, and returns notices too.

    It takes the one called like the sheet, or else all of one kind in the highest folder.
    """

    def rank(name: str) -> tuple[bool, bool, int, list[bool], list[str]]:
        *folders, file = parts_of(name)
        kinds = [not file.endswith(each) for each in LIST_ENDINGS]
        # A JSON file is more often some program's settings.
        return (
            file.rpartition(".")[0] != sheet,
            file.endswith(".json"),
            len(folders),
            kinds,
            folders,
        )

    ranks = {name: rank(name) for name in sorted(names)}
    best = min(ranks.values(), default=None)
    chosen = [name for name in ranks if ranks[name] == best]
    left_out = [name for name in ranks if ranks[name] != best]
    return chosen, [f"The list is {named(chosen)}, and not {named(left_out)}."] * bool(left_out)


def read_lists(bundle: Bundle, lists: Collection[tuple[str, Reader]]) -> list[ListFile]:
    """Reads some of a bundle's lists. The pictures in a workbook join the bundle."""
    if len(lists) > MAX_LISTS:
        raise Refused(f"There are {len(lists):,} lists, over the limit of {MAX_LISTS}.")
    files, room = [], MAX_LISTS_BYTES
    for name, read in lists:
        try:
            files.append((name, content := read()))
        except Refused as error:
            raise Refused(Problem(str(error), file=name)) from None
        if (room := room - len(content)) < 0:
            raise Refused(f"The lists are over the limit of {MAX_LISTS_BYTES:,} bytes.")
        for picture, inside in pictures_in(content).items():
            bundle.pictures.setdefault(picture, partial(bytes, inside))
    return files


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
    """Returns a sheet's lists, and notices. With none, pictures make one, or are the rows' art."""
    chosen, notices = chosen_lists(bundle.lists, sheet.name)
    if lists := [*bundle.given, *((name, bundle.lists[name]) for name in chosen)]:
        return read_lists(bundle, lists), notices
    if not (pictures := bundle.readable_pictures()):
        others = [*bundle.pictures, *bundle.fonts, *bundle.others]
        holds = f" It holds {named(others)}." if others else ""
        raise Refused(f"There is no list for {quoted(sheet.name)} in it, and no picture.{holds}")
    if are_for([*map(cells_of, rows)], pictures):
        return [], ["There is no list, so the pictures go to the rows that are there."]
    content, notices = list_of_images(pictures)
    if bundle.others:
        notices.append(f"Left out, as neither a list nor a picture: {named(bundle.others)}.")
    return [(LIST_NAME, content)], notices
