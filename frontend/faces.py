"""A version's drawn faces, as pages show them."""

from typing import Any

from cards.jobs.renderings import want
from cards.models import ALL_FACES
from rules.drawing.printed import illustrated_faces
from rules.rulesets import Ruleset
from variants.models import Version


def faces_of(
    version: Version, page: str | None = None, count: int = ALL_FACES
) -> list[dict[str, Any]]:
    """Lists the faces drawn so far. Their URLs are under `page`, which the viewer may open."""
    page = page or version.get_absolute_url()
    want(version, count)
    rendering = version.rendering
    return [
        {
            **face,
            "preview": f"{page}images/{face['fingerprint']}.webp",
            "full": f"{page}images/{face['fingerprint']}.png",
        }
        for face in rendering.faces[: rendering.drawn]
    ]


def sample_faces(version: Version, page: str | None = None) -> list[dict[str, Any]]:
    """Picks three faces to show as a picture of the game, or its only face."""
    faces = faces_of(version, page, 4)
    return faces if len(version.rendering.faces) == 1 else faces[1:4]


def still_true(faces: list[dict[str, Any]], ruleset: Ruleset) -> list[dict[str, Any]]:
    """Keeps the faces that would look the same under this other ruleset."""
    from cards.paint.painting import fingerprint

    looks = {(face.key, fingerprint(face)) for face in illustrated_faces(ruleset)}
    return [face for face in faces if (face["key"], face["fingerprint"]) in looks]
