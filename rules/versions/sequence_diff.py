"""Finds where two sequences differ, such as the words or the lines of two texts.

This is a patience diff. difflib's matcher can take cubic time, and the texts are users' own.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import takewhile
from operator import eq
from typing import NamedTuple

# How often a stretch between anchors is searched for its own. The bound keeps the time near linear.
DEPTH = 2


class Edit(NamedTuple):
    """old[start:end] became new[new_start:new_end]."""

    start: int
    end: int
    new_start: int
    new_end: int

    def shifted(self, by: int, new_by: int) -> "Edit":
        return Edit(self.start + by, self.end + by, self.new_start + new_by, self.new_end + new_by)


def _anchors(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int]]:
    """Pairs the longest series of items that occur once in each sequence, in the same order."""
    in_old, in_new = Counter(old), Counter(new)
    places = {item: place for place, item in enumerate(new) if in_old[item] == in_new[item] == 1}
    # The last place in `new` of the best chain of each length, and each place's link in its chain.
    ends: list[int] = []
    links: dict[int, tuple[int, int]] = {}
    for start, item in enumerate(old):
        if (place := places.get(item)) is not None:
            length = bisect_left(ends, place)
            links[place] = (start, ends[length - 1] if length else -1)
            ends[length : length + 1] = [place]
    chain, place = [], ends[-1] if ends else -1
    while place >= 0:
        start, before = links[place]
        chain.append((start, place))
        place = before
    return chain[::-1]


def _alike(old: Sequence[Hashable], new: Sequence[Hashable]) -> int:
    return sum(takewhile(bool, map(eq, old, new)))


def edits(old: Sequence[Hashable], new: Sequence[Hashable], *, depth: int = DEPTH) -> list[Edit]:
    found, start, new_start = [], 0, 0
    for end, new_end in [*_anchors(old, new), (len(old), len(new))]:
        was, now = old[start:end], new[new_start:new_end]
        head = _alike(was, now)
        tail = _alike(was[head:][::-1], now[head:][::-1])
        start, new_start = start + head, new_start + head
        was, now = old[start : end - tail], new[new_start : new_end - tail]
        # An item that is repeated elsewhere may occur only once in this stretch.
        if depth and was and now and _anchors(was, now):
            found += [each.shifted(start, new_start) for each in edits(was, now, depth=depth - 1)]
        elif len(was) == len(now):
            pairs = enumerate(zip(was, now, strict=True))
            changed = [(start + at, new_start + at) for at, (one, other) in pairs if one != other]
            found += [Edit(at, at + 1, new_at, new_at + 1) for at, new_at in changed]
        else:
            found.append(Edit(start, end - tail, new_start, new_end - tail))
        start, new_start = end + 1, new_end + 1
    return found
