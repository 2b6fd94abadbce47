# playbench: compile
"""Numbers and lists in words, for labels, logs and rulebooks."""

from typing import Final

OUR_RULING: Final = "(our ruling)"


def counted(count: int, one: str, many: str = "") -> str:
    """As in "1 card" and "3 cards"."""
    return f"{count} {one if abs(count) == 1 else many or one + 's'}"


def some(count: int, noun: str) -> str:
    """As in "a card" and "3 cards"."""
    return f"a {noun}" if count == 1 else f"{count} {noun}s"


def listed(names: list[str], joint: str) -> str:
    """As in "1, 2 or 6"."""
    return "".join(names) if len(names) < 2 else f"{', '.join(names[:-1])} {joint} {names[-1]}"


def capitalized(text: str) -> str:
    """Unlike str.capitalize, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]
