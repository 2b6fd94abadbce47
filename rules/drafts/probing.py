"""Runs checkgame's checks on a draft, a few at a time, so that other designers get their turns."""

import time
from dataclasses import asdict
from typing import Any

from rules.checks.running import CHECKS, check_here
from rules.checks.watchdog import Example
from rules.drafts.draft import Draft
from rules.drafts.replaying import MAX_MOVES
from rules.rulesets import Ruleset

EFFORT = 0.1
# No further check begins after this many seconds of the processor.
SECONDS = 0.5
# A check of a heavy game stops at its next move after this many.
MOST_SECONDS = 2.0
# `processes` tests the engine, which no rules text can change, and starts processes to do so.
CODES = [
    code
    for code, check in CHECKS.items()
    if not check.python_only and check.for_written is not False and code != "processes"
]


def _game(example: Example | None) -> dict[str, Any] | None:
    """Describes a game as the try-out table takes it."""
    if not example or len(example.moves) > MAX_MOVES:
        return None
    game = {"players": example.players, "seed": example.seed, "game": example.index}
    return game | {"settings": example.settings, "moves": example.moves}


def _run(ruleset: Ruleset, code: str) -> dict[str, Any]:
    result = check_here(ruleset, code, EFFORT, MOST_SECONDS)
    if not result.problem:
        return {"title": result.title, "note": result.note, "found": []}
    found = {"problem": asdict(result.problem), "game": _game(result.example)}
    return {"title": result.title, "note": "", "found": [found | {"fault": bool(result.fault)}]}


def checks(draft: Draft, done: int) -> dict[str, Any]:
    """Runs the next checks after the first `done`, and says how many are `left`."""
    ruleset, results, end = draft.ruleset(), list[dict[str, Any]](), time.process_time() + SECONDS
    left = CODES[done:]
    while left and (not results or time.process_time() < end):
        results.append(_run(ruleset, left.pop(0)))
        # The other checks would only run into the same fault.
        if any(each["fault"] for each in results[-1]["found"]):
            left = []
    return {"checks": results, "left": len(left)}
