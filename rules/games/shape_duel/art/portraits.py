"""Draws a whole character, standing on the pen's origin, about 320 units tall with its hat."""

from rules.drawing.faces import Color, Point
from rules.drawing.pen import INK, WHITE, Pen, mix
from rules.games.shape_duel.art import props
from rules.games.shape_duel.art.bodies import Body, body_of, draw_body
from rules.games.shape_duel.art.expressions import YOUNG, draw_expression
from rules.games.shape_duel.art.looks import Look
from rules.games.shape_duel.settings import Character

_LEGS = 46
# From the ground to the hat's brim. A taller character is drawn smaller.
_MAX_HEIGHT = 236
_ACCENTS = ("#ee3f4d", "#2f7de1", "#8c46d8", "#12a889", "#f0559f")
_CAPE = "-50,-40 ~-130,-50 -190,10 ~-160,14 -172,58 ~-134,48 -128,96 ~-96,70 -60,92 40,40"


def draw_portrait(ground: Pen, row: Character, color: Color) -> None:
    look = Look(row.name)
    body = body_of(row.edges, row.symmetry, look)
    accent = look.pick("accent", _ACCENTS)
    running, fierce = "escape" in row.bonus, "attack" in row.bonus
    height = body.bottom + _LEGS
    size = min(_MAX_HEIGHT / (height - body.top), 1)
    ground = ground.at(0, 0, size, mirror=look.pick("facing", (1, -1)))
    pen = ground.at(0, -height, turn=look.between("lean", -5, 3) + (7 if running else 0))

    ground.flat(f"{INK}70", ground.oval(0, 2, 104, 13), blur=3)
    if running:
        _flight(pen, body, look, accent)
    _legs(ground, height, accent, running)
    reach = min(body.half_width + 34, 146)
    waving = not running and "defense" not in row.bonus and look.pick("wave", (False, True))
    front, back = (reach, 14), (-reach, -24 if waving else 42)
    _arm(pen, front)
    _arm(pen, back)
    draw_body(pen, body, color, look)
    middle = pen.at(3, 14 if row.edges == 3 else 2, 1 if row.edges < 10 else 0.92)
    draw_expression(middle, look, color, row.age, fierce)
    hats = (
        props.CHILDRENS_HATS if row.age < YOUNG else props.FIGHTERS_HATS if fierce else props.HATS
    )
    look.pick("hat", hats)(pen.at(0, body.top, 1, look.between("tilt", -12, 6)), accent)

    if fierce:
        look.pick("weapon", props.WEAPONS)(pen.at(*front, 1.08, 14), accent)
    elif "defense" not in row.bonus:
        look.pick("toy", props.TOYS)(pen.at(*front, 1, 0), accent)
    _glove(pen.at(*front))
    if "defense" in row.bonus:
        look.pick("shield", props.SHIELDS)(pen.at(back[0] + 14, back[1], 1.15, -8), accent)
    else:
        _glove(pen.at(*back, mirror=-1))


def _flight(pen: Pen, body: Body, look: Look, accent: Color) -> None:
    if look.pick("flight", ("wings", "cape")) == "wings":
        for side in (1, -1):
            props.wing(pen.at(side * body.half_width * 0.68, -22, 1.05, mirror=side))
    else:
        pen.inked(pen.down(-40, 96, accent, mix(accent, INK, 0.4)), pen.polygon(_CAPE))
        folds = ("-90,-10 ~-130,6 -152,42", "-84,24 ~-108,42 -118,72")
        pen.flat(f"{INK}50", *(pen.line(fold, 3.5) for fold in folds))


def _arm(pen: Pen, hand: Point) -> None:
    x, y = hand
    pen.flat(
        INK,
        pen.line(f"{x * 0.35:.0f},14 ~{x * 0.85:.0f},{max(y, 10) + 34:.0f} {x:.0f},{y:.0f}", 11),
    )


def _glove(pen: Pen) -> None:
    fist = (
        pen.oval(0, 0, 15, 14),
        pen.oval(-9, -10, 6.5),
        *(pen.oval(10, y, 6) for y in (-8, 0, 8)),
    )
    pen.inked(pen.down(-12, 18, WHITE, WHITE, "#cfd3ea"), *fist, width=3.5)
    pen.flat(INK, pen.line("5,-4 15,-4", 2), pen.line("5,4 15,4", 2))


def _legs(ground: Pen, height: float, accent: Color, running: bool) -> None:
    hip = f"{40 - height:.0f}"
    if running:
        dust = ((-122, -8, 13), (-104, -4, 10), (-139, -3, 8), (-160, -5, 4))
        ground.flat("#ffffffd8", *(ground.oval(*puff) for puff in dust))
        legs = (f"16,{hip} ~56,-56 40,-20", f"-14,{hip} ~-18,-8 -62,-40")
        feet = (ground.at(40, 0), ground.at(-80, -48, turn=100))
    else:
        legs = (f"18,{hip} ~46,-52 40,-20", f"-18,{hip} ~-46,-52 -40,-20")
        feet = (ground.at(40, 0), ground.at(-40, 0, mirror=-1))
    ground.flat(INK, *(ground.line(leg, 12) for leg in legs))
    for foot in feet:
        foot.inked(accent, foot.polygon("-13,-2 -11,-25 9,-25 11,-19 ~38,-21 38,-2"), width=3.5)
        foot.inked(WHITE, foot.line("-12,-1 37,-1", 5), width=2.5)
        foot.flat("#ffffff90", foot.oval(21, -13, 6, 2.5, 15))
