"""Packs a verb and up to three numbers into a move's int, as boards/free-table.js also does."""

from enum import IntEnum
from typing import NamedTuple

# By how much a counter can change in one move.
STEPS = (-10, -5, -1, 1, 5, 10)
MAX_DEAL = 30


class Verb(IntEnum):
    """Each comment lists the verb's arguments: a `Move`'s `what`, `to` and `how`."""

    END_TURN = 0  # the number of turns so far
    MOVE = 1  # a card's handle, to a zone, `under`
    FLIP = 2  # a card's handle
    DRAW = 3  # a closed pile's top card, to a zone, `under`
    GATHER = 4  # all of a zone's cards, to a zone, `under`; else a closed pile is shuffled
    DEAL = 5  # from a closed pile, so many to each hand
    SHUFFLE = 6  # a closed pile
    SEARCH = 7  # a closed pile
    TAKE = 8  # from the pile being searched, to a zone, a card of this design
    STOP = 9  # the search of a pile
    ROLL = 10  # a die, or all of them for the number after the last
    COUNT = 11  # a counter, by the step at this place in STEPS
    DECLARE = 12  # the winners, a bit for each seat


class Move(NamedTuple):
    """An unpacked move. For `under`, `how` is 1: face down in a row, or beneath a closed pile."""

    verb: int
    what: int = 0
    to: int = 0
    how: int = 0


def number(verb: Verb, what: int = 0, to: int = 0, how: int = 0) -> int:
    return verb | how << 4 | to << 16 | what << 28


def read(move: int) -> Move:
    return Move(move & 15, move >> 28, move >> 16 & 4095, move >> 4 & 4095)
