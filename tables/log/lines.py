"""A line is the seeds and moves that lead to a position, without those that were taken back."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from rules.engine.rng import Rng, from_hex
from rules.engine.state import Setup, State
from rules.viewing import events_for

# One redeal may look like the real game by chance, as when a die falls the same way, so several are
# tried.
REDEALS = 6


class DoesNotReplay(Exception):
    """The installed rules no longer give the game that the log records."""


class Step(NamedTuple):
    """A move, or a seed. A line's first seed deals the game, and each later one replaces it."""

    seq: int
    seed: str = ""
    seat: int = 0
    move: int = 0


Line = tuple[Step, ...]


def allows(state: State, step: Step) -> bool:
    return step.seat in state.to_move() and state.allows(step.seat, step.move)


def built(setup: Setup, line: Sequence[Step], checked: bool = True) -> State:
    """Deals the game and plays the line. If `checked`, an illegal move raises DoesNotReplay."""
    return played_on(setup.start(from_hex(line[0].seed), None), line[1:], checked)


def played_on(state: State, steps: Iterable[Step], checked: bool) -> State:
    for step in steps:
        if step.seed:
            state.rng = from_hex(step.seed)
        elif checked and not allows(state, step):
            raise DoesNotReplay(f"the move in entry {step.seq} is no longer legal")
        else:
            state.apply(step.seat, step.move)
    return state


def before(line: Line, seq: int) -> Line:
    """Returns the part of the line before the move in entry `seq`."""
    for index, step in enumerate(line):
        if step.seq == seq and not step.seed:
            return line[:index]
    raise DoesNotReplay(f"entry {seq} is no move that still stands")


def _sights(state: State, steps: Iterable[Step], viewer: int, real: bool) -> Iterator[Any]:
    """Yields the viewer's events and view after each move, or None at an illegal one.

    Another seat may lack the card that it sealed. It then makes another move, which may look alike.
    """
    names = [""] * state.players
    for step in steps:
        if step.seed:
            state.rng = from_hex(step.seed) if real else state.rng
            continue
        moves = [step.move] if allows(state, step) else []
        if not moves and step.seat != viewer and step.seat in state.to_move():
            moves = state.legal_moves(step.seat)
        if not moves:
            yield None
            return
        events: list[dict[str, Any]] = []
        state.events = events
        state.apply(step.seat, moves[0])
        yield events_for(events, viewer, names), state.view(viewer)


def shows_secrets(setup: Setup, line: Line, seq: int, viewers: Iterable[int], rng: Rng) -> bool:
    """Returns whether the moves from entry `seq` on showed a viewer a hidden card or a roll.

    They did if they look different when they are played again with the secrets dealt anew.
    """
    kept = before(line, seq)
    start, steps = built(setup, kept, checked=False), line[len(kept) :]
    return any(
        real != other
        for viewer in viewers
        for _ in range(REDEALS)
        for real, other in zip(
            _sights(start.clone(), steps, viewer, real=True),
            _sights(start.redeal(viewer, rng), steps, viewer, real=False),
            strict=False,
        )
    )
