"""A rulebook as pages show it, and its pictures."""

import io
from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpResponse

from cards.paint.image_files import file_name
from rules.game import Section
from rules.rulebooks.reading import rulebook_of
from rules.rulesets import Ruleset
from variants.pictures import open_picture, picture_size
from variants.stored_files import read, store, touch

# Twice the width of a rulebook on the screen.
_MAX_SIDE = 1400


def rulebook_context(ruleset: Ruleset, page: str, more: Sequence[Section] = ()) -> dict[str, Any]:
    """Returns what parts/rulebook.html needs. The pictures' addresses are under `page`."""
    rulebook = rulebook_of(ruleset, picture_size, more)
    return {"rulebook": rulebook if rulebook.blocks else None, "rulebook_page": page}


def rulebook_picture(ruleset: Ruleset, picture: str) -> HttpResponse:
    """Serves a picture, provided that the rulebook shows it."""
    if picture not in rulebook_of(ruleset).pictures:
        raise Http404
    if not touch(name := file_name(f"{picture}-screen", "webp")):
        if (image := open_picture(picture)) is None:
            raise Http404
        image.thumbnail((_MAX_SIDE, _MAX_SIDE))
        image.save(encoded := io.BytesIO(), "WEBP", quality=88, method=2)
        store(name, encoded.getvalue())
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(read(name), content_type="image/webp", headers=headers)
