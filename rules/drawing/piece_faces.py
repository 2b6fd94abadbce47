"""The plain faces of cards, tiles, dominoes and tokens."""

import math
import re
from collections.abc import Iterator, Sequence

from rules.drawing.art import GLYPH
from rules.drawing.faces import (
    MARGIN,
    POKER,
    Box,
    Clipped,
    Color,
    Cut,
    Ellipse,
    Face,
    Figure,
    Form,
    Icon,
    Outline,
    Picture,
    Point,
    Polygon,
    Shape,
    Stroke,
    Text,
)
from rules.drawing.imprints import Imprint, column_label
from rules.drawing.pen import GOLD, INK, WHITE, mix
from rules.drawing.plain_cards import PieceShape
from rules.drawing.plain_faces import (
    COLORS,
    MAX_CAPTION,
    PAPER,
    back_face,
    card_face,
    corner_caption,
    ink_on,
)

TILE, TOKEN = 540, 300
SIZES: dict[PieceShape, tuple[int, int]] = {
    "card": POKER,
    "square": (TILE, TILE),
    "hex": (TILE, round(TILE * 2 / math.sqrt(3))),
    "domino": (2 * TILE, TILE),
    "token": (TOKEN, TOKEN),
}
CUTS: dict[PieceShape, Cut] = {
    "card": "",
    "square": "square",
    "hex": "hex",
    "domino": "square",
    "token": "round",
}
# How many entries `Imprint.sides` has for each shape that takes them.
SIDES: dict[PieceShape, int] = {"square": 4, "hex": 6, "domino": 2}
# The pips of 0 to 9, as places of a three by three grid, numbered row by row.
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")
# The scale at which a tile runs past its edge by the bleed.
_BLEEDING = 1 + 2 * MARGIN / TILE
_SHADE = "#1d153340"


def piece_face(key: str, imprint: Imprint, copies: int, back: str) -> Face:
    shape = imprint.shape
    shapes = tuple(_front(imprint))
    return Face(key, imprint.name, copies, SIZES[shape], shapes, back, CUTS[shape])


