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
    # The name of one of a version's texts, and a line of it.
    text: str = ""
    line: int = 0

    @property
    def where(self) -> str:
        places = [
            self.file,
            self.sheet and f"sheet {self.sheet}",
            self.setting and f"setting {self.setting[:80]}",
            self.text and f"text {self.text[:80]}",
            f"line {self.line}" if self.line else "",
            f"row {self.row}" if self.row else "",
            self.column and f"column {self.column}",
        ]
        return printable(", ".join(filter(None, places)))

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


class Refused(ValueError):
    """Input that cannot be used, with every problem found in it."""

    def __init__(self, *problems: Problem | str) -> None:
        super().__init__(*problems)
        self.problems = [Problem(each) if isinstance(each, str) else each for each in problems]

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def printable(text: str) -> str:
    """Replaces line breaks and control characters with spaces, so that it is safe to print."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def quoted(value: object) -> str:
    """Shortens a user's value and puts it in quotation marks, for an error message."""
    text = str(value)
    shown = printable(text[:40])
    return f'"{shown}…"' if len(text) > 40 else f'"{shown}"'


def suggestion(typed: object, choices: Iterable[str]) -> str:
    """Returns "Did you mean ...?" for a misspelt name, or else a sentence listing the choices."""
    names = list(choices)
    if close := get_close_matches(str(typed)[:100].lower(), names, n=1):
        return f'Did you mean "{close[0]}"?'
    return f"Choose from: {', '.join(names)}."


def too_many(sheet: str, count: int, most: int, things: str = "rows") -> list[Problem]:
    """Returns a problem if the count is over the sheet's limit, and else an empty list."""
    message = f"It has {count:,} {things}, over the limit of {most:,}."
    return [Problem(message, sheet=sheet)] if count > most else []
