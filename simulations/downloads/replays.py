"""Replays of the games that a report links to. Their moves are stored, so no bot plays again."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from rules.bots.playouts import next_move
from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import NOBODY, State
from rules.viewing import result_of
from rules.workshop.faults import RulesFault
from simulations.play.plans import Plan
from simulations.studies import Study
from simulations.studies.base import Conclusion
from tables.log.frames import Playback, to_send

# A replay stops here: that is enough to see why a game does not end.
MAX_MOVES = 3000

# Names one simulated game: its plan, its variant's index, its number, and the rotation of the bots.
Linked = tuple[Plan, int, int, int]


def replay_key(report: int, example: Mapping[str, int]) -> str:
    return f"{report}-{example['game']}-{example['rotation']}"


def linked_games(study: Study, found: Conclusion) -> dict[str, Linked]:
    reported = zip(study.reported_in(found), found.reports, strict=False)
    return {
        replay_key(index, example): (*played, example["game"], example["rotation"])
        for index, (played, report) in enumerate(reported)
        for example in (*report["examples"].values(), *(f["example"] for f in report["findings"]))
    }


def start(plan: Plan, variant: int, game: int) -> State:
    return plan.rulesets[variant].prepare(plan.players).start(seeded(plan.seed, game), None)


def moves_of(plan: Plan, variant: int, game: int, rotation: int) -> Iterator[int]:
    def moves() -> Iterator[int]:
        state, rng = start(plan, variant, game), seeded(plan.seed, game, BOT_STREAM)
        bots = plan.seated(variant, rotation)
        while (seat := state.seat) != NOBODY:
            move = next_move(state, bots, rng)
            state.apply(seat, move)
            yield move

    return islice(moves(), MAX_MOVES)


def moves_to_keep(study: Study, found: Conclusion) -> dict[str, list[int]]:
    kept = {key: [*moves_of(*game)] for key, game in linked_games(study, found).items()}
    return kept | {key: [*islice(moves, MAX_MOVES)] for key, moves in study.own_replays(found)}


def seat_names(plan: Plan, rotation: int) -> list[str]:
    mixed = len(plan.bots) > 1
    return [
        f"Seat {seat}" + f" ({bot})" * mixed for seat, bot in enumerate(plan.lineups[rotation], 1)
    ]


def _until_a_fault(frames: Iterator[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """A view asks the rules for the scores, which simulated games do only at their end."""
    with suppress(RulesFault):
        yield from frames


def replay(
    linked: Linked, moves: Sequence[int], viewer: int, first: int = 1, stop: str = ""
) -> dict[str, Any]:
    """Returns the part of a replay that starts at entry `first`, as the replay viewer reads it.

    `stop` is the last caption of a game that ends in a fault.
    """
    plan, variant, game, rotation = linked
    names, setup = seat_names(plan, rotation), plan.rulesets[variant].prepare(plan.players)
    playback = Playback(setup, seeded(plan.seed, game), names)
    state, last = playback.state, len(moves) + 1
    frames = to_send(_until_a_fault(playback.frames(moves, viewer, min(first, last))))
    # Every part carries the game's result, so the remaining moves are played too.
    for move in moves[playback.played :]:
        state.apply(state.seat, move)
    if frames and frames[-1]["seq"] == last and (stop or state.seat != NOBODY):
        cut = f"The game goes on. A replay keeps its first {MAX_MOVES:,} moves."
        frames[-1]["caption"] = stop or cut
    seats = zip(names, plan.lineups[rotation], strict=True)
    return {
        "viewer": viewer,
        "seats": [{"name": name, "bot": bot} for name, bot in seats],
        "frames": frames,
        "events": playback.events,
        "last": last,
        "result": None if stop else result_of(state),
    }
