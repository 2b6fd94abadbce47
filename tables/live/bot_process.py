"""The search that the bots' pool runs. It loads no Django, so a process is quick and small."""

from typing import Any

from rules.engine.state import Setup, State
from rules.timed_bots import timed_move
from tables.log.lines import Line, built, played_on
from tables.log.setups import prepared

MOST_KEPT = 16
# The latest positions, by their setup and first seed, since slow rules take long to replay.
_kept: dict[tuple[Setup, str], tuple[Line, State]] = {}


def _position(setup: Setup, line: Line) -> State:
    key = setup, line[0].seed
    known, state = _kept.pop(key, ((), None))
    if state is not None and line[: len(known)] == known:
        played_on(state, line[len(known) :], checked=False)
    else:
        state = built(setup, line, checked=False)
    _kept[key] = line, state
    if len(_kept) > MOST_KEPT:
        del _kept[next(iter(_kept))]
    return state


def search(
    rules: dict[str, Any], players: int, line: Line, seat: int, name: str, seconds: float
) -> int:
    return timed_move(_position(prepared(rules, players)[1], line), seat, name, seconds)
