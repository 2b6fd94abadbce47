"""Uploaded pictures at the sizes in which they are painted. The latest are kept, within a bound.

Callers share these images, and must not change them.
"""

import threading
from collections import OrderedDict
from functools import lru_cache

from PIL import Image, ImageOps

from variants.pictures import is_stored, open_picture

# Enough for a deck's frames and icons, and the picture of the card that is being edited.
MAX_KEPT_PIXELS = 5_000_000
MAX_KEPT = 200

Size = tuple[int, int]

_kept: OrderedDict[tuple[str, Size, bool], Image.Image] = OrderedDict()
_lock = threading.Lock()


@lru_cache(1)
def _whole(picture: str) -> Image.Image:
    """Raises LookupError for a missing picture, which the cache then does not remember."""
    if (image := open_picture(picture)) is None:
        raise LookupError(picture)
    return image


def opened(picture: str) -> Image.Image | None:
    """Returns a picture as it is stored, or None if it is missing."""
    try:
        return _whole(picture) if is_stored(picture) else None
    except LookupError:
        return None


@lru_cache(1000)
def _opaque(picture: str) -> bool:
    return _whole(picture).getchannel("A").getextrema()[0] == 255


def is_opaque(picture: str) -> bool:
    try:
        return _opaque(picture)
    except LookupError:
        return False


def within(picture: str, size: Size) -> Image.Image | None:
    """Returns a picture as large as fits inside `size`, in its own proportions."""
    return _scaled(picture, size, crop=False)


def covering(picture: str, size: Size) -> Image.Image | None:
    """Returns the middle of a picture, cropped to fill `size`."""
    return _scaled(picture, size, crop=True)


def _scaled(picture: str, size: Size, crop: bool) -> Image.Image | None:
    key = picture, size, crop
    with _lock:
        if key in _kept and is_stored(picture):
            _kept.move_to_end(key)
            return _kept[key]
    if (whole := opened(picture)) is None:
        return None
    if crop:
        image = ImageOps.fit(whole, size)
    else:
        scale = min(size[0] / whole.width, size[1] / whole.height)
        width, height = (max(1, round(side * scale)) for side in whole.size)
        image = whole.resize((width, height))
    if image.width * image.height <= MAX_KEPT_PIXELS // 2:
        with _lock:
            _kept[key] = image
            pixels = sum(each.width * each.height for each in _kept.values())
            while pixels > MAX_KEPT_PIXELS or len(_kept) > MAX_KEPT:
                oldest = _kept.popitem(last=False)[1]
                pixels -= oldest.width * oldest.height
    return image
