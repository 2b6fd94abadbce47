"""Draws paths and track. A half spans -50 to 50, and paths meet at the middles of its sides."""

import math

from rules.drawing.faces import Color, Point
from rules.drawing.pen import INK, WHITE, Pen
from rules.games.theme_parque.pieces import COMMON, RARE, REGULAR, Half

# The edge color and the surface color of each kind of path.
COLORS: dict[int, tuple[Color, Color]] = {
    REGULAR: ("#9a6b35", "#f6dfa8"),
    COMMON: ("#123c86", "#2f7be0"),
    RARE: ("#55146f", "#a83fd0"),
}
WIDTH = 30
_WAYS = ((0, -1), (1, 0), (0, 1), (-1, 0))
_STEPS = 20
# A path extends this far past an open side, into the print bleed.
_OVERRUN = 12


def _spoke(side: int, inner: float = 0) -> list[Point]:
    x, y = _WAYS[side]
    reaches = (50 - (50 - inner) * step / _STEPS for step in range(_STEPS + 1))
    return [(x * reach, y * reach) for reach in reaches]


def _routes(half: Half) -> list[list[Point]]:
    """Returns a centre line from each open side inwards, as evenly spaced points."""
    sides = [side for side in range(4) if half.opens(side)]
    if len(sides) != 2 or sides[1] - sides[0] == 2:
        return [_spoke(side) for side in sides]
    routes = []
    for side, other in (sides, sides[::-1]):
        (ax, ay), (bx, by) = _WAYS[side], _WAYS[other]
        angles = (math.pi / 4 * step / _STEPS for step in range(_STEPS + 1))
        turns = [(1 - math.sin(angle), 1 - math.cos(angle)) for angle in angles]
        routes.append([(50 * (ax * u + bx * v), 50 * (ay * u + by * v)) for u, v in turns])
    return routes


def _run_on(route: list[Point]) -> list[Point]:
    x, y = route[0]
    return [(x * (1 + _OVERRUN / 50), y * (1 + _OVERRUN / 50)), *route]


def _aside(route: list[Point], step: int, by: float) -> Point:
    """Returns the point that lies `by` units to the side of a centre line, at this step."""
    (ax, ay), (bx, by_) = route[max(step - 1, 0)], route[min(step + 1, len(route) - 1)]
    length = math.hypot(bx - ax, by_ - ay)
    return route[step][0] - by * (by_ - ay) / length, route[step][1] + by * (bx - ax) / length


def _bar(route: list[Point], step: int, reach: float) -> list[Point]:
    return [_aside(route, step, -reach), _aside(route, step, reach)]


def draw_path(pen: Pen, half: Half) -> None:
    edge, surface = COLORS[half.kind]
    routes = _routes(half)
    pen.flat("#1d15332a", *(pen.line(_run_on(route), WIDTH + 9) for route in routes))
    pen.flat(edge, *(pen.line(_run_on(route), WIDTH + 5) for route in routes))
    pen.flat(surface, *(pen.line(_run_on(route), WIDTH) for route in routes))
    marks = (3, 9, 15) if len(routes) <= 2 else (3, 9)
    if half.kind == REGULAR:
        dashes = [route[step : step + 4] for route in routes for step in (2, 12)]
        pen.flat("#c99b55", *(pen.line(dash, 2.6) for dash in dashes))
    elif half.kind == COMMON:
        pen.flat(WHITE, *(pen.oval(*route[step], 4) for route in routes for step in (4, 12, 20)))
    else:
        bars = [_bar(route, step, 9) for route in routes for step in marks]
        hub = [] if len(routes) <= 2 else [pen.polygon("0,-8 8,0 0,8 -8,0")]
        pen.flat("#ffe36e", *(pen.line(bar, 3.6) for bar in bars), *hub)
    if half.tunnel:
        _tunnel(pen.at(0, 0, turn=90 * (int(half.openings).bit_length() - 1)), edge)


def _tunnel(pen: Pen, color: Color) -> None:
    """Draws a tunnel whose mouth faces north."""
    pen.inked("#4f9a45", pen.polygon("-30,-6 ~-34,36 0,36 ~34,36 30,-6"), width=1.4)
    pen.inked("#cfc8bd", pen.polygon("-25,-10 ~-26,24 0,24 ~26,24 25,-10"), width=1.4)
    stones = ("-25,2 -16,1", "25,2 16,1", "-17,18 -11,11", "17,18 11,11", "0,24 0,15")
    pen.flat("#8d857b", *(pen.line(stone, 1.2) for stone in stones))
    pen.flat(pen.down(-10, 8, color, INK), pen.polygon("-16,-11.6 ~-17,15 0,15 ~17,15 16,-11.6"))


def draw_track(pen: Pen, half: Half) -> None:
    routes = _routes(half)
    pen.flat("#1d15332a", *(pen.line(_run_on(route), 30) for route in routes))
    ties = [_bar(route, step, 13) for route in routes for step in (2, 6, 10, 14, 18)]
    pen.flat("#5b3a22", *(pen.line(tie, 3.6) for tie in ties))
    rails = []
    for route in map(_run_on, routes):
        for by in (-8, 8):
            rails.append(pen.line([_aside(route, step, by) for step in range(len(route))], 3.6))
    pen.inked("#f0443a", *rails, width=0.9)
