"""Makes the form field for a setting or a text. It takes any input, which the game checks."""

from collections.abc import Mapping
from typing import Any

from django import forms

from rules.fields import as_text, kind_of, max_length, split_list
from rules.rulesets import Ruleset
from rules.texts import TextSlot
from rules.versions.setting_labels import choice_label, hint, setting_label, with_labels

# A text setting that may be longer than this gets a text area.
LONGEST_IN_ONE_LINE = 1000


class Ticks(forms.CheckboxSelectMultiple):
    """Shows a checkbox for each choice. Its value is the ticked choices, separated by spaces."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> str:
        return " ".join(super().value_from_datadict(data, files, name) or ())

    def format_value(self, value: Any) -> list[str]:
        return split_list(value or "")


def text_field(slot: TextSlot, text: str) -> forms.Field:
    return forms.CharField(
        label=slot.label,
        help_text=f"{slot.description} Up to {slot.limit:,} characters.".strip(),
        initial=text,
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 16}),
    )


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
    if side := hint(model, name, "lays_out"):
        widget = forms.Textarea({"rows": 3, "data-lays-out": side})
    elif kind.item is str and not kind.many and max_length(model, name) > LONGEST_IN_ONE_LINE:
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
    """Says whether checkboxes can show this list: it has no repeats, and is in the usual order."""
    return split_list(text) == [choice for choice, _ in choices if choice in split_list(text)]
