"""The dominoes' faces: two squares of an inch and a half."""

from collections import Counter
from collections.abc import Iterator

from rules.drawing.faces import MARGIN, Box, Face, Shape
from rules.drawing.pen import Pen, polar
from rules.games.theme_parque.art.paths import draw_path, draw_track
from rules.games.theme_parque.art.plots import draw_banner, draw_item, draw_station
from rules.games.theme_parque.box import Contents
from rules.games.theme_parque.grid import NORTH
from rules.games.theme_parque.pieces import RARE, TRACK, Domino, Half
from rules.games.theme_parque.settings import DOMINOES
from rules.sheets.sheet import face_key, row_keys

HALF = 450
SIZE = (2 * HALF, HALF)
GRASS = "#86c966"
_UNIT = HALF / 100
_WHOLE = Box(0, 0, *SIZE).inset(-MARGIN)
# Tufts of grass, near the corners, where no path ever runs.
_TUFTS = ((-39, -37), (37, -40), (-36, 41), (40, 38), (-27, -44), (28, 45))


def faces(box: Contents) -> Iterator[Face]:
    """Yields the faces of the entrance, the dominoes and the back. Equal dominoes share one."""
    copies = Counter((domino.first, domino.second) for domino in box.dominoes)
    distinct = {(domino.first, domino.second): domino for domino in box.dominoes}
    keys = row_keys(domino.name() for domino in distinct.values())
    gate = Pen().at(HALF, HALF / 2, _UNIT)
    draw_banner(gate, "ENTRANCE")
    yield Face("entrance", "Entrance", 1, SIZE, (*_front(box, box.entrance()), *gate.shapes))
    yield from (
        Face(face_key(DOMINOES.name, key), domino.name(), copies[pair], SIZE, _front(box, domino))
        for key, (pair, domino) in zip(keys, distinct.items(), strict=True)
    )
    yield Face("back", "Domino back", 0, SIZE, _back())


def _front(box: Contents, domino: Domino) -> tuple[Shape, ...]:
    pen = Pen()
    pen.flat(GRASS, _WHOLE)
    pen.flat("#ffffff14", *(Box(x, -MARGIN, 45, _WHOLE.height) for x in range(0, 2 * HALF, 90)))
    pen.flat("#3f7d3a", Box(HALF - 2, -MARGIN, 4, _WHOLE.height))
    for place, half in enumerate((domino.first, domino.second)):
        square = pen.apart().at((place + 0.5) * HALF, HALF / 2, _UNIT)
        _half(square, box, half)
        # A path runs on into the bleed, but not into the other half.
        room = Box(HALF if place else -MARGIN, -MARGIN, HALF + MARGIN, _WHOLE.height)
        pen.inside(room, drawn_by=square)
    return tuple(pen.shapes)


def _half(pen: Pen, box: Contents, half: Half) -> None:
    tufts = (pen.at(x, y).line("-3,-2.5 -1.2,1 0,-3.6 1.2,1 3,-2.5", 0.9) for x, y in _TUFTS)
    pen.flat("#559e46", *tufts)
    if half.kind <= RARE:
        draw_path(pen, half)
        return
    row = box.rows[half.item.number]
    if half.kind != TRACK:
        draw_item(pen, row, row.rule(box.settings))
    else:
        draw_track(pen, half)
        if half.item.ride:
            draw_station(pen, row, row.rule(box.settings), half.opens(NORTH))


def _back() -> tuple[Shape, ...]:
    pen = Pen().at(HALF, HALF / 2, _UNIT)
    pen.flat(pen.around(0, 0, 110, "#5b46c9", "#241660"), _WHOLE)
    rays = ([(0, 0), polar(130, turn), polar(130, turn + 10)] for turn in range(0, 360, 20))
    pen.flat("#ffffff18", *map(pen.polygon, rays))
    draw_banner(pen.at(0, 8, 1.25), "THEME PARQUE")
    for x, emoji in ((-80, "🎡"), (80, "🎢")):
        pen.flat("#fff6e0", pen.oval(x, 8, 13))
        pen.icon(emoji, x, 8, 22)
    return tuple(pen.shapes)
