"""Who sits at a table, and who sat there before."""

from django.db import models

from tables.models.tables import Table

HUMAN = "human"


class Player(models.Model):
    """A person at one table. One with no seat has left it, and may still give feedback."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="players")
    name = models.CharField(max_length=40)
    token_hash = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.name

    def lost_seat(self) -> "FormerSeat | None":
        """Returns the last seat that this player left or lost, or None if they still have one."""
        return None if self.seats.exists() else self.former_seats.last()


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    # Empty while the seat is free.
    name = models.CharField(max_length=40, blank=True)
    bot = models.CharField(max_length=40, blank=True)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="seats")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.name or f"Seat {self.number + 1}"

    @property
    def kind(self) -> str:
        return self.bot or HUMAN


class FormerSeat(models.Model):
    """Who had a seat before it changed hands."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="former_seats")
    number = models.PositiveSmallIntegerField()
    # Empty if the seat was free.
    name = models.CharField(max_length=40, blank=True)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="former_seats")
    # The last entry of the log at which they had it; 0 if they lost it in the waiting room.
    until = models.PositiveIntegerField()
    by_host = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name or f"Seat {self.number + 1}"
