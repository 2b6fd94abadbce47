"""What a table records: its log, its chat, and its stored replay."""

from django.db import models

from tables.models.tables import Table
from variants.leases import LeasedWork, LeasedWorkQuerySet


class Entry(models.Model):
    """A line of a table's append-only log. Its seed and digest never leave the server."""

    class Kind(models.TextChoices):
        START = "start"
        MOVE = "move"
        # Takes back the move in entry `undoes`, and all after it.
        UNDO = "undo"
        # Records an event of the table, such as a pause, and does not change the game.
        MARK = "mark"

    class Actor(models.TextChoices):
        PERSON = "person"
        BOT = "bot"
        TIMER = "timer"

    table = models.ForeignKey(Table, models.CASCADE, related_name="entries", db_index=False)
    seq = models.PositiveIntegerField()
    kind = models.CharField(max_length=16, choices=Kind)
    seed = models.CharField(max_length=32, blank=True)
    undoes = models.PositiveIntegerField(null=True)
    seat = models.PositiveSmallIntegerField(null=True)
    move = models.BigIntegerField(null=True)
    key = models.CharField(max_length=64, blank=True)
    actor = models.CharField(max_length=8, choices=Actor, blank=True)
    # For a person's move: the kind of choice, and how long it took if nothing came between.
    decision = models.CharField(max_length=80, blank=True)
    seconds = models.FloatField(null=True)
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


class ChatLine(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="chat", db_index=False)
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=200)
    seat = models.PositiveSmallIntegerField(null=True)
    text = models.TextField()
    key = models.CharField(max_length=64)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_line_each")]

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"


class ReplayQuerySet(LeasedWorkQuerySet["Replay"]):
    pass


class Replay(LeasedWork):
    """What every viewer saw of a game that is over, stored so that it survives changes of rules."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="replay")
    # `last_frames` is saved as the game ends. A worker later stores all the frames in `frames`.
    last_frames = models.BinaryField()
    frames = models.BinaryField(null=True)

    objects = ReplayQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Replay of table {self.table_id}"


class ReplayPart(models.Model):
    """A block of a long game's frames, up to entry `last`. `Replay.frames` is the final block."""

    replay = models.ForeignKey(Replay, models.CASCADE, related_name="parts")
    last = models.PositiveIntegerField()
    frames = models.BinaryField()

    class Meta:
        ordering = ["last"]
        constraints = [models.UniqueConstraint(fields=["replay", "last"], name="one_part_an_end")]

    def __str__(self) -> str:
        return f"Frames up to entry {self.last}"
