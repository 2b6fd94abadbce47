"""Paints emoji and uploaded art, on their own and inside text."""

from functools import lru_cache
from io import BytesIO

import resvg_py
from PIL import Image

from cards.paint.fills import Canvas
from cards.paint.uploads import opened, within
from rules.drawing.art import GLYPH
from rules.drawing.faces import Icon
from rules.drawing.icons import icon_code, icon_files
from rules.problems import quoted

MISSING = "an uploaded picture is missing, so it is left out"
_PROBE = 72


def missing_pictures(text: str) -> list[str]:
    return [MISSING for picture in set(GLYPH.findall(text)) if opened(picture) is None]


def picture(icon: str, width: int, height: int) -> Image.Image:
    """Returns an emoji's or an upload's picture, as large as fits in that size."""
    if not (match := GLYPH.fullmatch(icon)):
        return _emoji(icon_code(icon), min(width, height))
    return within(match[1], (width, height)) or Image.new("RGBA", (width, height))


@lru_cache(4096)
def emoji_ink(emoji: str) -> tuple[float, ...]:
    """Returns the left, top, right and bottom of what is drawn in an emoji's square of side 1."""
    box = _emoji.__wrapped__(icon_code(emoji), _PROBE).getbbox() or (0, 0, _PROBE, _PROBE)
    return tuple(edge / _PROBE for edge in box)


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
    if not GLYPH.fullmatch(icon.emoji) and icon_code(icon.emoji) not in icon_files():
        return [f"there is no icon for {quoted(icon.emoji)}"] if icon.emoji else []
    side = max(1, min(round(icon.size), max(canvas.image.size) * 2))
    image = picture(icon.emoji, side, side)
    if icon.turn:
        image = image.rotate(-icon.turn, Image.Resampling.BICUBIC, expand=True)
    place(canvas, image, *icon.center)
    return missing_pictures(icon.emoji)
