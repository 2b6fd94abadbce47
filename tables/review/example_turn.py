"""A rulebook's example turn, played by the engine on a fixed seed."""

from typing import Any

from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import NOBODY, Setup
from rules.rulesets import Ruleset
from rules.viewing import events_for, named, view_for

SEEDS_TRIED = 6
MAX_MOVES = 12


def _turn(setup: Setup, seed: int, names: list[str]) -> dict[str, Any]:
    told: list[dict[str, Any]] = []
    state, rng = setup.start(seeded(seed), told), seeded(seed, 0, BOT_STREAM)
    viewer, turn = state.seat, state.turns
    frames: list[dict[str, Any]] = []
    events: list[dict[str, Any]] = []
    caption = f"The game is set up. You see it as {names[viewer]}, who starts."
    while True:
        seq = len(frames) + 1
        events += [{**event, "seq": seq} for event in events_for(told, viewer, names)]
        told.clear()
        frame = {"seq": seq, "turns": state.turns, "to_move": state.to_move()}
        frames.append(frame | {"view": view_for(state, viewer), "caption": caption})
        if state.seat == NOBODY or state.turns != turn or seq > MAX_MOVES:
            frames[-1]["caption"] += " That ends the turn." * (state.turns != turn)
            return {"viewer": viewer, "frames": frames, "events": events, "last": seq}
        seat = state.seat
        move, count = state.example_move(seat, rng), len(state.legal_moves(seat))
        caption = f"{names[seat]} chooses."
        if seat == viewer:
            of = "the only move" if count == 1 else f"one of {count:,} moves"
            caption = f"{names[seat]} chooses “{named(state.label(seat, move), names)}”, {of}."
            frames[-1]["caption"] += f" Next: {state.decision(seat).lower()}."
        state.apply(seat, move)


def example_turn(ruleset: Ruleset, players: int) -> dict[str, Any]:
    """Of a few first turns, the one in which most happens."""
    names, setup = [f"Player {seat + 1}" for seat in range(players)], ruleset.prepare(players)
    turns = (_turn(setup, seed, names) for seed in range(SEEDS_TRIED))
    best = max(turns, key=lambda turn: (min(len(turn["frames"]), 5), len(str(turn["events"]))))
    return best | {"seats": [{"name": name, "bot": None} for name in names], "result": None}
