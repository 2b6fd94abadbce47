"""A rulebook's example turn, played by the engine on a fixed seed."""

from collections.abc import Iterator
from typing import Any

from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import NOBODY, Setup
from rules.rulesets import Ruleset
from rules.viewing import named
from tables.log.frames import Playback

SEEDS_TRIED = 6
MAX_MOVES = 12


def _turn(setup: Setup, seed: int, names: list[str], counts_moves: bool) -> dict[str, Any]:
    playback, rng = Playback(setup, seeded(seed), names), seeded(seed, 0, BOT_STREAM)
    state = playback.state
    viewer, turn = state.seat, state.turns
    captions = [f"The game is set up. You see it as {names[viewer]}, who starts."]

    def moves() -> Iterator[int]:
        while (seat := state.seat) != NOBODY and state.turns == turn and len(captions) <= MAX_MOVES:
            move, count = state.example_move(seat, rng), len(state.legal_moves(seat))
            caption = f"{names[seat]} chooses."
            if seat == viewer:
                of = ", the only move" if count == 1 else f", one of {count:,} moves"
                label = named(state.label(seat, move), names)
                caption = f"{names[seat]} chooses “{label}”{of * counts_moves}."
                captions[-1] += f" Next: {state.decision(seat).lower()}."
            captions.append(caption)
            yield move
        captions[-1] += " That ends the turn." * (state.turns != turn)

    frames = list(playback.frames(moves(), viewer))
    for frame, caption in zip(frames, captions, strict=True):
        frame["caption"] = caption
    return {"viewer": viewer, "frames": frames, "events": playback.events, "last": len(frames)}


def example_turn(ruleset: Ruleset, players: int) -> dict[str, Any]:
    """Plays the first turn of a few games, and returns the replay of the most eventful one."""
    names, setup = [f"Player {seat + 1}" for seat in range(players)], ruleset.prepare(players)
    turns = (_turn(setup, seed, names, ruleset.game.lists_all_moves) for seed in range(SEEDS_TRIED))
    best = max(turns, key=lambda turn: (min(len(turn["frames"]), 5), len(str(turn["events"]))))
    return best | {"seats": [{"name": name, "bot": None} for name in names], "result": None}
