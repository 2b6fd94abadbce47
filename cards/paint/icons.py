"""Paints emoji and uploaded art, on their own and inside text."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageStat

from cards.paint.fills import Canvas
from cards.paint.masks import Area
from cards.paint.uploads import about, scaled
from rules.drawing.art import GLYPH
from rules.drawing.faces import Icon
from rules.drawing.icons import icon_code, icon_files, icon_svg
from rules.problems import quoted
from variants.pictures import STENCIL

MISSING = "an uploaded picture is missing, so it is left out"
# A stencil whose grey is nearer than this to that of its ground is painted in the opposite one.
_LEAST_CONTRAST = 80
# In pixels a side. An emoji that fills a board takes 36 MB.
_LARGEST_KEPT = 750


def missing_pictures(text: str) -> list[str]:
    return [MISSING for picture in set(GLYPH.findall(text)) if about(picture) is None]


def picture(icon: str, width: int, height: int) -> Image.Image:
    """Returns an emoji's or an upload's picture, as large as fits in that size."""
    if not (match := GLYPH.fullmatch(icon)):
        side = min(width, height)
        return (_kept_emoji if side <= _LARGEST_KEPT else _emoji)(icon_code(icon), side)
    return scaled(match[1], (width, height)) or Image.new("RGBA", (width, height))


def _emoji(code: str, side: int) -> Image.Image:
    import resvg_py

    png = resvg_py.svg_to_bytes(
        icon_svg(code).decode(), width=side, height=side, skip_system_fonts=True
    )
    return Image.open(BytesIO(png)).convert("RGBA")


_kept_emoji = lru_cache(64)(_emoji)


def place(canvas: Canvas, image: Image.Image, x: float, y: float) -> None:
    """Pastes the image with its center at (x, y) on the face."""
    corner = (
        round(x - image.width / 2) - canvas.area.left,
        round(y - image.height / 2) - canvas.area.top,
    )
    shown = image
    if STENCIL in image.info and canvas.piece:
        shown = _against(canvas.image, canvas.piece, image, corner)
    canvas.image.paste(shown, corner, image)


def _against(
    ground: Image.Image, piece: Area, stencil: Image.Image, corner: tuple[int, int]
) -> Image.Image:
    """Returns a stencil's ink: its own black or white, unless that would not be seen."""
    alpha, (left, top) = stencil.getchannel("A"), corner
    # A frame is part of a design, and keeps its colour.
    is_frame = all(10 * own > 8 * side for own, side in zip(stencil.size, piece.size, strict=True))
    if is_frame or not alpha.getbbox():
        return stencil
    under = ground.crop((left, top, left + stencil.width, top + stencil.height)).convert("L")
    ink = ImageStat.Stat(stencil.convert("L"), alpha).mean[0]
    seen = ImageStat.Stat(under, alpha)
    if abs(seen.mean[0] - ink) + seen.stddev[0] >= _LEAST_CONTRAST:
        return stencil
    return Image.new("RGB", stencil.size, "black" if ink > 127 else "white")


def paint_icon(canvas: Canvas, icon: Icon) -> list[str]:
    if not GLYPH.fullmatch(icon.emoji) and icon_code(icon.emoji) not in icon_files():
        return [f"there is no icon for {quoted(icon.emoji)}"] if icon.emoji else []
    side = max(1, min(round(icon.size), max(canvas.image.size) * 2))
    image = picture(icon.emoji, side, side)
    if icon.turn:
        image = image.rotate(-icon.turn, Image.Resampling.BICUBIC, expand=True)
    place(canvas, image, *icon.center)
    return missing_pictures(icon.emoji)
