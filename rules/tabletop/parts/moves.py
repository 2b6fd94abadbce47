"""Converts an author's move tuples to the engine's move numbers, and back.

A move's number is a hash of its contents, so it is the same in every position and process.
"""

import hashlib
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from rules.tabletop.parts.basic import Part
from rules.tabletop.parts.cards import Card

Move = tuple[Any, ...]
MAX_REMEMBERED = 200_000
# Stands for the action in a move that answers a choice. No method can have this name.
ANSWER = "(choice)"


class PartAt(NamedTuple):
    """Stands for a part in a cached move, by its index, so that the move fits any clone."""

    number: int
    # This field keeps a PartAt from comparing equal to an author's own tuple.
    kind: type = Part


def plain(value: Any) -> Any:
    """Converts a value of an author's game to JSON data that is the same in every process."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Card):
        return {"card": value._number}
    if isinstance(value, Part):
        return {"part": value._number}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    if isinstance(value, set | frozenset):
        return sorted((plain(each) for each in value), key=repr)
    if isinstance(value, dict):
        return [[plain(key), plain(each)] for key, each in value.items()]
    raise TypeError(
        f"A game cannot hold a {type(value).__name__}. Use parts, cards, numbers and text, "
        "and lists, tuples, sets and dicts of them."
    )


# Looking one up is several times faster than making it.
_part_at = cache(PartAt)


def portable(move: Move) -> Move:
    return tuple([_part_at(each._number) if isinstance(each, Part) else each for each in move])


def placed(move: Move, parts: Sequence[Part]) -> Move:
    """Puts one game's parts back into a `portable` move."""
    return tuple([parts[each.number] if type(each) is PartAt else each for each in move])


def cards_in(values: tuple[Any, ...]) -> Iterator[Card]:
    for each in values:
        if type(each) is Card:
            yield each
        elif type(each) is tuple:
            yield from cards_in(each)


class Numbering:
    """A two-way cache between move tuples and their numbers, shared by all games of one Kit."""

    def __init__(self, rules: type) -> None:
        self._rules = rules
        # Keyed by the author's tuple. Moves with a part are kept apart, under PartAt, because a
        # Part as a key would keep its whole game in memory.
        self.numbers: dict[Move, int] = {}
        self._with_parts: dict[Move, int] = {}
        self.moves: dict[int, Move] = {}

    def number(self, move: Move) -> int:
        if type(move) is not tuple or not move:
            raise TypeError(f'A move is a tuple such as ("play", card) or ("pass",), not {move!r}.')
        key = portable(move)
        try:
            known = self._with_parts.get(key) or self.numbers.get(key)
        except TypeError:
            raise TypeError(f"The move {move!r} holds a list or a dict. Use a tuple.") from None
        return known or self._learn(move, key)

    def _learn(self, move: Move, key: Move) -> int:
        if move[0] != ANSWER and not hasattr(getattr(self._rules, str(move[0]), None), "label"):
            raise TypeError(f"The move {move!r} does not start with the name of an @action.")
        if any(isinstance(item, Part) for each in move if type(each) is tuple for item in each):
            raise TypeError(f"The move {move!r} has a part inside a tuple. Pass it on its own.")
        if len(self.moves) >= MAX_REMEMBERED:
            for remembered in (self.numbers, self._with_parts, self.moves):
                remembered.clear()
        # True, 1 and 1.0 are the same dict key, so they must hash to the same move number.
        words = repr(plain(_whole(move)))
        number = int.from_bytes(hashlib.blake2b(words.encode(), digest_size=6).digest())
        self.moves[number] = key
        has_parts = any(type(each) is PartAt for each in key)
        (self._with_parts if has_parts else self.numbers)[key] = number
        return number


def _whole(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_whole, value))
    return int(value) if isinstance(value, bool | float) and value == int(value) else value
