from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.engine.words import counted
from simulations.studies import STUDIES, Options, Simulation
from simulations.studies.ladder import USUAL_RUNGS
from simulations.studies.tournament import USUAL_ENTRANTS
from variants.leases import LeasedWork, LeasedWorkQuerySet
from variants.models import Designer, TrainedBot, Variant, Version


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class Purpose(models.TextChoices):
    ASKED = "", "Asked for"
    QUICK = "quick", "A quick simulation"
    TABLES = "tables", "To train the bot for tables"


ACTIVE = (Status.QUEUED, Status.RUNNING)
# The key in a failed job's `result` and `replays` of the fault of written rules that stopped it.
FAULT = "fault"


class JobQuerySet(models.QuerySet["Job"]):
    def visible_to(self, designer: Designer) -> Self:
        """Filters to the designer's own jobs, and those of variants that they work on.

        Someone else's job is left out if it includes a variant that the designer cannot see.
        """
        if designer.is_superuser:
            return self.all()
        own = Part.objects.filter(version__variant__in=Variant.objects.worked_on_by(designer))
        hidden = Part.objects.exclude(version__variant__in=Variant.objects.visible_to(designer))
        shared = models.Q(pk__in=own.values("job")) & ~models.Q(pk__in=hidden.values("job"))
        return self.filter(models.Q(owner=designer) | shared)

    def for_a_list(self) -> Self:
        """Prefetches what a job's title needs, and defers the large fields, for lists of jobs."""
        parts = Part.objects.select_related("version__variant").defer("version__data")
        return self.defer("result", "replays", "strategies").prefetch_related(
            models.Prefetch("parts", parts)
        )


class Job(models.Model):
    """A study that workers play in the background, with its progress and then its reports."""

    owner = models.ForeignKey(Designer, models.PROTECT, related_name="jobs")
    study = models.CharField(max_length=16, default=Simulation.kind)
    # The fields of `studies.Options` that the designer gave.
    options = models.JSONField(default=dict)
    players = models.PositiveSmallIntegerField()
    games = models.PositiveIntegerField()
    # Empty until a quick simulation has chosen its bot. `choice` then says why it is that one.
    bots = models.JSONField()
    choice = models.TextField(blank=True)
    # The texts of the strategies among its bots, as they were when it was queued, by name.
    strategies = models.JSONField(default=dict)
    purpose = models.CharField(max_length=8, choices=Purpose, blank=True)
    # By kind of bot. One that is missing has revision 1.
    bot_revisions = models.JSONField(default=dict)
    # What a bot that learns goes on from, and with what part of the usual effort.
    start = models.ForeignKey(TrainedBot, models.PROTECT, null=True, related_name="started_jobs")
    effort = models.FloatField(default=1)
    # While bots train, the share of that training that is done.
    training = models.FloatField(null=True)
    seed = models.BigIntegerField()
    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED, db_index=True)
    error = models.TextField(blank=True)
    # Seeds in all the job's runs at most, seeds played so far, and seeds played before a retry.
    seeds = models.PositiveIntegerField()
    seeds_done = models.PositiveIntegerField(default=0)
    seeds_before = models.PositiveIntegerField(default=0)
    # How many seeds make a chunk, at the latest pace.
    chunk_size = models.PositiveIntegerField(default=0)
    # Set once a game has taken seconds. The job then needs a slow place (jobs/pool_places.py).
    slow = models.BooleanField(default=False)
    # When a worker last picked this job.
    served = models.DateTimeField(null=True)
    reports = models.JSONField(default=list)
    differences = models.JSONField(default=list)
    result = models.JSONField(default=dict)
    # The moves of the games that the reports link to, by "REPORT-GAME-ROTATION".
    replays = models.JSONField(default=dict)
    created = models.DateTimeField(auto_now_add=True)
    started = models.DateTimeField(null=True)
    finished = models.DateTimeField(null=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        verbose_name = "simulation job"

    def __str__(self) -> str:
        names = " against ".join(str(part.version) for part in self.parts.all())
        if self.purpose == Purpose.TABLES:
            return f"Training the bot for tables: {names}"
        return names if self.study == Simulation.kind else f"{STUDIES[self.study].title}: {names}"

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def progress(self) -> float:
        return 1 if self.status == Status.DONE else min(self.seeds_done / self.seeds, 1)

    @property
    def preparing(self) -> str:
        """Says what the job is doing if it is not yet playing its games."""
        if self.training is not None:
            return f"Training the bot: {self.training:.0%}"
        return "" if self.bots else "Choosing a bot"

    @property
    def seconds_left(self) -> float | None:
        """Estimates the time left from the pace since the start or retry. None if too early."""
        done = self.seeds_done - self.seeds_before
        if self.status != Status.RUNNING or self.started is None or not done:
            return None
        spent = (timezone.now() - self.started).total_seconds()
        return spent * (self.seeds - self.seeds_done) / done if spent > 2 else None

    @property
    def players_played(self) -> str:
        study = STUDIES[self.study]
        return str(self.players) if "players" in study.takes else study.players_otherwise

    @property
    def games_played(self) -> str:
        study = STUDIES[self.study]
        return study.amount(self.games, self.players, Options(**self.options))

    @property
    def bots_played(self) -> str:
        takes = STUDIES[self.study].takes
        if "entrants" in takes:
            return ", ".join(self.options.get("entrants", USUAL_ENTRANTS))
        if "rungs" in takes:
            return ", ".join(self.options.get("rungs", USUAL_RUNGS))
        return ", ".join(self.bots) if "bots" in takes else ""

    @property
    def size(self) -> str:
        if not self.bots:
            return f"Up to {counted(self.games, 'game')} of {counted(self.players, 'player')}"
        if self.study == Simulation.kind:
            return f"{counted(self.games, 'game')} of {counted(self.players, 'player')}"
        return " ".join(self.options.get("vary", [])) or STUDIES[self.study].question

    @property
    def active(self) -> bool:
        return self.status in ACTIVE

    @property
    def stopped(self) -> bool:
        return self.status in (Status.FAILED, Status.CANCELLED)


class Part(models.Model):
    """One of the versions that a job plays. The others are compared with the first."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="parts")
    position = models.PositiveSmallIntegerField()
    version = models.ForeignKey(Version, models.PROTECT, related_name="job_parts")
    revision = models.PositiveIntegerField("rules revision")

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return str(self.version)


class Run(models.Model):
    """One run of a job's study: its seeds and their totals so far. Deleted when the job is done."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="runs")
    position = models.PositiveIntegerField()
    spec = models.JSONField()
    seeds = models.PositiveIntegerField()
    seeds_handed_out = models.PositiveIntegerField(default=0)
    totals = models.JSONField(null=True)
    result = models.JSONField(null=True)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["job", "position"], name="one_run_a_place")]

    def __str__(self) -> str:
        return f"Run {self.position}"

    def to_data(self) -> dict[str, Any]:
        return {**self.spec, "result": self.result}


