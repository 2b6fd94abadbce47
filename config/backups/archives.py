"""Writes and restores the backup file: a zip of manifest.json, rows.jsonl and media/."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from config.backups import rows
from rules.problems import Refused
from rules.workshop.machine.limits import REVISION
from tables.models import Table
from variants.models import Designer
from variants.stored_files import DRAFT

FORMAT = 1
MAX_MANIFEST_BYTES = 1_000_000
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError),
    *(KeyError, ValueError, TypeError, ValidationError, DataError, IntegrityError),
)


def _newest_migrations() -> dict[str, str]:
    return dict(MigrationLoader(None).graph.leaf_nodes())


def _write(archive: ZipFile) -> None:
    made = {"playbench": version("playbench"), "made": timezone.now().isoformat()}
    manifest = {"format": FORMAT, "language": REVISION, **made, "migrations": _newest_migrations()}
    archive.writestr("manifest.json", json.dumps(manifest, indent=1))
    with rows.snapshot(), archive.open("rows.jsonl", "w", force_zip64=True) as entry:
        entry.writelines(rows.dump(apps))
    # A site stores a file before the row that names it. So copying the files after the rows
    # gives the backup every file that its rows need.
    for file in sorted(settings.MEDIA_ROOT.rglob("*")):
        with suppress(FileNotFoundError):
            if file.is_file() and file.suffix != DRAFT:
                archive.write(file, f"media/{file.relative_to(settings.MEDIA_ROOT)}", ZIP_STORED)


def backup(path: Path) -> None:
    """Writes a backup. The file appears whole or not at all, and only its owner can read it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            with draft.open("wb") as file:
                with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                    _write(archive)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise Refused(f"{path} cannot be written: {error.strerror}.") from None


@contextmanager
def opened(path: Path) -> Iterator[tuple[ZipFile, dict[str, str]]]:
    """Yields the archive, and each app's newest migration at the time of the backup.

    Errors that a damaged file causes, also inside the `with` block, are raised as Refused.
    """
    try:
        with ZipFile(path) as archive:
            manifest = json.loads(archive.open("manifest.json").read(MAX_MANIFEST_BYTES))
            known = MigrationLoader(None).graph.nodes
            migrations = dict(manifest["migrations"])
            newer = manifest["format"] != FORMAT or manifest.get("language", 0) > REVISION
            if newer or not known.keys() >= migrations.items():
                raise Refused(f"{path} is from a newer Playbench. Upgrade this one first.")
            yield archive, migrations
    except Refused:
        raise
    except OSError as error:
        raise Refused(f"{path} cannot be restored: {error.strerror or error}.") from None
    except _DAMAGE as error:
        raise Refused(f"{path} is no Playbench backup, or is damaged ({error}).") from None


def _copy_media(archive: ZipFile) -> None:
    root = settings.MEDIA_ROOT.resolve()
    for name in archive.namelist():
        if name.startswith("media/") and not name.endswith("/"):
            target = (root / name.removeprefix("media/")).resolve()
            if not target.is_relative_to(root):
                raise ValueError(f"{name} lies outside the media folder")
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = target.with_name(f"{target.name}.restoring")
            with archive.open(name) as source, draft.open("wb") as copy:
                shutil.copyfileobj(source, copy)
            draft.replace(target)


@contextmanager
def _upgraded(path: Path) -> Iterator[ZipFile]:
    """Yields an older backup, migrated to today's schema in a temporary SQLite site."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_FOLDER) as folder:
        upgraded = Path(folder, "upgraded.zip")
        env = os.environ | {"PLAYBENCH_DATA": folder, "DATABASE_URL": "", "REDIS_URL": ""}
        command = [sys.executable, "-P", "-m", "config.backups.upgrading", str(path), str(upgraded)]
        done = subprocess.run(command, env=env, capture_output=True, text=True)
        if done.returncode:
            raise Refused(f"{path} could not be upgraded. {done.stderr.strip()[-500:]}")
        with ZipFile(upgraded) as archive:
            yield archive


def _load(archive: ZipFile) -> Path | None:
    kept = None
    if Designer.objects.exists():
        kept = settings.DATA_FOLDER / f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}.zip"
        backup(kept)
    with transaction.atomic():
        rows.replace(apps, archive.open("rows.jsonl"))
        connection.check_constraints()
        # A new epoch tells running web processes to drop the tables that they hold in memory.
        Table.objects.update(epoch=secrets.randbits(31))
    return kept


def restore(path: Path) -> Path | None:
    """Replaces all of the site's data, or none. Returns the path of a backup of any old data."""
    with opened(path) as (archive, migrations):
        _copy_media(archive)
        if migrations == _newest_migrations():
            return _load(archive)
        with _upgraded(path) as upgraded:
            return _load(upgraded)
