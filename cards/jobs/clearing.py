"""Deletes card images that nothing shows, and keeps each designer's images within IMAGES_MB.

A deleted image is painted again when someone looks at its version.
"""

import re
import time
from collections import Counter, defaultdict
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from cards.models import LayoutDrawing, Preview, Rendering
from cards.paint.image_files import FOLDER
from variants.stored_files import DRAFT, files_in

LAYOUT_DAYS = 7
# Files touched this recently are kept: a running export touches each image that it uses.
IN_USE_SECONDS = 6 * 3600


def _forget(row: Rendering | LayoutDrawing) -> bool:
    """Drops a drawing's list of images. Returns False if it was viewed or queued meanwhile."""
    same = Q(pk=row.pk, seen=row.seen, lease_until=None)
    if isinstance(row, LayoutDrawing):
        return bool(LayoutDrawing.objects.filter(same).delete()[0])
    return bool(Rendering.objects.filter(same).update(faces=[], wanted=0, drawn=0))


def _shown(sizes: Counter[str]) -> set[str]:
    """Returns the fingerprints to keep, and forgets drawings beyond their owner's quota."""
    old = timezone.now() - timedelta(days=LAYOUT_DAYS)
    LayoutDrawing.objects.filter(seen__lt=old, lease_until=None).delete()
    drawings = [
        (seen, owner, model, pk)
        for model in (Rendering, LayoutDrawing)
        for seen, owner, pk in model.objects.values_list("seen", "version__variant__owner", "pk")
    ]
    kept: defaultdict[int | None, set[str]] = defaultdict(set)
    used: Counter[int | None] = Counter()
    for seen, owner, model, pk in sorted(drawings, key=lambda each: each[0], reverse=True):
        if not (row := model.objects.filter(pk=pk).first()):
            continue
        own = {face["fingerprint"] for face in row.faces} - kept[owner]
        size = sum(sizes[name] for name in own)
        over = size and used[owner] and used[owner] + size > settings.IMAGES_MB * 10**6
        if not (over and row.seen == seen and _forget(row)):
            kept[owner] |= own
            used[owner] += size
    previews = Preview.objects.values_list("fingerprint", "faces")
    previewed = {name for row, table in previews for name in (row, *table.values())}
    return previewed.union(*kept.values())


def _fingerprint(file: Path) -> str:
    return re.split(r"[-.]", file.name)[0]


def clear_images() -> None:
    sizes: Counter[str] = Counter()
    for file, about in files_in(FOLDER):
        sizes[_fingerprint(file)] += about.st_size
    kept, before = _shown(sizes), time.time() - IN_USE_SECONDS
    # List the files again, last: a version saved meanwhile has touched the images that it shares.
    kept |= {_fingerprint(file) for file, about in files_in(FOLDER) if about.st_mtime > before}
    for file, about in files_in(FOLDER):
        unwanted = _fingerprint(file) not in kept or file.name.endswith(DRAFT)
        if unwanted and about.st_mtime < before:
            file.unlink(missing_ok=True)
