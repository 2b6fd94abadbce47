"""Uploaded pictures at the sizes in which they are painted. The latest are kept, within a bound.

Callers share these images, and must not change them.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable

from PIL import Image, ImageOps

from variants.pictures import is_stored, open_picture

# Enough for a deck's frames and icons, and the picture of the card that is being edited.
MAX_KEPT_PIXELS = 8_000_000
MAX_KEPT = 200

Size = tuple[int, int]

_kept: OrderedDict[Hashable, Image.Image] = OrderedDict()
_lock = threading.Lock()


def _cached(
    picture: str, form: Hashable, make: Callable[[], Image.Image | None]
) -> Image.Image | None:
    key = picture, form
    with _lock:
        if key in _kept and is_stored(picture):
            _kept.move_to_end(key)
            return _kept[key]
    image = make()
    if image is not None and image.width * image.height <= MAX_KEPT_PIXELS // 2:
        with _lock:
            _kept[key] = image
            pixels = sum(each.width * each.height for each in _kept.values())
            while pixels > MAX_KEPT_PIXELS or len(_kept) > MAX_KEPT:
                oldest = _kept.popitem(last=False)[1]
                pixels -= oldest.width * oldest.height
    return image


def opened(picture: str) -> Image.Image | None:
    """Returns a picture as it is stored, or None if it is missing."""
    return _cached(picture, "", lambda: open_picture(picture))


def within(picture: str, size: Size) -> Image.Image | None:
    """Returns a picture as large as fits inside `size`, in its own proportions."""

    def make() -> Image.Image | None:
        if (image := opened(picture)) is None:
            return None
        scale = min(size[0] / image.width, size[1] / image.height)
        width, height = (max(1, round(side * scale)) for side in image.size)
        return image.resize((width, height))

    return _cached(picture, ("within", size), make)


def covering(picture: str, size: Size) -> Image.Image | None:
    """Returns the middle of a picture, cropped to fill `size`."""

    def make() -> Image.Image | None:
        image = opened(picture)
        return image and ImageOps.fit(image, size)

    return _cached(picture, ("covering", size), make)
