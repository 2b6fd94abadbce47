"""Checks over whole games: they end with a valid result, show plain JSON, and lose no piece."""

import json
import math
from collections import Counter
from itertools import chain
from typing import Any

from rules.checks.bench import NAMES, Bench, Play, is_paused, viewers
from rules.checks.watchdog import Fault
from rules.engine.state import NOBODY, REFEREE, State
from rules.engine.words import counted
from rules.problems import Problem
from rules.texts import RULES
from rules.viewing import events_for, position_for, result_of
from rules.written_game import WrittenGame


def endings(bench: Bench) -> str:
    unfinished = 0
    for play in bench.games(5000):
        state, limit = play.state, play.case.ruleset.settings.turn_limit
        for _ in play.moves():
            if state.turns >= limit:
                raise Fault(f"The game goes on after its turn limit of {limit}.")
            for seat in state.to_move():
                play.legal_moves(seat)
        if state.seat == NOBODY:
            _check_result(state)
            _check_metrics(play)
        else:
            unfinished += 1
    return f"To save time, it left {counted(unfinished, 'game')} unfinished." if unfinished else ""


def _check_result(state: State) -> None:
    outcome = state.outcome()
    if outcome is None or state.to_move():
        raise Fault("`seat` is NOBODY, but the game has no outcome or to_move() is not empty.")
    winners, scores = outcome.winners, outcome.scores
    if len(set(winners) & set(range(state.players))) != len(winners):
        raise Fault(f"The winners, {winners}, are not distinct seats.")
    if scores is not None and (len(scores) != state.players or not all(map(math.isfinite, scores))):
        raise Fault(f"The scores, {scores}, are not one number a seat.")


def _check_metrics(play: Play) -> None:
    game = play.case.ruleset.game
    declared, values = game.metrics, play.state.metrics()
    if len(values) != len(declared):
        raise Fault(f"metrics() gives {len(values)} values; the game declares {len(declared)}.")
    for metric, value in zip(declared, values, strict=True):
        if not isinstance(value, float):
            raise Fault(f"The metric {metric.name} is {value!r}, which is not a float.")
        if math.isinf(value) or (metric.share and (value < 0 or value > 1)):
            if isinstance(game, WrittenGame):
                message = (
                    f"The metric {metric.name} ended at {value:g}, but a share is from 0 to 1."
                )
                raise Fault(Problem(message, text=RULES, line=game.line_of(metric.name)))
            raise Fault(f"The metric {metric.name} is {value}, which is out of its range.")


def _require_json(what: str, data: Any) -> None:
    try:
        json.dumps(data, allow_nan=False, sort_keys=True)
    except (TypeError, ValueError) as error:
        raise Fault(f"{what} is not plain JSON: {error}.") from None


def plain_json(bench: Bench) -> None:
    for play in bench.games(2500):
        for _ in bench.looks(play):
            _require_json_position(play.state)
        _require_json_position(play.state)
        for event in events_for(play.events, REFEREE, NAMES[: play.state.players]):
            _require_json(f'The event "{event["kind"]}"', event)


def _require_json_position(state: State) -> None:
    for viewer in [*viewers(state), REFEREE]:
        position = position_for(state, viewer, NAMES[: state.players])
        _require_json(f"view({viewer})", position["view"])
        _require_json(f"A move of seat {viewer}", position["moves"])
    _require_json("snapshot()", state.snapshot())
    _require_json("The result", result_of(state))


def require_pieces(expected: Counter[str], state: State, culprit: str) -> None:
    found = Counter(state.pieces())
    if found != expected:
        gained, lost = dict(found - expected), dict(expected - found)
        raise Fault(
            f"{culprit} changed the pieces. New: {gained or 'none'}. Gone: {lost or 'none'}."
        )


def pieces(bench: Bench) -> str:
    any_pieces = False
    for play in bench.games(2500):
        dealt = None
        for _ in chain(play.moves(), [None]):
            # An effect may hold cards in its variables while it waits for a choice.
            if not is_paused(play.state):
                dealt = Counter(play.state.pieces()) if dealt is None else dealt
                require_pieces(dealt, play.state, "The last move")
        any_pieces |= bool(dealt)
    return "" if any_pieces else "Does not apply: the game lists no pieces."
