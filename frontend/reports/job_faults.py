"""The fault of written rules that stopped a job, and the game that shows it."""

from typing import Any

from django.urls import reverse

from frontend.reports import job_files
from rules.problems import Problem
from simulations.downloads.replays import Linked
from simulations.models import FAULT, Job
from simulations.play.plans import Plan
from variants.models import Designer, Version


def shown_fault(job: Job, designer: Designer) -> dict[str, Any] | None:
    """Returns the context of report/fault.html, or None if the job has no such fault."""
    if not (fault := job.result.get(FAULT)):
        return None
    problem, parts = Problem(**fault["problem"]), job.parts.all()
    version = parts[min(fault["variant"], len(parts) - 1)].version
    shown = {"place": problem.where if problem.sheet else f"line {problem.line}"}
    if FAULT in job.replays:
        shown["url"] = (
            f"{reverse('job-game', args=[job.pk, FAULT])}?at={len(job.replays[FAULT]) + 1}"
        )
    if Version.objects.visible_to(designer).contains(version):
        own = version.variant.is_edited_by(designer) and not version.variant.archived
        page = "edit-version" if own else "fork-version"
        cell = f"cell={problem.sheet},{problem.row},{problem.column},{max(problem.line, 1)}"
        place = cell if problem.sheet else f"line={problem.line}"
        shown["edit"] = f"{reverse(page, args=[version.variant_id, version.number])}#{place}"
    return {**fault, **shown}


def faulty_game(job: Job) -> tuple[Linked, str, str]:
    """Returns the game, the name of its variant, and what goes wrong in it."""
    fault = job.result[FAULT]
    plan = job_files.study_again(job).work(fault["run"])
    assert isinstance(plan, Plan)
    linked = plan, fault["variant"], fault["game"], fault["rotation"]
    return linked, plan.names[fault["variant"]], f"This game stops at {Problem(**fault['problem'])}"


def last_caption(job: Job) -> str:
    move = job.result[FAULT]["move"]
    return f"{move}, and the rules stop." if move else "The rules stop here."
