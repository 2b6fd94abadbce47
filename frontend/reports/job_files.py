"""A finished job's downloads, for its page and for the API."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, StreamingHttpResponse
from ninja import Router

from cards.paint.image_files import file_name
from frontend.downloads import streamed
from frontend.reports import balance_links
from frontend.reports.report_files import MAX_PAIRS, data_url, report_file
from frontend.reports.version_diff import what_differs
from rules.problems import Refused
from rules.versions.changes import changes_from_first
from simulations.api.jobs import show
from simulations.downloads import csv_files, kept_games
from simulations.jobs import queue
from simulations.models import Job, Status
from simulations.reports.stored import brought_up_to_date
from simulations.studies import STUDIES, Study, tried_values
from simulations.studies.base import Conclusion
from simulations.studies.matchups import Matchups

router = Router(tags=["simulations"])

PAGE = "report.html"
# The most rows of stats.csv. More would keep a web process busy; the command line has no limit.
MAX_FIGHT_ROWS = 2_000_000


def conclusion_of(job: Job) -> Conclusion:
    found = Conclusion(list(map(brought_up_to_date, job.reports)), job.differences, job.result)
    if not tried_values.candidates(job.result):
        return found
    version = job.parts.all()[0].version
    try:
        # The ruleset adds the defaults of any settings that are newer than the version.
        return replace(found, base=version.ruleset.to_data())
    except Refused:
        return replace(found, base=version.data)


def differing(job: Job) -> list[dict[str, Any]]:
    base, *others = (part.version for part in job.parts.all())
    found = (what_differs(base, other) for other in others)
    return [each | {"place": place} for place, each in enumerate(found, 1) if each]


def study_again(job: Job) -> Study:
    """Rebuilds the job's study, to replay its games. Raises Refused if the rules have changed."""
    try:
        return queue.study_of(job)
    except queue.RulesChanged:
        raise Refused("The game's rules have a new revision since this report was made.") from None
    except Refused as error:
        raise Refused(f"The game has changed since this report was made. {error}") from None


def why_not_again(job: Job) -> str:
    try:
        if job.replays or "fights" in job.result:
            study_again(job)
    except Refused as error:
        return str(error)
    return ""


def _embedded(face: dict[str, Any] | None) -> dict[str, Any] | None:
    if face is None:
        return None
    with default_storage.open(file_name(face["fingerprint"], "webp")) as image:
        return {"title": face["title"], "preview": data_url(image.read())}


def _page(job: Job) -> Iterator[str]:
    changes = differing(job)
    for each in changes:
        del each["redrawn"][MAX_PAIRS:]
        for pair in each["rows"] + each["redrawn"]:
            pair |= {side: _embedded(pair[side]) for side in ("old", "new")}
    faces = {name: _embedded(face) for name, face in balance_links.faces(job).items()}
    return iter([report_file(str(job), conclusion_of(job), changes, faces)])


def _by_fight(job: Job) -> Iterator[str]:
    study = study_again(job)
    assert isinstance(study, Matchups)
    return csv_files.by_fight(study, job.result)


def _changes(job: Job) -> Iterator[str]:
    versions = [part.version.data for part in job.parts.all()]
    return csv_files.changes(conclusion_of(job), changes_from_first(versions))


def files(job: Job) -> dict[str, Callable[[], Iterator[str]]]:
    if job.status != Status.DONE:
        return {}
    found: dict[str, Callable[[], Iterator[str]]] = {PAGE: partial(_page, job)}
    found |= csv_files.summing_files(conclusion_of(job))
    if len(job.parts.all()) > 1:
        found[csv_files.CHANGES] = partial(_changes, job)
    if STUDIES[job.study].replayable and job.kept_rows.exists():
        found[csv_files.BY_GAME] = partial(kept_games.by_game, job)
    if 0 < job.result.get("fights", 0) <= MAX_FIGHT_ROWS and not why_not_again(job):
        found[csv_files.BY_FIGHT] = partial(_by_fight, job)
    return found


def download(job: Job, name: str) -> StreamingHttpResponse:
    if not (lines := files(job).get(name)):
        raise Http404
    return streamed(lines(), name, "text/html" if name == PAGE else "text/csv")


@router.get("/simulations/{job_id}/files/{name}")
def file(request: HttpRequest, job_id: int, name: str) -> StreamingHttpResponse:
    return download(show(request, job_id), name)
