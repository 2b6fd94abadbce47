"""Follows a column that one of two people renamed, so that the other's changes to it are kept."""

from collections.abc import Mapping
from typing import Any

from rules.versions.changes import columns_in
from rules.versions.renamed_rows import origins

Rows = list[dict[str, Any]]


def _renames(old: Rows, new: Rows) -> dict[str, str]:
    """Pairs each column that has gone with a new one that holds most of its cells."""
    before, after = columns_in(old), columns_in(new)
    gone, added = sorted(before - after), sorted(after - before)
    if not (gone and added):
        return {}
    pairs = [(old[was], new[now]) for now, was in origins(old, new).items()]
    found = {}
    for name in gone:
        filled = [(one[name], other) for one, other in pairs if one.get(name) not in (None, "", [])]
        same = {each: sum(row.get(each) == cell for cell, row in filled) for each in added}
        if same and 2 * same[best := max(same, key=same.__getitem__)] > len(filled):
            found[name] = best
            added.remove(best)
    return found


def _renamed(rows: Rows, names: Mapping[str, str]) -> Rows:
    return [{names.get(name, name): cell for name, cell in row.items()} for row in rows]


def with_the_same_names(start: Rows, theirs: Rows, mine: Rows) -> tuple[Rows, Rows, Rows]:
    """Gives a renamed column its new name in all three. If both renamed it, my name is kept."""
    their, my = _renames(start, theirs), _renames(start, mine)
    # A name that one of them gave to a new column is not taken from it.
    names = {was: now for was, now in their.items() if now not in columns_in(mine)}
    names |= {w: n for w, n in my.items() if n == their.get(w) or n not in columns_in(theirs)}
    names |= {their[was]: now for was, now in names.items() if was in their}
    return _renamed(start, names), _renamed(theirs, names), _renamed(mine, names)
