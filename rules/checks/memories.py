"""The check that the hidden cards which a view shows as known give no secret away.

It makes a move, and then others in its place. Where a viewer sees and hears the same after two of
them, they must also be shown the same known cards.
"""

import re
from collections.abc import Iterator
from typing import Any

from rules.checks.bench import NAMES, Bench, is_paused, text_of, viewer_name, viewers
from rules.checks.twins import World, after, attributes_of, table_of
from rules.checks.watchdog import Fault
from rules.tabletop.course.adapter import Running
from rules.tabletop.game import TabletopGame
from rules.tabletop.parts.memory import Memory
from rules.viewing import events_for

BUDGET = 1000
OTHER_MOVES = 3


def _heard(world: World, viewer: int) -> list[dict[str, Any]]:
    return events_for(world.events, viewer, NAMES)


def _seen(world: World, viewer: int) -> str:
    """Returns the position as it is to a viewer who remembers nothing."""
    blank = world.state.clone()
    assert isinstance(blank, Running)
    blank.journal, blank.memory = [], Memory()
    return text_of([table_of(blank, viewer), attributes_of(blank), blank.to_move()])


def _remembered(world: World, viewer: int) -> str:
    """Returns the viewer's table, with the copies of a card alike."""
    return re.sub(r'"piece": "card-\d+",? ?', "", table_of(world.state, viewer))


def _others(
    state: Running, seat: int, move: int, logged: bool, bench: Bench
) -> Iterator[tuple[str, World]]:
    # Rules that log nothing have not tried to pass one action off as another.
    action = state.move_of(seat, move)[0]
    others = [
        each
        for each in state.legal_moves(seat)
        if each != move and (logged or state.move_of(seat, each)[0] == action)
    ]
    for other in bench.random.sample(others, min(OTHER_MOVES, len(others))):
        yield f'"{state.label(seat, other)}"', after(state, seat, other)
    twin = state.clone()
    twin.rng = bench.rng()
    yield "the same with other luck", after(twin, seat, move)


def _gives_away(real: World, other: World, viewer: int) -> bool:
    return (
        not (is_paused(real.state) or is_paused(other.state))
        and _heard(real, viewer) == _heard(other, viewer)
        and _remembered(real, viewer) != _remembered(other, viewer)
        and _seen(real, viewer) == _seen(other, viewer)
    )


def _examine(state: Running, seat: int, move: int, bench: Bench) -> None:
    real = after(state, seat, move)
    for instead, other in _others(state, seat, move, bool(real.events), bench):
        for viewer in viewers(state):
            if viewer != seat and _gives_away(real, other, viewer):
                raise Fault(
                    f"Nothing tells {viewer_name(viewer)} whether seat {seat} now plays "
                    f'"{state.label(seat, move)}" or {instead}, except the hidden cards that they '
                    "are then shown as known."
                )


def memories(bench: Bench) -> str:
    shown = False
    for play in bench.games(BUDGET) if isinstance(bench.game, TabletopGame) else ():
        state = play.state
        assert isinstance(state, Running)
        for seat, move in bench.looks(play):
            if state.shows_known() and state.knowledge:
                shown = True
                _examine(state, seat, move, bench)
    return "" if shown else "Does not apply: no view shows a hidden card as known."
