"""A template's colours: a name, "#3366cc" or "{column}", and then a shade such as "dark"."""

import re
from collections.abc import Callable
from typing import Annotated

from pydantic import AfterValidator, Field

from rules.drawing.faces import Color
from rules.drawing.pen import INK, WHITE, mix
from rules.drawing.plain_faces import COLORS, PAPER, ink_on
from rules.problems import suggestion

NAMED = COLORS | {
    "white": WHITE,
    "ink": INK,
    "paper": PAPER,
    "gold": "#c9971c",
    "silver": "#9aa1ad",
    "bronze": "#a5692f",
    "copper": "#b4602f",
    "navy": "#1e3468",
    "cyan": "#1593b0",
    "turquoise": "#17a39a",
    "lime": "#6aa51f",
    "olive": "#6d7226",
    "violet": "#7d45c4",
    "indigo": "#45389e",
    "magenta": "#b52a96",
    "crimson": "#a91d3a",
    "maroon": "#721f2b",
    "amber": "#d98a10",
    "beige": "#d9c9a3",
    "tan": "#b89466",
    "cream": "#f6edd5",
}
SHADES: dict[str, Callable[[Color], Color]] = {
    "deep": lambda color: mix(color, INK, 0.72),
    "dark": lambda color: mix(color, INK, 0.4),
    "light": lambda color: mix(color, WHITE, 0.45),
    "pale": lambda color: mix(color, WHITE, 0.86),
    "contrast": ink_on,
}
_HEX = re.compile("#(?:[0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})")
_PAINT = re.compile(rf"(\{{[^{{}}]+\}}|\S+)(?: ({'|'.join(SHADES)}))?(?: (\d?\d|100)%)?")


def color_named(word: str) -> Color:
    """Returns the colour of a cell such as "Gold", "dark red" or "#36c", or "" if it has none."""
    shade, _, word = word.strip().lower().rpartition(" ")
    if _HEX.fullmatch(word):
        color = word if len(word) > 4 else "#" + "".join(2 * digit for digit in word[1:])
    else:
        color = NAMED.get(word, "")
    if not (color and shade):
        return color
    return SHADES[shade](color) if shade in SHADES else ""


def painted(paint: str, color_of: Callable[[str], Color]) -> Color:
    """Works a paint out. `color_of` gives a column's colour, or "" for none."""
    if not (match := _PAINT.fullmatch(paint)):
        return ""
    base, shade, opacity = match.groups()
    color = color_of(base[1:-1]) if base[0] == "{" else color_named(base)
    if color and shade:
        color = SHADES[shade](color)
    return f"{color[:7]}{round(int(opacity) * 2.55):02x}" if color and opacity else color


def _readable(paint: str) -> str:
    paint = " ".join(paint.split())
    if "{" not in paint:
        paint = re.sub(rf"^({'|'.join(SHADES)}) (\S+)", r"\2 \1", paint.lower())
    if paint and not painted(paint, lambda column: INK):
        hint = suggestion(paint, NAMED).rstrip(".")
        raise ValueError(f"is no colour like #3366cc, red, red dark, red 50% or {{color}}. {hint}")
    return paint


Paint = Annotated[str, Field(max_length=100), AfterValidator(_readable)]
