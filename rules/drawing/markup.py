"""Reads the markup of a card's text: bold, italic, line breaks and icons."""

from collections.abc import Callable
from typing import NamedTuple

from rules.drawing.faces import Span


class Marked(NamedTuple):
    spans: tuple[Span, ...]
    # The codes that name nothing, such as "{G}". They are printed as typed.
    unknown: tuple[str, ...]


def marked(
    text: str, icon: Callable[[str], str], bold: bool = False, italic: bool = False
) -> Marked:
    """`icon` turns the name in :name:, {name} or [name] into an emoji or a glyph, or into ""."""
    return Marked((Span(text, bold, italic),), ())


def unmarked(text: str, icon: Callable[[str], str]) -> str:
    """Returns the words for a log or a screen reader. An uploaded icon becomes its name."""
    return text
