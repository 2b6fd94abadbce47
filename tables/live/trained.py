"""Finds the weights for a table's bots that learn. A stand-in plays until there are some."""

import logging
import time

from rules.timed_bots import Trained
from tables.models import Table
from variants import trained_bots

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_LOOKS = 3


class WeightsWatch:
    def __init__(self) -> None:
        self.found: Trained | None = None
        self._next_look = 0.0
        self._asked = self._whole = False

    def is_due(self) -> bool:
        return not self._whole and time.monotonic() >= self._next_look

    def look(self, table: Table) -> None:
        """Reads the database, so it runs in a thread."""
        self._next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
        try:
            if kept := trained_bots.kept_for(table.version, table.size):
                # A quick simulation's short training serves until the whole one is there.
                self.found, self._whole = Trained(kept.key, kept.weights), kept.effort >= 1
            if not self._asked:
                # Those that were asked for at the seating may be gone, as after an upgrade.
                # Only once, or the host could not cancel that job.
                self._asked = True
                trained_bots.ask_for_training(table.version, table.size, table.host)
        except Exception:
            logger.exception("The weights for table %s cannot be read.", table.pk)
