"""Has a worker make an export's file, and clears old ones away."""

import math
import tempfile
import time
from contextlib import suppress
from datetime import timedelta

from django.core.files import File
from django.core.files.storage import default_storage
from django.urls import reverse
from django.utils import timezone

from cards.export.choices import Choices
from cards.export.file_names import write_zip
from cards.jobs.failures import failure_kept_in
from cards.models import Export
from cards.paint.image_files import Kept
from cards.tasks import make_export
from rules.problems import Refused
from variants.leases import lease_end
from variants.models import Designer, Version
from variants.turns import turn

KEPT_DAYS = 30
MAX_KEPT = 50
MAX_WAITING = 5
_REPORT_SECONDS = 0.5


class Gone(Exception):
    """The export was deleted while it was being made."""


def queue(
    owner: Designer, version: Version, choices: Choices, since: Version | None, site_url: str
) -> Export:
    if since and since.variant.game != version.variant.game:
        raise Refused(f"{since} is of another game than {version}.")
    if owner.exports.filter(lease_until__isnull=False).count() >= MAX_WAITING:
        raise Refused(f"You have {MAX_WAITING} files under way. Wait for one, or cancel it.")
    for old in owner.exports.order_by("-pk")[MAX_KEPT - 1 :]:
        old.delete()
    export = owner.exports.create(
        version=version, since=since, chosen=choices.model_dump(), site_url=site_url
    )
    export.send(make_export)
    return export


def export_deleted(instance: Export, **kwargs: object) -> None:
    if instance.file:
        default_storage.delete(instance.file)


def make(export_id: int, turn_seconds: float = math.inf) -> None:
    row = Export.objects.filter(pk=export_id)
    if not row.take() or not (export := row.first()):
        return
    # A second worker may have finished it meanwhile, and then it stays done.
    with (
        failure_kept_in(row.filter(file="")),
        suppress(Gone),
        turn(row, make_export, turn_seconds) as kept,
    ):
        _make(export, kept)


def _edition_label(version: Version) -> str:
    return f"{version.variant} v{version.number}"


def _make(export: Export, kept: Kept) -> None:
    from cards.export.build import Edition, Printing

    row, reported = Export.objects.filter(pk=export.pk, file=""), 0.0

    def progress(done: int, total: int) -> None:
        nonlocal reported
        if time.monotonic() - reported > _REPORT_SECONDS:
            reported = time.monotonic()
            # Each turn counts the pieces anew, with a total of 0. Keep the stored progress then.
            counts = {"done": done, "total": total} if total else {}
            if not row.update(lease_until=lease_end(), **counts):
                raise Gone

    choices, pages = export.choices, 0
    version, owner = export.version, export.version.variant.owner
    name = version.variant.title if version.variant.is_written else str(version.variant)
    names = name, owner.get_full_name() or owner.username if owner else ""
    edition = Edition(_edition_label(version), version.ruleset, *names)
    since = Edition(_edition_label(export.since), export.since.ruleset) if export.since else None
    printing = Printing(edition, choices, since, progress, kept)
    with tempfile.TemporaryFile() as output:
        if choices.format == "pdf":
            pages = printing.write_pdf(output)
        else:
            folder = reverse("tabletop-image", args=[export.key, "x"]).removesuffix("x.jpg")
            write_zip(printing.files(export.site_url + folder), output)
        extension = "pdf" if choices.format == "pdf" else "zip"
        name = default_storage.save(f"exports/{export.key}.{extension}", File(output))
    finished = row.release(
        file=name,
        size=default_storage.size(name),
        pieces=printing.count,
        pages=pages,
        take_out=printing.take_out,
        warnings=printing.warnings,
        error="",
    )
    if not finished:
        default_storage.delete(name)


def recover() -> None:
    error = "The worker stopped each time that it made this file."
    Export.objects.send_expired(make_export, error=error)
    for export in Export.objects.filter(created__lt=timezone.now() - timedelta(days=KEPT_DAYS)):
        export.delete()
