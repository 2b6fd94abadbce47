"""Paints a picture into its box."""

from PIL import Image

from cards.paint.fills import Canvas
from cards.paint.icons import MISSING, paint_icon, place
from cards.paint.masks import Area
from cards.paint.uploads import Size, about, scaled
from rules.drawing.art import GLYPH
from rules.drawing.card_images import SAME_BLEED, same_shape
from rules.drawing.faces import MARGIN, CardImage, CoverPicture, Icon, Picture, WholePicture


def paint_picture(canvas: Canvas, shape: Picture) -> list[str]:
    box, match = shape.box, GLYPH.fullmatch(shape.art)
    center = (box.x + box.width / 2, box.y + box.height / 2)
    if not match:
        return paint_icon(canvas, Icon(shape.art, center, min(box.width, box.height) * 0.9))
    if (upload := about(match[1])) is None:
        return [MISSING]
    size = (max(1, round(box.width)), max(1, round(box.height)))
    if isinstance(shape, CoverPicture):
        left, top = round(box.x), round(box.y)
        area = Area(left, top, left + size[0], top + size[1])
        return _cover(canvas, match[1], upload.size, area, isinstance(shape, CardImage))
    # A picture with transparency is fitted inside the box; an opaque one is cropped to fill it.
    fills = upload.opaque and not isinstance(shape, WholePicture)
    if (image := scaled(match[1], size, "crop" if fills else "within")) is None:
        return [MISSING]
    place(canvas, image, *center)
    return []


def _cover(canvas: Canvas, picture: str, own: Size, area: Area, whole: bool) -> list[str]:
    width, height = area.size
    # A wide image among tall ones is a card that is held sideways.
    turned = whole and not same_shape(own, area.size) and (own[0] - own[1]) * (width - height) < 0
    own = (own[1], own[0]) if turned else own
    fits = same_shape(own, area.size)
    if area == canvas.piece and not fits and same_shape(own, area.grown(MARGIN).size, SAME_BLEED):
        area, fits = area.grown(MARGIN), True
    size = (area.size[1], area.size[0]) if turned else area.size
    image = scaled(picture, size, "stretch" if fits else "within" if whole else "crop")
    if image is None:
        return [MISSING]
    if turned:
        image = image.transpose(Image.Transpose.ROTATE_90)
    if image.size == area.size:
        image, area = _mirrored(image, area, canvas)
    place(canvas, image, (area.left + area.right) / 2, (area.top + area.bottom) / 2)
    return []


def _mirrored(image: Image.Image, area: Area, canvas: Canvas) -> tuple[Image.Image, Area]:
    """Continues a picture into the bleed, at each side where it reaches the piece's edge."""
    if not (piece := canvas.piece):
        return image, area
    seen = canvas.area
    reached = Area(
        min(area.left, seen.left) if area.left <= piece.left else area.left,
        min(area.top, seen.top) if area.top <= piece.top else area.top,
        max(area.right, seen.right) if area.right >= piece.right else area.right,
        max(area.bottom, seen.bottom) if area.bottom >= piece.bottom else area.bottom,
    )
    if reached == area:
        return image, area
    import numpy as np

    left, top, right, bottom = (abs(a - b) for a, b in zip(reached, area, strict=True))
    pixels = np.pad(np.asarray(image), ((top, bottom), (left, right), (0, 0)), "symmetric")
    return Image.fromarray(pixels), reached
