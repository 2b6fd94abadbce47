"""Checks that only a move changes a state, and that a clone is independent of its original."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from rules.checks.bench import NAMES, Bench, text_of, viewers
from rules.checks.watchdog import Fault
from rules.engine.state import NOBODY, REFEREE, State
from rules.viewing import position_for, result_of


@contextmanager
def untouched(state: State, culprit: str) -> Iterator[None]:
    words, digest, logged = state.rng.words(), state.digest(), len(state.events or ())
    yield
    if state.rng.words() != words:
        raise Fault(f"{culprit} advanced the game's generator.")
    if state.digest() != digest:
        raise Fault(f"{culprit} changed the game's state.")
    if len(state.events or ()) != logged:
        raise Fault(f"{culprit} wrote to the game's log.")


def _questions(state: State, bench: Bench) -> Iterator[partial[Any]]:
    for plain in (state.to_move, state.pieces, state.outcome, state.clone):
        yield partial(plain)
    for viewer in [*viewers(state), REFEREE]:
        yield partial(state.view, viewer)
    for seat in range(state.players):
        yield partial(state.estimate, seat)
    for seat in state.to_move():
        yield partial(state.legal_moves, seat)
        yield partial(state.random_move, seat, bench.rng())
        move = bench.random.choice(state.legal_moves(seat))
        for question in (state.label, state.move_details, state.why_not):
            yield partial(question, seat, move)
        yield partial(state.why_not, seat, move + 1)
    if state.seat == NOBODY:
        yield partial(state.metrics)


def read_only(bench: Bench) -> None:
    for state in bench.positions(1500):
        for question in _questions(state, bench):
            with untouched(state, f"{question.func.__name__}()"):
                question()


def _appearance(state: State) -> dict[str, str]:
    return {
        "digest": state.digest(),
        "view or legal moves": text_of(
            [position_for(state, viewer, NAMES) for viewer in [*state.to_move(), REFEREE]]
        ),
        "result or metrics": text_of([result_of(state), state.metrics()])
        if state.seat == NOBODY
        else "",
    }


def _require_alike(state: State, twin: State, complaint: str) -> None:
    ours, theirs = _appearance(state), _appearance(twin)
    for part in ours:
        if ours[part] != theirs[part]:
            raise Fault(f"{complaint} differs from its original in its {part}.")


def clones(bench: Bench) -> None:
    for play in bench.games(600):
        state = play.state
        # One clone makes each move before the original does; another makes none.
        follower, idle, digest = state.clone(), state.clone(), state.digest()
        for made, (seat, move) in enumerate(play.moves()):
            if idle.digest() != digest:
                raise Fault("A clone's digest is not its original's, or changes as that plays on.")
            if bench.random.random() * made < 4:
                _require_alike(state, follower, "After the same moves, a clone")
                follower, idle, digest = state.clone(), state.clone(), state.digest()
                if follower.events is not None:
                    raise Fault("A clone has a listener: its `events` must be None.")
                _require_alike(state, follower, "A new clone")
            elif follower.digest() != state.digest():
                raise Fault("After the same moves, a clone differs from its original.")
            with untouched(state, f"Making the move {seat}:{move} in a clone"):
                follower.apply(seat, move)
        _require_alike(state, follower, "After the same moves, a clone")
