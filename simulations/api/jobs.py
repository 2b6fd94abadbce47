from dataclasses import fields, replace
from typing import Annotated, Any, Literal

from django.http import HttpRequest
from ninja import Field, Router, Schema
from ninja.errors import HttpError

from simulations.jobs import queue as job_queue
from simulations.jobs import save_trial
from simulations.models import Job
from simulations.play.plans import DEFAULT_SEED, MAX_VARIANTS
from simulations.studies import STUDIES, Options, Simulation, study_named
from variants.accounts import signed_in
from variants.api.common import Reference, version_named

router = Router(tags=["simulations"])

Entries = Annotated[list[Annotated[str, Field(max_length=200)]], Field(max_length=20)]


class NewJob(Schema):
    variants: list[Reference] = Field(min_length=1, max_length=MAX_VARIANTS)
    players: int | None = None
    games: int | None = None
    bots: list[str] | str | None = Field(None, description="A list, or names between commas")
    go_on: bool = Field(False, description="The bot that learns starts from an earlier version's")
    seed: int = DEFAULT_SEED
    study: str = Field(Simulation.kind, description=f"One of: {', '.join(STUDIES)}")
    targets: Entries = Field([], description="Each as METRIC=VALUE or METRIC=LOW..HIGH")
    vary: Entries = Field([], description="Each as NAME=LOW..HIGH or NAME=THIS,THAT")
    rungs: Entries = Field([], description="A ladder's bots, the weakest first")
    entrants: Entries = Field([], description="A tournament's strategies and bots; or use `bots`")
    sets: int | None = None
    trials: int | None = None
    fights: int | None = None
    by: str | None = Field(None, max_length=200, description="The column of the cards' kinds")
    cost: str | None = Field(None, max_length=200, description="The column of the cards' costs")


class Choice(Schema):
    trial: int | None = Field(None, description="A trial's number; without it, the best")


class Saved(Schema):
    version: int
    url: str
    notices: list[str] = Field(description="What became of later versions' changes")


class JobState(Schema):
    id: int
    status: Literal["queued", "running", "done", "failed", "cancelled"]
    study: str
    progress: float
    training: float | None = Field(description="While bots train, how far they are, from 0 to 1")
    seconds_left: float | None
    error: str
    reports: list[dict[str, Any]] = Field(description="Empty until the job is done")
    differences: list[dict[str, Any]]
    result: dict[str, Any] = Field(description="What is particular to the study")

    @staticmethod
    def resolve_training(job: Job) -> float | None:
        # A job that has stopped keeps its share, for a retry.
        return job.training if job.active else None


@router.post("/simulations", response=JobState)
def queue(request: HttpRequest, body: NewJob) -> Job:
    owner = signed_in(request)
    versions = [version_named(owner, reference) for reference in body.variants]
    study = study_named(body.study)
    named = body.bots.split(",") if isinstance(body.bots, str) else body.bots
    bots = study.bots_for(body.targets, body.vary) if named is None else named
    games = study.usual_games if body.games is None else body.games
    options = Options(**{each.name: getattr(body, each.name) for each in fields(Options)})
    if "entrants" in study.takes and named not in (None, [*study.usual_bots]) and not body.entrants:
        bots, options = study.usual_bots, replace(options, entrants=bots)
    return job_queue.submit(
        owner, versions, body.players, games, bots, body.seed, body.study, options, go_on=body.go_on
    )


@router.get("/simulations/{job_id}", response=JobState)
def show(request: HttpRequest, job_id: int) -> Job:
    if job := Job.objects.visible_to(signed_in(request)).filter(pk=job_id).first():
        return job
    raise HttpError(404, "You have no such simulation.")


@router.post("/simulations/{job_id}/cancel", response=JobState)
def cancel(request: HttpRequest, job_id: int) -> Job:
    job_queue.cancel(show(request, job_id))
    return show(request, job_id)


@router.post("/simulations/{job_id}/retry", response=JobState)
def retry(request: HttpRequest, job_id: int) -> Job:
    job_queue.retry(show(request, job_id))
    return show(request, job_id)


@router.post("/simulations/{job_id}/save", response=Saved)
def save(request: HttpRequest, job_id: int, body: Choice) -> dict[str, Any]:
    saved = save_trial.save(show(request, job_id), signed_in(request), body.trial)
    url = request.build_absolute_uri(saved.version.get_absolute_url())
    return {"version": saved.version.pk, "url": url, "notices": saved.notices}
