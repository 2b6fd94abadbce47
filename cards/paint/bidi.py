"""Orders text that runs in both directions, by Unicode's bidirectional algorithm (UAX #9).

The comments name its rules. Embeddings, overrides and isolates are not supported. Pillow's own
ordering needs FriBiDi on the system, and the packages that have one are under the LGPL.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby

_CLOSES = dict(zip(")]}）］｝〉》」』】⟩", "([{（［｛〈《「『【⟨", strict=True))
_OPENS = frozenset(_CLOSES.values())
_MAX_OPEN = 63
_SIDE = {"L": "L", "R": "R", "EN": "R", "AN": "R"}


def runs_leftwards(text: str) -> bool | None:
    """Says whether a paragraph runs from right to left, or None if it has no letters.

    It does if its first letter does, or most of them: a Hebrew sentence may start with "VP".
    """
    kinds = map(unicodedata.bidirectional, text)
    strong = [kind != "L" for kind in kinds if kind in ("L", "R", "AL")]
    if not strong:
        return None
    return strong[0] or (2 * sum(strong) > len(strong) and text[0] != "\u200e")


def levels(text: str, leftwards: bool) -> list[int]:
    """Returns each character's level in one paragraph. Those with an odd level run leftwards."""
    kinds = [unicodedata.bidirectional(character) or "L" for character in text]
    if not leftwards and {"R", "AL", "AN"}.isdisjoint(kinds):
        return [0] * len(text)
    base = "R" if leftwards else "L"
    _resolve_numbers(kinds, base)
    _resolve_brackets(text, kinds, base)
    # N1 and N2
    for start, end, before, after in _stretches(kinds, "ON", base):
        side = _SIDE[before] if _SIDE[before] == _SIDE[after] else base
        kinds[start:end] = [side] * (end - start)
    # I1 and I2
    level = {"L": 2 if leftwards else 0, "R": 1, "EN": 2, "AN": 2}
    return [level[kind] for kind in kinds]


def visual_order(line: Sequence[int]) -> list[int]:
    """Returns the places in a line of levels, from left to right (L2)."""
    order = list(range(len(line)))
    for lowest in range(max(line, default=0), 0, -1):
        groups = groupby(order, [level >= lowest for level in line].__getitem__)
        order = [place for turn, group in groups for place in list(group)[:: -1 if turn else 1]]
    return order


def _stretches(kinds: list[str], wanted: str, edge: str) -> Iterator[tuple[int, int, str, str]]:
    """Yields each run of one kind: its start and end, and the kinds before and after it."""
    padded, start = [edge, *kinds, edge], 0
    for kind, group in groupby(padded[1:-1]):
        end = start + len(list(group))
        if kind == wanted:
            yield start, end, padded[start], padded[end + 1]
        start = end


def _resolve_numbers(kinds: list[str], base: str) -> None:
    """Leaves only L, R, EN, AN and ON."""
    # W1 to W3
    previous = strong = base
    for place, kind in enumerate(kinds):
        previous = kind = previous if kind in ("NSM", "BN") else kind
        strong = kind if kind in ("L", "R", "AL") else strong
        kinds[place] = "R" if kind == "AL" else "AN" if (kind, strong) == ("EN", "AL") else kind
    # W4
    for place in range(1, len(kinds) - 1):
        before, kind, after = kinds[place - 1 : place + 2]
        if before == after and (kind, after) in (("ES", "EN"), ("CS", "EN"), ("CS", "AN")):
            kinds[place] = after
    # W5
    for start, end, before, after in _stretches(kinds, "ET", base):
        if "EN" in (before, after):
            kinds[start:end] = ["EN"] * (end - start)
    # W6 and W7
    strong = base
    for place, kind in enumerate(kinds):
        strong = kind if kind in ("L", "R") else strong
        kinds[place] = "L" if (kind, strong) == ("EN", "L") else kind if kind in _SIDE else "ON"


def _bracket_pairs(text: str) -> list[tuple[int, int]]:
    """Returns where each pair of brackets opens and closes (BD16)."""
    pairs: list[tuple[int, int]] = []
    opened: list[int] = []
    for place, character in enumerate(text):
        if character in _OPENS:
            if len(opened) == _MAX_OPEN:
                return []
            opened.append(place)
        elif character in _CLOSES:
            for depth in reversed(range(len(opened))):
                if text[opened[depth]] == _CLOSES[character]:
                    pairs.append((opened[depth], place))
                    del opened[depth:]
                    break
    return sorted(pairs)


def _resolve_brackets(text: str, kinds: list[str], base: str) -> None:
    """Gives both brackets of a pair one direction (N0)."""
    before, seen = base, 0
    for start, end in _bracket_pairs(text):
        for kind in kinds[seen:start]:
            before = _SIDE.get(kind, before)
        seen = start
        inside = {_SIDE[kind] for kind in set(kinds[start + 1 : end]) - {"ON"}}
        if inside:
            kinds[start] = kinds[end] = base if base in inside else before
