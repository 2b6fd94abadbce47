"""Who may see a table, and the notes and feedback from it."""

from abc import abstractmethod
from typing import Self, TypeVar

from django.db import models

from variants.models import Designer, Variant, Version

M = TypeVar("M", bound=models.Model)


class PlaytestQuerySet(models.QuerySet[M]):
    """Rows that come from playing a version. The model has a field `version`."""

    @abstractmethod
    def visible_to(self, designer: Designer) -> Self:
        """Keeps the rows, of any variant, that the designer may see."""

    def of(self, scope: Variant | Version, *, seen_by: Designer) -> Self:
        """Returns the rows of one variant or version that the designer may see.

        The variant's team sees them all, which spares it the slow check of each row's table.
        """
        if isinstance(scope, Version):
            variant, rows = scope.variant, self.filter(version=scope)
        else:
            variant, rows = scope, self.filter(version__variant=scope)
        return rows if variant.is_edited_by(seen_by) else rows.visible_to(seen_by)
