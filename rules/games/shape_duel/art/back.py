"""The back of every card."""

from rules.drawing.faces import MARGIN, POKER, Box, Clipped, Outline, Shape, Text
from rules.drawing.pen import GOLD, INK, WHITE, Pen, polar, star
from rules.games.shape_duel.art.bodies import body_of, draw_body
from rules.games.shape_duel.art.expressions import draw_expression
from rules.games.shape_duel.art.looks import Look
from rules.games.shape_duel.art.props import DARK_STEEL, STEEL, WOOD
from rules.games.shape_duel.art.scenery import rays


def back() -> tuple[Shape, ...]:
    card, window = Box(0, 0, *POKER), Box(0, 0, *POKER, 64).inset(MARGIN)
    pen = Pen().at(POKER[0] / 2, POKER[1] / 2)
    pen.flat(INK, card.inset(-MARGIN))
    pen.flat(pen.down(-500, 500, "#ffe9a0", "#d98f1c", "#ffe9a0"), window.inset(-7))
    pen.shapes.append(Clipped((window,), _pattern(pen.apart(), window)))

    for side in (1, -1):
        _long_sword(pen.at(0, 0, turn=side * 38))
    pen.flat(f"{INK}90", pen.oval(0, 14, 252), blur=12)
    medal = pen.down(-240, 240, "#ffe9a0", GOLD, "#d98f1c")
    pen.inked(medal, pen.polygon(star(16, 256, 226)), width=7)
    pen.inked(pen.around(0, -60, 280, "#f4566a", "#9c1a4a"), pen.oval(0, 0, 206), width=6)
    for word, y, size, color in (("SHAPE", 388, 116, WHITE), ("DUEL", 492, 140, GOLD)):
        box = Box(165, y - 10, 420, size * 1.2 + 24)
        pen.write(Text(word, box.moved(0, 8), size, INK, "display", outline=Outline(INK, 9)))
        pen.write(Text(word, box, size, color, "display", outline=Outline(INK, 9)))
    for y, edges, color in ((-365, 3, "#4fe0b5"), (365, 6, "#ff9838")):
        look, mascot = Look("back"), pen.at(0, y + (12 if edges == 3 else 0), 0.78)
        draw_body(mascot, body_of(edges, 1, look), color, look)
        draw_expression(mascot.at(0, 14 if edges == 3 else 0), look, color, 20, edges == 3)
    return tuple(pen.shapes)


def _long_sword(pen: Pen) -> None:
    pen.inked(STEEL, pen.polygon("-30,290 -34,-390 0,-460 34,-390 30,290"), width=7)
    pen.flat(DARK_STEEL, pen.polygon("0,290 0,-460 34,-390 30,290"))
    pen.inked(WOOD, pen.line("0,310 0,400", 28), width=7)
    pen.inked(GOLD, pen.line("-68,288 ~0,320 68,288", 26), pen.oval(0, 414, 24), width=7)


def _pattern(pen: Pen, window: Box) -> tuple[Shape, ...]:
    pen.flat(pen.around(0, 0, 620, "#8a55e8", "#4a2aa0", "#241660"), window)
    pen.flat("#ffffff14", *rays(pen, 18, 700))
    tiles = (
        pen.at(column * 96 + row % 2 * 48, row * 84).polygon(
            polar(19, 360 * corner / sides) for corner in range(sides)
        )
        for row in range(-6, 7)
        for column in range(-4, 4)
        for sides in [3 + (row + column) % 4]
    )
    pen.flat("#ffffff20", *tiles)
    return tuple(pen.shapes)
