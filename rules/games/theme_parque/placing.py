# playbench: compile
"""Where a domino may go."""

from typing import Final

from mypy_extensions import i64

from rules.engine.rng import Rng
from rules.games.theme_parque import sides
from rules.games.theme_parque.grid import beside, opposite, second_side
from rules.games.theme_parque.moves import BUILD, PASS, move_of
from rules.games.theme_parque.park import Laid, Park
from rules.games.theme_parque.pieces import Domino, Half, Pose
from rules.games.theme_parque.queues import queue_fault

# After this many failed random guesses, it is quicker to list all the placements.
GUESSES: Final = 60


def fault(park: Park, domino: Domino, cell: i64, turn: i64) -> i64:
    """Returns why the domino may not go with its first half on this cell, or FITS."""
    other = beside(cell, second_side(turn))
    if cell in park.halves or other in park.halves:
        if not domino.bulldozes:
            return sides.TAKEN
        laid = park.laid_on(cell)
        if laid is None or not laid.covers(other):
            return sides.NOT_ONE_DOMINO
        return _guard_of(park, laid) or fault(_without(park, laid), domino, cell, turn)
    first: i64 = park.borders.get(cell, 0)
    second: i64 = park.borders.get(other, 0)
    if not first and not second:
        return sides.APART
    pose = domino.poses[turn]
    if not _sides_match(pose, first, second):
        return _clash(pose.first, first) or _clash(pose.second, second)
    return _wider_fault(park, pose, cell, turn, first, second)


def _sides_match(pose: Pose, first: i64, second: i64) -> bool:
    return not (first & pose.first.refuses or second & pose.second.refuses)


def _clash(half: Half, border: i64) -> i64:
    for side in range(i64(4)):
        for look in range(i64(sides.LOOKS)):
            if border & half.refuses & sides.bit(side, look):
                return sides.clash(half.look(side), look)
    return sides.FITS


def _wider_fault(park: Park, pose: Pose, cell: i64, turn: i64, first: i64, second: i64) -> i64:
    """Checks the rules that go beyond touching sides: cells kept clear, and limits on queues."""
    for office in park.offices:
        if pose.first.item.scorable and park.terms.near(office, cell):
            return sides.KEPT_CLEAR
        if pose.second.item.scorable and park.terms.near(office, beside(cell, second_side(turn))):
            return sides.KEPT_CLEAR
    if first & pose.first.queue_links or second & pose.second.queue_links:
        return queue_fault(park, pose, cell, turn)
    return sides.FITS


def _guard_of(park: Park, laid: Laid) -> i64:
    """Returns why a bulldozer may not cover this domino, or FITS."""
    if laid is park.laid[0]:
        return sides.COVERS_ENTRANCE
    if park.pawns_on(laid.cell) or park.pawns_on(laid.other):
        return sides.COVERS_PAWN
    return sides.FITS


def _without(park: Park, laid: Laid) -> Park:
    cleared = park.clone()
    cleared.lift(laid)
    return cleared


def placements(park: Park, dominoes: list[Domino]) -> list[int]:
    moves: list[int] = []
    for cell in park.edge:
        border: i64 = park.borders[cell]
        for turn in range(i64(4)):
            other = beside(cell, second_side(turn))
            if other not in park.halves:
                beyond: i64 = park.borders.get(other, 0)
                _add_fits(moves, park, dominoes, cell, turn, border, beyond)
                # If `other` is on the edge too, the loop tries the first half there later.
                if not beyond:
                    _add_fits(moves, park, dominoes, other, opposite(turn), 0, border)
    bulldozers = [domino for domino in dominoes if domino.bulldozes]
    if bulldozers:
        for laid in park.laid:
            if not _guard_of(park, laid):
                _add_covers(moves, _without(park, laid), bulldozers, laid)
    return moves


def _add_covers(moves: list[int], cleared: Park, dominoes: list[Domino], laid: Laid) -> None:
    first: i64 = cleared.borders.get(laid.cell, 0)
    second: i64 = cleared.borders.get(laid.other, 0)
    _add_fits(moves, cleared, dominoes, laid.cell, laid.turn, first, second)
    _add_fits(moves, cleared, dominoes, laid.other, opposite(laid.turn), second, first)


def _add_fits(
    moves: list[int],
    park: Park,
    dominoes: list[Domino],
    cell: i64,
    turn: i64,
    first: i64,
    second: i64,
) -> None:
    for domino in dominoes:
        pose = domino.poses[turn]
        if _sides_match(pose, first, second) and not _wider_fault(
            park, pose, cell, turn, first, second
        ):
            moves.append(move_of(BUILD, cell, domino.number, turn))


def guess_placement(park: Park, dominoes: list[Domino], rng: Rng) -> i64:
    """Returns a random placement by rejection sampling, or PASS if every guess failed.

    Each placement can be guessed in exactly one way, so the draw is uniform.
    """
    on_edge: i64 = 8 * len(park.edge)
    ways = on_edge
    for domino in dominoes:
        if domino.bulldozes:
            ways = on_edge + 2 * len(park.laid)
    for _ in range(GUESSES):
        domino, way = dominoes[rng.below(len(dominoes))], rng.below(ways)
        if way >= on_edge:
            laid = park.laid[(way - on_edge) >> 1]
            cell = laid.other if way & 1 else laid.cell
            turn = opposite(laid.turn) if way & 1 else laid.turn
        else:
            cell, turn = park.edge[way >> 3], way & 3
            other = beside(cell, second_side(turn))
            if other in park.halves or (way & 4 and other in park.borders):
                continue
            if way & 4:
                cell, turn = other, opposite(turn)
        if not fault(park, domino, cell, turn):
            return move_of(BUILD, cell, domino.number, turn)
    return PASS
