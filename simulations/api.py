from typing import Any, Literal

from django.http import HttpRequest
from ninja import Field, Router, Schema
from ninja.errors import HttpError

from rules.bots import BOT_NAMES
from simulations import jobs
from simulations.models import Job
from simulations.plans import DEFAULT_GAMES, DEFAULT_SEED, MAX_VARIANTS
from variants.accounts import signed_in
from variants.api import Reference, version_named

router = Router(tags=["simulations"])


class NewJob(Schema):
    variants: list[Reference] = Field(min_length=1, max_length=MAX_VARIANTS)
    players: int | None = None
    games: int = DEFAULT_GAMES
    bots: list[str] | str = Field(BOT_NAMES[0], description="A list, or names between commas")
    seed: int = DEFAULT_SEED


class JobState(Schema):
    id: int
    status: Literal["queued", "running", "done", "failed", "cancelled"]
    progress: float
    error: str
    reports: list[dict[str, Any]] = Field(description="Empty until the job is done")
    differences: list[dict[str, Any]]


@router.post("/simulations", response=JobState)
def queue(request: HttpRequest, body: NewJob) -> Job:
    owner = signed_in(request)
    versions = [version_named(owner, reference) for reference in body.variants]
    bots = body.bots.split(",") if isinstance(body.bots, str) else body.bots
    return jobs.queue(owner, versions, body.players, body.games, bots, body.seed)


@router.get("/simulations/{job_id}", response=JobState)
def show(request: HttpRequest, job_id: int) -> Job:
    if job := Job.objects.visible_to(signed_in(request)).filter(pk=job_id).first():
        return job
    raise HttpError(404, "You have no such simulation.")


@router.post("/simulations/{job_id}/cancel", response=JobState)
def cancel(request: HttpRequest, job_id: int) -> Job:
    jobs.cancel(show(request, job_id))
    return show(request, job_id)


@router.post("/simulations/{job_id}/retry", response=JobState)
def retry(request: HttpRequest, job_id: int) -> Job:
    jobs.retry(show(request, job_id))
    return show(request, job_id)