class Training(models.Model):
    """A bot that a job needs trained. A finished job keeps those that played for its reports."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="trainings")
    # A run that needs it, and so can tell its Lesson. Null for a quick simulation's.
    run = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="+")
    # The keys of its Lesson, and of the one that it goes on from.
    key = models.CharField(max_length=64)
    after = models.CharField(max_length=64, blank=True)
    # JSON as text, for the reason that TrainedBot gives.
    checkpoint = models.TextField(blank=True)
    # Null once it no longer counts towards the job's `training`.
    progress = models.FloatField(null=True)
    bot = models.ForeignKey(TrainedBot, models.PROTECT, null=True, related_name="trainings")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["job", "key"], name="one_training_a_key")]

    def __str__(self) -> str:
        return f"Training {self.key[:8]}"


class ChunkQuerySet(LeasedWorkQuerySet["Chunk"]):
    def waiting(self) -> Self:
        return self.filter(running=False, lease_until__isnull=False)

    def in_turn(self) -> Self:
        """Orders chunks fairly: the designer who has waited longest first, then likewise by job."""
        served = Job.objects.filter(owner=models.OuterRef("job__owner"), status__in=ACTIVE)
        latest = served.order_by(models.F("served").desc(nulls_last=True)).values("served")[:1]
        return self.order_by(
            models.Subquery(latest).asc(nulls_first=True),
            models.F("job__served").asc(nulls_first=True),
            "pk",
        )


class Chunk(LeasedWork):
    """A range of a run's seeds still to be played. It is deleted as they enter the run's totals.

    One with a training stands for its next second or two. One with neither stands for the step
    between stages: to plan the next stage, or to conclude.
    """

    job = models.ForeignKey(Job, models.CASCADE, related_name="chunks")
    run = models.ForeignKey(Run, models.CASCADE, null=True, related_name="chunks")
    training = models.ForeignKey(Training, models.CASCADE, null=True, related_name="chunks")
    first = models.PositiveIntegerField(default=0)
    count = models.PositiveIntegerField(default=0)

    objects = ChunkQuerySet.as_manager()

    def __str__(self) -> str:
        if self.training_id:
            return "training the bot"
        return f"{self.count} seeds from {self.first}" if self.run_id else "working out results"


class KeptRows(models.Model):
    """A batch of per-game results for by_game.csv, as a compressed NumPy array."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="kept_rows")
    report = models.PositiveSmallIntegerField()
    first = models.PositiveIntegerField()
    packed = models.BinaryField()
    # Column names, one a line, stored because a game's metrics may change. Old rows have none.
    columns = models.TextField(default="")

    class Meta:
        ordering = ["report", "first"]

    def __str__(self) -> str:
        return f"Games from {self.first}"
