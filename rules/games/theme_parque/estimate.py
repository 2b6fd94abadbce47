# playbench: compile
"""Estimates each seat's standing for bots: its points, and what its pawns may still earn.

All values are in tenths of a point.
"""

from typing import Final

from mypy_extensions import i64

from rules.engine.state import NOBODY
from rules.games.theme_parque.moves import DRAW
from rules.games.theme_parque.park import Park
from rules.games.theme_parque.scoring import worth
from rules.games.theme_parque.turns import Turns

# An unplaced pawn with this many turns left is worth half of one with unlimited time.
HALF_WORTH_TURNS: Final = 2
# The turns that another player is assumed to take to place each pawn.
TURNS_A_PAWN: Final = 3
# A claimed ride that scores nothing yet counts for this many tenths of its queue's value.
HOPE: Final = 3


def estimates(game: Turns) -> list[int]:
    if game.seat == NOBODY:
        return [10 * points for points in game.points()]
    park = game.park
    standing = [0] * game.players
    for pawn in park.pawns:
        standing[pawn.seat] += 10 * worth(park, pawn.cell) or _hope(park, pawn.cell)
    for seat in range(game.players):
        turns, pawns = _turns_left(game, seat), game.people[seat].pawns
        cheapest: i64 = 0
        for earlier in range(pawns):
            spare = max(turns - earlier, 0)
            cheapest = game.terms.pawn_worth * spare // (spare + HALF_WORTH_TURNS)
            standing[seat] += cheapest
        if seat == game.seat and pawns and game.step < DRAW and game.claimed < game.claim_limit:
            standing[seat] += max(10 * _best_claim(park, seat) - cheapest, 0)
    return standing


def _hope(park: Park, cell: i64) -> i64:
    item = park.halves[cell].item
    queue = park.queue_of(cell) if item.ride else None
    if queue is None or not queue.open_ended:
        return 0
    return HOPE * item.value * len(queue.cells)


def _turns_left(game: Turns, seat: i64) -> i64:
    """Estimates how many more turns a seat will get, not counting the one under way."""
    if game.last_turn:
        return 0
    turns: i64 = len(game.deck) // (game.players * game.terms.placements)
    if game.terms.last_holder_ends:
        most: i64 = 0
        for other in range(game.players):
            if other != seat:
                most = max(most, game.people[other].pawns)
        turns = min(turns, 1 + TURNS_A_PAWN * most)
    return turns


def _best_claim(park: Park, seat: i64) -> i64:
    best: i64 = 0
    for cell in park.scorables:
        if park.claimable(cell, seat):
            best = max(best, worth(park, cell))
    return best
