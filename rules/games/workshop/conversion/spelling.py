"""Writes a designer's words into rules: as names, as texts, and in comments."""

import json
import keyword
import re
import unicodedata
from collections.abc import Iterable

from rules.workshop.language.reading import MAX_NAME

# Leaves room for what tells two names apart.
_STEM = MAX_NAME - 12


def one_line(text: str) -> str:
    """Returns a checked cell or setting with single spaces, and no line break of any script."""
    return " ".join(text.split())


def literal(value: str | int) -> str:
    """Returns a number, or a text in quotation marks. JSON's escapes are Python's too."""
    return json.dumps(one_line(value) if isinstance(value, str) else value, ensure_ascii=False)


def _words(text: str) -> str:
    # The parser reads every name in NFKC, and a spreadsheet's heading is read in lower case.
    text = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", one_line(text)).lower())
    text = re.sub("['’\u200c\u200d\ufe0f]", "", text)
    letters = "".join(each if f"a{each}".isidentifier() else "_" for each in text)
    return re.sub("_+", "_", letters)[:_STEM].strip("_")


def stem(text: str, kind: str) -> str:
    """Returns a valid name for a title. Symbols alone are spelt out: ⚔ is crossed_swords."""
    name = _words(text) or _words(" ".join(unicodedata.name(each, "") for each in text[:1]))
    return name if name.isidentifier() else f"{kind}_{name}".rstrip("_")


class Names:
    """Hands out the names of one class, or of the top level, each once."""

    def __init__(self, reserved: Iterable[str]) -> None:
        self.taken = {*keyword.kwlist, *reserved}

    def claim(self, title: str, kind: str, second_choice: str = "{}_") -> str:
        """A table shows `round_` as Round, so players never see that the name was taken."""
        name = base = stem(title, kind)
        if name in self.taken:
            name = second_choice.format(base)
        number = 1
        while name in self.taken:
            number += 1
            name = f"{base}_{number}"
        self.taken.add(name)
        return name


def commented(line: str, name: str, title: str, remark: str = "") -> str:
    """Adds a comment with the designer's own title, unless the name says the same."""
    same = name.replace("_", " ").strip() == title.lower().replace("_", " ")
    words = ": ".join(filter(None, ["" if same else literal(title), remark]))
    return f"{line}  # {words}" if words else line
