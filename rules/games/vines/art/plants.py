"""Draws stems and what grows on them. A pen's unit is a thousandth of a tile, and y runs down."""

import math

from rules.drawing.faces import Color
from rules.drawing.pen import GOLD, WHITE, Pen, mix, polar, star
from rules.games.vines.geometry import Point
from rules.games.vines.pieces import BUD, FINISHER, LEAF, TENDRIL, Item, Stem, Tile

DEEP: Color = "#1f4d2b"
STEM: Color = "#5cb545"
PETAL: Color = "#ff7fae"
_LEAF = "0,-60 ~-175,-130 -95,-290 ~-55,-360 0,-420 ~55,-360 95,-290 ~175,-130 0,-60"
_VEINS = ("0,-130 -62,-200", "0,-130 62,-200", "0,-215 -48,-275", "0,-215 48,-275")
_LINE = 13


def _spot(point: Point) -> tuple[int, int]:
    return point.x, -point.y


def leaf(pen: Pen) -> None:
    pen.flat(DEEP, pen.line("0,0 0,-100", 46))
    pen.flat(DEEP, pen.polygon(_LEAF), pen.line(_LEAF, 2 * _LINE))
    pen.flat(pen.down(-420, -60, "#a5e063", "#3d9e43"), pen.polygon(_LEAF))
    pen.flat("#e2f7b0", *(pen.line(path, 10) for path in ("0,-70 0,-350", *_VEINS)))
    pen.flat(STEM, pen.line("0,0 0,-70", 20))


def tendril(pen: Pen) -> None:
    coil = [polar(105 - step * 2.4, 270 + step * 18) for step in range(36)]
    path = [(0.0, 0.0), (-18.0, -110.0), *((x + 85, y - 230) for x, y in coil)]
    pen.flat(DEEP, pen.line(path, 42))
    pen.flat("#b4e05c", pen.line(path, 20))


def bud(pen: Pen) -> None:
    head = "0,-130 ~-135,-200 0,-370 ~135,-200 0,-130"
    cup = "0,-110 ~-105,-130 -82,-245 ~-30,-215 0,-175 ~30,-215 82,-245 ~105,-130 0,-110"
    pen.flat(DEEP, pen.line("0,0 0,-130", 46), pen.line(head, 2 * _LINE))
    pen.flat(pen.down(-370, -150, "#ffc2d9", "#f0508c"), pen.polygon(head))
    pen.flat(DEEP, pen.line(cup, 2 * _LINE))
    pen.flat(STEM, pen.polygon(cup), pen.line("0,0 0,-130", 20))


def flower(pen: Pen) -> None:
    for step in range(6):
        petal = pen.at(0, 0, turn=60 * step)
        petal.flat("#8a2350", petal.oval(0, -120, 70 + _LINE, 95 + _LINE))
        petal.flat(pen.around(0, 0, 215, WHITE, "#ffc2d9", PETAL), petal.oval(0, -120, 70, 95))
    pen.flat("#9a5b00", pen.oval(0, 0, 62 + _LINE))
    pen.flat(GOLD, pen.oval(0, 0, 62))


def sprig(pen: Pen, item: Item, lean: float) -> None:
    """Draws an object that grows from the pen's origin. An icon stays upright."""
    if item.icon:
        pen.icon(item.icon, *polar(210, lean), 480)
    else:
        {LEAF: leaf, TENDRIL: tendril, BUD: bud}[item.effect](pen.at(0, 0, turn=lean))


def _knot(pen: Pen, stem: Stem, width: int) -> None:
    band = pen.at(*_spot(stem.tip), width / 160, int(stem.heading))
    for y in (110, 55):
        band.flat("#5a3413", band.line([(-88, y), (88, y)], 66))
        band.flat("#e9b765", band.line([(-88, y), (88, y)], 42))


def _crown(pen: Pen, stem: Stem) -> None:
    tip = pen.at(*_spot(stem.tip), turn=int(stem.heading))
    tip.flat(DEEP, tip.oval(0, 0, 128))
    tip.flat(tip.around(-30, -30, 160, "#ffe08a", "#e08a1e"), tip.oval(0, 0, 128 - _LINE))
    tip.flat("#fff6d6", tip.polygon(star(5, 80, 36)))


def vine(pen: Pen, tile: Tile, width: int) -> None:
    paths = [[_spot(bead) for bead in (Point(0, 0), *stem.beads)] for stem in tile.shape.stems]
    pen.flat(f"{DEEP}40", *(pen.at(22, 26).line(path, width) for path in paths), blur=16)
    for each in tile.sprigs:
        if not each.item.icon:
            sprig(pen.at(*_spot(each.place)), each.item, int(each.lean))
    pen.flat(DEEP, *(pen.line(path, width) for path in paths))
    pen.flat(STEM, *(pen.line(path, width - 2 * _LINE - 4) for path in paths))
    pen.flat(
        mix(STEM, WHITE, 0.4), *(pen.at(-width / 7, 0).line(path, width / 6) for path in paths)
    )
    for stem in tile.shape.stems:
        if tile.group == FINISHER:
            _crown(pen, stem)
        elif tile.closes:
            _knot(pen, stem, width)
    for each in tile.sprigs:
        if each.item.icon:
            sprig(pen.at(*_spot(each.place)), each.item, int(each.lean))
    pen.flat(DEEP, pen.oval(0, 0, width / 3.2))
    pen.flat(WHITE, pen.oval(0, 0, width / 5))


def sun(pen: Pen) -> None:
    """Draws a sun, 500 units in radius."""
    pen.flat("#ffb52e", pen.polygon(star(14, 500, 360)))
    pen.flat("#c97a00", pen.oval(0, 0, 330))
    pen.flat(pen.around(-70, -90, 430, "#fffbd6", "#ffe066", "#ffbe2e"), pen.oval(0, 0, 314))


def wreath(pen: Pen, radius: float) -> None:
    ring = [polar(radius + 22 * math.sin(step * math.pi / 6), step * 5) for step in range(73)]
    for step in range(18):
        leaf(pen.at(*polar(radius, step * 20), 0.72, step * 20 + (35 if step % 2 else 130)))
    pen.flat(DEEP, pen.line(ring, 84))
    pen.flat(STEM, pen.line(ring, 58))
    for step in range(3):
        flower(pen.at(*polar(radius, step * 120), 0.72))
