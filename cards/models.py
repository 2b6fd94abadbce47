from django.db import models

from variants.leases import LeasedWork, LeasedWorkQuerySet
from variants.models import Version

ALL_FACES = 1_000_000


class RenderingQuerySet(LeasedWorkQuerySet["Rendering"]):
    pass


class Rendering(LeasedWork):
    """The drawing of one version's faces."""

    version = models.OneToOneField(Version, models.CASCADE, related_name="rendering")
    # For each face: key, title, copies, width, height and the fingerprint that names its files.
    faces = models.JSONField(default=list)
    # How many, from the first, someone wants to see.
    wanted = models.PositiveIntegerField(default=ALL_FACES)
    drawn = models.PositiveIntegerField(default=0)
    warnings = models.JSONField(default=list)
    error = models.TextField(blank=True)

    objects = RenderingQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Images of version {self.version_id}"

    @property
    def pending(self) -> bool:
        return self.lease_until is not None


class LayoutDrawingQuerySet(LeasedWorkQuerySet["LayoutDrawing"]):
    pass


class LayoutDrawing(LeasedWork):
    """The drawing of a version's faces with another layout seed: all, or a few as a preview."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="layout_drawings")
    seed = models.PositiveIntegerField()
    whole = models.BooleanField()
    # Once all are drawn, for each face: key, title, width, height and fingerprint.
    faces = models.JSONField(default=list)
    warnings = models.JSONField(default=list)
    error = models.TextField(blank=True)

    objects = LayoutDrawingQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["version", "seed", "whole"], name="one_of_each_layout")
        ]

    def __str__(self) -> str:
        return f"Layout {self.seed} of version {self.version_id}"

    @property
    def pending(self) -> bool:
        return self.lease_until is not None
