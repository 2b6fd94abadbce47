"""Limits the space that each designer's pictures and fonts take, and removes unused ones."""

import re
import time
from functools import partial
from itertools import chain

from django.conf import settings
from django.db.models import Sum, TextField
from django.db.models.functions import Cast

from rules.drawing.art import ID_LENGTH
from rules.problems import Refused
from variants import fonts, pictures
from variants.models import Designer, Upload, Version
from variants.stored_files import DRAFT, Charge, files_in

# A form that is not saved yet may name the picture.
UNUSED_DAYS = 7
_NAMED = re.compile(rf"#([0-9a-f]{{{ID_LENGTH}}})")


def _charge(designer: Designer, picture: str, size: int) -> None:
    used = designer.uploads.aggregate(size=Sum("size", default=0))["size"]
    if used + size > settings.ART_MB * 10**6:
        raise Refused(
            f"Your pictures and fonts have reached the limit of {settings.ART_MB:,} MB. One that "
            f"no version uses is removed {UNUSED_DAYS} days after it was uploaded; or ask the "
            "site's admin for more room."
        )
    Upload.objects.get_or_create(picture=picture, defaults={"owner": designer, "size": size})


def charge_to(designer: Designer) -> Charge:
    return partial(_charge, designer)


def clear_unused() -> None:
    """Deletes unused uploads. It searches the versions' data, since an index could be stale."""
    texts = Version.objects.values_list(Cast("data", TextField()), flat=True)
    used = {picture for text in texts.iterator(20) for picture in _NAMED.findall(text)}
    before = time.time() - UNUSED_DAYS * 86_400
    for file, about in chain(files_in(pictures.FOLDER), files_in(fonts.FOLDER)):
        key = file.name.partition(".")[0]
        if about.st_mtime < before and (key not in used or file.suffix == DRAFT):
            if key not in used:
                Upload.objects.filter(picture=key).delete()
            file.unlink(missing_ok=True)
