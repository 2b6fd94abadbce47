from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST

from frontend.reports import balance_links, job_faults, job_files, linked_games
from frontend.reports.report_pages import report_context
from frontend.rulebooks import rulebook_context
from frontend.views.card_sweeps import MAX_VARY, card_finder
from frontend.views.images import listed_faces
from frontend.views.lookups import posted_id, version_or_404
from frontend.views.replays import chosen_viewer, first_entry, replay_page, viewer_choices
from frontend.views.saves import announce
from rules.bots.table import LEARNER
from rules.engine.state import REFEREE, SPECTATOR
from rules.problems import Refused
from simulations.downloads import replays
from simulations.forms import JobForm, studies_for
from simulations.jobs import queue, save_trial
from simulations.models import FAULT, Job, Status
from simulations.studies import STUDIES
from variants.accounts import signed_in
from variants.models import Version

PAGE = 30


def _job(request: HttpRequest, job_id: int) -> Job:
    return get_object_or_404(Job.objects.visible_to(signed_in(request)).for_a_list(), pk=job_id)


@login_required
def index(request: HttpRequest) -> HttpResponse:
    listed = Job.objects.visible_to(signed_in(request)).for_a_list().select_related("owner")
    page = Paginator(listed.order_by("-pk"), PAGE).get_page(request.GET.get("page"))
    return render(request, "jobs.html", {"jobs": page})


@login_required
def start(request: HttpRequest, variant_id: int, number: int) -> HttpResponse:
    version = version_or_404(request, variant_id, number)
    try:
        version.ruleset.game.require_bots()
        kinds = studies_for(version.ruleset)
    except Refused:
        return redirect(version)
    picked = [each for each in (version.parent_id, version.pk) if each]
    form = JobForm(signed_in(request), picked, request.POST or None, request.GET.get("study", ""))
    form.initial["players"] = posted_id(request, "players") or None
    if vary := request.GET.get("vary"):
        form.initial["vary"] = vary[:MAX_VARY]
    if "card" in request.GET or request.GET.get("bots") == LEARNER:
        form.initial["bots"] = LEARNER
    if job := form.queue():
        return redirect(job)
    studies = [STUDIES[kind] for kind in kinds]
    context: dict[str, Any] = {"version": version, "form": form, "studies": studies}
    if "vary" in form.fields:
        context["finder"] = card_finder(version.ruleset, request.GET.get("card", ""))
    return render(request, "simulate.html", context)


def _report(request: HttpRequest, job: Job) -> dict[str, Any]:
    gone = job_files.why_not_again(job)

    def link(report: int, example: Mapping[str, int]) -> str:
        key = replays.replay_key(report, example)
        return reverse("job-game", args=[job.pk, key]) if key in job.replays and not gone else ""

    context = report_context(job_files.conclusion_of(job), link, request.GET.get("show", ""))
    last, designer = list(job.parts.all())[-1].version, signed_in(request)
    visible = Version.objects.visible_to(designer).contains(last)
    if "balance" in context:
        balance_links.add_links(job, context["balance"], visible, may_watch=not gone)
    return context | {
        "differing": job_files.differing(job),
        "last": visible and last,
        "may_edit": last.variant.is_edited_by(designer) and not last.variant.archived,
        "gone": gone,
        "files": list(job_files.files(job)),
        "kept_games": queue.KEPT_GAMES,
    }


def _time_left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    for unit, size in (("hours", 3600), ("minutes", 60)):
        if seconds >= 1.5 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{5 * (int(seconds) // 5 + 1)} seconds"


@login_required
def show(request: HttpRequest, job_id: int) -> HttpResponse:
    job = _job(request, job_id)
    context: dict[str, Any] = {"job": job, "left": _time_left(job.seconds_left)}
    if job.status == Status.FAILED:
        context["fault"] = job_faults.shown_fault(job, signed_in(request))
    return render(
        request, "job.html", context | (_report(request, job) if job.status == Status.DONE else {})
    )


@login_required
def download(request: HttpRequest, job_id: int, name: str) -> HttpResponseBase:
    return job_files.download(_job(request, job_id), name)


@login_required
@gzip_page
def game(request: HttpRequest, job_id: int, key: str) -> HttpResponse:
    job = _job(request, job_id)
    if key not in job.replays:
        raise Http404
    try:
        if key == FAULT:
            linked, name, reason = job_faults.faulty_game(job)
        else:
            linked, name, reason = linked_games.watched(job, key, request.GET.get("finding", ""))
    except Refused as error:
        return render(request, "report/gone.html", {"job": job, "why": error}, status=404)
    plan, variant, number, rotation = linked
    viewers = [REFEREE, SPECTATOR, *range(plan.players)]
    if "data" in request.GET:
        viewer, first = chosen_viewer(request, viewers), first_entry(request)
        stop = job_faults.last_caption(job) if key == FAULT else ""
        return JsonResponse(replays.replay(linked, job.replays[key], viewer, first, stop))
    # A search's best candidate is not saved as a version, so it uses its base version's images.
    parts, ruleset = job.parts.all(), plan.rulesets[variant]
    version = parts[min(variant, len(parts) - 1)].version
    if "faces" in request.GET:
        return listed_faces(version, version.get_absolute_url(), ruleset)
    return replay_page(
        request,
        version,
        f"{request.path}?faces",
        f"{request.path}?data",
        **rulebook_context(ruleset, version.get_absolute_url()),
        title=f"{name}: game {number} of simulation {job.pk}",
        reason=reason,
        back=job.get_absolute_url(),
        viewers=viewer_choices(viewers, replays.seat_names(plan, rotation)),
    )


@login_required
@require_POST
def save(request: HttpRequest, job_id: int) -> HttpResponse:
    job, trial = _job(request, job_id), request.POST.get("trial", "")
    number = int(trial) if trial.isdecimal() and len(trial) < 10 else None
    try:
        saved = save_trial.save(job, signed_in(request), number)
    except Refused as error:
        messages.warning(request, str(error))
        return redirect(job)
    announce(request, saved)
    return redirect(saved.version)


@login_required
@require_POST
def cancel(request: HttpRequest, job_id: int) -> HttpResponse:
    queue.cancel(job := _job(request, job_id))
    return redirect(job)


@login_required
@require_POST
def retry(request: HttpRequest, job_id: int) -> HttpResponse:
    try:
        queue.retry(job := _job(request, job_id))
    except Refused as error:
        messages.warning(request, str(error))
    return redirect(job)
