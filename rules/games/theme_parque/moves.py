# playbench: compile
"""Packs a move into an int: ((piece * 4 + turn) * CELLS + cell) * 8 + action.

The board in the browser builds moves by the same formula.
"""

from typing import Final

from mypy_extensions import i64

from rules.games.theme_parque.grid import CELLS

# The actions, which are also the steps of a turn. The piece is a domino's number, or a pawn's seat.
PASS: Final = 0
BUILD: Final = 1
TUNNEL: Final = 2
EVICT: Final = 3
CLAIM: Final = 4
DRAW: Final = 5
ACTION_NAMES: Final = ["pass", "build", "tunnel", "evict", "claim", "draw"]


def move_of(action: i64, cell: i64, piece: i64 = 0, turn: i64 = 0) -> i64:
    return ((piece * 4 + turn) * CELLS + cell) * 8 + action


def action_of(move: i64) -> i64:
    return move & 7


def cell_of(move: i64) -> i64:
    return (move >> 3) & (CELLS - 1)


def turn_of(move: i64) -> i64:
    return (move >> 25) & 3


def piece_of(move: i64) -> i64:
    return move >> 27
