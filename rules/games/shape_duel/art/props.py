"""Draws hats, weapons and toys. A hat stands on the pen's origin, and a tool is gripped there."""

from rules.drawing.faces import Color
from rules.drawing.pen import GOLD, INK, WHITE, Pen, mix, star

STEEL, DARK_STEEL, WOOD, RED = "#eef4fb", "#a5b6d1", "#a9683a", "#ee3f4d"


def sword(pen: Pen, color: Color = GOLD) -> None:
    pen.inked(STEEL, pen.polygon("-11,-18 -13,-96 0,-120 13,-96 11,-18"))
    pen.flat(DARK_STEEL, pen.polygon("0,-18 0,-120 13,-96 11,-18"))
    pen.inked(WOOD, pen.line("0,-14 0,16", 9))
    pen.inked(GOLD, pen.line("-24,-22 ~0,-12 24,-22", 9), pen.oval(0, 22, 7))
    pen.flat(color, pen.oval(0, -17, 3.5))


def hammer(pen: Pen, color: Color) -> None:
    pen.inked(WOOD, pen.line("0,-70 0,26", 10))
    pen.inked(
        pen.down(-110, -62, STEEL, DARK_STEEL),
        pen.polygon("-36,-112 0,-106 36,-112 36,-60 0,-66 -36,-60"),
    )
    pen.inked(color, pen.polygon("-8,-109 8,-109 8,-63 -8,-63"), width=3)


def axe(pen: Pen, color: Color) -> None:
    pen.inked(WOOD, pen.line("0,-108 0,26", 9))
    blade = "-18,-94 4,-94 ~20,-98 30,-118 ~62,-82 32,-44 ~20,-68 4,-72 -18,-74"
    pen.inked(DARK_STEEL, pen.polygon(blade))
    pen.flat(WHITE, pen.polygon("30,-118 ~62,-82 32,-44 27,-54 ~46,-82 25,-109"))
    pen.inked(color, pen.oval(0, -83, 5), width=2.5)


def mace(pen: Pen, color: Color) -> None:
    pen.inked(WOOD, pen.line("0,-70 0,26", 9))
    head = pen.at(0, -80)
    head.inked(STEEL, head.polygon(star(8, 39, 20)), width=3.5)
    head.inked(head.around(-8, -9, 34, mix(color, WHITE, 0.5), color), head.oval(0, 0, 23), width=3)


def shield(pen: Pen, color: Color) -> None:
    rim = "0,-52 ~20,-38 44,-40 ~50,30 0,56 ~-50,30 -44,-40 ~-20,-38 0,-52"
    pen.inked(pen.down(-50, 50, WHITE, DARK_STEEL), pen.polygon(rim))
    field = pen.at(0, 0, 0.78)
    field.flat(color, field.polygon(rim))
    field.flat(f"{INK}38", field.polygon("0,-52 ~20,-38 44,-40 ~50,30 0,56"))
    pen.flat(GOLD, pen.polygon(star(4, 25, 9)))


def buckler(pen: Pen, color: Color) -> None:
    pen.inked(pen.down(-46, 46, "#ffe9a0", "#d98f1c"), pen.oval(0, 0, 46))
    pen.inked(color, pen.oval(0, 0, 35), width=2)
    pen.flat("#ffffffc8", pen.polygon(star(8, 33, 17)))
    pen.inked(pen.around(-4, -4, 16, WHITE, DARK_STEEL), pen.oval(0, 0, 11), width=3)


def wing(pen: Pen) -> None:
    feathers = (
        "0,6 ~2,-48 46,-62 ~72,-68 92,-88 ~98,-56 72,-42 88,-42 "
        "~84,-16 56,-14 68,-8 ~56,12 34,6 ~20,24 0,6"
    )
    pen.inked(pen.down(-70, 20, WHITE, WHITE, "#bfdcf7"), pen.polygon(feathers))
    pen.flat("#8fb4de", pen.line("72,-42 ~52,-34 38,-32", 3), pen.line("56,-14 ~42,-12 28,-15", 3))


def balloon(pen: Pen, color: Color) -> None:
    pen.flat(INK, pen.line("0,14 ~-6,-24 2,-54", 3))
    fill = pen.around(-8, -100, 56, mix(color, WHITE, 0.45), color)
    pen.inked(fill, pen.oval(2, -88, 28, 33), pen.polygon("2,-60 9,-49 -5,-49"), width=3.5)
    pen.flat("#ffffffc0", pen.oval(-10, -101, 5, 9, 30))


def pennant(pen: Pen, color: Color) -> None:
    flag = "2,-108 ~24,-118 34,-102 ~42,-92 58,-94 ~46,-70 30,-72 ~16,-76 2,-62"
    pen.inked(color, pen.polygon(flag), width=3.5)
    pen.inked(WOOD, pen.line("0,-110 0,26", 6), width=3.5)
    pen.inked(GOLD, pen.oval(0, -115, 6), width=3)


