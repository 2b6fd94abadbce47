"""A rulebook as pages show it, and its pictures."""

import io
import uuid
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.http import Http404, HttpResponse
from django.utils.html import escape
from django.utils.safestring import mark_safe

from cards.paint.image_files import file_name
from frontend.rulebook_html import rulebook_html
from rules.game import Section
from rules.rulebooks.reading import rulebook_of
from rules.rulesets import Ruleset
from variants.pictures import open_picture, picture_size
from variants.stored_files import read, store, touch

# Twice the width of a rulebook on the screen.
_MAX_SIDE = 1400
# Stands for the page's address in HTML that is kept. No designer can know it.
_PAGE = uuid.uuid4().hex


class _Shown(NamedTuple):
    html: str
    pictures: frozenset[str]
    notices: tuple[str, ...]


@lru_cache(32)
def _kept(source: Hashable) -> list[_Shown]:
    """Returns the place in which the rulebook of this source is kept. It starts empty."""
    return []


def _shown(ruleset: Ruleset, more: Sequence[Section] = ()) -> _Shown:
    """The longest rulebook takes half a second to read, so that is not done for every view."""
    sections = (*ruleset.game.rulebook(ruleset), *more)
    words = tuple(each.markdown or (each.title, *each.paragraphs) for each in sections)
    if kept := _kept((ruleset.fingerprint, words)):
        return kept[0]
    sizes: list[tuple[int, int] | None] = []

    def measure(picture: str) -> tuple[int, int] | None:
        sizes.append(size := picture_size(picture))
        return size

    rulebook = rulebook_of(ruleset, measure, more)
    shown = _Shown(rulebook_html(rulebook.blocks, _PAGE), rulebook.pictures, rulebook.notices)
    # A picture whose file is missing may yet come.
    if all(sizes):
        kept.append(shown)
    return shown


def rulebook_context(
    ruleset: Ruleset, page: str, more: Sequence[Section] = (), with_notices: bool = False
) -> dict[str, Any]:
    """Returns what parts/rulebook.html needs. The pictures' addresses are under `page`."""
    html, _, notices = _shown(ruleset, more)
    return {
        "rulebook": mark_safe(html.replace(_PAGE, escape(page))),
        "rulebook_notices": notices if with_notices else (),
    }


def rulebook_picture(ruleset: Ruleset, picture: str) -> HttpResponse:
    """Serves a picture, provided that the rulebook shows it."""
    if picture not in _shown(ruleset).pictures:
        raise Http404
    if not touch(name := file_name(f"{picture}-screen", "webp")):
        if (image := open_picture(picture)) is None:
            raise Http404
        image.thumbnail((_MAX_SIDE, _MAX_SIDE))
        image.save(encoded := io.BytesIO(), "WEBP", quality=88, method=2)
        store(name, encoded.getvalue())
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(read(name), content_type="image/webp", headers=headers)
