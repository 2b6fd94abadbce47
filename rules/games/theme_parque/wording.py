# playbench: compile
"""Moves in words, and why one is not allowed."""

from typing import Final

from mypy_extensions import i64

from rules.engine.state import who
from rules.games.theme_parque import sides
from rules.games.theme_parque.grid import NOWHERE, x_of, y_of
from rules.games.theme_parque.moves import (
    BUILD,
    CLAIM,
    DRAW,
    EVICT,
    PASS,
    TUNNEL,
    action_of,
    cell_of,
    piece_of,
    turn_of,
)
from rules.games.theme_parque.pieces import Domino
from rules.games.theme_parque.placing import fault
from rules.games.theme_parque.queues import in_reach, tunnel_fault
from rules.games.theme_parque.turns import Turns

FAULTS: Final = {
    sides.FITS: "",
    sides.OPEN_MEETS_CLOSED: "Where two paths touch, both sides must be open or both closed.",
    sides.QUEUES_MIX: "A common queue and a rare queue never join.",
    sides.PATH_ONTO_RIDE: "A regular path may not open onto an attraction. Only a queue may.",
    sides.ONTO_STALL: "No path or queue may open onto a stall.",
    sides.ONTO_TRACK: "No path may open onto a track. A queue may join it at a station.",
    sides.TRACK_BROKEN: "An open end of track must be continued by track.",
    sides.TWO_EXITS: "A queue may have only one link to a regular path.",
    sides.TWO_RIDES: "A queue may have only one link to an attraction.",
    sides.TWO_QUEUES: "An attraction takes only one queue.",
    sides.QUEUE_CLAIMED: "The queue of a claimed attraction may not grow.",
    sides.KEPT_CLEAR: "A decoration nearby keeps attractions and stalls away.",
    sides.TAKEN: "A domino needs two free cells.",
    sides.APART: "A domino must touch the park along a side.",
    sides.NOT_ONE_DOMINO: "A bulldozer needs two free cells, or exactly one whole domino.",
    sides.COVERS_ENTRANCE: "The entrance may not be bulldozed.",
    sides.COVERS_PAWN: "A domino with a pawn on it may not be bulldozed.",
}
DECISIONS: Final = {
    BUILD: "Place a domino",
    TUNNEL: "Link a tunnel",
    EVICT: "Send a pawn home",
    CLAIM: "Claim or wait",
    DRAW: "Draw from the market",
}
_OUT_OF_STEP: Final = {
    BUILD: "Build first: you must place a domino if one fits.",
    TUNNEL: "First pick a partner for the new tunnel, or none.",
    EVICT: "First pick a pawn to send home.",
    CLAIM: "Now claim an attraction or a stall, or keep your pawns.",
    DRAW: "Now take a domino from the market.",
}
_PASSES: Final = {BUILD: "Nothing fits", TUNNEL: "Leave it unlinked", CLAIM: "No claim"}


def _among(dominoes: list[Domino], number: i64) -> Domino | None:
    for domino in dominoes:
        if domino.number == number:
            return domino
    return None


def label(game: Turns, seat: i64, move: i64) -> str:
    if move == PASS:
        return _PASSES[game.step]
    cell = cell_of(move)
    place = f"at {x_of(cell)}, {y_of(cell)}"
    if game.step == TUNNEL:
        return f"Link to the tunnel {place}"
    if game.step == EVICT:
        return f"Send {who(piece_of(move))}'s pawn {place} home"
    if game.step == CLAIM:
        return f"Claim {game.park.halves[cell].item.name} {place}"
    domino = _among(game.market + game.people[seat].hand, piece_of(move))
    assert domino is not None
    if game.step == DRAW:
        return f"Take {domino.name()}"
    return f"Build {domino.name()} {place}, turned {90 * turn_of(move)}°"


def refusal(game: Turns, seat: i64, move: i64) -> str:
    """Returns the message that explains why a move is illegal."""
    action, cell = action_of(move), cell_of(move)
    reason = ""
    if move == PASS and game.step == CLAIM:
        reason = "A decoration that you built makes you claim this turn."
    elif action == game.step == BUILD:
        reason = _why_not_build(game, seat, move)
    elif action == game.step == TUNNEL:
        reason = _why_not_link(game, cell)
    elif action == game.step == CLAIM:
        reason = _why_not_claim(game, seat, cell)
    elif action == game.step == EVICT:
        reason = "Pick a pawn that is near the decoration just built."
    elif action == game.step == DRAW:
        reason = "That domino is not in the market."
    return reason or _OUT_OF_STEP[game.step]


def _why_not_build(game: Turns, seat: i64, move: i64) -> str:
    domino = _among(game.people[seat].hand, piece_of(move))
    if domino is None:
        return "That domino is not in your hand."
    if game.built >= domino.build_limit:
        return f"This domino limits a turn to {domino.build_limit}, and you have built that many."
    return FAULTS[fault(game.park, domino, cell_of(move), turn_of(move))]


def _why_not_link(game: Turns, partner: i64) -> str:
    park, tunnel = game.park, game.chores[0]
    if partner == tunnel or partner not in park.tunnels:
        return "A tunnel leads only to another dead end."
    if park.halves[partner].kind != park.halves[tunnel].kind:
        return "A tunnel leads only to one of its own kind of path."
    if park.tunnels[partner] != NOWHERE:
        return "That tunnel already has a partner."
    if not in_reach(park, tunnel, partner):
        return "A tunnel leads only to one nearby, or in its row or column."
    return FAULTS[tunnel_fault(park, tunnel, partner)]


def _why_not_claim(game: Turns, seat: i64, cell: i64) -> str:
    if cell not in game.park.scorables:
        return "Only an attraction or a stall can be claimed."
    if game.park.has_pawn(cell, seat):
        return "You have claimed that already."
    return "" if game.park.claimable(cell, seat) else "That is claimed already."
