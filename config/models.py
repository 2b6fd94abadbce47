from django.db import models


class WorkerPulse(models.Model):
    """Each worker rewrites its row every few seconds, to show that it runs."""

    name = models.CharField(max_length=200, primary_key=True)
    processes = models.PositiveIntegerField()
    stuck = models.PositiveIntegerField(default=0)
    # The default is the database's, since a worker of an older release leaves this column out.
    compiled = models.BooleanField(db_default=False)
    seen = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