def piece_back(key: str, title: str, color: Color, shape: PieceShape = "card") -> Face:
    if shape == "card":
        return back_face(key, title, color)
    width, height = SIZES[shape]
    plate = _around((width / 2, height / 2), min(width * 0.72, 560), height * 0.3, 26)
    dots = tuple(
        Ellipse((x + 35 * (row % 2), 60 * row), 11, 11)
        for row in range(height // 60 + 2)
        for x in range(0, width + 70, 70)
    )
    shapes = (
        *_ground(shape, mix(color, INK, 0.25)),
        Clipped((_outline(shape),), (Figure(dots, "#ffffff26"),)),
        Figure((plate,), mix(color, INK, 0.7), Outline(GOLD, 6)),
        Text(title, plate.inset(14), 96, WHITE, "display"),
        *_cutting_line(shape),
    )
    return Face(key, f"Back of {title}", 0, SIZES[shape], shapes, cut=CUTS[shape])


def _front(imprint: Imprint) -> Iterator[Shape]:
    shape, color = imprint.shape, COLORS.get(imprint.color, imprint.color)
    values = [value for _, value in imprint.corners]
    if shape == "card":
        yield from card_face(
            imprint.name,
            text=imprint.text,
            icon=imprint.icon,
            color=color,
            subtitle=imprint.subtitle,
            corners=values,
        )
        for place, (column, value) in enumerate(imprint.corners):
            if imprint.captioned and value and len(column) <= MAX_CAPTION:
                yield from corner_caption(column_label(column), place)
        return
    whole = Box(0, 0, *SIZES[shape])
    yield from _ground(shape, color)
    if GLYPH.fullmatch(imprint.icon):
        # A tile's picture is the tile, so it reaches the edges and gets no name across it.
        yield Clipped((_outline(shape),), (Picture(imprint.icon, whole),))
        if imprint.text and shape != "token":
            band = _around((whole.width / 2, whole.height * 0.7), whole.width * 0.62, 110, 18)
            yield Figure((band,), PAPER + "e6")
            yield Text(imprint.text, band.inset(8), 40, INK)
    elif shape == "token":
        yield from _token(imprint, color)
    elif shape == "domino" and (halves := imprint.sides or _numbered_halves(imprint.name)):
        yield from _halves(halves, imprint, color)
    else:
        yield from _wedges(shape, imprint.sides, color)
        yield from _plate(imprint, color)
    yield from _figures(shape, values)
    yield from _cutting_line(shape)


def _around(center: Point, width: float, height: float, radius: float = 0) -> Box:
    x, y = round(center[0] - width / 2), round(center[1] - height / 2)
    return Box(x, y, round(width), round(height), radius)


def _corners(shape: PieceShape, scale: float = 1) -> tuple[Point, ...]:
    """Lists the corners clockwise. The first side is a square's top, or a hex's top right."""
    width, height = SIZES[shape]
    units: Sequence[Point] = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    if shape == "hex":
        units = ((0, -1), (1, -0.5), (1, 0.5), (0, 1), (-1, 0.5), (-1, -0.5))
    return tuple(
        (round(width / 2 * (1 + x * scale), 1), round(height / 2 * (1 + y * scale), 1))
        for x, y in units
    )


def _outline(shape: PieceShape, bleed: bool = False) -> Form:
    if shape == "token":
        radius = TOKEN / 2 + MARGIN * bleed
        return Ellipse((TOKEN / 2, TOKEN / 2), radius, radius)
    return Polygon(_corners(shape, _BLEEDING if bleed else 1))


def _ground(shape: PieceShape, color: Color) -> list[Shape]:
    return [Figure((_outline(shape, bleed=True),), color)]


def _cutting_line(shape: PieceShape) -> Iterator[Shape]:
    """Crop marks show where to cut only along the edges of a rectangle."""
    if shape == "hex":
        yield Figure((Stroke((*_corners(shape), _corners(shape)[0]), 3),), INK)
    elif shape == "token":
        yield Figure((_ring(TOKEN / 2, 3),), INK)


def _ring(radius: float, width: float) -> Stroke:
    angles = (math.tau * step / 72 for step in range(73))
    middle = TOKEN / 2
    points = ((middle + radius * math.cos(a), middle + radius * math.sin(a)) for a in angles)
    return Stroke(tuple((round(x, 1), round(y, 1)) for x, y in points), width)


def _color_and_label(side: str, usual: Color) -> tuple[Color, str]:
    """Reads a side such as "blue", "🐟" or "#3366cc 2". A dash is a blank one."""
    first, _, rest = side.partition(" ")
    if first.lower() in COLORS or re.fullmatch("#[0-9a-fA-F]{6}", first):
        return COLORS.get(first.lower(), first.lower()), rest.strip()
    return usual, "" if side == "-" else side


def _wedges(shape: PieceShape, sides: Sequence[str], usual: Color) -> Iterator[Shape]:
    width, height = SIZES[shape]
    middle, outer, inner = (
        (width / 2, height / 2),
        _corners(shape, _BLEEDING),
        _corners(shape, 0.7),
    )
    read = [_color_and_label(side, usual) for side in sides]
    # Sides of one colour are one figure, so that no seam shows between them.
    for color in dict.fromkeys(color for color, _ in read):
        wedges = tuple(
            Polygon((middle, outer[at], outer[(at + 1) % len(outer)]))
            for at, (own, _) in enumerate(read)
            if own == color
        )
        yield Figure(wedges, color, Outline(color, 1))
    for at, (color, label) in enumerate(read):
        if label:
            (x0, y0), (x1, y1) = inner[at], inner[(at + 1) % len(inner)]
            box = _around(((x0 + x1) / 2, (y0 + y1) / 2), 84, 84)
            yield Text(label, box, 68, ink_on(color), "display")


def _plate(imprint: Imprint, color: Color) -> Iterator[Shape]:
    """Draws the picture, name and text in the middle of a tile, clear of its sides and corners."""
    width, height = SIZES[imprint.shape]
    words = "\n".join(filter(None, [imprint.subtitle, imprint.text]))
    if imprint.sides:
        wide = tall = 280 if words else 230
    else:
        wide, tall = (380, 340) if imprint.shape == "hex" else (width - 100, height - 100)
    plate = _around((width / 2, height / 2), wide, tall, 48)
    yield Figure((plate,), mix(color, PAPER, 0.9), Outline(_SHADE, 5))
    room = plate.inset(16)
    shares = [5 * bool(imprint.icon), 2.2 if imprint.icon else 3, 4.5 * bool(words)]
    icon, name, text = (room.height * share / sum(shares) for share in shares)
    if imprint.icon:
        yield Icon(imprint.icon, (width / 2, round(room.y + icon / 2)), round(icon * 1.08))
    box = _around((width / 2, room.y + icon + name / 2), room.width, name)
    yield Text(imprint.name, box, 110, INK, "display")
    if words:
        box = _around((width / 2, room.y + icon + name + text / 2), room.width, text)
        yield Text(words, box, 46, INK)


def _numbered_halves(name: str) -> tuple[str, ...]:
    match = re.fullmatch(r"(\d{1,2}) ?[-|/:] ?(\d{1,2})", name)
    return match.groups() if match else ()


def _halves(halves: Sequence[str], imprint: Imprint, usual: Color) -> Iterator[Shape]:
    for at, half in enumerate(halves):
        color, label = _color_and_label(half, usual)
        x, y = TILE * (at + 0.5), TILE / 2
        area = Box(TILE if at else -MARGIN, -MARGIN, TILE + MARGIN, TILE + 2 * MARGIN)
        yield Figure((area,), color)
        if re.fullmatch("[0-9]", label):
            places = (divmod(int(pip), 3) for pip in _PIPS[int(label)])
            pips = [Ellipse((x + 140 * (i - 1), y + 140 * (j - 1)), 48, 48) for j, i in places]
            yield from [Figure(tuple(pips), ink_on(color))] if pips else []
        elif label:
            yield Text(label, _around((x, y), 380, 300), 230, ink_on(color), "display")
    yield Figure((Stroke(((TILE, 40), (TILE, TILE - 40)), 10),), mix(usual, INK, 0.7))
    if imprint.icon:
        yield Figure((Ellipse((TILE, TILE / 2), 92, 92),), PAPER, Outline(_SHADE, 5))
        yield Icon(imprint.icon, (TILE, TILE / 2), 150)
    if words := " · ".join(filter(None, [imprint.subtitle, imprint.text])):
        band = _around((TILE, TILE - 82), 2 * TILE - 320, 84, 18)
        yield Figure((band,), PAPER)
        yield Text(words, band.inset(6), 42, INK)


def _token(imprint: Imprint, color: Color) -> Iterator[Shape]:
    middle, ink = TOKEN / 2, ink_on(color)
    yield Figure((_ring(middle - 16, 5),), mix(color, ink, 0.5))
    # Its values take the place of a name beside a picture, and lie under a name alone.
    valued = any(value for _, value in imprint.corners)
    if imprint.icon:
        yield Figure((Ellipse((middle, 116), 72, 72),), mix(color, PAPER, 0.9))
        yield Icon(imprint.icon, (middle, 116), 124)
    if not (imprint.icon and valued):
        y, height = (218, 52) if imprint.icon else (120, 100) if valued else (middle, 130)
        box = _around((middle, y), 170 if imprint.icon else 210, height)
        yield Text(imprint.name, box, 84, ink, "display")


def _figures(shape: PieceShape, values: Sequence[str]) -> Iterator[Shape]:
    width, height = SIZES[shape]
    if shape == "token":
        if joined := " · ".join(filter(None, values)):
            box = _around((width / 2, 218), 150, 64, 32)
            yield Figure((box,), WHITE, Outline(INK, 3))
            yield Text(joined, box.inset(4), 54, INK, "display")
        return
    across, down = (192, 108) if shape == "hex" else (width / 2 - 76, height / 2 - 76)
    for place, value in enumerate(values):
        if value:
            left, top = place % 2 == 0, place < 2
            at = width / 2 + (-across if left else across), height / 2 + (-down if top else down)
            yield Figure((Ellipse(at, 46, 46),), GOLD if left else WHITE, Outline(INK, 5))
            yield Text(value, _around(at, 76, 76), 68, INK, "display")
