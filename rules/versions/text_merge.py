"""Merges two people's edits of one text, by line."""

from typing import NamedTuple

from rules.versions.sequence_diff import edits

# Each is a start, a stop, and the lines that replace those between.
Replacements = list[tuple[int, int, list[str]]]


class Clash(NamedTuple):
    """Lines that both people changed, in different ways."""

    # Where mine start in the merged text, counting from 1.
    line: int
    theirs: str
    mine: str


def merged_text(start: str, theirs: str, mine: str) -> tuple[str, list[Clash]]:
    """Returns the text with both sets of edits. Where they clash, it has my lines."""
    old, sides = start.split("\n"), (mine.split("\n"), theirs.split("\n"))
    # Edits that overlap make one group. So do lines that both people added in one place.
    groups: list[tuple[int, int, list[Replacements]]] = []
    both = [(edit, side) for side in (0, 1) for edit in edits(old, sides[side])]
    for edit, side in sorted(both):
        if not groups or (edit.start >= groups[-1][1] and edit[:2] != groups[-1][:2]):
            groups.append((edit.start, edit.end, [[], []]))
        first, end, members = groups[-1]
        members[side].append((edit.start, edit.end, sides[side][edit.new_start : edit.new_end]))
        groups[-1] = (first, max(end, edit.end), members)
    joined, clashes, shift = [], [], 0
    for first, end, (my_edits, their_edits) in groups:
        my, their = (_edited(old, first, end, each) for each in (my_edits, their_edits))
        if not my_edits:
            my = their
        elif their_edits and my != their:
            if first == end:
                my = their + my
            else:
                quoted = ("\n".join(lines).strip() for lines in (their, my))
                clashes.append(Clash(first + shift + 1, *quoted))
        joined.append((first, end, my))
        shift += len(my) - (end - first)
    return "\n".join(_edited(old, 0, len(old), joined)), clashes


def _edited(old: list[str], first: int, end: int, changes: Replacements) -> list[str]:
    lines = []
    for start, stop, new in changes:
        lines += old[first:start] + new
        first = stop
    return lines + old[first:end]