def crown(pen: Pen, color: Color) -> None:
    tips = (pen.oval(-42, -38, 5), pen.oval(0, -50, 5), pen.oval(42, -38, 5))
    band = pen.polygon("-34,6 -42,-36 -18,-18 0,-48 18,-18 42,-36 34,6 ~0,13 -34,6")
    pen.inked(pen.down(-46, 10, "#fff1a8", GOLD, "#e8991c"), band, *tips)
    pen.inked(color, pen.oval(0, -6, 6), pen.oval(-21, -4, 3.5), pen.oval(21, -4, 3.5), width=2)


def wizard_hat(pen: Pen, color: Color) -> None:
    cone = pen.polygon("-36,0 ~-22,-54 8,-64 ~34,-68 48,-44 ~32,-50 24,-44 36,0")
    pen.inked(pen.down(-60, 14, color, mix(color, INK, 0.4)), cone, pen.oval(0, 3, 60, 11))
    pen.flat(GOLD, pen.line("-32,-8 ~0,0 31,-8", 7), pen.at(-1, -32).polygon(star(5, 12, 5)))


def top_hat(pen: Pen, color: Color) -> None:
    tube = pen.polygon("-29,2 -35,-50 ~0,-60 35,-50 29,2")
    pen.inked("#41366b", tube, pen.line("-48,-1 ~0,13 48,-1", 9))
    pen.flat(color, pen.polygon("-31,-17 ~0,-10 31,-17 29,-2 ~0,5 -29,-2"))
    pen.flat("#ffffff48", pen.line("-23,-45 -21,-23", 6))


def horned_helmet(pen: Pen, color: Color) -> None:
    horn = "34,-2 ~78,-8 66,-56 ~58,-28 28,-24"
    pen.inked("#fff3d6", pen.polygon(horn), pen.at(0, 0, mirror=-1).polygon(horn))
    dome = pen.polygon("-44,8 ~-42,-38 0,-38 ~42,-38 44,8")
    pen.inked(pen.around(-14, -26, 60, WHITE, DARK_STEEL), dome)
    pen.inked(color, pen.line("-44,8 ~0,1 44,8", 11), width=3)
    pen.flat(GOLD, *(pen.oval(x, 5.5, 2.8) for x in (-30, -10, 10, 30)))


def feathered_cap(pen: Pen, color: Color) -> None:
    pen.inked(WHITE, pen.polygon("16,-14 ~20,-58 66,-60 ~60,-22 16,-14"), width=3)
    pen.flat(DARK_STEEL, pen.line("20,-18 ~38,-42 56,-52", 2.5))
    pen.inked(color, pen.polygon("-46,6 ~-20,-44 6,-40 ~30,-26 42,6"))
    pen.inked(mix(color, INK, 0.3), pen.polygon("-62,10 ~0,-2 44,-16 48,9 ~0,16 -62,10"), width=3)


def party_hat(pen: Pen, color: Color) -> None:
    pen.inked(color, pen.polygon("-28,6 0,-52 28,6 ~0,16 -28,6"))
    pen.flat(
        "#ffffffd0",
        pen.polygon("-21,-8 14,-23 18,-14 -26,3"),
        pen.polygon("-12,-28 7,-38 10,-31 -16,-19"),
    )
    pen.inked(GOLD, pen.at(0, -54).polygon(star(8, 12, 7)), width=3)


def propeller_cap(pen: Pen, color: Color) -> None:
    pen.inked(
        GOLD,
        pen.line("0,-26 0,-42", 3),
        pen.oval(-20, -46, 19, 5, 10),
        pen.oval(20, -46, 19, 5, 10),
        width=3,
    )
    pen.inked(color, pen.polygon("-38,8 ~-36,-28 0,-28 ~36,-28 38,8"))
    pen.flat(WHITE, pen.polygon("-15,8 ~-14,-18 0,-28 ~14,-18 15,8"))
    pen.inked(GOLD, pen.line("-38,8 ~10,2 58,11", 7), width=3)


def flower(pen: Pen, color: Color) -> None:
    leaf = pen.polygon("0,-8 ~-10,-38 -38,-28 ~-26,-2 0,-8")
    pen.inked("#58c95c", pen.line("0,6 ~-2,-20 12,-34", 5), leaf, width=3)
    bloom = pen.at(14, -40)
    bloom.inked(WHITE, *(bloom.oval(x, y, 9) for x, y in star(3, 14, 14)), width=3)
    bloom.inked(color, bloom.oval(0, 0, 7), width=2)


WEAPONS = (sword, hammer, axe, mace)
SHIELDS = (shield, buckler)
TOYS = (balloon, pennant)
FIGHTERS_HATS = (horned_helmet, feathered_cap, crown, horned_helmet, top_hat)
CHILDRENS_HATS = (propeller_cap, party_hat, flower)
HATS = (crown, wizard_hat, feathered_cap, top_hat, flower, horned_helmet, party_hat)
