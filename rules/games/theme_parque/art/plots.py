"""Draws the halves that show an item, and the entrance's gate."""

from rules.drawing.faces import Box, Color, Outline, Point, Text, Typeface
from rules.drawing.pen import GOLD, INK, WHITE, Pen, polar, star
from rules.games.theme_parque.settings import ItemRow

RED = "#e03a3e"
CREAM = "#fff6e0"
# Text stays this far from a half's middle, to keep clear of the cut.
_REACH = 41


def box(pen: Pen, left: float, top: float, right: float, bottom: float, radius: float = 0) -> Box:
    """Converts a rectangle in a pen's coordinates to a Box. The pen must not be turned."""
    x, y = pen.point(left, top)
    return Box(x, y, pen.length(right - left), pen.length(bottom - top), pen.length(radius))


def _write(pen: Pen, text: str, place: Box, size: int, color: Color, face: Typeface) -> None:
    pen.write(Text(text, place, size, color, face, min_size=16))


def draw_item(pen: Pen, row: ItemRow, rule: str) -> None:
    if row.kind == "attraction":
        _fairground(pen)
    elif row.kind == "stall":
        _booth(pen)
    else:
        pen.flat("#ffffff38", pen.oval(0, -10, 31))
    low = 4 if row.kind == "stall" else 0
    if row.icon:
        pen.icon(row.icon, 0, -11 + low, 58 - 3 * low)
    else:
        _write(pen, row.name[0].upper(), box(pen, -22, -32, 22, 12), 150, INK, "display")
    _sign(pen, row.name, rule, 17 if rule else 26)
    _badge(pen, row, (-31, -31))


def draw_station(pen: Pen, row: ItemRow, rule: str, upright: bool) -> None:
    """Draws a coaster's station: a hall over the track, with a platform on each closed side."""
    across = pen.at(0, 0, turn=0 if upright else 90)
    across.inked("#ffd98a", across.polygon("-46,-36 46,-36 46,36 -46,36"), width=1.2)
    across.flat(RED, *(across.line(f"{x},-32 {x},32", 2) for x in (-42, 42)))
    pen.icon(row.icon or "🚉", 0, -12, 42)
    _sign(pen, row.name, rule, 10, 35)
    _badge(pen, row, (-28, -26))


def _fairground(pen: Pen) -> None:
    plot, burst = box(pen, -45, -45, 45, 45, 9), pen.apart()
    pen.inked("#ffd45e", plot, width=1.2)
    rays = (
        burst.at(0, -10).polygon([(0, 0), polar(80, turn), polar(80, turn + 15)])
        for turn in range(0, 360, 30)
    )
    burst.flat("#ffeeb0", *rays)
    pen.inside(plot, drawn_by=burst)


def _booth(pen: Pen) -> None:
    pen.inked("#e3f6f7", box(pen, -43, -40, 43, 45, 3), width=1.2)
    stripes = [box(pen, -45.5 + 13 * step, -45, -32.5 + 13 * step, -27, 6) for step in range(7)]
    pen.inked(WHITE, *stripes, box(pen, -45.5, -45, 45.5, -36), width=1.2)
    tops = [box(pen, -45.5 + 13 * step, -45, -32.5 + 13 * step, -36) for step in range(0, 7, 2)]
    pen.flat(RED, *stripes[::2], *tops)


def _sign(pen: Pen, name: str, rule: str, top: float, reach: float = _REACH) -> None:
    bottom = top + (24 if rule else 14)
    pen.inked(CREAM, box(pen, -reach - 0.5, top, reach + 0.5, bottom + 0.5, 4), width=1)
    title = box(pen, 1 - reach, top + 0.5, reach - 1, top + (12 if rule else 14))
    _write(pen, name, title, 44, INK, "display")
    if rule:
        _write(pen, rule, box(pen, 1.5 - reach, top + 11, reach - 1.5, bottom), 23, INK, "bold")


def _badge(pen: Pen, row: ItemRow, place: Point) -> None:
    if not row.badge():
        return
    pen = pen.at(*place)
    if row.kind == "stall":
        pen = pen.at(0, 20)
        pen.inked("#0d7f86", box(pen, -9.5, -9.5, 9.5, 9.5, 3), width=1.2)
    elif row.kind == "decoration":
        pen.inked("#17703f" if row.amount > 0 else "#4a4458", pen.oval(0, 0, 11), width=1.2)
    else:
        pen.inked(RED, pen.polygon(star(10, 14.5, 11.5)), width=1.2)
    _write(pen, row.badge(), box(pen, -9.5, -9, 9.5, 9), 62, WHITE, "display")


def draw_banner(pen: Pen, words: str) -> None:
    """Draws two towers with a sign between them. The pen must be at the domino's middle."""
    for side in (1, -1):
        tower = pen.at(0, 0, mirror=side).at(41, 0, 0.8)
        tower.inked(CREAM, tower.polygon("-9,-14 9,-14 9,22 -9,22"), width=1.4)
        tower.inked(
            GOLD, tower.polygon("0,-46 14,-41 0,-36"), tower.line("0,-46 0,-30", 1), width=1
        )
        tower.inked(RED, tower.polygon("-13,-13 0,-34 13,-13"), width=1.4)
        tower.flat(INK, tower.polygon("-4,22 -4,10 ~0,3 4,10 4,22"))
    pen.inked(RED, box(pen, -35, -11, 35, 11, 4), width=1.4)
    bulbs = (pen.oval(x, y, 1) for x in range(-30, 31, 6) for y in (-8.4, 8.4))
    pen.flat(GOLD, *bulbs)
    size = round(pen.length(12))
    outline = Outline(INK, pen.length(0.7))
    pen.write(Text(words, box(pen, -33, -8, 33, 8), size, WHITE, "display", outline=outline))
