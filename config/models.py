from django.db import models


class WorkerPulse(models.Model):
    """A worker says here, every few seconds, that it runs."""

    name = models.CharField(max_length=200, primary_key=True)
    processes = models.PositiveIntegerField()
    stuck = models.PositiveIntegerField(default=0)
    seen = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
