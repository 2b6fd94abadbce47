"""Gives columns and decks new names wherever templates and cells call them."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from rules.drawing.templates.comments import with_comments_of
from rules.drawing.templates.conditions import Test, tests_of, written
from rules.drawing.templates.placing import LISTS
from rules.drawing.templates.text import checked_templates, read_templates, write_templates
from rules.sheets.columns import heading_for
from rules.sheets.headers import own_column

_PLACEHOLDER = re.compile(r"\{([^{}\n]{1,200})\}")
_ONE_COLUMN = ("title", "color")


def _renamer(names: Mapping[str, str]) -> Callable[[str], str]:
    folded = {own_column(was): now for was, now in names.items() if was != now}
    return lambda name: names.get(name) or folded.get(own_column(name), name)


def renamed_text(text: str, names: Mapping[str, str]) -> str:
    """Renames each {column}."""
    new = _renamer(names)
    return _PLACEHOLDER.sub(lambda match: f"{{{new(match[1])}}}", text)


def _condition(condition: str, new: Callable[[str], str], decks: Mapping[str, str]) -> str:
    def renamed(test: Test) -> Test:
        if test.columns == ("deck",):
            test = test._replace(value=decks.get(test.value.casefold(), test.value))
        return test._replace(columns=tuple(map(new, test.columns)))

    groups = tests_of(condition)
    if all(renamed(test) == test for group in groups for test in group):
        return condition
    return " or ".join(" and ".join(written(renamed(test)) for test in group) for group in groups)


def renamed_templates(
    text: str,
    names: Mapping[str, str],
    decks: Mapping[str, str] | None = None,
    relabels: bool = True,
) -> str:
    """Returns the text `templates`. If `relabels`, a label that spells its column follows it."""
    new, before = _renamer(names), read_templates(text)
    piles = {was.casefold(): now for was, now in (decks or {}).items()}

    def box_field(name: str, value: Any) -> Any:
        if name == "when":
            return _condition(value, new, piles)
        return renamed_text(value, names) if isinstance(value, str) else value

    def renamed_box(box: dict[str, Any]) -> dict[str, Any]:
        column = _PLACEHOLDER.fullmatch(box["shows"])
        was = column[1] if column and relabels else ""
        if new(was) != was and own_column(box["label"]) == own_column(was):
            box = box | {"label": heading_for(new(was))}
        return {name: box_field(name, value) for name, value in box.items()}

    data = before.model_dump()
    for template in (*data["fronts"].values(), *data["backs"].values()):
        template["when"] = _condition(template["when"], new, piles)
        for place in _ONE_COLUMN:
            template[place] = new(template[place])
        for place in LISTS:
            template[place] = [new(column) for column in template[place]]
        template["boxes"] = [renamed_box(box) for box in template["boxes"]]
    after = checked_templates(data)
    return text if after == before else with_comments_of(text, write_templates(after))
