"""The form field for each kind of setting. It takes any text, and the game's model judges it."""

from collections.abc import Mapping
from typing import Any

from django import forms

from rules.fields import as_text, is_prose, kind_of, split_list
from rules.rulesets import Ruleset
from rules.versions.setting_labels import choice_label, hint, setting_label, with_labels


class Ticks(forms.CheckboxSelectMultiple):
    """A box for each choice. Its value is the ticked ones as a list is typed."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> str:
        return " ".join(super().value_from_datadict(data, files, name) or ())

    def format_value(self, value: Any) -> list[str]:
        return split_list(value or "")


def setting_field(base: Ruleset, name: str) -> forms.Field:
    model, value = base.game.settings, getattr(base.settings, name)
    kind, text = kind_of(model, name), as_text(value)
    described: dict[str, Any] = {
        "label": setting_label(model, name),
        "help_text": with_labels(model, model.model_fields[name].description or ""),
        "required": False,
    }
    choices = [(str(choice), choice_label(model, name, choice)) for choice in kind.choices]
    widget: forms.Widget = forms.TextInput()
    if kind.item is bool and not kind.many:
        return forms.BooleanField(initial=value, **described)
    if is_prose(model, name):
        widget = forms.Textarea({"rows": 10})
    elif sheet := hint(model, name, "row_of"):
        # A game may match the name in any case, and the form must send it back as it was.
        names = {row.name.casefold(): row.name for row in base.sheets[sheet]}
        rows = [(text if key == text.casefold() else each, each) for key, each in names.items()]
        rows += [(text, text)] * (text.casefold() not in names)
        widget = forms.Select({"data-row-of": sheet}, rows)
    elif sheet := hint(model, name, "column_of"):
        others = hint(model, name, "labels")
        own = sorted({column for row in base.sheets[sheet] for column in row.model_extra or ()})
        options = {each: others.get(each, each) for each in (*others, *own, text)}
        widget = forms.Select({"data-column-of": sheet, "data-fixed": len(others)}, options.items())
    elif kind.many and choices and _is_a_set(text, choices):
        widget = Ticks(choices=choices)
    elif kind.many:
        among = f" Any of {', '.join(map(str, kind.choices))}." if choices else ""
        described["help_text"] += f"{among} Separate them with spaces."
    elif choices:
        widget = forms.Select(choices=choices)
    elif kind.numeric:
        widget = forms.TextInput({"inputmode": "numeric" if kind.item is int else "decimal"})
    elif "\n" in text or len(text) > 80:
        widget = forms.Textarea({"rows": 6})
    return forms.CharField(initial=text, widget=widget, **described)


def _is_a_set(text: str, choices: list[tuple[str, str]]) -> bool:
    """Boxes cannot show a list that repeats a choice, or has them in an order of its own."""
    return split_list(text) == [choice for choice, _ in choices if choice in split_list(text)]
