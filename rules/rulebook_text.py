"""Splits a rulebook in plain text into sections and paragraphs."""

import re

from rules.game import Section


def sections(text: str) -> list[Section]:
    """A line that starts with # is a heading. An empty line or a list item starts a paragraph."""
    found: list[tuple[str, list[str]]] = [("Rules", [])]
    runs_on = False
    for line in map(str.strip, text.splitlines()):
        paragraphs = found[-1][1]
        if heading := re.fullmatch(r"#+ +(.+)", line):
            found.append((heading[1], []))
        elif runs_on and line and not re.match(r"([-*•]|\d+[.)]) ", line):
            paragraphs[-1] += f" {line}"
        elif line:
            paragraphs.append(line)
        runs_on = bool(line) and not heading
    first, *others = (Section(title, paragraphs) for title, paragraphs in found)
    return [first, *others] if first.paragraphs else others
