"""A report as one HTML file, which loads nothing else. It needs no site to be made."""

import base64
import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from django.conf import settings
from django.template import Context, Engine

from frontend.reports.card_pages import face_for, found_cards
from frontend.reports.report_pages import report_context
from frontend.reports.text_changes import shown_cells, shown_texts
from rules.drawing.printed import illustrated_faces
from rules.rulesets import Ruleset
from rules.versions.changes import settings_and_texts, sheet_changes
from simulations.studies.base import Conclusion, Study

FRONTEND = Path(__file__).parents[1]
MAX_PAIRS = 60


def data_url(webp: bytes) -> str:
    return f"data:image/webp;base64,{base64.b64encode(webp).decode()}"


def _styles() -> str:
    sheets = (
        (FRONTEND / f"static/css/{name}.css").read_text() for name in ("base", "desk", "report")
    )
    return re.sub(r"@font-face \{.*?\}", "", "\n".join(sheets), flags=re.DOTALL)


def report_file(
    title: str, found: Conclusion, differing: Sequence[Any], faces: Mapping[str, Any] | None = None
) -> str:
    """Renders the report. Its images are data URLs.

    `differing` holds results of `what_differs`, and `faces` the cards of a balance study by name.
    """
    if not settings.configured:
        settings.configure(USE_I18N=False)
    libraries = {"humanize": "django.contrib.humanize.templatetags.humanize"}
    page = Engine(dirs=[str(FRONTEND / "templates")], libraries=libraries).get_template(
        "report/file.html"
    )
    context: dict[str, Any] = {"title": title, "styles": _styles(), "differing": differing}
    context |= report_context(found)
    for finding in context["balance"]["findings"] if "balance" in context else ():
        finding["face"] = (faces or {}).get(finding["component"])
    return page.render(Context(context))


def _painted(face: Any) -> dict[str, str] | None:
    from cards.paint.painting import paint

    if face is None:
        return None
    image = io.BytesIO()
    paint(face).image.reduce(2).save(image, "WEBP", quality=80)
    return {"title": face.title, "cut": face.cut, "preview": data_url(image.getvalue())}


def _differs(old: tuple[str, Ruleset], new: tuple[str, Ruleset]) -> dict[str, Any]:
    from cards.paint.painting import fingerprint

    data = old[1].to_data(), new[1].to_data()
    before, after = ({face.key: face for face in e.game.faces(e)} for _, e in (old, new))
    (whole, rows), (settings, texts) = sheet_changes(*data), settings_and_texts(*data)
    listed = {change.face for change in rows}
    redrawn = [
        key
        for key, face in before.items()
        if key in after and key not in listed and fingerprint(face) != fingerprint(after[key])
    ]

    def pair(key: str) -> dict[str, Any]:
        return {"old": _painted(before.get(key)), "new": _painted(after.get(key))}

    return {
        "old": old[0],
        "new": new[0],
        "settings": settings,
        "texts": shown_texts(texts, new[1].game),
        "sheets": whole,
        "cells": shown_cells(rows[:MAX_PAIRS]),
        "rows": [{"change": change, **pair(change.face)} for change in rows[:MAX_PAIRS]],
        "more_rows": max(0, len(rows) - MAX_PAIRS),
        "redrawn": [pair(key) for key in redrawn[:MAX_PAIRS]],
    }


def _found_faces(found: Conclusion, ruleset: Ruleset) -> dict[str, Any]:
    cards = found_cards(found.result)
    faces = {face.key: face for face in illustrated_faces(ruleset)} if cards else {}
    titles = {key: face.title for key, face in faces.items()}
    return {each["name"]: _painted(faces.get(face_for(each, ruleset, titles))) for each in cards}


def painted_report(study: Study, found: Conclusion, variants: Sequence[tuple[str, Ruleset]]) -> str:
    """Renders the report for the command line, which has no stored images and so paints them."""
    base, *others = variants
    differing = [
        _differs(base, other) | {"place": place}
        for place, other in enumerate(others, 1)
        if other[1].game.slug == base[1].game.slug
    ]
    title = f"{study.title}: {' against '.join(study.plan.names)}"
    return report_file(title, found, differing, _found_faces(found, base[1]))
