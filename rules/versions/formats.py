"""Converts a version's data between format 1, which has no texts, and format 2.

Stored versions never change, so both formats stay in the database side by side.
"""

from collections.abc import Mapping
from typing import Any

from rules.fields import tidy_text
from rules.loading.registry import installed_game
from rules.rulesets import FORMAT_WITH_TEXTS, FORMAT_WITHOUT_TEXTS

Data = Mapping[str, Any]


def _also_settings(data: Data) -> list[str]:
    game = installed_game(data.get("game", ""))
    return [slot.name for slot in game.texts if slot.also_setting] if game else []


def upgraded(data: Data) -> Data:
    """Returns stored data as it would be saved today, with each text under "texts"."""
    settings = dict(data["settings"])
    moved = {name: settings.pop(name) for name in _also_settings(data) if name in settings}
    if not moved:
        return data
    texts = {**data.get("texts", {}), **moved}
    return {**data, "format": FORMAT_WITH_TEXTS, "settings": settings, "texts": texts}


def downgraded(data: Data) -> Data:
    """Returns the data with each text that format 1 held as a setting moved back there."""
    texts = dict(data.get("texts", {}))
    moved = {name: texts.pop(name) for name in _also_settings(data) if name in texts}
    if not moved:
        return data
    old = {**data, "format": FORMAT_WITHOUT_TEXTS, "settings": {**data["settings"], **moved}}
    del old["texts"]
    return old | {"texts": texts} if texts else old


def texts_as_settings(data: Data) -> list[str]:
    """Names the texts that were once settings, and would be read from one unchanged."""
    texts = data["texts"]
    return [name for name in _also_settings(data) if tidy_text(texts[name]) == texts[name]]
