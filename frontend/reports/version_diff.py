"""What differs between two versions, with the old and the new card side by side."""

from typing import Any

from django.db.models import F

from frontend.faces import faces_of
from rules.fields import Settings
from rules.loading.registry import games
from rules.sheets.sheet import face_key
from rules.versions.changes import Change, by_key, row_changes, setting_changes
from rules.versions.setting_labels import worded
from variants.models import Designer, Version

SHOWN_ROWS = 60
MAX_CHOICES = 300


def comparable(designer: Designer, version: Version) -> list[Version]:
    """The others of its game that the designer may see, its own variant's first."""
    alike = Version.objects.visible_to(designer).filter(variant__game=version.variant.game)
    alike = alike.exclude(pk=version.pk).defer("data").order_by("-variant", "-number")
    own = alike.filter(variant=version.variant_id)[:MAX_CHOICES]
    others = alike.exclude(variant=version.variant_id).filter(variant__archived=False)
    presets_first = others.order_by(
        F("variant__owner").asc(nulls_first=True), "-variant", "-number"
    )
    return [*own, *presets_first[:MAX_CHOICES]]


def worded_settings(old: Version, new: Version) -> list[Change]:
    """The settings that differ, in the words of the form."""
    game = games().get(new.variant.game)
    model = game.settings if game else Settings
    return [worded(model, change) for change in setting_changes(old.data, new.data)]


def what_differs(
    old: Version, new: Version, shown: int | None = SHOWN_ROWS
) -> dict[str, Any] | None:
    if old.variant.game != new.variant.game:
        return None
    before, after = ({face["key"]: face for face in faces_of(each)} for each in (old, new))
    rows = row_changes(old.data, new.data)
    listed = {change.face for change in rows}
    drawing = any(each.rendering.pending or each.rendering.error for each in (old, new))
    gone, come = before.keys() - after.keys() - listed, after.keys() - before.keys() - listed
    spare = {
        face_key(sheet, key)
        for sheet, records in new.data["sheets"].items()
        for key, row in by_key(records).items()
        if row.get("copies") == 0
    }
    return {
        "old": old,
        "new": new,
        "settings": worded_settings(old, new),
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
        # A setting can change what is printed on a card whose own row is untouched.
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
