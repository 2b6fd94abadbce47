from typing import Self

from django.db import models
from django.urls import reverse

from variants.leases import LeasedWork, LeasedWorkQuerySet
from variants.models import Designer, Variant, Version


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


ACTIVE = (Status.QUEUED, Status.RUNNING)


class JobQuerySet(models.QuerySet["Job"]):
    def visible_to(self, designer: Designer) -> Self:
        """Their own, and those of a variant that they work on, unless it meets a hidden one."""
        if designer.is_superuser:
            return self.all()
        own = Part.objects.filter(version__variant__in=Variant.objects.worked_on_by(designer))
        hidden = Part.objects.exclude(version__variant__in=Variant.objects.visible_to(designer))
        shared = models.Q(pk__in=own.values("job")) & ~models.Q(pk__in=hidden.values("job"))
        return self.filter(models.Q(owner=designer) | shared)

    def listed(self) -> Self:
        """With what a job's title needs, and without its bulk."""
        parts = Part.objects.select_related("version__variant").defer("version__data")
        return self.defer("totals").prefetch_related(models.Prefetch("parts", parts))


class Job(models.Model):
    owner = models.ForeignKey(Designer, models.PROTECT, related_name="jobs")
    players = models.PositiveSmallIntegerField()
    games = models.PositiveIntegerField()
    bots = models.JSONField()
    seed = models.BigIntegerField()
    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED, db_index=True)
    error = models.TextField(blank=True)
    # Seeds in all, seeds that a chunk has been made for, and seeds that are in the totals.
    seeds = models.PositiveIntegerField()
    seeds_handed_out = models.PositiveIntegerField(default=0)
    seeds_done = models.PositiveIntegerField(default=0)
    totals = models.JSONField(null=True)
    reports = models.JSONField(default=list)
    differences = models.JSONField(default=list)
    created = models.DateTimeField(auto_now_add=True)
    finished = models.DateTimeField(null=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        verbose_name = "simulation job"

    def __str__(self) -> str:
        return " against ".join(str(part.version) for part in self.parts.all())

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def progress(self) -> float:
        return self.seeds_done / self.seeds

    @property
    def active(self) -> bool:
        return self.status in ACTIVE

    @property
    def stopped(self) -> bool:
        return self.status in (Status.FAILED, Status.CANCELLED)


class Part(models.Model):
    """One of a job's variants. The others are compared with the first."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="parts")
    position = models.PositiveSmallIntegerField()
    version = models.ForeignKey(Version, models.PROTECT, related_name="job_parts")
    revision = models.PositiveIntegerField("rules revision")

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return str(self.version)


class ChunkQuerySet(LeasedWorkQuerySet["Chunk"]):
    pass


class Chunk(LeasedWork):
    """Seeds that are still to be played. It is deleted as they enter the job's totals."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="chunks")
    first = models.PositiveIntegerField()
    count = models.PositiveIntegerField()

    objects = ChunkQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.count} seeds from {self.first}"
