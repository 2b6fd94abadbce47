"""Images of faces that are still being edited. They are only for screens, so they are quick."""

import hashlib
import io
import json
import time
from typing import Literal

from cards.paint.image_files import file_name
from rules.drawing.face_data import read_face
from variants.stored_files import read, store, touch

Scale = Literal["large", "small"]
_LONGEST_SIDE: dict[Scale, int] = {"large": 1500, "small": 350}


def image_name(face: str, scale: Scale) -> str:
    """Names the image of a face's JSON. With the day in it, none outlasts an upgrade for long."""
    dated = time.strftime("%F") + face
    return f"{hashlib.sha256(dated.encode()).hexdigest()[:48]}-{scale}"


def warnings_of(name: str) -> list[str] | None:
    """Returns None if the image has still to be painted."""
    try:
        warnings = list(json.loads(read(file_name(name, "json"))))
    except (FileNotFoundError, ValueError):
        return None
    return warnings if touch(file_name(name, "webp")) else None


def paint_for_screen(face: str, name: str, scale: Scale) -> list[str]:
    """Paints a face's JSON unless that is done already, and returns its warnings."""
    from cards.paint.painting import paint

    if (warnings := warnings_of(name)) is not None:
        return warnings
    painted, content = paint(read_face(face)), io.BytesIO()
    smaller = painted.image.reduce(-(-max(painted.image.size) // _LONGEST_SIDE[scale]))
    smaller.save(content, "WEBP", quality=88, method=0)
    store(file_name(name, "webp"), content.getvalue())
    store(file_name(name, "json"), json.dumps(painted.warnings).encode())
    return painted.warnings
