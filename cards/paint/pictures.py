"""Paints a picture into its box."""

from cards.paint.fills import Canvas
from cards.paint.icons import MISSING, paint_icon, place
from cards.paint.uploads import covering, opened, within
from rules.drawing.art import GLYPH
from rules.drawing.faces import CoverPicture, Icon, Picture, WholePicture


def paint_picture(canvas: Canvas, shape: Picture) -> list[str]:
    box, match = shape.box, GLYPH.fullmatch(shape.art)
    center = (box.x + box.width / 2, box.y + box.height / 2)
    if not match:
        return paint_icon(canvas, Icon(shape.art, center, min(box.width, box.height) * 0.9))
    if (upload := opened(match[1])) is None:
        return [MISSING]
    size = (max(1, round(box.width)), max(1, round(box.height)))
    # A picture with transparency is fitted inside the box; an opaque one is cropped to fill it.
    fills = isinstance(shape, CoverPicture) or (
        not isinstance(shape, WholePicture) and upload.getchannel("A").getextrema()[0] == 255
    )
    if (image := (covering if fills else within)(match[1], size)) is None:
        return [MISSING]
    place(canvas, image, *center)
    return []
