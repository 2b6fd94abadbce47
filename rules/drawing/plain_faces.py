"""Card faces for games that draw none of their own."""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, Field

from rules.drawing.art import GLYPH
from rules.drawing.faces import (
    MARGIN,
    POKER,
    Box,
    Color,
    Ellipse,
    Face,
    Figure,
    Icon,
    Linear,
    Picture,
    Shape,
    Text,
)
from rules.drawing.pen import GOLD, INK, WHITE, mix

COLORS = {
    "blue": "#2563b8",
    "red": "#c2342c",
    "green": "#237a46",
    "purple": "#6b3fb5",
    "orange": "#c2570c",
    "teal": "#0f7680",
    "pink": "#b8327c",
    "brown": "#7a5230",
    "yellow": "#e8b021",
    "black": "#2b2938",
    "grey": "#646272",
    "gray": "#646272",
    "white": "#e9e5db",
}
PAPER = "#fffaf0"
WIDTH, HEIGHT = POKER
_WHOLE = Box(-MARGIN, -MARGIN, WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN)
_INNER = WIDTH - 2 * MARGIN
_BADGE = 132
# The most characters that a corner's caption has room for.
MAX_CAPTION = 12


def _known_color(text: str) -> str:
    text = text.lower()
    if text and text not in COLORS and not re.fullmatch("#[0-9a-f]{6}", text):
        raise ValueError(f"is neither like #3366cc nor one of {', '.join(COLORS)}")
    return text


CardColor = Annotated[
    str,
    Field(max_length=20, description="Such as red, or #3366cc. Left out, it is its deck's."),
    AfterValidator(_known_color),
]


def deck_color(number: int) -> Color:
    return list(COLORS.values())[number % 8]


def back_key(deck: str) -> str:
    """Returns the face key of a deck's back. The first deck uses the key "back" instead."""
    return f"back of {deck}"


def ink_on(color: Color) -> Color:
    red, green, blue = bytes.fromhex(color[1:7])
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 150 else WHITE


def _badge(text: str, left: bool, top: bool, color: Color) -> list[Shape]:
    x = MARGIN if left else WIDTH - MARGIN - _BADGE
    y = MARGIN if top else HEIGHT - MARGIN - _BADGE
    middle, radius = (x + _BADGE / 2, y + _BADGE / 2), _BADGE / 2
    return [
        Figure((Ellipse(middle, radius, radius),), mix(color, INK, 0.6)),
        Figure((Ellipse(middle, radius - 7, radius - 7),), GOLD if left else WHITE),
        Text(text, Box(x, y, _BADGE, _BADGE).inset(16), 88, INK, "display"),
    ]


def corner_caption(words: str, place: int) -> list[Shape]:
    """Says what a corner's value is, at the foot of its badge. Places count as in `card_face`."""
    x = MARGIN if place % 2 == 0 else WIDTH - MARGIN - _BADGE
    y = MARGIN + _BADGE if place < 2 else HEIGHT - MARGIN
    tab = Box(x - 3, y - 30, _BADGE + 6, 33, 14)
    return [Figure((tab,), INK), Text(words, tab.inset(3), 26, WHITE, "bold")]


def card_face(
    title: str,
    *,
    text: str = "",
    icon: str = "",
    color: str = "blue",
    subtitle: str = "",
    corners: Sequence[str] = (),
) -> list[Shape]:
    """Returns the shapes of a plain poker-size card.

    `corners` are the texts at the top left, top right, bottom left and bottom right.
    """
    color = COLORS.get(color, color)
    corners = [*corners, "", "", "", ""][:4]
    left, right = ((_BADGE + 10) * bool(each) for each in corners[:2])
    top, bottom = MARGIN + _BADGE + 16, HEIGHT - MARGIN
    # The words keep clear of the lower badges.
    floor = bottom - (_BADGE if any(corners[2:]) else 24)
    shapes: list[Shape] = [
        Figure((_WHOLE,), Linear((0, 0), (0, HEIGHT), (color, mix(color, INK, 0.35)))),
        Figure((Box(MARGIN, top, _INNER, bottom - top, 30),), PAPER),
        Text(
            title,
            Box(MARGIN + left, MARGIN, _INNER - left - right, _BADGE),
            92,
            ink_on(color),
            "display",
        ),
    ]
    if icon or not text:
        height = (
            (270 if len(text) > 140 else 400) if text else floor - top - 20 - 90 * bool(subtitle)
        )
        window = Box(MARGIN + 20, top + 20, _INNER - 40, height, 18)
        shapes.append(Figure((window,), mix(color, WHITE, 0.82)))
        if GLYPH.fullmatch(icon):
            shapes.append(Picture(icon, window))
        elif icon:
            shapes.append(Icon(icon, (WIDTH / 2, window.y + height / 2), min(height, 560)))
        else:
            shapes.append(Text(title, window.inset(30), 170, mix(color, INK, 0.6), "display"))
        top += height + 20
    if subtitle:
        band = Box(MARGIN + 20, top + 14, _INNER - 40, 72, 18)
        shapes += [
            Figure((band,), color),
            Text(subtitle, band.inset(8), 50, ink_on(color), "bold"),
        ]
        top += 86
    if text:
        shapes.append(
            Text(text, Box(MARGIN + 32, top + 14, _INNER - 64, floor - top - 14), 60, INK)
        )
    for place, corner in enumerate(corners):
        if corner:
            shapes += _badge(corner, place % 2 == 0, place < 2, color)
    return shapes


def back_face(key: str, title: str, color: Color) -> Face:
    dots = tuple(
        Ellipse((x + 47 * (row % 2), 75 * row), 15, 15)
        for row in range(15)
        for x in range(0, 800, 94)
    )
    plate = Box(90, 385, WIDTH - 180, 280, 44)
    shapes = (
        Figure((_WHOLE,), Linear((0, 0), (WIDTH, HEIGHT), (color, mix(color, INK, 0.55)))),
        Figure(dots, "#ffffff26"),
        Figure((plate.inset(-9),), GOLD),
        Figure((plate,), mix(color, INK, 0.7)),
        Text(title, plate.inset(30), 120, WHITE, "display"),
    )
    return Face(key, f"Back of {title}", 0, POKER, shapes)
