"""Uploaded pictures at the sizes in which they are painted. The latest are kept, within a bound.

Callers share these images, and must not change them.
"""

import threading
from collections import OrderedDict
from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import Image, ImageOps

from variants.pictures import is_stored, open_picture

# Enough for a deck's frames and icons, and the picture of the card that is being edited.
MAX_KEPT_PIXELS = 5_000_000
MAX_KEPT = 200

Size = tuple[int, int]
# How a picture comes to a size: as large as fits within it, cropped to its middle, or stretched.
Fit = Literal["within", "crop", "stretch"]

_kept: OrderedDict[tuple[str, Size, Fit], Image.Image] = OrderedDict()
_lock = threading.Lock()


class About(NamedTuple):
    size: Size
    opaque: bool


@lru_cache(1)
def _whole(picture: str) -> Image.Image:
    """Raises LookupError for a missing picture, which the caches then do not remember."""
    if (image := open_picture(picture)) is None:
        raise LookupError(picture)
    return image


@lru_cache(MAX_KEPT)
def _about(picture: str) -> About:
    whole = _whole(picture)
    return About(whole.size, whole.getchannel("A").getextrema()[0] == 255)


def about(picture: str) -> About | None:
    """Returns None if the picture is missing."""
    try:
        return _about(picture) if is_stored(picture) else None
    except LookupError:
        return None


def scaled(picture: str, size: Size, fit: Fit = "within") -> Image.Image | None:
    if not is_stored(picture):
        return None
    key = picture, size, fit
    with _lock:
        if key in _kept:
            _kept.move_to_end(key)
            return _kept[key]
    try:
        image = _resized(_whole(picture), size, fit)
    except LookupError:
        return None
    if image.width * image.height <= MAX_KEPT_PIXELS // 2:
        with _lock:
            _kept[key] = image
            pixels = sum(each.width * each.height for each in _kept.values())
            while pixels > MAX_KEPT_PIXELS or len(_kept) > MAX_KEPT:
                oldest = _kept.popitem(last=False)[1]
                pixels -= oldest.width * oldest.height
    return image


def _resized(whole: Image.Image, size: Size, fit: Fit) -> Image.Image:
    if fit == "crop":
        return ImageOps.fit(whole, size)
    if fit == "stretch":
        # Such a picture is a whole card, whose small print must stay sharp.
        return whole.resize(size, Image.Resampling.LANCZOS)
    scale = min(size[0] / whole.width, size[1] / whole.height)
    return whole.resize((max(1, round(whole.width * scale)), max(1, round(whole.height * scale))))
