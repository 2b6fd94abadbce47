"""A finished job's downloads, for its page and for the API."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, StreamingHttpResponse
from ninja import Router

from cards.image_files import file_name
from frontend.differing import what_differs
from frontend.downloads import streamed
from frontend.report_files import MAX_PAIRS, data_url, report_file
from rules.problems import Refused
from simulations import api, exports, jobs, tried_values
from simulations.models import Job, Status
from simulations.studies import STUDIES, Study
from simulations.studies.base import Conclusion
from simulations.studies.matchups import Matchups

router = Router(tags=["simulations"])

PAGE = "report.html"
# Of stats.csv. More would keep a web process busy; the command line has no limit.
MAX_FIGHT_ROWS = 2_000_000


def conclusion_of(job: Job) -> Conclusion:
    found = Conclusion(job.reports, job.differences, job.result)
    if not tried_values.candidates(job.result):
        return found
    version = job.parts.all()[0].version
    try:
        # With the defaults of any settings that the game has gained since it was saved.
        return replace(found, base=version.ruleset.to_data())
    except Refused:
        return replace(found, base=version.data)


def differing(job: Job) -> list[dict[str, Any]]:
    base, *others = (part.version for part in job.parts.all())
    return [found for other in others if (found := what_differs(base, other))]


def study_or_404(job: Job) -> Study:
    """Games cannot be played again once their rules have changed."""
    try:
        return jobs.study_of(job)
    except (jobs.RulesChanged, Refused):
        raise Http404 from None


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
    return iter([report_file(str(job), conclusion_of(job), changes)])


def _by_game(job: Job) -> Iterator[str]:
    file = exports.ByGame(study_or_404(job).reported())

    def lines() -> Iterator[str]:
        yield file.header()
        # A query a batch: no cursor stays open while the reader takes its time.
        for pk in list(job.kept_rows.values_list("pk", flat=True)):
            kept = job.kept_rows.get(pk=pk)
            yield from file.lines(kept.report, kept.first, exports.unpack_rows(bytes(kept.packed)))

    return lines()


def _by_fight(job: Job) -> Iterator[str]:
    study = study_or_404(job)
    assert isinstance(study, Matchups)
    return exports.by_fight(study, job.result)


def files(job: Job) -> dict[str, Callable[[], Iterator[str]]]:
    if job.status != Status.DONE:
        return {}
    found: dict[str, Callable[[], Iterator[str]]] = {PAGE: partial(_page, job)}
    found |= exports.summing_files(conclusion_of(job))
    if STUDIES[job.study].replayable and job.kept_rows.exists():
        found[exports.BY_GAME] = partial(_by_game, job)
    if 0 < job.result.get("fights", 0) <= MAX_FIGHT_ROWS:
        found[exports.BY_FIGHT] = partial(_by_fight, job)
    return found


def download(job: Job, name: str) -> StreamingHttpResponse:
    if not (lines := files(job).get(name)):
        raise Http404
    return streamed(lines(), name, "text/html" if name == PAGE else "text/csv")


@router.get("/simulations/{job_id}/files/{name}")
def file(request: HttpRequest, job_id: int, name: str) -> StreamingHttpResponse:
    return download(api.show(request, job_id), name)
