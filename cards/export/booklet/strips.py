"""The lines, pictures and table rows of which text pages are made, and their page breaks."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from cards.export.pdf.letters import Advance
from rules.drawing.faces import Box, Color


@dataclass(frozen=True)
class Lettering:
    letters: tuple[Advance, ...]
    size: float
    color: Color


@dataclass(frozen=True)
class Shown:
    # An emoji, or the glyph of a picture.
    art: str
    is_icon: bool


@dataclass(frozen=True)
class Link:
    address: str


@dataclass(frozen=True)
class Bookmark:
    words: str
    level: int
    anchor: str


@dataclass(frozen=True)
class Mark:
    """A color fills its box. Lettering starts at the box's corner, which is on its baseline."""

    what: Color | Lettering | Shown | Link | Bookmark
    box: Box

    def moved(self, right: float, down: float) -> "Mark":
        return Mark(self.what, self.box.moved(right, down))


@dataclass(frozen=True)
class Strip:
    """A slice across the page that is never split. Its marks are measured from its top left."""

    height: float
    marks: tuple[Mark, ...] = ()
    # Whether it stays on one page with the next strip.
    clings: bool = False
    # True for the space between two blocks, which a page never starts with.
    is_gap: bool = False
    # What goes above it if it starts a page.
    header: "Strip | None" = None

    def changed(self, marks: Callable[["Strip"], Iterable[Mark]]) -> "Strip":
        header = self.header and self.header.changed(marks)
        return replace(self, marks=tuple(marks(self)), header=header)

    def indented(self, by: float) -> "Strip":
        return self.changed(lambda strip: (mark.moved(by, 0) for mark in strip.marks))


def gap(height: float, clings: bool = False) -> Strip:
    return Strip(height, clings=clings, is_gap=True)


def stacked(strips: Iterable[Strip]) -> Strip:
    marks: list[Mark] = []
    top = 0.0
    for strip in strips:
        marks += (mark.moved(0, top) for mark in strip.marks)
        top += strip.height
    return Strip(top, tuple(marks))


def _groups(strips: Iterable[Strip], most: float) -> Iterator[list[Strip]]:
    """Yields the strips that stay together, as far as they are no higher than `most`."""
    group: list[Strip] = []
    for strip in strips:
        if group and strip.height + sum(each.height for each in group) > most:
            yield group
            group = []
        clings = strip.clings or (strip.is_gap and bool(group))
        group.append(strip)
        if not clings:
            yield group
            group = []
    yield from [group] if group else []


def paged(strips: Iterable[Strip], first: float, others: float) -> Iterator[Strip]:
    """Yields a strip for each page. The first page has the height `first`."""
    page: list[Strip] = []
    room = first
    for group in _groups(strips, 0.7 * min(first, others)):
        if page and sum(each.height for each in group) > room:
            yield stacked(page)
            page, room = [], others
        for strip in group:
            if page or not strip.is_gap:
                added = [strip.header, strip] if strip.header and not page else [strip]
                page += added
                room -= sum(each.height for each in added)
    yield from [stacked(page)] if page else []
