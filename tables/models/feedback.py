"""What players say about a game: closing forms and notes."""

from typing import Self

from django.db import models
from django.urls import reverse

from tables.models.access import PlaytestQuerySet
from tables.models.people import Player
from tables.models.tables import Table
from variants.models import Designer, Version

RATINGS = [(score, str(score)) for score in range(1, 6)]


class FeedbackQuerySet(PlaytestQuerySet["Feedback"]):
    def visible_to(self, designer: Designer) -> Self:
        return self.filter(player__table__in=Table.objects.visible_to(designer))


class Feedback(models.Model):
    """A player's closing form, filled in after the game. Every answer may be left out."""

    class Length(models.TextChoices):
        SHORT = "short", "Too short"
        RIGHT = "right", "About right"
        LONG = "long", "Too long"

    player = models.OneToOneField(Player, models.CASCADE, related_name="feedback")
    version = models.ForeignKey(Version, models.PROTECT, related_name="feedback")
    fun = models.PositiveSmallIntegerField(choices=RATINGS, null=True, blank=True)
    clarity = models.PositiveSmallIntegerField(choices=RATINGS, null=True, blank=True)
    choices = models.PositiveSmallIntegerField(choices=RATINGS, null=True, blank=True)
    length = models.CharField(max_length=8, choices=Length, blank=True)
    play_again = models.BooleanField(null=True, blank=True)
    first_time = models.BooleanField(null=True, blank=True)
    best_moment = models.TextField(max_length=2000, blank=True)
    one_change = models.TextField(max_length=2000, blank=True)
    # [question, answer] for each of the designer's own questions that was answered.
    answers = models.JSONField(default=list)
    left_early = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    objects = FeedbackQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "feedback"

    def __str__(self) -> str:
        return f"Feedback of {self.player}"


class NoteQuerySet(PlaytestQuerySet["Note"]):
    def visible_to(self, designer: Designer) -> Self:
        return self.filter(table__in=Table.objects.visible_to(designer))


class Note(models.Model):
    """A few words pinned to an entry of the log. Written feedback is kept as notes too."""

    class Kind(models.TextChoices):
        CONFUSED = "confused", "Confused"
        BORED = "bored", "Bored"
        FUN = "fun", "Fun"
        BUG = "bug", "Looks like a bug"
        BEST = "best", "Best moment"
        CHANGE = "change", "Would change"
        ANSWER = "answer", "Answer"

    table = models.ForeignKey(Table, models.CASCADE, related_name="notes")
    version = models.ForeignKey(Version, models.PROTECT, related_name="notes")
    seq = models.PositiveIntegerField()
    name = models.CharField(max_length=200)
    seat = models.PositiveSmallIntegerField(null=True)
    kind = models.CharField(max_length=16, choices=Kind)
    text = models.TextField(blank=True)
    key = models.CharField(max_length=64)
    # Each tag stands between commas, as in ",pace,cards,", so that both databases can search for
    # one.
    tags = models.CharField(max_length=400, default=",")
    dealt_with_in = models.ForeignKey(Version, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    objects = NoteQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "key"], name="one_note_a_key")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.text}"

    def get_absolute_url(self) -> str:
        seat = "" if self.seat is None else f"&seat={self.seat}"
        return f"{reverse('replay', args=[self.table.code])}?at={self.seq}{seat}"

    @property
    def tag_list(self) -> list[str]:
        return [tag for tag in self.tags.split(",") if tag]
