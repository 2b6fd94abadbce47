"""A table's game as its log builds it, entry by entry."""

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
    seq: int
    state: State
    # For each seat, the entry at which what it is asked last changed.
    asked_at: tuple[int, ...]
    line: Line


def announcement(kind: str, text: str, **details: Any) -> dict[str, Any]:
    """An event of the table's own, beside the game's."""
    return {"kind": f"table:{kind}", "text": text, "details": details, "viewers": None}


def _entry(position: Position, events: list[dict[str, Any]], **fields: Any) -> Entry:
    # Events that cannot be stored are the game's fault, and must not pass for the database's.
    _STRICT.encode(events)
    return fast_sql.new(
        Entry, seq=position.seq, events=events, digest=position.state.digest(), **fields
    )


def opening(table: Table, setup: Setup, seed: str) -> tuple[Position, Entry]:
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
    """The position that a legal move leads to. The one before stays as it is."""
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
    """The position before a move, with a fresh seed, so that nobody knows the next roll."""
    seq = previous.seq + 1
    line = (*before(previous.line, undoes), Step(seq, seed))
    state = built(setup, line, checked=False)
    position = Position(seq, state, (seq,) * state.players, line)
    return position, _entry(position, [], kind=Entry.Kind.UNDO, seed=seed, undoes=undoes)


def replay(
    table: Table, setup: Setup, entries: Iterable[Entry], position: Position | None = None
) -> Iterator[Position]:
    """The position after each entry, checked against the digest that was logged with it."""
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
    """Far quicker than a replay, and unchecked. It is good only to replay on from."""
    line = tuple(Step(0, *step) for step in table.inherited or ())
    steps = table.entries.filter(seq__lte=seq).exclude(kind=Entry.Kind.MARK)
    later: list[Step] = []
    for at, seed, seat, move, undoes in steps.values_list("seq", "seed", "seat", "move", "undoes"):
        if undoes is not None:
            line, later = before((*line, *later), undoes), []
        later.append(Step(at, seed, seat or 0, move or 0))
    state = built(setup, line := (*line, *later))
    return Position(seq, state, (seq,) * state.players, line)
