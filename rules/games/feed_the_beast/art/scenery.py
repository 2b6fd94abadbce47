"""Draws the backdrops of beasts and victims, and the game's emblem."""

from rules.drawing.faces import Box, Color
from rules.drawing.pen import INK, WHITE, Pen, mix, polar, star
from rules.games.feed_the_beast.art import props

# The color of the land, by the beast's level.
LANDS = ("#5fb04a", "#2f9c86", "#b0803a", "#8a4fb0", "#b83434")


def lair(pen: Pen, window: Box, icon: str, land: Color) -> None:
    """Draws a beast in a landscape, with day and night above the card's sun and moon panels."""
    middle, floor = window.x + window.width / 2, window.y + window.height
    scene = pen.apart().at(middle, floor)
    half, tall = window.width / 2, window.height
    scene.flat(scene.down(-tall, 0, "#6cc4ff", "#ffe9b0"), window)
    night = scene.polygon([(70, -tall), (half, -tall), (half, 0), (-70, 0)])
    scene.flat(scene.down(-tall, 0, "#1b1650", "#6a4bb5"), night)
    stars = ((120, 470), (210, 300), (330, 270), (170, 390), (345, 480), (290, 200))
    scene.flat("#fff6c8", *(scene.at(x, -y).polygon(star(4, 11, 4)) for x, y in stars))
    props.sun(scene.at(80 - half, 150 - tall, 1.15))
    props.moon(scene.at(half - 80, 150 - tall, 1.05))
    peaks = (
        "-400,0 -400,-190 -310,-260 -230,-170 -150,-230 0,-120 170,-240 250,-160 330,-220 400,-170"
    )
    scene.flat(mix(land, "#40407a", 0.6), scene.polygon(f"{peaks} 400,0"))
    hills = scene.polygon("-400,0 -400,-130 ~-220,-190 0,-110 ~220,-170 400,-110 400,0")
    scene.inked(scene.down(-160, 0, land, mix(land, INK, 0.5)), hills, width=3)
    scene.flat("#fff8d8b0", scene.oval(0, -245, 185), blur=30)
    scene.flat(f"{INK}60", scene.oval(0, -48, 190, 24), blur=6)
    scene.icon(icon, 0, -245, 500)
    pen.inked(INK, window, width=6)
    pen.inside(window, drawn_by=scene)


def dungeon(pen: Pen, window: Box, icon: str) -> None:
    """Draws a victim in a prison cell whose bars have been bent apart."""
    scene = pen.apart().at(window.x + window.width / 2, window.y + window.height / 2)
    scene.flat("#39334f", window)
    stones = (
        Box(*scene.point(column * 130 + row % 2 * 65, row * 74), 122, 66, 12)
        for row in range(-5, 5)
        for column in range(-4, 3)
    )
    scene.flat("#57506f", *stones)
    scene.flat("#ffdf8ec0", scene.oval(0, 20, 210), blur=40)
    scene.icon(icon, 0, 36, 470)
    for side in (1, -1):
        bars = scene.at(0, 0, mirror=side)
        forms = bars.line("130,-330 ~340,20 130,330", 18), bars.line("285,-330 285,330", 18)
        bars.inked(bars.down(-300, 300, "#d5d8e6", "#7f86a3"), *forms)
    pen.inked(INK, window, width=6)
    pen.inside(window, drawn_by=scene)


def maw(pen: Pen) -> None:
    """Draws the game's emblem, 500 units across: an open mouth under two eyes."""
    for side in (1, -1):
        horn = pen.at(0, 0, mirror=side)
        horn.inked(
            props.PAPER, horn.polygon("90,-190 ~190,-220 200,-320 ~270,-200 185,-115"), width=7
        )
    fur = [pen.oval(*polar(205, turn), 42) for turn in range(0, 360, 20)]
    pen.inked(pen.down(-240, 240, "#7fd05a", "#2f8a48"), pen.oval(0, 0, 215), *fur, width=7)
    mouth = pen.polygon("-165,-10 ~0,30 165,-10 ~160,185 0,185 ~-160,185 -165,-10")
    pen.inked("#5c1026", mouth, width=7)
    inside = pen.apart()
    inside.flat("#ef5f78", inside.oval(0, 180, 105, 70))
    teeth = (inside.at(x, -12).polygon("-32,0 32,0 0,74") for x in range(-128, 129, 64))
    inside.inked(WHITE, *teeth)
    pen.inside(mouth, drawn_by=inside)
    for x in (-75, 75):
        pen.inked(WHITE, pen.oval(x, -95, 48, 54), width=6)
        pen.flat(INK, pen.oval(x * 0.88, -82, 21))
        pen.flat(WHITE, pen.oval(x * 0.88 - 7, -90, 7))
