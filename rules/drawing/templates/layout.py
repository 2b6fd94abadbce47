"""Collects a look's boxes, which it places in millimetres."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from rules.drawing.sizes import Size
from rules.drawing.templates.cells import spelling
from rules.drawing.templates.conditions import word
from rules.drawing.templates.model import Template, TemplateBox
from rules.drawing.templates.styles import Props
from rules.sheets.columns import Column, label_for
from rules.sheets.lists.headings import exact_meaning, is_flavor, is_kind

_POKER_WIDTH = 63.5
# What a column with no heading is called.
_UNHEADED = re.compile("Column ([A-Z]{1,2})")


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def inset(self, across: float, down: float | None = None) -> "Area":
        down = across if down is None else down
        return Area(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def top(self, height: float, gap: float = 0) -> tuple["Area", "Area"]:
        """Cuts a strip off the top. Returns it, and the rest."""
        used = height + gap * bool(height)
        return self._replace(height=height), self._replace(
            y=self.y + used, height=self.height - used
        )

    def bottom(self, height: float, gap: float = 0) -> tuple["Area", "Area"]:
        rest = self._replace(height=self.height - height - gap * bool(height))
        return self._replace(y=self.y + self.height - height, height=height), rest

    def left(self, width: float, gap: float = 0) -> tuple["Area", "Area"]:
        used = width + gap * bool(width)
        return self._replace(width=width), self._replace(x=self.x + used, width=self.width - used)

    def right(self, width: float, gap: float = 0) -> tuple["Area", "Area"]:
        rest = self._replace(width=self.width - width - gap * bool(width))
        return self._replace(x=self.x + self.width - width, width=width), rest


def code(column: str) -> str:
    return f"{{{spelling(column)}}}"


def any_of(columns: Iterable[str]) -> str:
    """Writes the condition that one of these columns is filled."""
    return word("|".join(map(spelling, filter(None, columns))))


def none_of(columns: Sequence[str]) -> str:
    return f"no {any_of(columns)}" if any(columns) else ""


def has_upload(columns: Sequence[str]) -> str:
    return f"{any_of(columns)} has picture"


def all_of(*conditions: str) -> str:
    return " and ".join(filter(None, conditions))


@dataclass
class Layout:
    template: Template
    size: Size
    columns: Sequence[Column]
    # The column that "{color}" stands for in a style.
    color: str
    boxes: list[TemplateBox] = field(default_factory=list)

    @property
    def whole(self) -> Area:
        return Area(0, 0, *self.size.millimetres)

    @property
    def unit(self) -> float:
        """How many times larger than on a poker card things are. Small cards keep larger type."""
        scale = min(self.size.millimetres) / _POKER_WIDTH
        return scale if scale > 1 else float(scale**0.7)

    def add(self, kind: str, area: Area, style: Props, **given: Any) -> None:
        props = style | given
        for name, value in props.items():
            if name in ("size", "radius", "thickness"):
                props[name] = round(value * self.unit, 2)
            elif name in ("color", "fill", "fade", "line", "halo"):
                props[name] = value.replace("{color}", code(self.color))
        if "size" in props:
            props["size"] = min(max(props["size"], 5), 300)
        width, height = self.size.millimetres
        shares = zip(Area._fields, area, (width, height) * 2, strict=True)
        place = {name: round(100 * length / side, 2) for name, length, side in shares}
        place |= {name: max(place[name], 0.1) for name in ("width", "height")}
        self.boxes.append(TemplateBox.model_construct(**{"kind": kind, **place, **props}))

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        """A key wins over a heading, and an earlier column over a later."""
        by_heading = {spelling(each.heading): each for each in reversed(self.columns)}
        return by_heading | {spelling(each.key): each for each in reversed(self.columns)}

    def column(self, key: str) -> Column:
        return self._by_name.get(spelling(key)) or Column(key, key, "label")

    def heading(self, key: str) -> str:
        """Returns a column's label. That of one with no heading is its letter."""
        heading = self.column(key).heading
        return unheaded[1] if (unheaded := _UNHEADED.fullmatch(heading)) else label_for(heading)

    def _speaks_for_itself(self, key: str) -> bool:
        column = self.column(key)
        return column.role == "tick" or bool(_UNHEADED.fullmatch(column.heading))

    @property
    def picture(self) -> str:
        return " or ".join(code(key) for key in self.template.picture)

    @property
    def subtitle(self) -> str:
        """Words with no heading come first, or they would seem to belong to the last one."""
        keys = self.template.subtitle
        bare = [
            k for k in keys if k == "deck" or self._speaks_for_itself(k) or is_kind(self.heading(k))
        ]
        headed = [f"{self.heading(key)}: {code(key)}" for key in keys if key not in bare]
        return " · ".join([*map(code, bare), *headed])

    @cached_property
    def headed(self) -> list[str]:
        """Lists the texts that are printed after their headings."""

        def is_bare(key: str) -> bool:
            heading = self.heading(key)
            return is_flavor(heading) or exact_meaning(heading) == "description"

        own = (key for key in self.template.text if key != "text")
        return [key for key in own if not (self._speaks_for_itself(key) or is_bare(key))]

    @property
    def text(self) -> str:
        def said(key: str) -> str:
            if is_flavor(self.heading(key)):
                return f"<i>{code(key)}</i>"
            return f"<b>{self.heading(key)}:</b> {code(key)}" if key in self.headed else code(key)

        return "\n".join(map(said, self.template.text))

    def number(self, key: str, area: Area, style: Props) -> None:
        if key:
            self.add("number", area, style, shows=code(key), label=self.heading(key))
