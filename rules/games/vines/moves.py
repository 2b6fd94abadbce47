# playbench: compile
"""Encodes moves as numbers, and lists the placements that a hand allows.

A reward's move is its row. A placement's decimal digits are the end's number + 1, two digits for
the tile's row, and three for STRAIGHT + the turn in degrees, or for CAP.
"""

from typing import Any, Final

from mypy_extensions import i64

from rules.engine.rng import Rng
from rules.games.vines.garden import GROUND, NOTHING, PLANT, End, Garden
from rules.games.vines.pieces import FINISHER, Tile

PER_END: Final = 100_000
PER_TILE: Final = 1000
STRAIGHT: Final = 500
CAP: Final = 0
# How many random placements to try before listing them all.
TRIES: Final = 30


def family(end: End, tile: Tile) -> i64:
    return (end.number + 1) * PER_END + tile.row * PER_TILE


def end_of(move: i64) -> i64:
    return move // PER_END - 1


def tile_of(move: i64, hand: list[Tile]) -> Tile | None:
    row = move % PER_END // PER_TILE
    for tile in hand:
        if tile.row == row:
            return tile
    return None


def is_cap(move: i64) -> bool:
    return move % PER_TILE == CAP


def turn_of(move: i64) -> i64:
    return 0 if is_cap(move) else move % PER_TILE - STRAIGHT


def _distinct(hand: list[Tile]) -> list[Tile]:
    tiles: list[Tile] = []
    for tile in hand:
        if not any(other is tile for other in tiles):
            tiles.append(tile)
    return tiles


def placements(garden: Garden, hand: list[Tile], one_a_family: bool) -> list[int]:
    moves: list[int] = []
    for tile in _distinct(hand):
        for end in garden.ends:
            first = family(end, tile)
            turns = garden.legal_turns(end, tile.shape)
            if not turns:
                if garden.takes_cap(end, tile):
                    moves.append(first + CAP)
            elif one_a_family:
                moves.append(first + STRAIGHT + min(turns, key=abs))
            else:
                for turn in turns:
                    moves.append(first + STRAIGHT + turn)
    return moves


def random_placement(garden: Garden, hand: list[Tile], rng: Rng) -> i64:
    """Returns a uniformly random legal placement, by trying random ones until one fits."""
    tiles, turns = _distinct(hand), garden.plot.turns
    for _ in range(TRIES):
        tile = tiles[rng.below(len(tiles))]
        end = garden.ends[rng.below(len(garden.ends))]
        index = rng.below(len(turns) + 1)
        if index == len(turns):
            if garden.takes_cap(end, tile):
                return family(end, tile) + CAP
        elif garden.contact(end, tile.shape, turns[index]) == NOTHING:
            return family(end, tile) + STRAIGHT + turns[index]
    moves = placements(garden, hand, False)
    return moves[rng.below(len(moves))]


def family_details(garden: Garden, end: End, tile: Tile) -> dict[str, Any]:
    """Describes all the placements of one tile on one end, for the board.

    The move `straight + turn` is legal for each angle step in each [first, last] of `turns`.
    """
    legal = set(garden.legal_turns(end, tile.shape))
    runs: list[list[int]] = []
    running = False
    for turn in garden.plot.turns:
        if turn in legal:
            if running:
                runs[-1][1] = turn
            else:
                runs.append([turn, turn])
        running = turn in legal
    straight = family(end, tile) + STRAIGHT
    return {
        "tile": tile.row,
        "end": end.number,
        "straight": straight,
        "turns": runs,
        "cap": not runs,
    }


def refusal(garden: Garden, hand: list[Tile], move: i64) -> str:
    end, tile = garden.end_numbered(end_of(move)), tile_of(move, hand)
    if end is None:
        return "A tile must go on an open end."
    if tile is None:
        return "That tile is not in your hand."
    if is_cap(move):
        if tile.group != FINISHER:
            return "Only a finisher can cap an end."
        return "That end still has room, so it cannot be capped." if garden.has_room(end) else ""
    turn: int = turn_of(move)
    turns = garden.plot.turns
    if len(turns) == 1 and turn:
        return "Tiles do not turn in this variant."
    if turn not in turns:
        return f"A tile turns up to {turns[-1]}° either way, in steps of {turns[1] - turns[0]}°."
    hit = garden.contact(end, tile.shape, turn)
    if hit == NOTHING:
        return ""
    if hit in (GROUND, PLANT):
        return f"It would touch the {'ground' if hit == GROUND else 'plant'}."
    return f"It would touch an obstacle: {garden.plot.obstacles[hit].name}."
