"""What differs between two versions, with the old and the new card side by side."""

from typing import Any

from frontend.faces import faces_of
from rules.changes import row_changes, setting_changes
from variants.models import Version

SHOWN_ROWS = 60


def what_differs(old: Version, new: Version) -> dict[str, Any] | None:
    if old.variant.game != new.variant.game:
        return None
    before, after = ({face["key"]: face for face in faces_of(each)} for each in (old, new))
    rows = row_changes(old.data, new.data)
    listed = {change.face for change in rows}
    return {
        "old": old,
        "new": new,
        "settings": setting_changes(old.data, new.data),
        "rows": [
            {"change": change, "old": before.get(change.face), "new": after.get(change.face)}
            for change in rows[:SHOWN_ROWS]
        ],
        "more_rows": max(0, len(rows) - SHOWN_ROWS),
        # A setting can change what is printed on a card whose own row is untouched.
        "redrawn": [
            {"old": face, "new": after[key]}
            for key, face in before.items()
            if key in after and key not in listed
            if face["fingerprint"] != after[key]["fingerprint"]
        ],
    }
