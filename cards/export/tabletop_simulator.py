"""Deck sheets and a saved object for Tabletop Simulator."""

import hashlib
import io
import json
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from PIL import Image

from cards.export.pieces import Piece
from cards.paint.image_files import PLAIN, Kept, encoded, file_name, recorded_warnings
from rules.drawing.faces import POKER
from rules.problems import quoted
from variants.stored_files import read, store, touch

MAX_COLUMNS, MAX_ROWS, MAX_SIDE = 10, 7, 4096
# A sheet's last place shows what others see of a card in a hand.
PER_SHEET = MAX_COLUMNS * MAX_ROWS - 1
SAVED_OBJECT = "saved-object.json"
# About the height of a card of scale 1, in the table's units.
_CARD_UNITS = 3.2
# Tabletop Simulator's numbers for a card's shape. Left out, it has rounded corners.
_SHAPES = {"square": 1, "board": 1, "hex": 3, "round": 4}
# Its number for the order in which a bag gives out its contents.
_AT_RANDOM = 2


def _is_sideways(piece: Piece) -> bool:
    """A landscape card is an upright one with its picture turned, so it fits a hand and a deck."""
    return not piece.cut and piece.size[0] > piece.size[1]


def _upright(piece: Piece, size: tuple[int, int]) -> tuple[int, int]:
    return (size[1], size[0]) if _is_sideways(piece) else size


def _image(piece: Piece | None, size: tuple[int, int]) -> Image.Image:
    if piece is None:
        return Image.new("RGB", size, "#d9d5cc")
    whole: Image.Image = Image.open(io.BytesIO(read(PLAIN.file(piece.fingerprint))))
    if _is_sideways(piece):
        whole = whole.transpose(Image.Transpose.ROTATE_270)
    return whole.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)


def _grid(count: int, size: tuple[int, int]) -> tuple[int, int, tuple[int, int]]:
    """Returns the columns, rows and cell size that keep the most of the pieces' pixels."""

    def scale(grid: tuple[int, int]) -> float:
        return min(1, MAX_SIDE / grid[0] / size[0], MAX_SIDE / grid[1] / size[1])

    # Never a single row or column, which Tabletop Simulator's own dialog does not offer.
    grids = [(wide, max(2, math.ceil((count + 1) / wide))) for wide in range(2, MAX_COLUMNS + 1)]
    best = max(
        (grid for grid in grids if grid[1] <= MAX_ROWS),
        key=lambda grid: (scale(grid), -grid[0] * grid[1]),
    )
    return *best, (max(1, int(size[0] * scale(best))), max(1, int(size[1] * scale(best))))


