"""Handles an error that a worker's drawing or export raises."""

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
    """Ends the work if the block raises, and stores why in the row's `error` for the designer."""
    try:
        yield
    except db.Error:
        # The database's fault, not the work's: the lease runs out, and the work is sent again.
        raise
    except Refused as error:
        row.release(error=str(error))
    except Exception as error:
        # An OS error such as a full disk may pass, so it ends the work only at the last attempt.
        passing = isinstance(error, OSError) and error.errno
        if passing and row.filter(attempts__lt=MAX_ATTEMPTS).exists():
            raise
        logger.exception("A worker's %s failed.", row.model._meta.verbose_name)
        row.release(error=f"{type(error).__name__}: {error}")
