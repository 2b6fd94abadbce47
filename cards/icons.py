"""Paints emoji, on their own and inside text."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from io import BytesIO

import resvg_py
from PIL import Image

from cards.fills import Canvas
from rules.faces import Icon
from rules.icons import icon_code, icon_files
from rules.problems import quoted

# While text is set, each emoji is one private-use character from here on.
_FIRST_STAND_IN = 0x10D000
_FIRST_PICTURE = "\u2600"
_EMOJI = re.compile(
    "[\U0001f1e6-\U0001f1ff]{2}|[0-9#*]\ufe0f?\u20e3|"
    "[^\\x00-\\x7f](?:[\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]|\u200d[^\\x00-\\x7f])*"
)


@cache
def _codes() -> list[str]:
    return list(icon_files())


def with_stand_ins(text: str, has_glyph: Callable[[str], bool]) -> str:
    """A sign of ordinary type, such as ©, stays a letter unless it is typed as an emoji."""

    def stand_in(match: re.Match[str]) -> str:
        code = icon_code(match[0])
        sign = len(match[0]) == 1 and match[0] < _FIRST_PICTURE and has_glyph(match[0])
        if sign or code not in icon_files():
            return match[0]
        return chr(_FIRST_STAND_IN + _codes().index(code))

    return _EMOJI.sub(stand_in, text)


def stands_in(character: str) -> bool:
    return 0 <= ord(character) - _FIRST_STAND_IN < len(_codes())


def code_of(stand_in: str) -> str:
    return _codes()[ord(stand_in) - _FIRST_STAND_IN]


@lru_cache(64)
def picture(code: str, side: int) -> Image.Image:
    png = resvg_py.svg_to_bytes(
        icon_files()[code].read_text(), width=side, height=side, skip_system_fonts=True
    )
    return Image.open(BytesIO(png)).convert("RGBA")


def place(canvas: Canvas, image: Image.Image, x: float, y: float) -> None:
    """With its center at this point of the face."""
    corner = (
        round(x - image.width / 2) - canvas.area.left,
        round(y - image.height / 2) - canvas.area.top,
    )
    canvas.image.paste(image, corner, image)


def paint_icon(canvas: Canvas, icon: Icon) -> list[str]:
    code = icon_code(icon.emoji)
    if code not in icon_files():
        return [f"there is no icon for {quoted(icon.emoji)}"] if icon.emoji else []
    image = picture(code, max(1, min(round(icon.size), max(canvas.image.size) * 2)))
    if icon.turn:
        image = image.rotate(-icon.turn, Image.Resampling.BICUBIC, expand=True)
    place(canvas, image, *icon.center)
    return []
