"""Makes one move in a game and in its twins, which differ only in cards that a viewer never saw."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.checks.bench import NAMES, Bench, text_of
from rules.checks.secrecy import knowledge
from rules.engine.state import State
from rules.tabletop.course.adapter import Running
from rules.tabletop.course.retakes import Scene, Take
from rules.tabletop.parts.moves import cards_in
from rules.viewing import events_for

TWINS = 3


class World(NamedTuple):
    """A game after the move, and the events that the move logged."""

    state: State
    events: list[dict[str, Any]]


def table_of(state: State, viewer: int) -> str:
    """Returns what a viewer sees, without a Python game's signs of who is to move."""
    view = state.view(viewer)
    return text_of(view["tabletop"][: len(state.parts)] if isinstance(state, Running) else view)


def attributes_of(state: State) -> str:
    """Returns a Python game's own attributes, which all are taken to know."""
    return text_of(state.snapshot()["own"]) if isinstance(state, Running) else ""


def confided(events: list[dict[str, Any]], players: int) -> list[dict[str, Any]]:
    """Returns the lines that `say(to=)` keeps to some seats. Told to each seat, a line is open."""
    said = [event for event in events if event["kind"] == "say" and event["viewers"] is not None]
    hearers: dict[str, set[int]] = {}
    for event in said:
        hearers.setdefault(event["text"], set()).update(event["viewers"])
    return [event for event in said if len(hearers[event["text"]]) < max(players, 2)]


def overheard(events: list[dict[str, Any]], viewer: int, players: int) -> list[dict[str, Any]]:
    """Returns a viewer's log, without the secrets that the rules mean to tell them."""
    secrets = confided(events, players)
    return events_for((event for event in events if event not in secrets), viewer, NAMES)


def twins(
    state: State, seat: int, move: int, viewer: int, bench: Bench
) -> Iterator[tuple[World, World]]:
    """Yields the real game after a move, with each of some twins. Chance is the same in both."""
    if isinstance(state, Running):
        start, steps = state.steps_to(seat, move)
        scene = Scene(start, steps, state.pause.chance if state.pause else (), viewer)
        # A move's own cards stay where they are, so that it stays legal.
        held = set(cards_in(tuple(scene.moves)))
        for _ in range(TWINS):
            take = scene.retake(scene.truth, bench.rng(), held, alike=False)
            if take and take.heard[:-1] == scene.truth.heard[:-1]:
                yield _world(scene.truth), _world(take)
        return
    known = knowledge(state, viewer)
    # The mover's own redeal keeps the move legal, where the viewer's may take its card away.
    for whose in (viewer, viewer, seat):
        twin = state.redeal(whose, bench.rng())
        if knowledge(twin, viewer) == known and move in twin.legal_moves(seat):
            twin.rng = state.rng.clone()
            yield after(state, seat, move), after(twin, seat, move)


def _world(take: Take) -> World:
    return World(take.end, take.events)


def after(state: State, seat: int, move: int) -> World:
    world = World(state.clone(), [])
    world.state.events = world.events
    world.state.apply(seat, move)
    return world
