from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from frontend import charts
from frontend.differing import what_differs
from simulations import jobs, wording
from simulations.models import Job
from variants.accounts import signed_in


def _job(request: HttpRequest, job_id: int) -> Job:
    return get_object_or_404(Job.objects.visible_to(signed_in(request)).listed(), pk=job_id)


def _report(job: Job) -> dict[str, Any]:
    reports = job.reports
    base, *others = (part.version for part in job.parts.all())
    return {
        "headlines": wording.headlines(reports, job.differences),
        "played": wording.played(reports[0]),
        "notes": list(dict.fromkeys(note for report in reports for note in report["notes"])),
        "rows": wording.comparison_rows(reports, job.differences),
        "lengths": charts.length_charts(reports),
        "scores": charts.score_chart(reports),
        "seat_wins": charts.seat_wins_chart(reports),
        "cut_off": charts.cut_off_chart(reports),
        "differing": [found for other in others if (found := what_differs(base, other))],
    }


@login_required
def show(request: HttpRequest, job_id: int) -> HttpResponse:
    job = _job(request, job_id)
    return render(request, "job.html", {"job": job} | (_report(job) if job.reports else {}))


@login_required
@require_POST
def cancel(request: HttpRequest, job_id: int) -> HttpResponse:
    jobs.cancel(job := _job(request, job_id))
    return redirect(job)


@login_required
@require_POST
def retry(request: HttpRequest, job_id: int) -> HttpResponse:
    jobs.retry(job := _job(request, job_id))
    return redirect(job)
