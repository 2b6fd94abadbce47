"""What becomes of a worker's drawing or export when it raises an error."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import db

from rules.problems import Refused
from variants.leases import MAX_ATTEMPTS, LeasedWorkQuerySet

logger = logging.getLogger(__name__)


@contextmanager
def failure_kept_in(row: LeasedWorkQuerySet[Any]) -> Iterator[None]:
    """An error ends the work, and its designer reads why in the row's `error`."""
    try:
        yield
    except db.Error:
        # No fault of the work's: its lease runs out, and it is sent again.
        raise
    except Refused as error:
        row.release(error=str(error))
    except Exception as error:
        # A full disk may pass, so it ends the work only at the last attempt.
        passing = isinstance(error, OSError) and error.errno
        if passing and row.filter(attempts__lt=MAX_ATTEMPTS).exists():
            raise
        logger.exception("A worker's %s failed.", row.model._meta.verbose_name)
        row.release(error=f"{type(error).__name__}: {error}")
