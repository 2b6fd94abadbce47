"""Makes a deck of finished card images: a list from their names, and a size from their shape."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rules.drawing.faces import MARGIN
from rules.drawing.file_names import ending_of, loosely, stem_of
from rules.drawing.sizes import PIXELS_PER_MM, size_named
from rules.problems import quoted
from rules.sheets.cells import write_cell

LIST_NAME = "pictures.csv"
# Proportions that differ by less are the same to the eye.
SAME_SHAPE = 1.015
# Printers ask for a bleed of 3 mm or an eighth of an inch, which differ by less than this ratio.
SAME_BLEED = 1.005
_BACK = "back|backs|backside|verso|reverse|rückseite|rueckseite|dorso|reverso"
_FRONT = "face|faces|front|fronts|recto|vorderseite"
_DECKS_BACK = re.compile(rf"(?i)(?:\d+|cards?|deck)?[ _-]*(?:{_BACK})(?:[ _-]*(?:cards?|\d))?")
_SIDE = re.compile(rf"(?i)(.+?)[ _.-]+({_BACK}|{_FRONT})|({_BACK}|{_FRONT})[ _.-]+(.+)")
_MARK = re.compile(r"(?i)(.*?) *\[(face|back|all)?,? *(\d{1,3})?\]")
_COPIES = re.compile(r"(?i)(\d{1,3}) ?[x×][ _-]+(\D.*)|(.*\D)[ _-]+[x×](\d{1,3})")
_SIZES = ("poker", "bridge", "tarot", "square", "landscape", "mini")
_TURNED = ("bridge landscape", "tarot landscape", "mini landscape")
# The longer side of a card, in millimetres. The pixels of others say nothing of their size.
_USUAL_MM = (60, 126)
# Print shops' templates add this many pixels to a card's width and height: 3 mm or an eighth of an
# inch at each side.
_BLEEDS = range(70, 77)
_SHOPS_SIZES = (*_SIZES, *_TURNED, "63x88", "88x63")


@dataclass
class _Image:
    path: str
    name: str
    folders: tuple[str, ...]
    copies: int = 1
    # Whether it says that it is a back. "Fight Back" says so too, and is a card.
    is_back: bool = False
    # The name without that word: the card or the deck whose back it may be.
    owner: str = ""
    back: str = ""


def _read(path: str) -> _Image:
    *folders, _ = re.split(r"[/\\]", path)
    sides = [each for each in folders if re.fullmatch(f"(?i){_BACK}|{_FRONT}", each)]
    image = _Image(path, stem_of(path), tuple(each for each in folders if each not in sides))
    image.is_back = any(re.fullmatch(f"(?i){_BACK}", each) for each in sides)
    if mark := _MARK.fullmatch(image.name):
        image.name, image.copies = mark[1], int(mark[3] or 1)
        image.is_back |= (mark[2] or "").lower() == "back"
    elif count := _COPIES.fullmatch(image.name):
        image.name, image.copies = count[2] or count[3], int(count[1] or count[4])
    image.owner = image.name
    if _DECKS_BACK.fullmatch(image.name) and not re.fullmatch(r"\d+\D+", image.name):
        image.is_back, image.owner = True, ""
    elif side := _SIDE.fullmatch(image.name):
        image.is_back |= bool(re.fullmatch(f"(?i){_BACK}", side[2] or side[3]))
        image.owner = side[1] or side[4]
    return image


def _in_order(path: str) -> list[tuple[int, str]]:
    """Puts card2 before card10."""
    parts = re.split(r"([0-9]+)", path.casefold())
    return [(len(part) if place % 2 else 0, part) for place, part in enumerate(parts)]


def is_decks_back(path: str) -> bool:
    return bool(_DECKS_BACK.fullmatch(stem_of(path))) and not _read(path).owner


def _with_backs(images: list[_Image]) -> list[_Image]:
    """Returns the cards, each with its own back, or else that of the nearest folder above it."""
    fronts: dict[tuple[tuple[str, ...], str], list[_Image]] = {}
    for image in images:
        if not image.is_back:
            fronts.setdefault((image.folders, loosely(image.owner)), []).append(image)
    decks = {loosely(each.folders[-1]): each.folders for each in images if each.folders}
    shared: dict[tuple[str, ...], str] = {}
    cards = []
    for image in images:
        owner = loosely(image.owner)
        # A mark, a folder or a name such as "00 back" makes it a back even with no front.
        sure = image.owner == image.name or not owner.strip("0")
        if image.is_back and (image.folders, owner) in fronts:
            for front in fronts[image.folders, owner]:
                front.back = image.path
        elif image.is_back and owner in decks and decks[owner] not in shared:
            shared[decks[owner]] = image.path
        elif image.is_back and sure and image.folders not in shared:
            shared[image.folders] = image.path
        else:
            cards.append(image)
    for card in cards:
        above = (card.folders[:depth] for depth in range(len(card.folders), -1, -1))
        card.back = card.back or next((shared[each] for each in above if each in shared), "")
    return cards or images


def list_of_images(paths: Iterable[str]) -> tuple[bytes, list[str]]:
    """Returns a list, as CSV, with a card for each image, and notices on how names were read."""
    # One card may have been saved in two formats.
    by_stem: dict[str, str] = {}
    for path in sorted(paths, key=lambda path: ending_of(path) != ".png"):
        by_stem.setdefault(path[: len(path) - len(ending_of(path))], path)
    cards = _with_backs([*map(_read, sorted(by_stem.values(), key=_in_order))])
    folders = {card.folders for card in cards}
    ends = Counter(each[-1:] for each in folders)
    columns: dict[str, list[str]] = {
        "name": [card.name.replace("_", " ").strip()[:80] or "Card" for card in cards],
        "art": [card.path for card in cards],
        "copies": [str(card.copies) for card in cards],
        "deck": [
            " ".join(card.folders[-ends[card.folders[-1:]] :])[-30:] * (len(folders) > 1)
            for card in cards
        ],
        "back": [card.back for card in cards],
    }
    columns = {name: cells for name, cells in columns.items() if any(cells)}
    csv.writer(text := io.StringIO()).writerows(
        map(write_cell, line) for line in (columns, *zip(*columns.values(), strict=True))
    )
    notices = ["There is no list, so each picture is a finished card."]
    if backs := [*dict.fromkeys(filter(None, columns.get("back", ())))]:
        names = f"{len(backs)} pictures are backs, such as {quoted(backs[0])}."
        notices.append(names if backs[1:] else f"{quoted(backs[0])} is a back.")
    if counted := next((card for card in cards if card.copies != 1), None):
        notices.append(f"Names give copies: {quoted(counted.path)} has {counted.copies}.")
    if "deck" in columns:
        notices.append("Each folder is a deck.")
    return text.getvalue().encode(), notices


def same_shape(
    one: tuple[float, float], other: tuple[float, float], within: float = SAME_SHAPE
) -> bool:
    return abs(math.log(one[0] * other[1] / (one[1] * other[0]))) < math.log(within)


def _size_within_bleed(pixels: tuple[int, int]) -> str:
    """Returns the usual size that these very pixels are at 300 dpi with a bleed, or ""."""
    for name in _SHOPS_SIZES:
        width, height = size_named(name).pixels
        across, down = pixels[0] - width, pixels[1] - height
        if across in _BLEEDS and abs(across - down) <= 1 and has_bleed(name, pixels):
            return name
    return ""


def has_bleed(size: str, pixels: tuple[int, int]) -> bool:
    """Says whether an image has the proportions of this size with a bleed, and not without."""
    width, height = size_named(size).pixels
    with_bleed = (width + 2 * MARGIN, height + 2 * MARGIN)
    return same_shape(pixels, with_bleed, SAME_BLEED) and not same_shape(pixels, (width, height))


def size_for(pixels: tuple[int, int]) -> str:
    """Returns the card size that an image of this shape fills: a name, or else millimetres."""
    if cut := _size_within_bleed(pixels):
        return cut
    sizes = {name: (size_named(name).width, size_named(name).height) for name in _SIZES + _TURNED}
    exact = [name for name, size in sizes.items() if size == pixels]
    if named := exact or [
        n for n, size in sizes.items() if same_shape(size, pixels) and "mini" not in n
    ]:
        return named[0]
    longer = max(pixels) / PIXELS_PER_MM
    # A larger image has been shrunk, or has more than 300 dpi. It gets a poker card's area.
    if not _USUAL_MM[0] <= longer <= _USUAL_MM[1]:
        longer = min(math.sqrt(63.5 * 88.9 * max(pixels) / min(pixels)), 250)
    return "x".join(f"{max(10, round(side * longer / max(pixels), 1)):g}" for side in pixels)
