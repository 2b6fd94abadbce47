"""The games that a report links to. Their moves are kept, so that showing one needs no bot."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from rules.bots import bot_named
from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import NOBODY, State
from rules.viewing import events_for, result_of, view_for
from simulations.play.plans import Plan
from simulations.studies import Study
from simulations.studies.base import Conclusion
from tables.log.frames import EARLIER_ENTRIES, to_send

# An endless game has shown what it has to show by then.
MAX_MOVES = 3000

# A plan, its variant, a game's number, and the rotation of the bots.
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


def start(plan: Plan, variant: int, game: int, events: list[dict[str, Any]] | None) -> State:
    return plan.rulesets[variant].prepare(plan.players).start(seeded(plan.seed, game), events)


def moves_of(plan: Plan, variant: int, game: int, rotation: int) -> Iterator[int]:
    def moves() -> Iterator[int]:
        state, rng = start(plan, variant, game, None), seeded(plan.seed, game, BOT_STREAM)
        bots = [bot_named(name) for name in plan.lineups[rotation]]
        while (seat := state.seat) != NOBODY:
            move = bots[seat].choose(state, seat, rng)
            state.apply(seat, move)
            yield move

    return islice(moves(), MAX_MOVES)


def seat_names(plan: Plan, rotation: int) -> list[str]:
    mixed = len(plan.bots) > 1
    return [
        f"Seat {seat}" + f" ({bot})" * mixed for seat, bot in enumerate(plan.lineups[rotation], 1)
    ]


def replay(linked: Linked, moves: Sequence[int], viewer: int, first: int = 1) -> dict[str, Any]:
    """A part, as the replay viewer reads it."""
    plan, variant, game, rotation = linked
    told: list[dict[str, Any]] = []
    state, names = start(plan, variant, game, told), seat_names(plan, rotation)
    events: list[dict[str, Any]] = []
    first = min(first, last := len(moves) + 1)

    def made() -> Iterator[dict[str, Any]]:
        for seq, move in enumerate([None, *moves], 1):
            if move is not None:
                state.apply(state.seat, move)
            if seq >= first - EARLIER_ENTRIES:
                events.extend({**event, "seq": seq} for event in events_for(told, viewer, names))
            told.clear()
            if seq >= first:
                frame = {"seq": seq, "turns": state.turns, "to_move": state.to_move()}
                yield frame | {"view": view_for(state, viewer)}

    frames = to_send(made())
    for move in moves[frames[-1]["seq"] - 1 :]:
        state.apply(state.seat, move)
    if frames[-1]["seq"] == last and state.seat != NOBODY:
        frames[-1]["caption"] = f"The game goes on. A replay keeps its first {MAX_MOVES:,} moves."
    seats = zip(names, plan.lineups[rotation], strict=True)
    return {
        "viewer": viewer,
        "seats": [{"name": name, "bot": bot} for name, bot in seats],
        "frames": frames,
        "events": events,
        "last": last,
        "result": result_of(state),
    }
