"""Has a worker draw every saved version's faces."""

import math
import time
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from cards.jobs.failures import failure_kept_in
from cards.models import ALL_FACES, Rendering
from cards.paint.image_files import ensure_painted
from cards.tasks import draw_version
from rules.drawing.printed import illustrated_faces, undrawable
from variants.leases import lease_end
from variants.models import Version


def version_saved(instance: Version, created: bool, raw: bool, **kwargs: Any) -> None:
    """Queues the drawing of a new version's faces, on `post_save`.

    Presets wait until they are looked at: drawing them all would keep a new site busy.
    """
    if not created or raw:
        return
    if instance.variant.is_preset:
        Rendering.objects.create(version=instance, wanted=0, lease_until=None)
    else:
        Rendering.objects.create(version=instance).send(draw_version)


def want(version: Version, count: int = ALL_FACES) -> None:
    rendering = version.rendering
    row = Rendering.objects.filter(pk=rendering.pk)
    if timezone.now() - rendering.seen > timedelta(hours=1):
        row.update(seen=timezone.now())
    if rendering.wanted >= count:
        return
    with transaction.atomic():
        idle = row.filter(lease_until=None, error="")
        more = row.filter(wanted__lt=count).update(wanted=count)
        if more and idle.update(lease_until=lease_end(), attempts=0):
            rendering.send(draw_version)
    rendering.refresh_from_db()


def draw_again(version: Version) -> None:
    failed = Rendering.objects.filter(version=version).exclude(error="")
    if failed.update(error="", running=False, attempts=0, lease_until=lease_end()):
        version.rendering.send(draw_version)


def draw(rendering_id: int, turn_seconds: float = math.inf) -> None:
    """Paints a version's wanted faces for one turn, and queues again whatever is left."""
    from cards.paint.painting import fingerprint

    row = Rendering.objects.filter(pk=rendering_id)
    if not row.take():
        return
    started = time.monotonic()
    with failure_kept_in(row):
        rendering = row.select_related("version").get()
        ruleset, wanted = rendering.version.ruleset, rendering.wanted
        described = [
            {
                "key": face.key,
                "title": face.title,
                "copies": face.copies,
                "width": face.size[0],
                "height": face.size[1],
                "cut": face.cut,
                "fingerprint": fingerprint(face),
            }
            for face in illustrated_faces(ruleset)
        ]
        row.update(faces=described)
        warnings = undrawable(ruleset)
        # The faces are generated a second time, since a large deck's shapes would fill the memory.
        again = zip(described[:wanted], illustrated_faces(ruleset), strict=False)
        # Each turn repeats the listing above, so a large deck gets longer turns.
        end = time.monotonic() + max(turn_seconds, 4 * (time.monotonic() - started))
        drawn, last = 0, min(wanted, len(described))
        for drawn, (description, face) in enumerate(again, 1):
            warnings += ensure_painted(face, str(description["fingerprint"]))
            if drawn > rendering.drawn:
                row.update(drawn=drawn, lease_until=lease_end())
                if time.monotonic() > end:
                    break
        if drawn < last or not row.filter(wanted=wanted).release(warnings=warnings):
            # The turn is over, or more faces were wanted in the meantime.
            row.update(running=False, attempts=0)
            rendering.send(draw_version)


def recover() -> None:
    error = "The worker stopped each time that it drew these images."
    Rendering.objects.send_expired(draw_version, error=error)
