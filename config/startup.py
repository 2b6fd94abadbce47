"""Makes the site ready for use: Django set up, the database migrated, the presets stored."""

import fcntl
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection, connections

from rules.problems import Refused

_ADVISORY_LOCK = 0x706C6179


def load_django(pooled: bool = False) -> None:
    """Sets Django up. `pooled` keeps PostgreSQL's connection pool, whose threads a fork breaks."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    if not pooled:
        settings.DATABASES["default"]["OPTIONS"].pop("pool", None)
    # Nothing that is loaded here becomes garbage, so collections would only slow the start.
    gc.disable()
    try:
        django.setup()
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def _alone() -> Iterator[None]:
    """Holds a lock, so that processes which start together migrate one at a time."""
    if connection.vendor == "postgresql":
        # A direct connection fails at once and says why, where the pool would only time out.
        with connection.Database.connect(**connection.get_connection_params()) as lock:  # type: ignore[attr-defined]
            lock.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
            yield
    else:
        with (settings.DATA_FOLDER / "startup.lock").open("w") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield


def prepare_database() -> None:
    from variants.presets import store_presets

    try:
        with connection.wrap_database_errors, _alone():
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            store_presets()
    except OperationalError as error:
        raise Refused(f"The database cannot be used: {str(error).splitlines()[0]}") from None
    finally:
        connections.close_all()
