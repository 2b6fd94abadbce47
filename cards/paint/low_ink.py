"""Converts a face for low-ink printing: no background or shadows, pale tints, and dark text.

The tints stay because a color may carry a rule. Icons and uploaded art stay as they are.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from cards.paint.masks import Area, reach
from rules.drawing.art import each_shape
from rules.drawing.faces import (
    Clipped,
    Color,
    Face,
    Figure,
    Fill,
    Outline,
    Picture,
    Polygon,
    RichText,
    Shape,
    Stroke,
    Text,
    Turned,
)
from rules.drawing.pen import WHITE, mix

_TEXT, _LINE = "#111111", "#666666"
_MAX_LINE, _HALO = 2.5, 4
_LIGHT = 128
# A figure of more square pixels than this is a panel, and gets a paler tint than a detail.
_PANEL = 200 * 200


def paled(face: Face) -> Face:
    pictured = any(isinstance(shape, Picture) for shape in each_shape(face.shapes))
    shapes = map(_lined, face.shapes) if face.cut == "board" else face.shapes
    return replace(face, shapes=tuple(_paled(shapes, Area(0, 0, *face.size), pictured)))


def _lined(shape: Shape) -> Shape:
    """Outlines a board's cell, which only the ground that is dropped would part from the next."""
    if isinstance(shape, Figure) and all(isinstance(form, Polygon) for form in shape.forms):
        return replace(shape, outline=Outline(_LINE, _MAX_LINE))
    return shape


def _paled(shapes: Iterable[Shape], whole: Area, pictured: bool) -> Iterator[Shape]:
    for shape in shapes:
        match shape:
            case Figure():
                area = reach(shape.forms, 0, whole)
                if area and area != whole and not shape.blur:
                    lines = all(isinstance(form, Stroke) for form in shape.forms)
                    share = 0.9 if area.size[0] * area.size[1] > _PANEL and not lines else 0.62
                    line = shape.outline and Outline(_LINE, min(shape.outline.width, _MAX_LINE))
                    yield Figure(shape.forms, _tint(shape.fill, share), line)
            case Text():
                halo = shape.outline and Outline(WHITE, shape.outline.width)
                yield replace(shape, color=_TEXT, outline=halo)
            case RichText():
                yield _dark_text(shape, pictured)
            case Clipped() | Turned():
                yield replace(shape, shapes=tuple(_paled(shape.shapes, whole, pictured)))
            case _:
                yield shape


def _dark_text(text: RichText, pictured: bool) -> RichText:
    box, halo = text.box, text.outline and Outline(WHITE, text.outline.width)
    if pictured and not halo and sum(bytes.fromhex(text.color[1:7])) / 3 > _LIGHT:
        # Light text may lie on a dark picture, which stays dark. Its box makes room for the halo.
        box, halo = box.inset(-_HALO), Outline(WHITE, _HALO)
    spans = tuple(replace(span, color=_darkened(span.color)) for span in text.spans)
    return replace(text, spans=spans, box=box, color=_TEXT, outline=halo)


def _darkened(color: Color) -> Color:
    """A word's own color may carry a rule, so it is kept, but dark enough for white paper."""
    return color and mix(color, _TEXT, 0.5)


def _tint(fill: Fill, share: float) -> Fill:
    def pale(color: Color) -> Color:
        return mix(color, WHITE, share) + color[7:]

    return (
        pale(fill) if isinstance(fill, str) else replace(fill, colors=tuple(map(pale, fill.colors)))
    )
