"""The form for a version, made from its game's own models."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from rules.fields import Row, Settings, as_text, is_prose, kind_of
from rules.problems import Problem, Refused
from rules.rulesets import Ruleset, check_settings
from rules.sheets.grids import MAX_BYTES, decode
from rules.sheets.sheet import Sheet


def _setting_field(model: type[Settings], name: str, value: object) -> forms.Field:
    """The field takes any text: the game's model is the only judge of it."""
    kind = kind_of(model, name)
    described: dict[str, Any] = {
        "label": name.replace("_", " ").capitalize(),
        "help_text": model.model_fields[name].description or "",
        "required": False,
    }
    if kind.item is bool:
        return forms.BooleanField(initial=value, **described)
    if is_prose(model, name):
        return forms.CharField(initial=value, widget=forms.Textarea({"rows": 10}), **described)
    widget: forms.Widget = forms.TextInput()
    if kind.many:
        described["help_text"] += " Separate them with spaces."
    elif kind.choices:
        widget = forms.Select(choices=[(choice, choice) for choice in kind.choices])
    elif kind.item in (int, float):
        widget = forms.TextInput({"inputmode": "numeric" if kind.item is int else "decimal"})
    return forms.CharField(initial=as_text(value), widget=widget, max_length=2000, **described)


class VersionForm(forms.Form):
    """An upload replaces its sheet's text, so it is still there, to be mended, after an error."""

    name = forms.CharField(max_length=80)
    note = forms.CharField(
        max_length=500, required=False, label="What should this version achieve?"
    )

    def __init__(
        self,
        base: Ruleset,
        data: QueryDict | None = None,
        files: "MultiValueDict[str, UploadedFile[bytes]] | None" = None,
        named: bool = True,
    ) -> None:
        self.typed = data.copy() if data is not None else None
        super().__init__(self.typed, files, label_suffix="")
        self.base = base
        self.ruleset = base
        self.notices: list[str] = []
        if not named:
            del self.fields["name"]
        model = base.game.settings
        # A game's own settings come before those that every game has.
        self._settings = sorted(model.model_fields, key=lambda name: name in Settings.model_fields)
        for name in self._settings:
            value = getattr(base.settings, name)
            self.fields[f"set-{name}"] = _setting_field(model, name, value)
        for sheet in base.game.sheets:
            columns = ", ".join(sheet.row.model_fields)
            self.fields[f"file-{sheet.name}"] = forms.FileField(
                label=f"Upload {sheet.name}",
                help_text="CSV, TSV or JSON. It replaces the rows below.",
                required=False,
                widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.json"}),
            )
            self.fields[f"rows-{sheet.name}"] = forms.CharField(
                label=f"Rows of {sheet.name}",
                help_text=f"Edit or paste them here. The columns are {columns}.",
                initial=sheet.write(base.sheets[sheet.name]),
                required=False,
                strip=False,
                widget=forms.Textarea({"rows": 14, "wrap": "off", "spellcheck": "false"}),
            )

    def setting_fields(self) -> list[forms.BoundField]:
        return [self[f"set-{name}"] for name in self._settings]

    def sheet_fields(self) -> Iterator[tuple[str, forms.BoundField, forms.BoundField]]:
        for sheet in self.base.game.sheets:
            yield sheet.name, self[f"file-{sheet.name}"], self[f"rows-{sheet.name}"]

    def clean(self) -> None:
        sheets = {sheet.name: self._read(sheet) for sheet in self.base.game.sheets}
        values = {
            name: self.cleaned_data[f"set-{name}"]
            for name in self._settings
            if f"set-{name}" in self.cleaned_data
        }
        try:
            check_settings(self.base.game, values)
            if not self.errors.keys() - {"name", "note"}:
                self.ruleset = self.base.changed(values, sheets)
        except Refused as error:
            for problem in error.problems:
                self._add(problem)

    def _add(self, problem: Problem) -> None:
        if problem.setting:
            self.add_error(f"set-{problem.setting}", problem.message)
        elif problem.sheet:
            text = str(replace(problem, sheet="", file=""))
            self.add_error(f"rows-{problem.sheet}", text[0].upper() + text[1:])
        else:
            self.add_error(None, problem.message)

    def _read(self, sheet: Sheet) -> tuple[Row, ...]:
        assert self.typed is not None
        rows, file = f"rows-{sheet.name}", f"file-{sheet.name}"
        if upload := self.cleaned_data.get(file):
            try:
                self.typed[rows] = decode(upload.read(MAX_BYTES + 1))
            except Refused as error:
                self.add_error(file, str(error))
                return ()
        try:
            reading = sheet.read(str(self.typed.get(rows, "")).encode())
        except Refused as error:
            for problem in error.problems:
                self._add(problem)
            return ()
        self.notices += reading.notices
        return reading.rows
