"""A template at one size, and the shapes that it gives each card."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from rules.drawing.faces import Shape
from rules.drawing.sizes import Size
from rules.drawing.templates.boxes import note_faults, shapes_of, shown_on
from rules.drawing.templates.cells import CODE, Cells
from rules.drawing.templates.conditions import columns_in
from rules.drawing.templates.model import Template, TemplateBox

_PRINTS = ("shows", "label", "icon")
_PAINTS = ("color", "halo", "fill", "fade", "line")
# Memory must not grow with the deck.
_MAX_KEPT = 400


def _named(boxes: Iterable[TemplateBox], properties: tuple[str, ...]) -> tuple[str, ...]:
    texts = (getattr(box, each) for box in boxes for each in properties)
    return tuple(dict.fromkeys(name for text in texts for name in CODE.findall(text)))


@dataclass(frozen=True)
class Side:
    """All the cards of a sheet that take a template share one."""

    name: str
    template: Template
    size: Size
    boxes: tuple[TemplateBox, ...]

    @cached_property
    def printed(self) -> tuple[str, ...]:
        """The columns whose cells it writes or draws."""
        return _named(self.boxes, _PRINTS)

    @cached_property
    def read(self) -> tuple[str, ...]:
        """Those, and the columns that decide its colours and which of its boxes show."""
        asked = (name for box in self.boxes for name in columns_in(box.when))
        return tuple(dict.fromkeys([*self.printed, *_named(self.boxes, _PAINTS), *asked]))

    @cached_property
    def _read_by_box(self) -> dict[int, tuple[str, ...]]:
        return {id(box): _named([box], _PRINTS + _PAINTS) for box in self.boxes}

    @cached_property
    def _kept(self) -> dict[tuple[object, ...], list[Shape]]:
        return {}

    def shapes(self, cells: Cells) -> tuple[Shape, ...]:
        shown = shown_on(self.boxes, cells)
        shapes = tuple(shape for box in shown for shape in self._of_box(box, cells))
        cells.finish(self)
        return shapes

    def note_faults(self, cells: Cells) -> None:
        if id(self) not in cells.finished:
            note_faults(self.boxes, cells, self.size)
            cells.finish(self)

    def _of_box(self, box: TemplateBox, cells: Cells) -> list[Shape]:
        """Most boxes, such as a frame or a cost, are the same on card after card."""
        values = [cells.cell(name) for name in self._read_by_box.get(id(box), ())]
        key = (id(box), cells.card.deck, *values)
        if (shapes := self._kept.get(key)) is None:
            shapes = shapes_of(box, cells, self.size)
            # Each card must meet its own faults, and a cell with a {column} reads further cells.
            is_alike = not cells.faults and not any("{" in value for value in values)
            if is_alike and len(self._kept) < _MAX_KEPT:
                self._kept[key] = shapes
        return shapes
