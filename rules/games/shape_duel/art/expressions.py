"""Draws a character's eyes, mouth and signs of age, around the middle of its body."""

from rules.drawing.faces import Color
from rules.drawing.pen import GOLD, INK, WHITE, Pen, mix
from rules.games.shape_duel.art.looks import Look

YOUNG = 10
_OLD = 33
_IRISES = ("#2f7de1", "#23a566", "#8a4b22", "#8c46d8")
_GRIN = "-30,20 ~0,27 30,20 ~27,55 0,55 ~-27,55 -30,20"
_SHOUT = "-26,26 ~0,15 28,21 ~32,52 14,52 ~0,48 -16,53 ~-30,52 -26,26"
_GRIT = "-28,27 ~0,25 32,17 ~34,46 4,47 ~-26,48 -28,27"


def draw_expression(pen: Pen, look: Look, color: Color, age: int, fierce: bool) -> None:
    pen.flat("#ff6f9c80", pen.oval(-47, 19, 12, 7), pen.oval(47, 19, 12, 7))
    if age >= _OLD:
        _whiskers(pen, look)
    else:
        _mouth(pen, look, fierce)
    _eyes(pen.at(0, -13, 1.12 if age < YOUNG else 1), look, color, age >= _OLD, fierce)


def _eye(pen: Pen, look: Look, lid: str, color: Color) -> None:
    ball = pen.oval(0, 0, 18, 21)
    pen.inked(WHITE, ball, width=3.2)
    within = pen.apart()
    gaze = within.at(look.between("gaze", -5, 5) * pen.mirror, 2, mirror=pen.mirror)
    gaze.flat(look.pick("iris", _IRISES), gaze.oval(0, 0, 12))
    gaze.flat(INK, gaze.oval(0, 0, 8))
    gaze.flat(WHITE, gaze.oval(-4, -4.5, 4), gaze.oval(4.5, 4.5, 1.8))
    if lid:
        within.inked(mix(color, INK, 0.15), within.polygon(f"{lid} 24,-26 -24,-26"), width=3.2)
    pen.inside(ball, drawn_by=within)


def _eyes(pen: Pen, look: Look, color: Color, old: bool, fierce: bool) -> None:
    moods = ("plain", "mask", "patch", "cyclops") if fierce else ("plain", "wink", "calm", "shades")
    mood = look.pick("eyes", ("spectacles", "monocle", "calm") if old else (*moods, "plain"))
    lid = "-24,-3 24,-21" if fierce else "-24,-8 24,-8" if mood == "calm" else ""
    left, right = pen.at(-24, 0, mirror=-1), pen.at(24, 0)
    if mood == "cyclops":
        _eye(pen.at(0, -5, 1.4), look, "-24,-17 0,-10 24,-17", color)
        return
    if mood == "shades":
        lens = "-19,-17 28,-19 ~30,19 3,18 ~-19,17 -19,-17"
        lenses = (left.polygon(lens), right.polygon(lens), pen.line("-9,-11 9,-11", 2))
        pen.inked(pen.down(-18, 20, "#2b2154", "#7a4fe0"), *lenses)
        pen.flat("#ffffff90", *(pen.line([(x, 6), (x + 12, -10)], 4) for x in (-38, 16)))
        return
    if mood == "mask":
        mask = "0,-20 ~34,-36 62,-26 ~60,30 22,27 0,17 -22,27 ~-60,30 -62,-26 ~-34,-36 0,-20"
        pen.flat("#33265c", pen.polygon(mask))
    _eye(left, look, lid, color)
    if mood == "wink":
        pen.flat(INK, right.line("14,-9 -11,2 ~4,0 16,8", 6))
    elif mood == "patch":
        pen.flat(INK, right.oval(0, 1, 20), pen.line("-14,-40 56,12", 5))
    else:
        _eye(right, look, lid, color)
    if mood in ("spectacles", "monocle"):
        ring = "0,-24 ~23,-23 24,0 ~23,23 0,24 ~-23,23 -24,0 ~-23,-23 0,-24"
        other = left.line(ring, 3.5) if mood == "spectacles" else right.line("22,9 ~38,30 30,52", 1)
        pen.inked(GOLD, right.line(ring, 3.5), other, width=1.8)
    brow = "-15,-21 ~0,-29 19,-32" if fierce else "-11,-32 ~3,-39 16,-30"
    if old:
        pen.inked(WHITE, left.line(brow, 8), right.line(brow, 8), width=2.5)
    elif mood != "mask":
        pen.flat(INK, left.line(brow, 6.5 if fierce else 5), right.line(brow, 6.5 if fierce else 5))


def _mouth(pen: Pen, look: Look, fierce: bool) -> None:
    kinds = ("grit", "shout", "fangs") if fierce else ("grin", "smile", "grin", "tongue")
    kind = look.pick("mouth", kinds)
    if kind in ("smile", "tongue"):
        if kind == "tongue":
            pen.inked("#ff6b8b", pen.polygon("0,37 19,32 ~25,54 13,55 ~1,56 0,37"), width=3)
        else:
            pen.inked(WHITE, pen.polygon("-8,38 8,38 7,47 -7,47"), width=2.5)
        pen.flat(INK, pen.line("-25,26 ~0,47 27,24", 5), pen.line("22,19 32,27", 4))
        return
    mouth = pen.polygon({"grit": _GRIT, "shout": _SHOUT}.get(kind, _GRIN))
    pen.inked(WHITE if kind == "grit" else "#6b1238", mouth, width=3.5)
    within = pen.apart()
    if kind == "grit":
        within.flat(INK, *(within.line([(x, 10), (x + 1, 50)], 2.4) for x in (-12, 3, 18)))
    else:
        within.flat("#ff6b8b", within.oval(3, 55, 19, 14))
        fangs = "-26,10 -24,20 -17,39 -10,27 10,27 17,39 24,20 26,10"
        within.flat(
            WHITE, within.polygon(fangs if kind == "fangs" else "-30,0 -30,28 ~0,35 32,27 32,0")
        )
    pen.inside(mouth, drawn_by=within)


def _whiskers(pen: Pen, look: Look) -> None:
    if look.pick("beard", (True, False)):
        beard = "-38,26 ~-44,62 -22,76 -19,68 ~-12,90 3,98 ~14,86 18,68 23,75 ~44,58 38,26"
        pen.inked(pen.down(30, 98, WHITE, "#cfd3ea"), pen.polygon(beard), width=3)
    pen.inked("#b3305a", pen.oval(0, 40, 11, 9), width=3)
    half = "0,20 ~16,10 28,23 ~40,33 52,19 ~52,45 26,41 ~8,39 0,29"
    halves = (pen.polygon(half), pen.at(0, 0, mirror=-1).polygon(half))
    pen.inked(pen.down(16, 46, WHITE, "#dfe2f3"), *halves, width=3)
