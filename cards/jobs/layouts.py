"""Has a worker draw a version as it would be with other layout seeds, to browse and to print."""

import io
import math
import zipfile
from collections.abc import Sequence
from datetime import timedelta

from django.core.files.storage import default_storage
from django.utils import timezone

from cards.export.file_names import file_stems
from cards.jobs.failures import failure_kept_in
from cards.models import LayoutDrawing
from cards.paint.image_files import ensure_painted, file_name
from cards.tasks import draw_layout
from rules.drawing.faces import Face
from rules.drawing.printed import illustrated_faces
from rules.layout_seeds import MAX_LAYOUT_SEED
from rules.problems import Refused
from rules.rulesets import Ruleset
from variants.models import Version
from variants.turns import turn

SETTING = "layout_seed"
PREVIEW_FACES = 4
MAX_WAITING = 60
MAX_ZIP_IMAGES = 200


def has_layouts(ruleset: Ruleset) -> bool:
    return SETTING in ruleset.game.settings.model_fields


def pinned(ruleset: Ruleset, seed: int) -> Ruleset:
    return ruleset.changed({SETTING: seed})


def drawings(version: Version, seeds: Sequence[int], whole: bool) -> list[LayoutDrawing]:
    """Returns a LayoutDrawing for each seed, in order, and sends the new ones to a worker."""
    rows = LayoutDrawing.objects.filter(version=version)
    found = {row.seed: row for row in rows.filter(whole=whole, seed__in=seeds)}
    # Check before writing: the page polls every second, and even an empty UPDATE locks SQLite.
    stale = rows.filter(seed__in=found, seen__lt=timezone.now() - timedelta(hours=1))
    if stale.exists():
        stale.update(seen=timezone.now())
    new = [seed for seed in seeds if seed not in found]
    if new and rows.filter(lease_until__isnull=False).count() + len(new) > MAX_WAITING:
        raise Refused(
            f"At most {MAX_WAITING} layouts of a version may wait for a worker. Try again shortly."
        )
    for seed in new:
        found[seed], created = rows.get_or_create(version=version, seed=seed, whole=whole)
        if created:
            found[seed].send(draw_layout)
    return [found[seed] for seed in seeds]


def forget_failures(version: Version) -> None:
    LayoutDrawing.objects.filter(version=version).exclude(error="").delete()


def _faces(drawing: LayoutDrawing) -> list[Face]:
    ruleset = drawing.version.ruleset
    faces = list(illustrated_faces(pinned(ruleset, drawing.seed)))
    if drawing.whole:
        return faces
    # A preview shows what the seed decides, not a back that every layout has.
    try:
        others = list(illustrated_faces(pinned(ruleset, (drawing.seed + 1) % MAX_LAYOUT_SEED)))
    except Refused:
        others = []
    return ([face for face in faces if face not in others] or faces)[:PREVIEW_FACES]


def draw(drawing_id: int, turn_seconds: float = math.inf) -> None:
    from cards.paint.painting import fingerprint

    row = LayoutDrawing.objects.filter(pk=drawing_id)
    if not row.take():
        return
    described, warnings = [], []
    with failure_kept_in(row), turn(row, draw_layout, turn_seconds) as kept:
        for face in _faces(row.select_related("version").get()):
            name, (width, height) = fingerprint(face), face.size
            warnings += ensure_painted(face, name, kept=kept)
            about = {"key": face.key, "title": face.title, "width": width, "height": height}
            described.append(about | {"fingerprint": name})
            row.renew()
        row.release(faces=described, warnings=warnings)


def zipped(ready: Sequence[LayoutDrawing]) -> bytes:
    """Zips the layouts' painted 300 dpi images, each named by its seed and its face."""
    if (count := sum(len(drawing.faces) for drawing in ready)) > MAX_ZIP_IMAGES:
        raise Refused(
            f"These layouts have {count:,} images, over the limit of {MAX_ZIP_IMAGES} a download."
        )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for drawing in ready:
            stems = file_stems(face["key"] for face in drawing.faces)
            for face, stem in zip(drawing.faces, stems, strict=True):
                with default_storage.open(file_name(face["fingerprint"], "png")) as image:
                    archive.writestr(f"{drawing.seed}-{stem}.png", image.read())
    return buffer.getvalue()


def recover() -> None:
    error = "The worker stopped each time that it drew this layout."
    LayoutDrawing.objects.send_expired(draw_layout, error=error)
