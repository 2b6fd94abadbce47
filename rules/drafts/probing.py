"""Runs checkgame's checks on a draft, a few at a time, so that other designers get their turns."""

import time
from dataclasses import asdict
from typing import Any

from rules.bots import bot_named
from rules.checks.bench import Bench, Case
from rules.checks.running import CHECKED_BOTS, CHECKS
from rules.checks.watchdog import Fault, Retell, Trail
from rules.drafts.draft import Draft
from rules.drafts.replaying import MAX_MOVES, Step
from rules.fields import as_text
from rules.problems import Problem
from rules.rulesets import Ruleset
from rules.workshop.faults import RulesFault

EFFORT = 0.1
# No further check begins after this many seconds of the processor.
SECONDS = 0.5
# A check of a heavy game stops at its next move after this many.
MOST_SECONDS = 2.0
# That one tests the engine, which no rules text can change, and starts processes to do so.
CODES = [code for code, check in CHECKS.items() if not check.python_only and code != "processes"]


class _OutOfTime(BaseException):
    """No Exception, which a check might take for a fault of the game."""


class _WholeTrail(Trail):
    """Keeps the game being checked, with all its moves."""

    def __init__(self) -> None:
        self._end = time.process_time() + MOST_SECONDS
        super().__init__(0)
        self.case: Case | None = None
        self.steps: list[Step] = []

    def begin(self, heading: str = "", retell: Retell | None = None) -> None:
        self.case, self.steps = getattr(retell, "__self__", None), []

    def add(self, seat: int, move: int) -> None:
        if time.process_time() > self._end:
            raise _OutOfTime
        self.steps.append((seat, move))

    def game(self, ruleset: Ruleset) -> dict[str, Any] | None:
        """Describes that game as the try-out table takes it."""
        if not (case := self.case) or len(self.steps) > MAX_MOVES:
            return None
        usual = dict(ruleset.settings)
        settings = {
            name: as_text(value) for name, value in case.ruleset.settings if value != usual[name]
        }
        game = {"players": case.players, "seed": case.seed, "game": case.index}
        return game | {"settings": settings, "moves": self.steps}


def _run(ruleset: Ruleset, code: str) -> dict[str, Any]:
    check, trail, note, found = CHECKS[code], _WholeTrail(), "", []
    bots = {name: bot_named(name) for name in CHECKED_BOTS}
    try:
        note = check.run(Bench("standard", ruleset, bots, trail, EFFORT, seed=code)) or ""
    except _OutOfTime:
        note = "Stopped early, since these games are slow."
    except (Fault, RulesFault) as error:
        stops = isinstance(error, RulesFault)
        problem = getattr(error, "problem", None) or Problem(str(error))
        found = [{"problem": asdict(problem), "game": trail.game(ruleset), "fault": stops}]
    return {"title": check.title, "note": note, "found": found}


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
