"""Turns a template's boxes into the shapes of one card's face."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from rules.drawing.art import GLYPH
from rules.drawing.faces import (
    DPI,
    FONTS,
    MARGIN,
    Box,
    CardImage,
    Clipped,
    Color,
    CoverPicture,
    Ellipse,
    Family,
    Figure,
    Form,
    Icon,
    Linear,
    Outline,
    Picture,
    RichText,
    Shape,
    Span,
    Turned,
    WholePicture,
)
from rules.drawing.files import font_named
from rules.drawing.pen import INK, WHITE
from rules.drawing.plain_faces import ink_on
from rules.drawing.sizes import PIXELS_PER_MM, Size
from rules.drawing.templates.cells import CODE, MAX_FILLED, Cells
from rules.drawing.templates.colors import painted
from rules.drawing.templates.conditions import holds, number_in
from rules.drawing.templates.model import TemplateBox
from rules.drawing.templates.outlines import border_of, form_of, room_in
from rules.problems import quoted

MAX_REPEATS = 20
MAX_FACE_CHARACTERS = 20_000
MAX_FACE_UPLOADS = 50
_TOO_LONG = (
    f"the texts have over {MAX_FACE_CHARACTERS:,} characters or {MAX_FACE_UPLOADS} different "
    "uploaded icons, so the last are printed as …"
)
# 4 points, for a word or two. A text shrinks only to 5.
_SMALLEST = 17
_PICTURES = {"auto": Picture, "cover": CoverPicture, "contain": WholePicture, "card": CardImage}


def shapes_of(box: TemplateBox, cells: Cells, size: Size) -> list[Shape]:
    return _Drawing(box, cells, size).shapes()


def note_faults(boxes: Iterable[TemplateBox], cells: Cells, size: Size) -> None:
    """Fills `cells.faults` as `shapes_of` does, and builds no shapes."""
    for box in shown_on(boxes, cells):
        _Drawing(box, cells, size).note_faults()


def shown_on(boxes: Iterable[TemplateBox], cells: Cells) -> Iterator[TemplateBox]:
    """Yields the boxes that show on a card. Past a face's limits, a mark replaces their words."""
    characters, uploads = 0, set[str]()
    for box in boxes:
        if not holds(box.when, cells.cell):
            continue
        if box.kind in ("text", "number"):
            words = "".join(span.text for span in cells.spans(box.shows, box.bold, box.italic))
            if words and box.kind == "number":
                words += "".join(span.text for span in cells.spans(box.label, bold=True))
            characters += min(len(words), MAX_FILLED)
            uploads.update(GLYPH.findall(words))
            if characters > MAX_FACE_CHARACTERS or len(uploads) > MAX_FACE_UPLOADS:
                cells.faults[_TOO_LONG] = None
                box = box.model_copy(update={"shows": "…" * bool(words), "label": ""})
        yield box


def _rows(area: Box, share: float) -> tuple[Box, Box]:
    cut = area.height * share
    return replace(area, height=cut), replace(area, y=area.y + cut, height=area.height - cut)


def _columns(area: Box, cut: float) -> tuple[Box, Box]:
    return replace(area, width=cut), replace(area, x=area.x + cut, width=area.width - cut)


