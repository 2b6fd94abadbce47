"""Prepares a written game's rules for the template parts/written_rules.html."""

from typing import Any

from django.utils.html import format_html_join
from django.utils.safestring import mark_safe

from frontend.highlighting import highlighted
from rules.rulesets import Ruleset
from rules.texts import RULES
from rules.versions.setting_labels import hint

MAX_CELLS = 200


def written_rules(ruleset: Ruleset) -> dict[str, Any]:
    cells = [
        (row.name, column, text)
        for sheet in ruleset.game.sheets
        for row in ruleset.sheets[sheet.name]
        for column, text in row
        if text and hint(sheet.row, column, "rules")
    ]
    lines = enumerate(highlighted(ruleset.texts[RULES]), 1)
    return {
        # A template's loop would be slow over many thousands of lines.
        "lines": format_html_join("", '<li id="line-{}">{}</li>', lines),
        "cells": [
            (name, column, mark_safe("\n".join(highlighted(text))))
            for name, column, text in cells[:MAX_CELLS]
        ],
        "more": len(cells[MAX_CELLS:]),
    }
