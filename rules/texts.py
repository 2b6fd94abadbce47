"""The texts that a version holds beside its settings and sheets, such as a game's rules."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.fields import BLANKS, plain_text, shown
from rules.problems import Problem, Refused

# The name of the text that a `WrittenGame` is made from.
RULES = "rules"
# The highest limit that a game may give a text. Diffs and merges run in the web process.
MAX_TEXT = 100_000
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)


@dataclass(frozen=True)
class TextSlot:
    """A game's declaration of one text that each of its versions holds."""

    name: str
    label: str
    # In characters.
    limit: int
    standard: str
    description: str = ""
    # Format 1 held this text as a setting of the same name, so programs may still treat it as one.
    also_setting: bool = False
    # Stored data leaves such a text out while it is empty, so older versions keep their data.
    optional: bool = False
    # Raises Refused for a text with mistakes.
    read: Callable[[str], object] | None = None

    def __post_init__(self) -> None:
        if not 0 < self.limit <= MAX_TEXT:
            raise ValueError(f"The limit of the text {self.name} must be from 1 to {MAX_TEXT:,}.")

    def checked(self, value: object) -> str:
        """Returns the text as it is stored, or raises Refused."""
        if not isinstance(value, str):
            raise Refused(Problem(f"{shown(value)} is not text.", text=self.name))
        text = clean_text(value)
        if len(text) > self.limit:
            message = f"It has {len(text)} characters, over the limit of {self.limit}."
            raise Refused(Problem(message, text=self.name))
        for number, line in enumerate(text.split("\n"), 1):
            try:
                plain_text(line)
            except ValueError as error:
                raise Refused(Problem(f"It {error}.", text=self.name, line=number)) from None
        if self.read:
            self.read(text)
        return text

    def schema(self) -> dict[str, Any]:
        """Describes the text as a JSON schema."""
        return {
            "type": "string",
            "title": self.label,
            "description": self.description,
            "maxLength": self.limit,
            "default": self.standard,
        }


def clean_text(text: str) -> str:
    """Removes the differences between editors: a BOM, line ends, tabs and final blank lines.

    Blank lines at the start stay, so that line numbers are those of the designer's own file.
    """
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    text = _INDENT.sub(lambda indent: indent[0].expandtabs(4), text).replace("\t", " ")
    return unicodedata.normalize("NFC", text).rstrip(BLANKS)
