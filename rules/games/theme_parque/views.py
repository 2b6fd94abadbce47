# playbench: compile
"""What a viewer sees, packed into lists because the whole park is sent after every move.

frontend/static/boards/theme-parque/view.js names each field.
"""

from typing import Any

from mypy_extensions import i64

from rules.engine.state import NOBODY, REFEREE
from rules.games.theme_parque.grid import NOWHERE, x_of, y_of
from rules.games.theme_parque.moves import (
    ACTION_NAMES,
    BUILD,
    CLAIM,
    DRAW,
    EVICT,
    PASS,
    cell_of,
    piece_of,
    turn_of,
)
from rules.games.theme_parque.park import Park
from rules.games.theme_parque.pieces import Domino
from rules.games.theme_parque.placing import placements
from rules.games.theme_parque.scoring import reason, worth
from rules.games.theme_parque.turns import Turns


def _places(cells: list[int]) -> list[int]:
    return [part for cell in cells for part in (x_of(cell), y_of(cell))]


def _shown(dominoes: list[Domino]) -> list[list[int]]:
    return [domino.shown() for domino in dominoes]


def _appraisal(park: Park, cell: i64) -> list[Any]:
    queue = park.queue_of(cell) if park.halves[cell].item.ride else None
    cells = [] if queue is None else sorted(queue.cells)
    return [x_of(cell), y_of(cell), worth(park, cell), reason(park, cell), _places(cells)]


def _left(game: Turns) -> i64:
    """Returns how many more builds, claims or draws the current step allows."""
    player = game.people[game.seat]
    if game.step == DRAW:
        return min(game.draws, len(game.deck))
    if game.step == CLAIM:
        return min(game.claim_limit - game.claimed, player.pawns)
    return min(game.build_limit - game.built, len(player.hand))


def view_of(game: Turns, viewer: i64) -> dict[str, Any]:
    park, over = game.park, game.seat == NOBODY
    hand = game.people[viewer].hand if viewer >= 0 else []
    in_sight = [laid.domino for laid in park.laid] + game.market + hand
    if viewer == REFEREE:
        in_sight += game.deck + [domino for player in game.people for domino in player.hand]
    numbers = {half.item.number for each in in_sight for half in (each.first, each.second)}
    shown: dict[str, Any] = {
        "layout": game.layout,
        "step": None if over else ACTION_NAMES[game.step],
        "left": 0 if over else _left(game),
        "last_turn": game.last_turn,
        "asking": _places(game.chores[:1]),
        "items": {str(number): game.terms.legend[number].copy() for number in sorted(numbers)},
        "park": [[*each.domino.shown(), *_places([each.cell]), each.turn] for each in park.laid],
        "tunnels": [
            _places([cell, partner])
            for cell, partner in park.tunnels.items()
            if partner != NOWHERE and cell < partner
        ],
        "pawns": [[*_places([pawn.cell]), pawn.seat] for pawn in park.pawns],
        "worth": [_appraisal(park, cell) for cell in park.scorables],
        "points": game.points(),
        "supply": [player.pawns for player in game.people],
        "hand_sizes": [len(player.hand) for player in game.people],
        "deck_size": len(game.deck),
        "market": _shown(game.market),
        "hand": _shown(hand),
    }
    if viewer == REFEREE:
        shown["hands"] = [_shown(player.hand) for player in game.people]
        shown["deck"] = _shown(game.deck[::-1])
    return shown


def families(game: Turns) -> dict[int, list[int]]:
    """Returns the legal placements grouped by domino, and caches them in `game.listed`."""
    found: dict[int, list[int]] = {}
    for move in placements(game.park, game.buildable()):
        found.setdefault(piece_of(move), []).append(move)
    game.listed = found
    return found


def details(game: Turns, move: i64) -> dict[str, Any]:
    if move == PASS:
        return {}
    if game.step == DRAW:
        return {"domino": piece_of(move)}
    if game.step == BUILD:
        listed = game.listed or families(game)
        return {"domino": piece_of(move), **_fits(listed[piece_of(move)])}
    place: dict[str, Any] = {"at": _places([cell_of(move)])}
    if game.step == EVICT:
        place["owner"] = piece_of(move)
    return place


def _fits(moves: list[int]) -> dict[str, Any]:
    """Encodes the cells that a domino's first half can go on as text, row by row from `corner`.

    A letter is a cell, and its place in the alphabet is a bit mask of the turns that fit. A number
    skips that many cells, and a slash starts the next row.
    """
    turns: dict[int, int] = {}
    for move in moves:
        turns[cell_of(move)] = turns.get(cell_of(move), 0) | 1 << turn_of(move)
    left: i64 = min([x_of(cell) for cell in turns])
    top = y_of(min(turns))
    x, y, parts = left, top, []
    for cell in sorted(turns):
        if y_of(cell) > y:
            parts.append("/" * (y_of(cell) - y))
            x, y = left, y_of(cell)
        if x_of(cell) > x:
            parts.append(str(x_of(cell) - x))
        parts.append(chr(96 + turns[cell]))
        x = x_of(cell) + 1
    return {"corner": [left, top], "fits": "".join(parts)}