@dataclass(frozen=True)
class _Drawing:
    box: TemplateBox
    cells: Cells
    size: Size

    def shapes(self) -> list[Shape]:
        draw = {"text": self._text, "picture": self._picture, "number": self._number}
        shapes = list(draw.get(self.box.kind, self._plate)())
        if not (shapes and self.box.turn % 360):
            return shapes
        radius = math.hypot(self._area.width, self._area.height) / 2 + self._length(
            self.box.thickness
        )
        return [Turned(self._center, math.ceil(radius), self.box.turn, tuple(shapes))]

    def note_faults(self) -> None:
        box, cells = self.box, self.cells
        if box.kind == "picture":
            cells.picture(box.shows)
        elif box.kind != "shape" and cells.spans(box.shows, box.bold, box.italic):
            if box.kind == "number":
                self._icon()
            self._family()

    def _length(self, millimetres: float) -> float:
        return round(millimetres * PIXELS_PER_MM / self.size.zoom, 1)

    def _paint(self, paint: str) -> Color:
        return painted(paint, self.cells.color)

    @cached_property
    def _area(self) -> Box:
        box, (width, height) = self.box, self.size.pixels
        left, top = round(box.x * width / 100), round(box.y * height / 100)
        wide = max(1, round((box.x + box.width) * width / 100) - left)
        tall = max(1, round((box.y + box.height) * height / 100) - top)
        return Box(left, top, wide, tall, min(self._length(box.radius), wide / 2, tall / 2))

    @property
    def _center(self) -> tuple[float, float]:
        return self._area.x + self._area.width / 2, self._area.y + self._area.height / 2

    @cached_property
    def _form(self) -> Form:
        area, (width, height) = self._area, self.size.pixels
        if self.box.shape != "rectangle" or self.box.turn % 360:
            return form_of(self.box.shape, area)
        right, bottom, past = area.x + area.width, area.y + area.height, MARGIN + area.radius
        left, top = (min(side, -past) if side <= 0 else side for side in (area.x, area.y))
        right = max(right, width + past) if right >= width else right
        bottom = max(bottom, height + past) if bottom >= height else bottom
        return Box(left, top, right - left, bottom - top, area.radius)

    def _ground(self) -> Iterator[Shape]:
        area, top, bottom = self._area, self._paint(self.box.fill), self._paint(self.box.fade)
        if top and bottom:
            yield Figure(
                (self._form,), Linear((0, area.y), (0, area.y + area.height), (top, bottom))
            )
        elif top:
            yield Figure((self._form,), top)

    def _border(self) -> Iterator[Shape]:
        if (color := self._paint(self.box.line)) and self.box.thickness:
            yield Figure((border_of(self._form, self._length(self.box.thickness)),), color)

    def _plate(self) -> Iterator[Shape]:
        yield from self._ground()
        yield from self._border()

    def _family(self) -> Family:
        name, files = self.box.font, self.cells.supplies.files
        if regular := name and font_named(files, name):
            styles = (
                font_named(files, name, *each)
                for each in ((True, False), (False, True), (True, True))
            )
            return Family(regular, *("" if each == regular else each for each in styles))
        if name and name.lower() not in FONTS:
            self.cells.faults[f"no font is called {quoted(name)}, so another stands in"] = None
            return Family()
        return Family(name.lower() or "body")

    @property
    def _ink(self) -> Color:
        fill = self._paint(self.box.fill)
        return self._paint(self.box.color) or (ink_on(fill) if fill else INK)

    def _written(self, spans: tuple[Span, ...], area: Box) -> RichText:
        box, halo = self.box, self._paint(self.box.halo)
        size = max(1, round(box.size * DPI / 72 / self.size.zoom))
        outline = Outline(halo, max(2, round(size / 14))) if halo else None
        area = Box(*(round(each) for each in (area.x, area.y, area.width, area.height)))
        text = RichText(spans, area, size, self._ink, self._family(), box.align, box.place, outline)
        # On a token, small type is better than a word that is cut short.
        is_low = area.height < 3 * text.min_size
        return replace(text, min_size=_SMALLEST) if is_low else text

    @property
    def _room(self) -> Box:
        """Where words go: clear of the box's outline, if that shows."""
        room = room_in(self.box.shape, self._area)
        if self.box.shape == "rectangle" and (self.box.fill or self.box.line):
            across = min(self._length(2), room.height * 0.22, room.width * 0.06)
            down = min(self._length(1.5), room.height * 0.05)
            return Box(
                room.x + across, room.y + down, room.width - 2 * across, room.height - 2 * down
            )
        return room

    def _text(self) -> Iterator[Shape]:
        if spans := self.cells.spans(self.box.shows, self.box.bold, self.box.italic):
            yield from self._plate()
            yield self._written(spans, self._room)

    def _picture(self) -> Iterator[Shape]:
        if not (art := self.cells.picture(self.box.shows)):
            return
        yield from self._ground()
        box, plain = self.box, self.box.shape == "rectangle"
        if not GLYPH.fullmatch(art):
            yield Picture(art, self._area if plain else room_in(box.shape, self._area))
        else:
            picture = _PICTURES[box.fit](art, replace(self._area, radius=0))
            yield picture if plain and not box.radius else Clipped((self._form,), (picture,))
        yield from self._border()

    def _icon(self) -> str:
        """A number with no icon of its own takes the one that [icons] gives its column."""
        if self.box.icon:
            return "" if self.box.icon == "none" else self.cells.picture(self.box.icon)
        column = CODE.fullmatch(self.box.shows)
        return self.cells.supplies.own_icon(column[1]) if column else ""

    def _number(self) -> Iterator[Shape]:
        box, icon = self.box, self._icon()
        if not (value := self.cells.spans(box.shows, box.bold, box.italic)):
            return
        count = number_in("".join(span.text for span in value))
        if box.repeat and icon and count is not None and count in range(MAX_REPEATS + 1):
            if not count:
                return
            value, icon = (Span(icon * int(count)),), ""
        yield from self._plate()
        label = self.cells.spans(box.label, bold=True)
        if box.shape == "rectangle" and (label or box.fill or box.line or not icon):
            yield from self._in_a_plate(value, icon, label)
        else:
            yield from self._on_a_badge(value, icon, label)

    def _label(self, label: tuple[Span, ...], area: Box) -> RichText:
        text = self._written(label, area)
        family = Family() if text.family.regular == "display" else text.family
        size = min(max(_SMALLEST, round(text.size * 0.5)), text.size)
        return replace(text, size=size, family=family, place="middle", min_size=_SMALLEST)

    def _in_a_plate(
        self, value: tuple[Span, ...], icon: str, label: tuple[Span, ...]
    ) -> Iterator[Shape]:
        """Puts the label under the number, or before it in a box that is long and low."""
        room = self._room
        if label and room.width > 3.2 * room.height:
            named, room = _columns(room, room.width * 0.62)
            yield replace(self._label(label, named), align="start")
        elif label:
            room, named = _rows(room, 0.66)
            yield self._label(label, named)
        has_room = bool(icon) and (room.width > 4 * _SMALLEST or not label)
        yield self._written((*[Span(f"{icon}\u00a0")] * has_room, *value), room)

    def _on_a_badge(
        self, value: tuple[Span, ...], icon: str, label: tuple[Span, ...]
    ) -> Iterator[Shape]:
        """Puts the label on a tab at the badge's foot. With no fill, the icon is the badge."""
        area, room = self._area, room_in(self.box.shape, self._area)
        side = min(area.width, area.height)
        if icon and not self.box.fill:
            yield Icon(icon, self._center, side)
        if label:
            room = replace(room, y=room.y - side * 0.08)
        text = self._written(value, room)
        if icon and not self.box.fill and not self.box.color:
            text = replace(text, color=WHITE, outline=text.outline or Outline(INK, text.size / 12))
        yield replace(text, align="center", place="middle")
        x, y = self._center
        if icon and self.box.fill:
            spot, radius = (round(x + side * 0.43), round(y - side * 0.38)), round(side * 0.18)
            yield Figure((Ellipse(spot, radius, radius),), WHITE, Outline(INK, 2))
            yield Icon(icon, spot, round(radius * 1.9))
        if label:
            tab = Box(
                area.x, round(y + side * 0.24), area.width, round(side * 0.27), round(side * 0.1)
            )
            yield Figure((tab,), INK)
            named = self._label(label, tab.inset(1))
            yield replace(named, color=WHITE, align="center", outline=None)
