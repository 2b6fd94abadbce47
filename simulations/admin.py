from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.template.loader import render_to_string
from django.urls import URLPattern, path

from rules.problems import Refused
from simulations.forms import JobForm
from simulations.jobs import queue
from simulations.models import Job
from simulations.studies import STUDIES
from variants.accounts import signed_in
from variants.admin import OwnWorkAdmin


@admin.register(Job)
class JobAdmin(OwnWorkAdmin[Job]):
    list_display = ("id", "variants", "progress", "players_played", "games_played", "created")
    list_filter = ["status", "study"]
    fields = [*list_display[1:], "bots_played", "seed", "options", "owner", "finished", "error"]
    actions = ["cancel", "retry"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.progress_view)
        progress = path("<int:job_id>/progress/", view, name="simulations_job_progress")
        return [progress, *super().get_urls()]

    def progress_view(self, request: HttpRequest, job_id: int) -> HttpResponse:
        return HttpResponse(self.progress(get_object_or_404(self.get_queryset(request), pk=job_id)))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Job]:
        visible: Any = super().get_queryset(request)
        listed: QuerySet[Job] = visible.for_a_list().defer("reports")
        return listed

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        ids = request.GET.get("versions", "").split(",")
        picked = [int(each) for each in ids[:100] if each.isdecimal() and len(each) < 18]
        form = JobForm(
            signed_in(request), picked, request.POST or None, request.GET.get("study", "")
        )
        if job := form.queue():
            self.message_user(request, f"Job {job.pk} is queued.")
            return redirect("admin:simulations_job_changelist")
        context = {"title": "Queue a simulation", "form": form, "opts": self.opts}
        context |= {"studies": STUDIES.values(), "picked": ",".join(map(str, picked))}
        return render(
            request, "admin/queue_job.html", self.admin_site.each_context(request) | context
        )

    def variants(self, job: Job) -> str:
        return str(job)

    @admin.display(description="players")
    def players_played(self, job: Job) -> str:
        return job.players_played or self.get_empty_value_display()

    @admin.display(description="games")
    def games_played(self, job: Job) -> str:
        return job.games_played

    @admin.display(description="bots")
    def bots_played(self, job: Job) -> str:
        return job.bots_played or self.get_empty_value_display()

    def progress(self, job: Job) -> str:
        return render_to_string("admin/job_progress.html", {"job": job})

    @admin.action(description="Cancel the selected jobs")
    def cancel(self, request: HttpRequest, chosen: QuerySet[Job]) -> None:
        count = sum(queue.cancel(job) for job in chosen)
        self.message_user(request, f"Cancelled {count} job{pluralize(count)}.")

    @admin.action(description="Retry the selected jobs")
    def retry(self, request: HttpRequest, chosen: QuerySet[Job]) -> None:
        count = 0
        try:
            for job in chosen:
                count += queue.retry(job)
        except Refused as error:
            self.message_user(request, str(error), "warning")
        self.message_user(
            request, f"Queued {count} failed or cancelled job{pluralize(count)} again."
        )
