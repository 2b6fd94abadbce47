"""Finds a simulated game that a report links to, checks that it still replays, and says why."""

import logging
from collections.abc import Sequence

from frontend.reports import job_files
from rules.engine.state import NOBODY
from rules.engine.words import counted
from rules.problems import Refused
from rules.viewing import refusal_for
from simulations.downloads import replays
from simulations.models import Job
from simulations.play.plans import Plan
from simulations.studies import Simulation
from simulations.studies.balance import Balance
from simulations.wording import Report

logger = logging.getLogger(__name__)

_EXAMPLES = {"shortest": "The shortest", "typical": "A typical", "longest": "The longest"}


def _plays_as_before(linked: replays.Linked, moves: Sequence[int], turns: int | None) -> bool:
    """Checks the stored moves again, since a game's code can change without a new revision."""
    plan, variant, game, rotation = linked
    state = replays.start(plan, variant, game)
    names = replays.seat_names(plan, rotation)
    for move in moves:
        if state.seat == NOBODY or refusal_for(state, state.seat, move, names):
            return False
        state.apply(state.seat, move)
    if len(moves) == replays.MAX_MOVES:
        return True
    return state.seat == NOBODY and turns in (None, state.turns)


def _check(job: Job, key: str, linked: replays.Linked, turns: int | None = None) -> None:
    try:
        same = _plays_as_before(linked, job.replays[key], turns)
    except Exception:
        logger.exception("Game %s of job %s raised an error.", key, job.pk)
        same = False
    if not same:
        raise Refused("The game's code has changed since this report was made.")


def _restricted(job: Job, key: str, plan: Plan) -> tuple[replays.Linked, str, str]:
    finding = next(each for each in job.result["findings"] if each["replay"] == key)
    linked = plan, 0, finding["example"]["game"], 0
    _check(job, key, linked)
    return linked, job.result["variant"], f"{finding['example']['caption']} {finding['message']}"


def watched(job: Job, key: str, finding: str) -> tuple[replays.Linked, str, str]:
    """Returns the game, the name of its variant, and why the report links to it.

    One game may show several findings, so a link gives the number of its `finding`.
    """
    study, index = job_files.study_again(job), int(key.partition("-")[0])
    found = job_files.conclusion_of(job)
    if job.study == Balance.kind:
        return _restricted(job, key, study.plan)
    linked = replays.linked_games(study, found)[key]
    report: Report = found.reports[index]
    examples = {w: e for w, e in report["examples"].items() if replays.replay_key(index, e) == key}
    turns = next((each["turns"] for each in examples.values()), None)
    _check(job, key, linked, turns)
    reasons = {
        word: f"{_EXAMPLES[word]} game of the report: {counted(each['turns'], 'turn')}."
        for word, each in examples.items()
    } | {
        str(number): f"The report links here for this finding: {each['message']}"
        for number, each in enumerate(report["findings"])
        if replays.replay_key(index, each["example"]) == key
    }
    # A study's reports are named for what sets them apart, such as "3 players".
    name = report["variant"]
    if job.study != Simulation.kind and ("best" not in job.result or index):
        name = f"{job.parts.all()[0].version}, {name.lower()}"
    return linked, name, reasons.get(finding) or next(iter(reasons.values()))
