"""The one filter between a game and its viewers: all that anyone is shown passes through here."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from rules.bots import Bot
from rules.engine.rng import Rng
from rules.engine.state import REFEREE, State

_SEAT = re.compile("\x02(\\d+)\x03")
# Moves cross into compiled code as 64-bit ints, and into JavaScript as doubles.
MAX_MOVE = 2**53


def named(text: str, names: Sequence[str]) -> str:
    return _SEAT.sub(lambda match: names[int(match[1])], text) if "\x02" in text else text


def view_for(state: State, viewer: int) -> dict[str, Any]:
    return state.view(viewer)


def same_view(state: State, viewer: int, other: int) -> bool:
    return viewer == other or (min(viewer, other) >= 0 and state.same_view(viewer, other))


def moves_for(state: State, viewer: int, names: Sequence[str]) -> list[dict[str, Any]]:
    if viewer not in state.to_move():
        return []
    return [
        {
            **state.move_details(viewer, move),
            "id": move,
            "label": named(state.label(viewer, move), names),
        }
        for move in state.listed_moves(viewer)
    ]


def position_for(state: State, viewer: int, names: Sequence[str]) -> dict[str, Any]:
    moves = moves_for(state, viewer, names)
    return {"to_move": state.to_move(), "view": view_for(state, viewer), "moves": moves}


def events_for(
    events: Iterable[dict[str, Any]], viewer: int, names: Sequence[str], also: Iterable[int] = ()
) -> list[dict[str, Any]]:
    """Returns the events that a viewer may see. `also` lists other seats that they hold.

    An event's `unless` lists the viewers who get a fuller wording of it, so that nobody reads both.
    """
    seats = {viewer, *also}

    def among(viewers: Sequence[int]) -> bool:
        return bool(viewers) if viewer == REFEREE else not seats.isdisjoint(viewers)

    return [
        {**event["details"], "kind": event["kind"], "text": named(event["text"], names)}
        for event in events
        if (event["viewers"] is None or viewer == REFEREE or among(event["viewers"]))
        and not ("unless" in event and among(event["unless"]))
    ]


def refusal_for(state: State, seat: int, move: int, names: Sequence[str]) -> str:
    """Says why the seat, which is to move, may not make this move. Returns "" if it may."""
    in_range = abs(move) <= MAX_MOVE
    if in_range and state.allows(seat, move):
        return ""
    reason = state.why_not(seat, move) if in_range else ""
    return named(reason, names) or "The rules do not allow that move."


def result_of(state: State) -> dict[str, Any] | None:
    outcome = state.outcome()
    if outcome is None:
        return None
    result: dict[str, Any] = {
        "winners": outcome.winners,
        "cut_off": outcome.cut_off,
        "scores": outcome.scores,
        "turns": state.turns,
    }
    if outcome.draw:
        result["draw"] = True
    if teams := state.teams():
        result["teams"] = [team.copy() for team in teams]
    return result


def bot_move(bot: Bot, state: State, seat: int, rng: Rng) -> int:
    """Asks a bot for its move. It gets a copy of the state with the hidden parts dealt anew."""
    return bot.choose(state.redeal(seat, rng), seat, rng)
