"""Draws what all the cards share: wood, parchment, ribbons and food tokens."""

from rules.drawing.faces import MARGIN, Box, Color, Form, Outline, Text
from rules.drawing.pen import GOLD, INK, WHITE, Pen, mix, polar, star

PAPER = "#fff4d9"
OLD_PAPER = "#f0d9a4"
BROWN = "#4a2a17"
RED = "#b8322f"
# By tier. The rim's shape tells the tiers apart too.
TIER_COLORS = {1: "#5aa843", 2: "#3d86dc", 3: "#f2a71b"}


def wood(pen: Pen, size: tuple[int, int], color: Color) -> None:
    width, height = size
    pen.flat(pen.down(0, height, color, mix(color, INK, 0.35)), Box(0, 0, *size).inset(-MARGIN))
    planks = range(0, width + 1, width // 5)
    pen.flat(f"{INK}55", *(Box(x - 2, -MARGIN, 4, height + 2 * MARGIN) for x in planks))
    grain = (
        pen.line(f"{x},{y} ~{x + 12},{y + 110} {x - 3},{y + 230}", 3)
        for x in range(14, width, 47)
        for y in range(x * 37 % 300 - 200, height, 380)
    )
    pen.flat("#ffffff12", *grain)


def parchment(pen: Pen, box: Box, color: Color = PAPER) -> None:
    pen.flat(f"{INK}60", box.moved(0, 8), blur=5)
    pen.inked(pen.down(box.y, box.y + box.height, color, mix(color, OLD_PAPER, 0.55)), box)


def ribbon(pen: Pen, words: str, middle: float, top: float, width: float, color: Color) -> None:
    for side in (1, -1):
        tail = pen.at(middle + side * width / 2, top, mirror=side)
        tail.inked(mix(color, INK, 0.3), tail.polygon("-30,28 62,28 38,72 62,116 -30,116"))
        tail.flat(INK, tail.polygon("-30,98 0,98 -30,120"))
    band = Box(middle - width / 2, top, width, 100, 10)
    pen.inked(pen.down(top, top + 100, mix(color, WHITE, 0.18), color), band, width=5)
    pen.flat(GOLD, Box(band.x, top + 7, width, 3), Box(band.x, top + 90, width, 3))
    place = Box(band.x + 12, top + 4, width - 24, 92)
    pen.write(Text(words, place, 68, WHITE, "display", outline=Outline(INK, 4), min_size=16))


def token(pen: Pen, tier: int) -> None:
    """Draws an empty token, 100 units across: round, scalloped or a star, by its tier."""
    color = TIER_COLORS[tier]
    forms: list[Form] = [pen.polygon(star(12, 52, 43)) if tier == 3 else pen.oval(0, 0, 47)]
    if tier == 2:
        forms = [pen.oval(0, 0, 42), *(pen.oval(*polar(39, at), 10) for at in range(0, 360, 30))]
    pen.inked(pen.down(-50, 50, mix(color, WHITE, 0.3), mix(color, INK, 0.15)), *forms, width=2.4)
    pen.flat(pen.around(0, -8, 44, WHITE, mix(color, WHITE, 0.8)), pen.oval(0, 0, 37))


def sun(pen: Pen) -> None:
    """Draws the sun, 100 units across like the moon."""
    pen.inked("#ff9a2e", pen.polygon(star(12, 50, 36)), width=2.5)
    pen.inked(pen.around(-8, -10, 42, "#fff7b8", GOLD), pen.oval(0, 0, 31), width=2)
    pen.flat(BROWN, pen.oval(-10, -5, 3, 4), pen.oval(10, -5, 3, 4))
    pen.flat(BROWN, pen.line("-12,8 ~0,21 12,8", 3))


def moon(pen: Pen) -> None:
    crescent = pen.polygon(
        "14,-44 ~-42,-44 -42,4 ~-38,46 8,45 ~32,42 42,22 ~-2,30 -6,-8 ~-6,-32 14,-44"
    )
    pen.inked(pen.down(-40, 40, WHITE, "#c9c8ff"), crescent, width=2.5)
    pen.flat(INK, pen.line("-31,0 ~-25,7 -18,1", 2.6))
    pen.flat(GOLD, pen.at(26, -12).polygon(star(4, 14, 5)))
