"""Splits a designer's rulebook at its headings, so that a game can add sections of its own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from rules.game import Section

SETTING = re.compile(r"\{(\w+)\}")
_HEADING = re.compile(r"#+ +(.+)")
_FENCE = re.compile(r"`{3,}(?=[^`]*$)|~{3,}")
_LIST_ITEM = re.compile(r"([-*•]|\d+[.)]) ")
_MARKUP = re.compile(r"[\\`*_\[\]<&{|~]|:(?=\w)|^[#>+=-]|(?:(?<=^\d)|(?<=^\d\d))[.)](?= )")


def filled(text: str, values: Mapping[str, str]) -> str:
    return SETTING.sub(lambda match: values.get(match[1], match[0]), text)


def escaped(words: str) -> str:
    """Returns Markdown that reads as exactly these words, which are one line."""
    return _MARKUP.sub(r"\\\g<0>", words)


def sections(text: str, values: Mapping[str, str] = MappingProxyType({})) -> list[Section]:
    """Words before the first heading are the section "Rules". `values` fill in each {setting}."""
    opening, *headed = _parts(text)
    titled = [(lines[0].strip().lstrip("#").strip(), lines[1:], lines) for lines in headed]
    if any(map(str.strip, opening)):
        titled.insert(0, ("Rules", opening, opening))
    return [
        Section(
            filled(title, values),
            [filled(each, values) for each in _paragraphs(body)],
            "\n".join(lines),
            values,
        )
        for title, body, lines in titled
    ]


def _level(section: Section) -> int:
    """Counts the # signs of its heading. Opening words have none."""
    marks = section.markdown.split(maxsplit=1)[0]
    return 0 if marks.strip("#") else len(marks)


def has_opening(written: Sequence[Section]) -> bool:
    """Says whether the first section is a title or opening words, which rank above the others."""
    first, *others = [_level(each) for each in written] or [1]
    return first < min(others, default=1)


def heading_marks(text: str) -> str:
    """Returns the # signs of a section that is added to the text, as an equal of its main ones."""
    written = sections(text)
    return "#" * min(map(_level, written[has_opening(written) :]), default=1)


def _parts(text: str) -> Iterator[list[str]]:
    """Yields the lines before the first heading, and then those of each section."""
    lines: list[str] = []
    fence = ""
    for line in text.splitlines():
        if marks := _FENCE.match(line.strip()):
            fence = marks[0] if not fence else "" if marks[0].startswith(fence) else fence
        elif not fence and _HEADING.fullmatch(line.strip()):
            yield lines
            lines = []
        lines.append(line)
    yield lines


def _paragraphs(lines: list[str]) -> list[str]:
    """An empty line or a list item starts a paragraph."""
    found: list[str] = []
    runs_on = False
    for line in map(str.strip, lines):
        if runs_on and line and not _LIST_ITEM.match(line):
            found[-1] += f" {line}"
        elif line:
            found.append(line)
        runs_on = bool(line)
    return found
