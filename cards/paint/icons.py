"""Paints emoji and uploaded art, on their own and inside text."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from io import BytesIO
from itertools import cycle

import resvg_py
from PIL import Image

from cards.paint.fills import Canvas
from cards.paint.uploads import opened, within
from rules.drawing.art import GLYPH
from rules.drawing.faces import Icon
from rules.drawing.icons import icon_code, icon_files
from rules.problems import quoted

# During typesetting, each emoji is replaced by a private-use character, from this code on.
_FIRST_STAND_IN = 0x10D000
_FIRST_PICTURE = "\u2600"
# Uploaded pictures reuse this many further stand-ins in turn. No one text holds that many.
_PICTURE_SLOTS = 1000
_slots = cycle(range(-_PICTURE_SLOTS, 0))
MISSING = "an uploaded picture is missing, so it is left out"
_EMOJI = re.compile(
    "[\U0001f1e6-\U0001f1ff]{2}|[0-9#*]\ufe0f?\u20e3|"
    "[^\\x00-\\x7f](?:[\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]|\u200d[^\\x00-\\x7f])*"
)


@cache
def _codes() -> list[str]:
    return [*icon_files(), *[""] * _PICTURE_SLOTS]


def _picture_stand_in(match: re.Match[str]) -> str:
    if match[0] not in _codes():
        _codes()[next(_slots)] = match[0]
    return chr(_FIRST_STAND_IN + _codes().index(match[0]))


def missing_pictures(text: str) -> list[str]:
    return [MISSING for picture in GLYPH.findall(text) if opened(picture) is None]


def with_stand_ins(text: str, has_glyph: Callable[[str], bool]) -> str:
    """Replaces each emoji and uploaded picture in the text with its private-use character.

    A sign of ordinary type, such as ©, stays a letter unless it is typed as an emoji.
    """

    def stand_in(match: re.Match[str]) -> str:
        code = icon_code(match[0])
        sign = len(match[0]) == 1 and match[0] < _FIRST_PICTURE and has_glyph(match[0])
        if sign or code not in icon_files():
            return match[0]
        return chr(_FIRST_STAND_IN + _codes().index(code))

    return GLYPH.sub(_picture_stand_in, _EMOJI.sub(stand_in, text))


def stands_in(character: str) -> bool:
    return 0 <= ord(character) - _FIRST_STAND_IN < len(_codes()) and bool(code_of(character))


def code_of(stand_in: str) -> str:
    return _codes()[ord(stand_in) - _FIRST_STAND_IN]


def picture(code: str, side: int) -> Image.Image:
    if not (match := GLYPH.fullmatch(code)):
        return _emoji(code, side)
    return within(match[1], (side, side)) or Image.new("RGBA", (side, side))


@lru_cache(64)
def _emoji(code: str, side: int) -> Image.Image:
    png = resvg_py.svg_to_bytes(
        icon_files()[code].read_text(), width=side, height=side, skip_system_fonts=True
    )
    return Image.open(BytesIO(png)).convert("RGBA")


def place(canvas: Canvas, image: Image.Image, x: float, y: float) -> None:
    """Pastes the image with its center at (x, y) on the face."""
    corner = (
        round(x - image.width / 2) - canvas.area.left,
        round(y - image.height / 2) - canvas.area.top,
    )
    canvas.image.paste(image, corner, image)


def paint_icon(canvas: Canvas, icon: Icon) -> list[str]:
    uploaded = GLYPH.fullmatch(icon.emoji)
    code = icon.emoji if uploaded else icon_code(icon.emoji)
    if not uploaded and code not in icon_files():
        return [f"there is no icon for {quoted(icon.emoji)}"] if icon.emoji else []
    image = picture(code, max(1, min(round(icon.size), max(canvas.image.size) * 2)))
    if icon.turn:
        image = image.rotate(-icon.turn, Image.Resampling.BICUBIC, expand=True)
    place(canvas, image, *icon.center)
    return missing_pictures(icon.emoji)
