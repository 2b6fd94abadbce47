"""Draws backdrops, 500 units wide and 480 tall, with the origin where the character stands."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.drawing.faces import Color, Form
from rules.drawing.pen import INK, WHITE, Pen, mix, polar, star
from rules.games.shape_duel.art.looks import Look

Landmarks = Callable[[Pen, Look, Color], None]


@dataclass(frozen=True)
class Scene:
    zenith: Color
    horizon: Color
    land: Color
    landmarks: Landmarks
    # Body colors that stand out against this scene.
    skins: tuple[Color, ...]


def _spread(look: Look, trait: str, count: int) -> list[tuple[float, float]]:
    """Returns `count` x positions from left to right, each paired with a number from 0 to 1."""
    step = 500 / count
    return [
        (
            -250 + step * (n + look.between(f"{trait} x{n}", 0.2, 0.8)),
            look.between(f"{trait} {n}", 0, 1),
        )
        for n in range(count)
    ]


def _clouds(pen: Pen, look: Look) -> None:
    for side in (-1, 1):
        cloud = pen.at(
            side * look.between(f"cloud x{side}", 150, 200),
            -look.between(f"cloud y{side}", 200, 300),
        )
        puffs = (cloud.oval(-16, -8, 18), cloud.oval(10, -15, 23), cloud.line("-40,2 42,2", 22))
        cloud.flat("#ffffffc8", *puffs)


def _hills(pen: Pen, look: Look, color: Color) -> None:
    _clouds(pen, look)
    hills = (pen.oval(x, -20, 130, 60 + 60 * size) for x, size in _spread(look, "hill", 3))
    pen.flat(mix(color, WHITE, 0.35), *hills)
    trees = [pen.at(x, -40, 0.7 + 0.5 * size) for x, size in _spread(look, "tree", 6)]
    crowns = (
        form for tree in trees for form in (tree.oval(0, -44, 22, 27), tree.line("0,-30 0,10", 6))
    )
    pen.flat(mix(color, "#0b5560", 0.45), *crowns)


def _mountains(pen: Pen, look: Look, color: Color) -> None:
    _clouds(pen, look)
    for x, size in sorted(_spread(look, "peak", 4), key=lambda peak: -peak[1]):
        peak = pen.at(x, -20, 1.1 + size)
        peak.flat(mix("#6d7fd0", color, 0.1 + 0.4 * size), peak.polygon("-80,0 0,-100 80,0"))
        peak.flat(WHITE, peak.polygon("-26,-67 0,-100 26,-67 12,-73 2,-60 -10,-73"))
        peak.flat("#3a2f8a38", peak.polygon("0,-100 80,0 18,0 2,-60"))


def _stars(pen: Pen, look: Look) -> None:
    stars = (
        pen.at(x, -130 - 260 * height).polygon(star(4, 4 + n % 3 * 3, 1.5 + n % 3 * 0.6))
        for n, (x, height) in enumerate(_spread(look, "star", 20))
    )
    pen.flat("#fff6cf", *stars)


def _city(pen: Pen, look: Look, color: Color) -> None:
    _stars(pen, look)
    pen.flat("#fff1bd", pen.oval(look.pick("moon", (-172, 172)), -262, 30))
    towers = [(x, -80 - 110 * size) for x, size in _spread(look, "tower", 9)]
    walls = (
        pen.polygon([(x - 27, 0), (x - 27, y), (x, y - 14), (x + 27, y), (x + 27, 0)])
        for x, y in towers
    )
    pen.flat(mix(color, INK, 0.4), *walls)
    windows = (
        pen.line([(x + dx, y + dy), (x + dx, y + dy + 6)], 6)
        for x, y in towers
        for dx, dy in ((-10, 14), (10, 14), (10, 38), (-10, 62))
    )
    pen.flat("#ffd86b", *windows)


def _desert(pen: Pen, look: Look, color: Color) -> None:
    pen.flat("#fff3c4c0", pen.oval(look.pick("sun", (-160, 160)), -205, 52))
    for x, size in _spread(look, "pyramid", 3):
        pyramid = pen.at(x * 1.1, -30, 0.9 + 0.6 * size)
        pyramid.flat(mix(color, "#d0506a", 0.4), pyramid.polygon("-84,0 0,-88 84,0"))
        pyramid.flat("#5b1f6850", pyramid.polygon("26,0 0,-88 84,0"))


def _forest(pen: Pen, look: Look, color: Color) -> None:
    pine = "0,-130 24,-88 13,-88 36,-48 22,-48 48,0 -48,0 -22,-48 -36,-48 -13,-88 -24,-88"
    for layer, tone, tall in (
        ("far", mix(color, "#b8f0d2", 0.45), 1.4),
        ("near", mix(color, INK, 0.25), 0.8),
    ):
        pines = (
            pen.at(x, -24, tall + 0.6 * size).polygon(pine) for x, size in _spread(look, layer, 7)
        )
        pen.flat(tone, *pines)


def _reef(pen: Pen, look: Look, color: Color) -> None:
    weed = "0,0 ~-18,-26 0,-50 ~16,-72 0,-96"
    weeds = (pen.at(x, -24, 0.7 + size).line(weed, 10) for x, size in _spread(look, "weed", 10))
    pen.flat("#0f8f8f", *weeds)
    bubbles = (
        pen.oval(x, -150 - 200 * y, 4 + n % 4 * 3)
        for n, (x, y) in enumerate(_spread(look, "bubble", 13))
    )
    pen.flat("#ffffff60", *bubbles)


def _crystals(pen: Pen, look: Look, color: Color) -> None:
    _stars(pen, look)
    for x, size in _spread(look, "crystal", 8):
        crystal = pen.at(x, -20, 0.6 + size * 0.6 + abs(x) / 400, x / 16)
        crystal.flat(
            mix("#f7a8ff", color, 0.6 - size * 0.5),
            crystal.polygon("-13,0 -20,-82 0,-112 20,-82 13,0"),
        )
        crystal.flat("#3a128050", crystal.polygon("2,0 0,-112 20,-82 13,0"))


def _volcanoes(pen: Pen, look: Look, color: Color) -> None:
    _stars(pen, look)
    for side in (-1, 1):
        cone = pen.at(side * 170, -24, look.between(f"cone {side}", 1.1, 1.7))
        cone.flat(
            mix(color, INK, 0.25), cone.polygon("-100,0 ~-36,-44 -17,-100 17,-100 ~36,-44 100,0")
        )
        lava = "-17,-100 17,-100 24,-82 ~16,-70 11,-84 ~4,-44 -4,-80 ~-14,-64 -23,-84"
        cone.flat("#ffb636", cone.polygon(lava), cone.oval(-7, -112, 4), cone.oval(9, -122, 3))


_YELLOW, _ORANGE, _PINK, _RED = "#ffd23c", "#ff9838", "#ff8cbf", "#ff6257"
_LIME, _MINT, _SKY, _LILAC = "#a5e040", "#4fe0b5", "#4fc0ff", "#b896ff"
SCENES = (
    Scene("#2b8fe8", "#c8f2ff", "#5fbf4e", _hills, (_ORANGE, _PINK, _RED, _YELLOW)),
    Scene("#4a68d8", "#ffd9e6", "#d5e4fa", _mountains, (_RED, _ORANGE, _LIME, _YELLOW)),
    Scene("#1b1b5e", "#8a5fd6", "#4a3d96", _city, (_YELLOW, _MINT, _PINK, _LIME)),
    Scene("#e8506e", "#ffd782", "#efb260", _desert, (_SKY, _MINT, _LILAC, _LIME)),
    Scene("#0f7d7a", "#e4f7a8", "#2f9260", _forest, (_PINK, _ORANGE, _LILAC, _RED)),
    Scene("#0a4f9e", "#4fe0dc", "#ecd391", _reef, (_YELLOW, _ORANGE, _PINK, _RED)),
    Scene("#45157a", "#e56bc4", "#6b38ad", _crystals, (_MINT, _YELLOW, _SKY, _LIME)),
    Scene("#6e1238", "#ff8a3d", "#6b3150", _volcanoes, (_SKY, _MINT, _YELLOW, _LILAC)),
)


def rays(pen: Pen, count: int, length: float) -> list[Form]:
    step = 360 / count
    return [
        pen.polygon([(0, 0), polar(length, step * (n - 0.25)), polar(length, step * (n + 0.25))])
        for n in range(count)
    ]


def draw_scene(pen: Pen, scene: Scene, look: Look) -> None:
    sky = pen.polygon("-290,-500 290,-500 290,0 -290,0")
    pen.flat(pen.down(-360, -50, scene.zenith, scene.horizon), sky)
    burst = pen.at(0, -140, turn=look.between("rays", 0, 30))
    burst.flat(
        burst.around(0, 0, 330, "#ffffff90", "#ffffff30", "#ffffff08"), *rays(burst, 14, 440)
    )
    scene.landmarks(pen, look, scene.land)
    ground = pen.down(-52, 50, mix(scene.land, WHITE, 0.25), scene.land, mix(scene.land, INK, 0.35))
    pen.flat(ground, pen.polygon("-290,-26 ~0,-70 290,-26 290,120 -290,120"))
    stones = (pen.oval(x, -24 + 46 * y, 8 + 8 * y, 2 + 2 * y) for x, y in _spread(look, "stone", 9))
    pen.flat(f"{INK}28", *stones)
