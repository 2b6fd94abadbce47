"""Bad input, described so that its author can find it and mend it."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches


@dataclass(frozen=True)
class Problem:
    message: str
    setting: str = ""
    file: str = ""
    sheet: str = ""
    row: int = 0
    column: str = ""

    def __str__(self) -> str:
        places = [
            self.file,
            self.sheet and f"sheet {self.sheet}",
            self.setting and f"setting {self.setting[:80]}",
            f"row {self.row}" if self.row else "",
            self.column and f"column {self.column}",
        ]
        place = printable(", ".join(filter(None, places)))
        return f"{place}: {self.message}" if place else self.message


class Refused(ValueError):
    """Input that cannot be used, with every problem found in it."""

    def __init__(self, *problems: Problem | str) -> None:
        super().__init__(*problems)
        self.problems = [Problem(each) if isinstance(each, str) else each for each in problems]

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def printable(text: str) -> str:
    """On one line, with nothing that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def quoted(value: object) -> str:
    """A user's value, short and printable enough to stand in a message."""
    text = str(value)
    shown = printable(text[:40])
    return f'"{shown}…"' if len(text) > 40 else f'"{shown}"'


def suggestion(typed: object, choices: Iterable[str]) -> str:
    """The sentence that follows "there is no such thing"."""
    names = list(choices)
    if close := get_close_matches(str(typed)[:100].lower(), names, n=1):
        return f'Did you mean "{close[0]}"?'
    return f"Choose from: {', '.join(names)}."


def too_many(sheet: str, count: int, most: int, things: str = "rows") -> list[Problem]:
    """Empty while the sheet keeps to the limit."""
    message = f"It has {count:,} {things}, over the limit of {most:,}."
    return [Problem(message, sheet=sheet)] if count > most else []