def _sheet(
    faces: Sequence[Piece | None], first: Piece, step: Callable[[], None], kept: Kept
) -> tuple[int, int, bytes]:
    """Returns the columns, rows and image of a sheet of the fronts or backs that `first` leads."""
    columns, rows, cell = _grid(len(faces), _upright(first, first.size))
    shown = [piece.fingerprint if piece else "" for piece in [*faces, first.back]]
    name = file_name(hashlib.sha256(repr([shown, columns, cell]).encode()).hexdigest(), "jpg")
    # Do not cache a sheet while a face's uploaded picture is missing, since that may yet come.
    final = all(recorded_warnings(each) is not None for each in shown if each)
    if final and touch(name):
        return columns, rows, read(name)
    sheet = Image.new("RGB", (columns * cell[0], rows * cell[1]), "white")
    for place, piece in [*enumerate(faces), (columns * rows - 1, first.back)]:
        sheet.paste(_image(piece, cell), (place % columns * cell[0], place // columns * cell[1]))
        step()
    content = encoded(sheet, "jpg")
    if final:
        store(name, content)
        kept()
    return columns, rows, content


def _object(name: str, nickname: str, x: float, scale: float, face_down: bool) -> dict[str, Any]:
    place = {"posX": round(x, 2), "posY": 1, "posZ": 0}
    turn = {"rotX": 0, "rotY": 180, "rotZ": 180 if face_down else 0}
    return {
        "Name": name,
        "Transform": {**place, **turn, "scaleX": scale, "scaleY": 1, "scaleZ": scale},
        "Nickname": nickname,
        "ColorDiffuse": {"r": 0.71, "g": 0.71, "b": 0.71},
    }


def _decks(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """Groups the pieces that start in one pile, and can be stacked in Tabletop Simulator."""
    decks: dict[tuple[object, ...], list[Piece]] = {}
    for piece in pieces:
        shape = _upright(piece, piece.printed_size), piece.cut
        decks.setdefault((_pile(piece), shape), []).append(piece)
    return list(decks.values())


def _pile(piece: Piece) -> tuple[str, object]:
    # Boards do not make a deck.
    group = piece.key if piece.cut == "board" else piece.key.partition("/")[0]
    return group, piece.pile or piece.back


def parted_decks(pieces: Sequence[Piece]) -> list[str]:
    counts = Counter(_pile(deck[0]) for deck in _decks(pieces) if deck[0].pile)
    return [
        f"{quoted(name)} has pieces of {count} sizes or shapes, and each makes a deck of its own."
        for (_, name), count in counts.items()
        if count > 1
    ]


def _named(kind: str, number: int, content: bytes) -> str:
    """Tabletop Simulator caches images by URL, so a changed image needs a new name."""
    return f"{kind}-{number}-{hashlib.sha256(content).hexdigest()[:12]}.jpg"


def files(
    pieces: Sequence[Piece],
    title: str,
    note: str,
    base_url: str,
    step: Callable[[], None],
    kept: Kept,
) -> Iterator[tuple[str, bytes]]:
    """Yields the images and the saved object, which has a deck or bag for each kind of piece.

    The saved object looks for the images under `base_url`.
    """
    objects: list[dict[str, Any]] = []
    number, x = 0, 0.0
    for kind in _decks(pieces):
        size, back = _upright(kind[0], kind[0].size), kind[0].back
        printed = _upright(kind[0], kind[0].printed_size)
        scale = round(printed[1] / POKER[1], 3)
        # Where all cards are sideways, the deck lies so that they can be read.
        across = all(map(_is_sideways, kind))
        half = _CARD_UNITS * printed[across] / POKER[1] / 2 + 0.4
        unique = len({piece.back and piece.back.fingerprint for piece in kind}) > 1
        shape = {"Type": _SHAPES[kind[0].cut]} if kind[0].cut else {}
        # An export of changes may hold a number of copies that the players cannot share evenly.
        sets = math.gcd(kind[0].sets, *(piece.copies for piece in kind))
        x += half
        shrink = min(1, MAX_SIDE / max(size))
        back_file = f"back-{back.fingerprint[:12] if back else 'plain'}-{len(objects) + 1}.jpg"
        back_size = (max(1, int(size[0] * shrink)), max(1, int(size[1] * shrink)))
        if not unique:
            yield back_file, encoded(_image(back, back_size), "jpg")
        cards, sheets = [], {}
        for start in range(0, len(kind), PER_SHEET):
            number, batch = number + 1, kind[start : start + PER_SHEET]
            columns, rows, content = _sheet(batch, batch[0], step, kept)
            yield (file := _named("sheet", number, content)), content
            if unique:
                content = _sheet([piece.back for piece in batch], batch[0], step, kept)[2]
                yield (back_file := _named("backs", number, content)), content
            sheets[str(number)] = sheet = {
                "FaceURL": base_url + file,
                "BackURL": base_url + back_file,
                "NumWidth": columns,
                "NumHeight": rows,
                "BackIsHidden": True,
                "UniqueBack": unique,
                **shape,
            }
            for place, piece in enumerate(batch):
                card = _object("Card", piece.title, x, scale, False)
                card |= {"Hands": piece.cut != "board", "HideWhenFaceDown": True}
                card |= {"CardID": 100 * number + place, "CustomDeck": {str(number): sheet}}
                card |= {"SidewaysCard": True} if _is_sideways(piece) else {}
                cards += [card] * (piece.copies // sets)
        whole, name = cards[0], kind[0].pile or kind[0].key.partition("/")[0].capitalize()
        if kind[0].in_bag:
            whole = _object("Bag", name, x, 1, face_down=False)
            whole |= {"Bag": {"Order": _AT_RANDOM}, "ContainedObjects": cards}
        elif len(cards) > 1:
            whole = _object("DeckCustom", name, x, scale, face_down=back is not None)
            whole |= {"DeckIDs": [card["CardID"] for card in cards]}
            whole |= {"CustomDeck": sheets, "ContainedObjects": cards}
        turn: dict[str, float] = {}
        if across and not kind[0].in_bag:
            whole, turn = whole | {"SidewaysCard": True}, {"rotY": 90}
        for player in range(sets):
            place_of_set = turn | (
                {"posZ": round(-player * (_CARD_UNITS * scale + 0.8), 2)} if player else {}
            )
            objects.append(
                whole | {"Description": note, "Transform": whole["Transform"] | place_of_set}
            )
        x += half
    saved = {"SaveName": title, "Note": note, "ObjectStates": objects}
    yield SAVED_OBJECT, json.dumps(saved, ensure_ascii=False).encode()
