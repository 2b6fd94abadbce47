# playbench: compile
"""Numbers and lists in words, for labels, logs and rulebooks."""

from typing import Final

OUR_RULING: Final = "(our ruling)"


def counted(count: int, one: str, many: str = "") -> str:
    """Returns a count with its noun, such as "1 card" or "3,000 cards"."""
    return f"{count:,} {one if abs(count) == 1 else many or one + 's'}"


def some(count: int, noun: str) -> str:
    """Returns a count with its noun, using "a" for one: "a card" or "3 cards"."""
    return f"a {noun}" if count == 1 else f"{count} {noun}s"


def listed(names: list[str], joint: str, most: int = 0) -> str:
    """Joins names with commas and a final `joint`, such as "1, 2 or 6".

    With `most`, further names are only counted: "1, 2 and 4 more".
    """
    if 0 < most < len(names):
        names = [*names[:most], f"{len(names) - most} more"]
    return "".join(names) if len(names) < 2 else f"{', '.join(names[:-1])} {joint} {names[-1]}"


def capitalized(text: str) -> str:
    """Upper-cases the first letter and, unlike str.capitalize, leaves the others alone."""
    return text[:1].upper() + text[1:]
