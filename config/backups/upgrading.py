"""Converts an older backup to today's schema. `archives` runs it on an empty data folder.

It builds the old schema, loads the old rows, runs the migrations, and writes a new backup.
"""

import sys
from pathlib import Path

from config.startup import load_django
from rules.problems import Refused


def upgrade(old: Path, new: Path) -> None:
    from django.core.management import call_command
    from django.db import connection, transaction
    from django.db.migrations.executor import MigrationExecutor

    from config.backups import archives, rows

    with archives.opened(old) as (archive, migrations):
        then = MigrationExecutor(connection).migrate(list(migrations.items()))
        with transaction.atomic():
            rows.replace(then.apps, archive.open("rows.jsonl"))
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    archives.backup(new)


if __name__ == "__main__":
    load_django()
    try:
        upgrade(Path(sys.argv[1]), Path(sys.argv[2]))
    except Refused as error:
        sys.exit(str(error))
