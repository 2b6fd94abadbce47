"""What differs between two versions, with the old and the new card side by side."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.db.models import F

from frontend.faces import faces_of
from frontend.reports.text_changes import label_of, shown_cells, shown_texts
from rules.drawing.templates.privacy import private_columns
from rules.drawing.templates.slots import CARD_TEXTS
from rules.drawing.templates.text import TEMPLATES
from rules.fields import Settings
from rules.problems import Refused
from rules.sheets.sheet import face_key
from rules.texts import RULES
from rules.versions.changes import (
    UNDECLARED,
    Change,
    RowChange,
    TextChange,
    by_key,
    settings_and_texts,
    sheet_changes,
)
from rules.versions.setting_labels import hint, worded
from rules.written_game import WrittenGame
from variants.models import Designer, Version

SHOWN_ROWS = 60
MAX_CHOICES = 300


def comparable(designer: Designer, version: Version) -> list[Version]:
    """Lists the versions of the same game that the designer may see, this variant's first."""
    alike = Version.objects.visible_to(designer).filter(variant__game=version.variant.game)
    alike = alike.exclude(pk=version.pk).defer("data").order_by("-variant", "-number")
    own = alike.filter(variant=version.variant_id)[:MAX_CHOICES]
    others = alike.exclude(variant=version.variant_id).filter(variant__archived=False)
    presets_first = others.order_by(
        F("variant__owner").asc(nulls_first=True), "-variant", "-number"
    )
    return [*own, *presets_first[:MAX_CHOICES]]


def worded_changes(old: Version, new: Version) -> tuple[list[Change], list[TextChange]]:
    """Lists the changed settings, with the labels that the form gives them, and changed texts."""
    models = [version.game.settings for version in (new, old) if version.game]

    def with_label(change: Change) -> Change:
        # A new rules text may have removed the setting.
        return worded(next((m for m in models if change.name in m.model_fields), Settings), change)

    settings, texts = settings_and_texts(old.data, new.data)
    return list(map(with_label, settings)), texts


def changes_in_short(old: Version, new: Version) -> list[str]:
    """Describes each changed text, setting and row in one line, for players."""
    settings, texts = worded_changes(old, new)
    rows = _without_notes(sheet_changes(old.data, new.data)[1], old, new)
    lead = ["The cards have a new look."] * any(each.name == TEMPLATES.name for each in texts)
    texts = [each for each in texts if each.name not in {slot.name for slot in CARD_TEXTS}]
    if isinstance(new.game, WrittenGame):
        # Players read the rulebook and the cards, and never the rules behind them.
        if any(each.name == RULES for each in texts):
            if old.variant_id != new.variant_id:
                # A new game is no change to the one that it was started from.
                return []
            lead.insert(0, "The rules have changed.")
        texts = [each for each in texts if each.name != RULES]
        settings = [each for each in settings if UNDECLARED not in (each.old, each.new)]
        rows = [_without_rules(row, new.game) for row in rows]
    labelled = [replace(change, name=label_of(change, new.game)) for change in texts]
    return list(map(str, [*lead, *labelled, *settings, *rows]))


def _without_notes(rows: list[RowChange], old: Version, new: Version) -> list[RowChange]:
    """Leaves out what either version holds as a private note, and rows with no other change."""
    private: set[tuple[str, str]] = set()
    for version in (old, new) if rows else ():
        with suppress(Refused):
            ruleset = version.ruleset
            private |= {(s, key) for s in ruleset.sheets for key in private_columns(ruleset, s)}
    public = (
        replace(row, cells=[cell for cell in row.cells if (row.sheet, cell.name) not in private])
        for row in rows
    )
    return [row for row in public if row.cells or row.kind != "changed"]


def _without_rules(row: RowChange, game: WrittenGame) -> RowChange:
    model = next(sheet.row for sheet in game.sheets if sheet.name == row.sheet)
    return replace(row, cells=[cell for cell in row.cells if not hint(model, cell.name, "rules")])


def what_differs(
    old: Version, new: Version, shown: int | None = SHOWN_ROWS
) -> dict[str, Any] | None:
    if old.variant.game != new.variant.game:
        return None
    before, after = ({face["key"]: face for face in faces_of(each)} for each in (old, new))
    whole, rows = sheet_changes(old.data, new.data)
    listed = {change.face for change in rows}
    drawing = any(each.rendering.pending or each.rendering.error for each in (old, new))
    gone, come = before.keys() - after.keys() - listed, after.keys() - before.keys() - listed
    spare = {
        face_key(sheet, key)
        for sheet, records in new.data["sheets"].items()
        for key, row in by_key(records).items()
        if row.get("copies") == 0
    }
    settings, texts = worded_changes(old, new)
    return {
        "old": old,
        "new": new,
        "settings": settings,
        "texts": shown_texts(texts, new.game),
        "sheets": whole,
        "cells": shown_cells(rows[:shown]),
        "rows": [
            {
                "change": change,
                "old": before.get(change.face),
                "new": after.get(change.face),
                "spare": change.face in spare,
            }
            for change in rows[:shown]
        ],
        "more_rows": len(rows) - len(rows[:shown]),
        # A setting or a text can change what is printed on a card whose own row is untouched.
        "redrawn": [
            {"old": face, "new": after[key]}
            for key, face in before.items()
            if key in after and key not in listed
            if face["fingerprint"] != after[key]["fingerprint"]
        ],
        # Generated pieces have no rows. Until all are drawn, one may only seem to be missing.
        "gone": [] if drawing else [face for key, face in before.items() if key in gone],
        "come": [] if drawing else [face for key, face in after.items() if key in come],
    }
