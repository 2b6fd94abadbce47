import secrets
from typing import Self

from django.db import models
from django.urls import reverse

from variants.models import Designer, Version

# No letters that are mistaken for others. Ten of them are too many to find by trying.
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
CODE_LENGTH = 10


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    # The game raised an error.
    BROKEN = "broken"
    # The log no longer replays under the installed rules.
    FROZEN = "frozen"


class TableQuerySet(models.QuerySet["Table"]):
    def visible_to(self, designer: Designer) -> Self:
        if designer.is_superuser:
            return self.all()
        return self.filter(models.Q(host=designer) | models.Q(version__variant__owner=designer))

    def with_code(self, code: str) -> Self:
        return self.filter(code=code.upper()) if code.isalnum() else self.none()


class Table(models.Model):
    code = models.CharField(max_length=16, unique=True, default=new_code)
    version = models.ForeignKey(Version, models.PROTECT, related_name="tables")
    revision = models.PositiveIntegerField("rules revision")
    host = models.ForeignKey(Designer, models.PROTECT, related_name="tables")
    starts_when_full = models.BooleanField(default=True)
    pace = models.FloatField("seconds that a bot waits", default=0)
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    problem = models.TextField(blank=True)
    # The log's last entry.
    seq = models.PositiveIntegerField(default=0)
    # Counts the changes that are not in the log, such as a join.
    changes = models.PositiveIntegerField(default=0)
    # While a bot is to move: after this, any process may take the table over.
    bot_lease_until = models.DateTimeField(null=True, db_index=True)
    created = models.DateTimeField(auto_now_add=True)
    started = models.DateTimeField(null=True)
    finished = models.DateTimeField(null=True)
    # A finished game is read from these, and needs its rules no more.
    result = models.JSONField(null=True)
    metrics = models.JSONField(null=True)
    frames = models.BinaryField(null=True)

    objects = TableQuerySet.as_manager()

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    def result_text(self) -> str:
        if self.result is None:
            return self.get_status_display()
        if len(scores := self.result["scores"] or ()) == 1:
            return f"Scored {scores[0]:,.12g}{', cut off' if self.result['cut_off'] else ''}"
        if self.result["cut_off"]:
            return "Cut off"
        winners = [seat.name for seat in self.seats.all() if seat.number in self.result["winners"]]
        return f"{' and '.join(winners) or 'Nobody'} won"

    @property
    def minutes(self) -> float | None:
        if self.started is None or self.finished is None:
            return None
        return (self.finished - self.started).total_seconds() / 60


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    # Empty while the seat is free.
    name = models.CharField(max_length=40, blank=True)
    bot = models.CharField(max_length=40, blank=True)
    token_hash = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.name or f"Seat {self.number + 1}"


class Entry(models.Model):
    """A line of a table's append-only log. Its seed and digest never leave the server."""

    class Kind(models.TextChoices):
        START = "start"
        MOVE = "move"

    table = models.ForeignKey(Table, models.CASCADE, related_name="entries", db_index=False)
    seq = models.PositiveIntegerField()
    kind = models.CharField(max_length=16, choices=Kind)
    seed = models.CharField(max_length=32, blank=True)
    seat = models.PositiveSmallIntegerField(null=True)
    move = models.BigIntegerField(null=True)
    key = models.CharField(max_length=64, blank=True)
    events = models.JSONField()
    digest = models.CharField(max_length=32)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["seq"]
        constraints = [
            models.UniqueConstraint(fields=["table", "seq"], name="one_entry_each"),
            models.UniqueConstraint(
                fields=["table", "seat", "key"], condition=~models.Q(key=""), name="one_move_a_key"
            ),
        ]

    def __str__(self) -> str:
        return f"Entry {self.seq}"


RATINGS = [(score, str(score)) for score in range(1, 6)]


class Feedback(models.Model):
    """A player's closing form. Every answer may be left out."""

    class Length(models.TextChoices):
        SHORT = "short", "Too short"
        RIGHT = "right", "About right"
        LONG = "long", "Too long"

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="feedback")
    version = models.ForeignKey(Version, models.PROTECT, related_name="feedback")
    fun = models.PositiveSmallIntegerField(choices=RATINGS, null=True, blank=True)
    clarity = models.PositiveSmallIntegerField(choices=RATINGS, null=True, blank=True)
    choices = models.PositiveSmallIntegerField(choices=RATINGS, null=True, blank=True)
    length = models.CharField(max_length=8, choices=Length, blank=True)
    play_again = models.BooleanField(null=True, blank=True)
    best_moment = models.TextField(max_length=2000, blank=True)
    one_change = models.TextField(max_length=2000, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "feedback"

    def __str__(self) -> str:
        return f"Feedback of {self.seat}"
