"""Describes a fault of written rules in a simulated game, and finds the moves that lead to it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from rules.bots.playouts import next_move
from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import NOBODY
from rules.engine.words import counted
from rules.rulesets import Ruleset
from rules.viewing import named
from rules.workshop.faults import RulesFault, quoted_line
from simulations.play.plans import Plan
from simulations.play.totals import GameFailed

# Each part of a replay plays the game again, so a longer one is not kept.
MAX_MOVES = 20_000


def failure(plan: Plan, variant: int, game: int, rotation: int, fault: RulesFault) -> GameFailed:
    bots = ",".join(plan.lineups[rotation])
    message = (
        f"{plan.names[variant]} stopped in game {game} of seed {plan.seed}, with "
        f"{counted(plan.players, 'player')} and the bots {bots}: {fault}"
    )
    where = {"variant": variant, "seed": plan.seed, "game": game, "rotation": rotation}
    return GameFailed(message, where | details_of(plan.rulesets[variant], fault))


def details_of(ruleset: Ruleset, fault: RulesFault) -> dict[str, Any]:
    return {
        "problem": asdict(fault.problem),
        "source": quoted_line(ruleset, fault.problem),
        "calls": list(map(str, fault.calls)),
        # Pairs, since PostgreSQL would sort an object's keys.
        "values": list(map(list, fault.values.items())),
    }


def moves_before(plan: Plan, fault: Mapping[str, Any]) -> tuple[list[int], str] | None:
    """Plays the game again. Returns the moves that went well, and any that faults, in words.

    Returns None if there is nothing to watch: the set-up faults, or the game is too long.
    """
    variant, game = fault["variant"], fault["game"]
    try:
        state = plan.rulesets[variant].prepare(plan.players).start(seeded(plan.seed, game), None)
    except RulesFault:
        return None
    bots = plan.seated(variant, fault["rotation"])
    rng, moves = seeded(plan.seed, game, BOT_STREAM), list[int]()
    contested = len(plan.teams[variant] or range(plan.players)) > 1
    fatal = ""
    with suppress(RulesFault):
        while (seat := state.seat) != NOBODY and len(moves) <= MAX_MOVES:
            before, move = state.clone(), next_move(state, bots, rng)
            try:
                state.apply(seat, move)
            except RulesFault:
                names = [f"Seat {each + 1}" for each in range(plan.players)]
                fatal = f"{names[seat]} chooses “{named(before.label(seat, move), names)}”"
                break
            moves.append(move)
            # A watched game is also asked who leads, and the fault may lie in that answer.
            if game < plan.watched and contested and state.turns != before.turns:
                for each in range(plan.players):
                    state.estimate(each)
    return (moves, fatal) if len(moves) <= MAX_MOVES else None
