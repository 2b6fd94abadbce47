"""A character's body: a shape with as many edges as its row says, about 100 units in radius."""

import math
from dataclasses import dataclass

from rules.drawing.faces import Color, Form, Point
from rules.drawing.pen import INK, WHITE, Pen, mix, polar, star, traced
from rules.games.shape_duel.art.looks import Look

# More edges than this would only blur into a circle.
MAX_DRAWN_EDGES = 64
_MAX_LOBES = 7
_DROP = (
    "0,-122 ~22,-84 62,-44 ~92,-12 90,22 ~82,98 0,100 "
    "~-82,98 -90,22 ~-92,-12 -62,-44 ~-22,-84 0,-122"
)
_LENS = "-128,0 ~-66,-84 0,-84 ~66,-84 128,0 ~66,84 0,84 ~-66,84 -128,0"
_QUADRANGLES = (
    "-88,-88 88,-88 88,88 -88,88",
    "-108,-74 108,-74 108,74 -108,74",
    "-74,-102 74,-102 74,102 -74,102",
    "-104,-84 104,-84 72,88 -72,88",
    "-70,-88 70,-88 106,84 -106,84",
    "0,-116 118,0 0,112 -118,0",
)


@dataclass(frozen=True)
class Body:
    corners: tuple[Point, ...] = ()
    # Circles, as center and radius, for a body with no corners.
    lobes: tuple[tuple[Point, float], ...] = ()
    faceted: bool = False

    def _extremes(self) -> list[Point]:
        rims = [(x, y + side * radius) for (x, y), radius in self.lobes for side in (-1, 1)]
        return [*self.corners, *rims]

    @property
    def top(self) -> float:
        """The y at which a hat sits. It sinks further onto a pointed head than onto a flat one."""
        highest = min(y for _, y in self._extremes())
        return highest + (max(-highest - 94, 0) * 0.8 if self.corners else 6)

    @property
    def bottom(self) -> float:
        return max(y for _, y in self._extremes())

    @property
    def half_width(self) -> float:
        return max([x for x, _ in self.corners] + [x + radius for (x, _), radius in self.lobes])

    def forms(self, pen: Pen) -> list[Form]:
        if self.corners:
            return [pen.polygon(self.corners)]
        return [pen.oval(x, y, radius) for (x, y), radius in self.lobes]


def body_of(edges: int, symmetry: float, look: Look) -> Body:
    if edges == 0:
        return _round(min(max(round(symmetry), 1), _MAX_LOBES))
    if edges < 3:
        return Body(traced(_DROP if edges == 1 else _LENS))
    return Body(tuple(_corners(min(edges, MAX_DRAWN_EDGES), look)), faceted=True)


def _round(lobes: int) -> Body:
    if lobes == 1:
        return Body(lobes=(((0, 0), 98),))
    if lobes == 2:
        return Body(lobes=(((-40, 0), 80), ((40, 0), 80)))
    radius = 84 - 6.5 * lobes
    ring = [(polar(112 - radius, 360 * step / lobes), radius) for step in range(lobes)]
    return Body(lobes=(((0, 0), 72), *ring))


def _corners(edges: int, look: Look) -> list[Point]:
    if edges == 3:
        return list(traced("0,-138 126,84 -126,84"))
    if edges == 4:
        return list(traced(look.pick("build", _QUADRANGLES)))
    if edges == 12 and look.pick("build", (True, False)):
        # A saw blade.
        teeth = ((88, -6), (122, -10))
        return [polar(radius, 60 * tooth + turn) for tooth in range(6) for radius, turn in teeth]
    if edges < 10 or edges == 12:
        start = 0 if edges % 2 else look.pick("build", (0, 180 / edges))
        return [polar(108, start + 360 * step / edges) for step in range(edges)]
    spikes = star(edges // 2, 122, min(70 + edges * 0.7, 98))
    if edges % 2:
        # One blunt spike makes the count odd.
        return [polar(116, 90 / edges), *spikes[1:], polar(116, -90 / edges)]
    return spikes


def draw_body(pen: Pen, body: Body, color: Color, look: Look) -> None:
    light, dark = mix(color, WHITE, 0.5), mix(color, "#4a1670", 0.38)
    pen.inked(dark, *body.forms(pen), width=5.5)
    skin = pen.around(-34, -48, 160, light, color, mix(color, dark, 0.35))
    if body.faceted:
        _facets(pen, body.corners, color, dark)
        surface = body.forms(pen.at(0, 0, 0.82))
    else:
        surface = body.forms(pen)
    coat = pen.apart()
    coat.flat(skin, *(surface if body.faceted else body.forms(coat.at(-8, -11, 0.98))))
    _markings(coat, look, dark)
    if not body.faceted:
        x = -body.half_width * 0.6
        coat.flat("#ffffffb0", coat.oval(x, -46, 9, 19, 38), coat.oval(x - 13, -18, 4.5))
    pen.inside(*surface, drawn_by=coat)


def _facets(pen: Pen, corners: tuple[Point, ...], color: Color, dark: Color) -> None:
    """Draws a bevel along the body's edges, lit from the upper left."""
    for (x, y), (next_x, next_y) in zip(corners, (*corners[1:], corners[0]), strict=True):
        dx, dy = next_x - x, next_y - y
        lit = (0.85 * dx - 0.52 * dy) / math.hypot(dx, dy)
        tone = mix(color, WHITE, 0.7 * lit) if lit > 0 else mix(color, dark, -lit)
        inner = [(next_x * 0.8, next_y * 0.8), (x * 0.8, y * 0.8)]
        pen.flat(tone, pen.polygon([(x, y), (next_x, next_y), *inner]))


def _markings(pen: Pen, look: Look, dark: Color) -> None:
    match look.pick("markings", ("spots", "stripes", "belly", "sheen", "belt")):
        case "spots":
            spots = ((62, -48, 13), (40, -70, 7), (-64, 44, 12), (-42, 68, 7), (66, 46, 9))
            pen.flat(f"{dark}48", *(pen.oval(*spot) for spot in spots))
        case "stripes":
            sides = (pen, pen.at(0, 0, mirror=-1))
            stripes = ("125,-14 60,2 125,14", "125,22 54,30 125,50", "22,-125 12,-58 2,-125")
            pen.flat(f"{dark}60", *(side.polygon(path) for side in sides for path in stripes))
        case "belly":
            pen.flat("#ffffff58", pen.oval(0, 74, 66, 58))
        case "sheen":
            pen.flat("#ffffff38", pen.line("-110,50 50,-110", 26), pen.line("-90,68 68,-90", 8))
        case _:
            pen.flat(f"{INK}30", pen.line("-120,50 ~0,84 120,50", 9))
            pen.flat(f"{INK}30", pen.line("-120,68 ~0,102 120,68", 9))
