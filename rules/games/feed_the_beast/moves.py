# playbench: compile
"""Packs a move into an int: a verb, which says what kind of move it is, and three numbers."""

from typing import Final

from mypy_extensions import i64

from rules.games.feed_the_beast.piles import lowest

DONE: Final = 0  # decline what is optional
PASS: Final = 1
OPTION: Final = 2  # first: its place among the options
PAY: Final = 3  # first: a recipe's slot; second: the food of a bundle + 1; third: the tokens
OWN: Final = 4  # first: a food in one's hand
SUPPLY: Final = 5  # first: a food in the supply
SWAP: Final = 6  # first: a food in one's hand; second: one in the supply
SWAP_FED: Final = 7  # first: a food in one's hand; second: one on the beast
TRADE: Final = 8  # first: a food in one's hand; second: one in the hand of seat `third`
TAKE: Final = 9  # first: a food in the hand of seat `third`
SEAT: Final = 10  # third: a seat
ORDER: Final = 11  # first: a food; third: a seat
MENU: Final = 12  # first: a menu
VICTIM: Final = 13  # first: a victim
RECIPE: Final = 14  # first: a recipe's slot
FED: Final = 15  # first: a food on the beast
MARKER: Final = 16  # first: a marker's food; third: a seat

# Stands in for a food when a token is taken at random from a secret hand.
BLIND: Final = 31


def make(verb: i64, first: i64 = 0, second: i64 = 0, third: i64 = 0) -> i64:
    return verb | first << 5 | second << 13 | third << 18


def verb_of(move: i64) -> i64:
    return move & 31


def first_of(move: i64) -> i64:
    return move >> 5 & 255


def second_of(move: i64) -> i64:
    return move >> 13 & 31


def third_of(move: i64) -> i64:
    return move >> 18


def add_each(moves: list[int], foods: i64, move: i64) -> list[int]:
    """Appends the move once for each food in a set, with that food as its first number."""
    while foods:
        moves.append(move + (lowest(foods) << 5))
        foods &= foods - 1
    return moves


def with_token(tokens: i64, food: i64) -> i64:
    """Adds a token to a packed payment, which holds food + 1 in five bits for each token.

    The tokens stay sorted, so that each payment has only one encoding.
    """
    shift: i64 = 0
    while 0 < (tokens >> shift & 31) <= food:
        shift += 5
    below = tokens & ((1 << shift) - 1)
    return below | (food + 1) << shift | (tokens - below) << 5


def count_in(tokens: i64, food: i64) -> i64:
    count: i64 = 0
    while tokens:
        if tokens & 31 == food + 1:
            count += 1
        tokens >>= 5
    return count


def foods_paid(move: i64, bundle_size: i64) -> list[int]:
    foods: list[int] = []
    if second_of(move):
        for _ in range(bundle_size):
            foods.append(second_of(move) - 1)
    tokens = third_of(move)
    while tokens:
        foods.append((tokens & 31) - 1)
        tokens >>= 5
    return foods
