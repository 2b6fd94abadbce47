"""The API route that lists jobs. It joins the router of jobs.py, which has POST on this path."""

from datetime import datetime

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Schema
from ninja.pagination import paginate

from simulations.api.jobs import router
from simulations.models import Job, Part, Status
from variants.accounts import signed_in
from variants.api.common import Id, Pagination

__all__ = ["router"]


class JobEntry(Schema):
    id: int
    versions: list[int]
    study: str
    status: Status
    progress: float
    players: int
    games: int
    bots: list[str]
    seed: int
    created: datetime

    @staticmethod
    def resolve_versions(job: Job) -> list[int]:
        return [part.version_id for part in job.parts.all()]


@router.get("/simulations", response=list[JobEntry])
@paginate(Pagination)
def list_jobs(
    request: HttpRequest, variant: Id | None = None, status: Status | None = None
) -> QuerySet[Job]:
    jobs = Job.objects.visible_to(signed_in(request)).for_a_list().order_by("-pk")
    if variant is not None:
        jobs = jobs.filter(pk__in=Part.objects.filter(version__variant=variant).values("job"))
    return jobs.filter(status=status) if status else jobs
