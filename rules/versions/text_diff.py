"""Compares two texts by line, and finds the words that differ within the changed lines."""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, islice, pairwise
from typing import Literal, NamedTuple

from rules.versions.sequence_diff import Edit, edits

LINES_AROUND = 2
WORDS_AROUND = 6
# Not every script has spaces, so a long run of letters counts as several words.
_WORD = re.compile(r"\w{1,20} ?|\W ?")
# Each is the start and the end of a run of words.
Spans = Iterable[tuple[int, int]]


class Line(NamedTuple):
    kind: Literal["same", "removed", "added"]
    # They count from 1. A line that only one of the texts has is None in the other.
    old_number: int | None
    new_number: int | None
    # The line in pieces, each with whether it is changed.
    parts: list[tuple[str, bool]]

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.parts)


class _Words:
    """A text as one list of words, in which each line ends with the word "\\n"."""

    def __init__(self, lines: list[str]) -> None:
        by_line = [[*_WORD.findall(line), "\n"] for line in lines]
        self.words = [word for line in by_line for word in line]
        self.starts = [0, *accumulate(map(len, by_line))]

    def lines(self, spans: Spans) -> Iterator[list[tuple[str, bool]]]:
        """Yields each line in pieces, each with whether it lies in one of the spans."""
        changed = {place for start, end in spans for place in range(start, end)}
        for start, end in pairwise(self.starts):
            runs = groupby(range(start, end - 1), changed.__contains__)
            yield [("".join(self.words[place] for place in run), marked) for marked, run in runs]

    def quoted(self, spans: Spans) -> str:
        parts, end = [], 0
        for start, stop in spans:
            start, end = max(0, start - WORDS_AROUND), stop + WORDS_AROUND
            parts += ["…"] * (start > 0) + ["".join(self.words[start:end]).strip()]
        return " ".join(parts + ["…"] * (end < len(self.words) - 1))


def _grouped(found: list[Edit], gap: int) -> list[list[Edit]]:
    """Groups the edits that have at most `gap` unchanged items between them."""
    groups: list[list[Edit]] = []
    for edit in found:
        if groups and edit.start - groups[-1][-1].end <= gap:
            groups[-1].append(edit)
        else:
            groups.append([edit])
    return groups


def _joined(found: list[Edit], gap: int) -> list[Edit]:
    return [
        group[0]._replace(end=group[-1].end, new_end=group[-1].new_end)
        for group in _grouped(found, gap)
    ]


@dataclass(frozen=True)
class TextDiff:
    old: str
    new: str

    @cached_property
    def _lines(self) -> list[list[str]]:
        return [text.split("\n") if text else [] for text in (self.old, self.new)]

    @cached_property
    def _line_edits(self) -> list[Edit]:
        return _joined(edits(*self._lines), 0)

    @property
    def removed(self) -> int:
        return sum(edit.end - edit.start for edit in self._line_edits)

    @property
    def added(self) -> int:
        return sum(edit.new_end - edit.new_start for edit in self._line_edits)

    def passages(self, most_lines: int = sys.maxsize) -> Iterator[list[Line]]:
        """Yields each run of changed lines, with a few unchanged lines around it.

        It stops after `most_lines`, and spends no time on the words of later lines.
        """
        for group in _grouped(self._line_edits, 2 * LINES_AROUND):
            lines = list(islice(self._passage(group, most_lines), most_lines))
            yield lines
            if not (most_lines := most_lines - len(lines)):
                return

    def _passage(self, group: list[Edit], most_lines: int) -> Iterator[Line]:
        old, new = self._lines

        def same(start: int, end: int, shift: int) -> Iterator[Line]:
            for number, line in enumerate(old[start:end], start + 1):
                yield Line("same", number, number + shift, [(line, False)])

        at = max(0, group[0].start - LINES_AROUND)
        for start, end, new_start, new_end in group:
            yield from same(at, start, new_start - start)
            was = _Words(old[start:end][:most_lines])
            now = _Words(new[new_start:new_end][:most_lines])
            found = edits(was.words, now.words)
            for number, parts in enumerate(was.lines(each[:2] for each in found), start + 1):
                yield Line("removed", number, None, parts)
            for number, parts in enumerate(now.lines(each[2:] for each in found), new_start + 1):
                yield Line("added", None, number, parts)
            at = end
        yield from same(at, at + LINES_AROUND, group[-1].new_end - at)

    def excerpts(self) -> tuple[str, str]:
        """Returns the changed words of each text with a few around them, to quote in a sentence."""
        was, now = map(_Words, self._lines)
        found = []
        for lines in self._line_edits:
            start, new_start = was.starts[lines.start], now.starts[lines.new_start]
            old_words = was.words[start : was.starts[lines.end]]
            new_words = now.words[new_start : now.starts[lines.new_end]]
            found += [each.shifted(start, new_start) for each in edits(old_words, new_words)]
        found = _joined(found, 2 * WORDS_AROUND)
        return was.quoted(each[:2] for each in found), now.quoted(each[2:] for each in found)
