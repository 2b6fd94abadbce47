"""Tables and blind tests, and the codes by which people find them."""

import secrets
from typing import Any, Self

from django.db import models
from django.urls import reverse

from tables.models.access import PlaytestQuerySet
from variants.models import Designer, Variant, Version

# Letters that are easily mistaken for others are left out. A code of ten is too long to guess.
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
CODE_LENGTH = 10


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def plain_code(typed: str) -> str:
    """Returns a typed code as it is stored, or "" if the text cannot be a code."""
    code = typed.replace("-", "").replace(" ", "")
    return code.upper() if code.isalnum() else ""


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    ENDED = "ended", "Ended by the host"
    # The game raised an error.
    BROKEN = "broken"
    # The log no longer replays under the installed rules.
    FROZEN = "frozen"


OPEN = (Status.WAITING, Status.PLAYING)
# A game with one of these statuses can never go on, so its secrets may be shown.
OVER = (Status.FINISHED, Status.ENDED)


class Arrangement(models.Model):
    """What a host chooses for a table, and what its rematch inherits."""

    pace = models.FloatField("seconds that a bot waits", default=0)
    # 0 for no timer.
    turn_seconds = models.PositiveIntegerField(default=0)
    goal = models.TextField("what the designer wants to learn", blank=True)
    questions = models.JSONField(default=list)
    voice_url = models.URLField(max_length=500, blank=True)

    class Meta:
        abstract = True

    def arrangement(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in Arrangement._meta.fields}


class BlindTest(Arrangement):
    """One invitation that seats people at tables of two versions, without saying which."""

    code = models.CharField(max_length=16, unique=True, default=new_code)
    host = models.ForeignKey(Designer, models.PROTECT, related_name="blind_tests")
    a = models.ForeignKey(Version, models.PROTECT, related_name="+")
    b = models.ForeignKey(Version, models.PROTECT, related_name="+")
    # "human" or a bot, for each seat.
    seats = models.JSONField()
    closed = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.a} or {self.b}"

    def get_absolute_url(self) -> str:
        return reverse("blind-test", args=[self.code])

    @property
    def title(self) -> str:
        """What its players know the game as. Two different names would tell the versions apart."""
        title = self.a.variant.title
        return title if title == self.b.variant.title else "A new game"


class TableQuerySet(PlaytestQuerySet["Table"]):
    def visible_to(self, designer: Designer) -> Self:
        if designer.is_superuser:
            return self.all()
        own = Variant.objects.worked_on_by(designer)
        return self.filter(models.Q(host=designer) | models.Q(version__variant__in=own))

    def with_code(self, code: str) -> Self:
        return self.filter(code=plain_code(code))


class Table(Arrangement):
    code = models.CharField(max_length=16, unique=True, default=new_code)
    version = models.ForeignKey(Version, models.PROTECT, related_name="tables")
    revision = models.PositiveIntegerField("rules revision")
    host = models.ForeignKey(Designer, models.PROTECT, related_name="tables")
    size = models.PositiveSmallIntegerField("seats")
    starts_when_full = models.BooleanField(default=True)
    blind_test = models.ForeignKey(BlindTest, models.PROTECT, null=True, related_name="tables")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    # For a table that plays on from another game: the steps that led there. They hold secret seeds.
    inherited = models.JSONField(null=True)

    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    problem = models.TextField(blank=True)
    paused = models.BooleanField(default=False)
    # Whether a designer who only watches sees everything.
    open_hands = models.BooleanField(default=False)
    # The open request to take back a move: see tables.actions.undo.
    undo = models.JSONField(null=True)
    # The log's last entry, the chat's last line, and the count of all other changes.
    seq = models.PositiveIntegerField(default=0)
    chat_lines = models.PositiveIntegerField(default=0)
    changes = models.PositiveIntegerField(default=0)
    # Restoring a backup changes this, so that running processes drop their copies of the table.
    epoch = models.PositiveIntegerField(default=0)
    # Set while a bot may be to move. After this time, any process may take over playing the bots.
    bot_lease_until = models.DateTimeField(null=True, db_index=True)
    # Running servers count this down, so that no downtime is charged to a player.
    seconds_left = models.PositiveIntegerField(null=True, db_index=True)
    counted_at = models.BigIntegerField(default=0)

    created = models.DateTimeField(auto_now_add=True)
    started = models.DateTimeField(null=True)
    last_move = models.DateTimeField(null=True)
    finished = models.DateTimeField(null=True)
    turns = models.PositiveIntegerField(default=0)
    # `turns` at the last move of a person, where known, and how often the timer has run out since.
    turns_attended = models.PositiveIntegerField(null=True)
    timeouts = models.PositiveIntegerField(default=0)
    # These set a game apart in the statistics. A trial has one person in several seats, or began in
    # the middle of another game.
    had_bots = models.BooleanField(default=False)
    had_undo = models.BooleanField(default=False)
    trial = models.BooleanField(default=False)
    # Stored at the end, so that a finished game can be shown without its rules.
    result = models.JSONField(null=True)
    metrics = models.JSONField(null=True)

    objects = TableQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["host", "status"], name="tables_of_a_host")]

    def __str__(self) -> str:
        return f"{self.code[:5]}-{self.code[5:]}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def title(self) -> str:
        return (self.blind_test or self.version.variant).title

    def result_text(self) -> str:
        if self.result is None:
            return self.get_status_display()
        if self.result.get("draw"):
            return "Drawn"
        if self.size == 1 and (scores := self.result["scores"]):
            return f"Scored {scores[0]:,.12g}{', cut off' if self.result['cut_off'] else ''}"
        if self.result["cut_off"]:
            return "Cut off"
        if len(self.result.get("teams", ())) == 1:
            return "Won together" if self.result["winners"] else "Lost together"
        winners = [str(seat) for seat in self.seats.all() if seat.number in self.result["winners"]]
        return f"{' and '.join(winners) or 'Nobody'} won"

    def earlier_names(self) -> list[dict[str, Any]]:
        """Lists the seats' earlier names: the `name` that each `seat` had `until` an entry."""
        return [
            {"seat": each.number, "name": each.name or None, "until": each.until}
            for each in self.former_seats.all()
            if each.until
        ]

    def players_by_seat(self) -> list[str]:
        """Names everyone who has had each seat in the game, as in "Ann → Bot 1"."""
        earlier, lines = self.earlier_names(), []
        for seat in self.seats.all():
            names = [each["name"] for each in earlier if each["seat"] == seat.number]
            lines.append(" → ".join(dict.fromkeys(filter(None, [*names, seat.name]))) or str(seat))
        return lines

    @property
    def minutes(self) -> float | None:
        if self.started is None or self.finished is None:
            return None
        return (self.finished - self.started).total_seconds() / 60
