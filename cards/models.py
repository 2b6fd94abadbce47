from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from cards.export.choices import Choices
from variants.leases import LeasedWork, LeasedWorkQuerySet
from variants.models import Designer, Version
from variants.tokens import new_token

ALL_FACES = 1_000_000


class RenderingQuerySet(LeasedWorkQuerySet["Rendering"]):
    pass


class Rendering(LeasedWork):
    """A worker's task of painting one version's faces, and the list of their images."""

    version = models.OneToOneField(Version, models.CASCADE, related_name="rendering")
    # For each face: key, title, copies, width, height, cut and the fingerprint of its files.
    faces = models.JSONField(default=list)
    # How many faces, counted from the first, someone has asked to see.
    wanted = models.PositiveIntegerField(default=ALL_FACES)
    drawn = models.PositiveIntegerField(default=0)
    # When it was last viewed, to the hour. Over the quota, the least recently viewed images go.
    seen = models.DateTimeField(default=timezone.now)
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
    seen = models.DateTimeField(default=timezone.now)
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


class ExportQuerySet(LeasedWorkQuerySet["Export"]):
    def visible_to(self, designer: Designer) -> Self:
        """Filters to the designer's own exports: each may reveal a variant hidden from others."""
        own = self.filter(owner=designer, version__in=Version.objects.visible_to(designer))
        related = own.select_related("version__variant", "since__variant")
        return related.defer("version__data", "since__data")


class Export(LeasedWork):
    """A file for print or for Tabletop Simulator, which a worker makes."""

    owner = models.ForeignKey(Designer, models.CASCADE, related_name="exports")
    version = models.ForeignKey(Version, models.CASCADE, related_name="exports")
    # If set, the export holds only what has changed since this version.
    since = models.ForeignKey(Version, models.CASCADE, null=True, related_name="+")
    chosen = models.JSONField()
    # A secret for the URLs of the images, since Tabletop Simulator cannot sign in.
    key = models.CharField(max_length=64, unique=True, default=new_token)
    site_url = models.CharField(max_length=300)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    # The file's name in the storage, once it is complete.
    file = models.CharField(max_length=200, blank=True)
    size = models.PositiveBigIntegerField(default=0)
    pieces = models.PositiveIntegerField(default=0)
    pages = models.PositiveIntegerField(default=0)
    take_out = models.JSONField(default=list)
    warnings = models.JSONField(default=list)
    error = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True, db_index=True)

    objects = ExportQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.choices}, changes only" if self.since_id else str(self.choices)

    def get_absolute_url(self) -> str:
        return reverse("export", args=[self.pk])

    @property
    def choices(self) -> Choices:
        return Choices(**self.chosen)

    @property
    def status(self) -> str:
        if self.lease_until:
            return "running" if self.running else "queued"
        return "failed" if self.error else "done"

    @property
    def progress(self) -> float:
        return 1 if self.file else min(self.done / (self.total or 1), 0.99)


class PreviewQuerySet(LeasedWorkQuerySet["Preview"]):
    pass


class Preview(LeasedWork):
    """The drawing of a form's row, table, uploaded list or design. A designer has one of each."""

    owner = models.ForeignKey(Designer, models.CASCADE, related_name="previews")
    data = models.JSONField()
    # The row's sheet. cards/jobs/previews.py has what stands here for the other kinds.
    sheet = models.CharField(max_length=200)
    place = models.PositiveIntegerField()
    # Empty if the row shows on no face.
    fingerprint = models.CharField(max_length=64, blank=True)
    warnings = models.JSONField(default=list)
    # The fingerprints of the table's or the design's faces, by their keys.
    faces = models.JSONField(default=dict)

    objects = PreviewQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Preview {self.pk}"
