"""A table's game as its log builds it, entry by entry."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from rules.rng import from_hex
from rules.state import Setup, State
from tables.models import Entry


class DoesNotReplay(Exception):
    pass


@dataclass(frozen=True)
class Position:
    seq: int
    state: State
    # For each seat, the entry at which what it is asked last changed.
    asked_at: tuple[int, ...]


def _entry(position: Position, events: list[dict[str, Any]], **fields: Any) -> Entry:
    # Events that cannot be stored are the game's fault, and must not pass for the database's.
    json.dumps(events, allow_nan=False)
    return Entry(seq=position.seq, events=events, digest=position.state.digest(), **fields)


def opening(setup: Setup, seed: str) -> tuple[Position, Entry]:
    events: list[dict[str, Any]] = []
    state = setup.start(from_hex(seed), events)
    position = Position(1, state, (1,) * state.players)
    return position, _entry(position, events, kind=Entry.Kind.START, seed=seed)


def after(before: Position, seat: int, move: int, key: str = "") -> tuple[Position, Entry]:
    """The position that a legal move leads to. The one before stays as it is."""
    events: list[dict[str, Any]] = []
    state = before.state.clone()
    state.events = events
    state.apply(seat, move)
    was, now = set(before.state.to_move()), set(state.to_move())
    changed = {seat} | (was ^ now)
    changed |= {
        other
        for other in now - changed
        if state.legal_moves(other) != before.state.legal_moves(other)
    }
    seq = before.seq + 1
    asked_at = tuple(seq if other in changed else at for other, at in enumerate(before.asked_at))
    position = Position(seq, state, asked_at)
    return position, _entry(position, events, kind=Entry.Kind.MOVE, seat=seat, move=move, key=key)


def replay(
    setup: Setup, entries: Iterable[Entry], position: Position | None = None
) -> Iterator[Position]:
    """The position after each entry, checked against the digest that was logged with it."""
    for entry in entries:
        if entry.kind == Entry.Kind.START:
            position, again = opening(setup, entry.seed)
        else:
            assert position is not None
            assert entry.seat is not None
            assert entry.move is not None
            state = position.state
            if entry.seat not in state.to_move() or entry.move not in state.legal_moves(entry.seat):
                raise DoesNotReplay(f"the move in entry {entry.seq} is no longer legal")
            position, again = after(position, entry.seat, entry.move)
        if again.digest != entry.digest:
            raise DoesNotReplay(f"entry {entry.seq} now has another result")
        yield position
