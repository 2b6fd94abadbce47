"""Builds a table's positions from its log, and the log's entry for each deal, move and undo."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from rules.engine.rng import from_hex
from rules.engine.state import Setup, State
from tables.log import fast_sql
from tables.log.lines import DoesNotReplay, Line, Step, allows, before, built
from tables.models import Entry, Table

_STRICT = json.JSONEncoder(allow_nan=False)


@dataclass(frozen=True)
class Position:
    """The game after entry `seq`, and the line of seeds and moves that led there."""

    seq: int
    state: State
    # For each seat, the entry at which its choice last changed. A move chosen before that is stale.
    asked_at: tuple[int, ...]
    line: Line


def announcement(kind: str, text: str, **details: Any) -> dict[str, Any]:
    """Returns an event that comes from the table, not from the game, and that everyone sees."""
    return {"kind": f"table:{kind}", "text": text, "details": details, "viewers": None}


def _entry(position: Position, events: list[dict[str, Any]], **fields: Any) -> Entry:
    # Fail here on events that are not JSON. At the commit, this fault of the game would look like
    # one of the database.
    _STRICT.encode(events)
    return fast_sql.new(
        Entry, seq=position.seq, events=events, digest=position.state.digest(), **fields
    )


def opening(table: Table, setup: Setup, seed: str) -> tuple[Position, Entry]:
    """Deals the game, or rebuilds the earlier game that the table plays on from."""
    events: list[dict[str, Any]] = []
    line = (*(Step(0, *step) for step in table.inherited or ()), Step(1, seed))
    if table.inherited:
        state = built(setup, line)
        text = f"Play goes on from turn {state.turns + 1} of an earlier game, with new dice."
        events.append(announcement("fork", text))
    else:
        state = setup.start(from_hex(seed), events)
    position = Position(1, state, (1,) * state.players, line)
    return position, _entry(position, events, kind=Entry.Kind.START, seed=seed)


def after(previous: Position, seat: int, move: int) -> tuple[Position, Entry]:
    """Returns the position after a legal move, and its entry. `previous` is not changed."""
    events: list[dict[str, Any]] = []
    state = previous.state.clone()
    state.events = events
    state.apply(seat, move)
    was, now = set(previous.state.to_move()), set(state.to_move())
    changed = {seat} | (was ^ now)
    changed |= {other for other in now - changed if state.asks_anew(other, previous.state)}
    seq = previous.seq + 1
    asked_at = tuple(seq if other in changed else at for other, at in enumerate(previous.asked_at))
    position = Position(seq, state, asked_at, (*previous.line, Step(seq, "", seat, move)))
    return position, _entry(position, events, kind=Entry.Kind.MOVE, seat=seat, move=move)


def undone(setup: Setup, previous: Position, undoes: int, seed: str) -> tuple[Position, Entry]:
    """Returns the position before a move, and the undo's entry. A new seed hides the next roll."""
    seq = previous.seq + 1
    line = (*before(previous.line, undoes), Step(seq, seed))
    state = built(setup, line, checked=False)
    position = Position(seq, state, (seq,) * state.players, line)
    return position, _entry(position, [], kind=Entry.Kind.UNDO, seed=seed, undoes=undoes)


def replay(
    table: Table, setup: Setup, entries: Iterable[Entry], position: Position | None = None
) -> Iterator[Position]:
    """Yields the position after each entry, checked against the digest that was logged with it."""
    for entry in entries:
        if position is None:
            position, again = opening(table, setup, entry.seed)
        elif entry.kind == Entry.Kind.MARK:
            position, again = replace(position, seq=entry.seq), entry
        elif entry.undoes is not None:
            position, again = undone(setup, position, entry.undoes, entry.seed)
        else:
            assert entry.seat is not None
            assert entry.move is not None
            if not allows(position.state, Step(entry.seq, "", entry.seat, entry.move)):
                raise DoesNotReplay(f"the move in entry {entry.seq} is no longer legal")
            position, again = after(position, entry.seat, entry.move)
        if again.digest != entry.digest:
            raise DoesNotReplay(f"entry {entry.seq} now has another result")
        yield position


def skipped_to(table: Table, setup: Setup, seq: int) -> Position:
    """Returns the position at entry `seq` far quicker than `replay`, by checking no digests.

    Its `asked_at` is not the real one, so use it only as a start for `replay`.
    """
    line = tuple(Step(0, *step) for step in table.inherited or ())
    steps = table.entries.filter(seq__lte=seq).exclude(kind=Entry.Kind.MARK)
    later: list[Step] = []
    for at, seed, seat, move, undoes in steps.values_list("seq", "seed", "seat", "move", "undoes"):
        if undoes is not None:
            line, later = before((*line, *later), undoes), []
        later.append(Step(at, seed, seat or 0, move or 0))
    state = built(setup, line := (*line, *later))
    return Position(seq, state, (seq,) * state.players, line)
