"""The form for a version, made from its game's own models."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from rules.art import undrawable
from rules.fields import Row, Settings, as_text, columns_of, is_prose, kind_of
from rules.problems import Problem, Refused
from rules.rulesets import Ruleset, check_settings, preset
from rules.sheets.sheet import Sheet
from rules.sheets.workbooks import MAX_WORKBOOK_BYTES
from variants.importing import illustrated

MAX_UPLOADS = 1000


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
        among = f" Any of {', '.join(map(str, kind.choices))}." if kind.choices else ""
        described["help_text"] += f"{among} Separate them with spaces."
    elif kind.choices:
        widget = forms.Select(choices=[(choice, choice) for choice in kind.choices])
    elif kind.item in (int, float):
        widget = forms.TextInput({"inputmode": "numeric" if kind.item is int else "decimal"})
    elif isinstance(value, str) and ("\n" in value or len(value) > 80):
        widget = forms.Textarea({"rows": 6})
    return forms.CharField(initial=as_text(value), widget=widget, **described)


@dataclass(frozen=True)
class Setting:
    field: forms.BoundField
    # In the version that the form starts from, and in the standard preset.
    before: str
    standard: str

    @property
    def changed(self) -> bool:
        return as_text(self.field.value()) != self.before


def grid_lines(sheet: Sheet, rows: tuple[Row, ...]) -> list[list[str]]:
    return [[as_text(value) for value in line] for line in sheet.lines(rows)]


class VersionForm(forms.Form):
    """An upload replaces its sheet's text, so it is still there, to be mended, after an error."""

    name = forms.CharField(max_length=80)
    note = forms.CharField(
        max_length=500, required=False, label="What should this version achieve?"
    )
    # The number of the newest version when the form was opened.
    seen = forms.IntegerField(
        widget=forms.HiddenInput, required=False, min_value=0, max_value=10**9
    )
    # The pictures uploaded from this form, a line each.
    uploads = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self,
        base: Ruleset,
        data: QueryDict | None = None,
        files: "MultiValueDict[str, UploadedFile[bytes]] | None" = None,
        named: bool = True,
        seen: int = 0,
    ) -> None:
        self.typed = data.copy() if data is not None else None
        super().__init__(self.typed, files, label_suffix="", initial={"seen": seen})
        self.base = base
        self.ruleset = base
        self.notices: list[str] = []
        self.problems: list[Problem] = []
        if not named:
            del self.fields["name"]
        model = base.game.settings
        # A game's own settings come before those that every game has.
        self._settings = sorted(model.model_fields, key=lambda name: name in Settings.model_fields)
        for name in self._settings:
            value = getattr(base.settings, name)
            self.fields[f"set-{name}"] = _setting_field(model, name, value)
        for sheet in base.game.sheets:
            columns = ", ".join(columns_of(sheet.row))
            self.fields[f"file-{sheet.name}"] = forms.FileField(
                label=f"Upload {sheet.name}",
                help_text="CSV, TSV, XLSX, ODS or JSON. It replaces the rows.",
                required=False,
                widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.json,.xlsx,.ods"}),
            )
            self.fields[f"rows-{sheet.name}"] = forms.CharField(
                label=f"Rows of {sheet.name}",
                help_text=f"Edit or paste them here. The columns are {columns}.",
                initial=sheet.write(base.all_rows(sheet.name)),
                required=False,
                strip=False,
                widget=forms.Textarea({"rows": 14, "wrap": "off", "spellcheck": "false"}),
            )

    def setting_groups(self) -> list[tuple[str, list[Setting]]]:
        game = self.base.game
        starts = {first: heading for heading, first in game.settings.headings.items()}
        standard, heading = preset(game).settings, "Rules"
        groups: dict[str, list[Setting]] = {}
        for name in self._settings:
            heading = "Limits" if name in Settings.model_fields else starts.get(name, heading)
            values = (as_text(getattr(each, name)) for each in (self.base.settings, standard))
            groups.setdefault(heading, []).append(Setting(self[f"set-{name}"], *values))
        return list(groups.items())

    def sheet_fields(self) -> Iterator[dict[str, Any]]:
        for sheet in self.base.game.sheets:
            columns = [
                {
                    "name": name,
                    "help": sheet.row.model_fields[name].description or "",
                    "choices": list(map(str, kind_of(sheet.row, name).choices)),
                    "numeric": kind_of(sheet.row, name).numeric,
                }
                for name in columns_of(sheet.row)
            ]
            takes_own = sheet.row.model_config.get("extra") == "allow"
            before = grid_lines(sheet, self.base.all_rows(sheet.name))
            yield {
                "name": sheet.name,
                "file": self[f"file-{sheet.name}"],
                "rows": self[f"rows-{sheet.name}"],
                "grid": {"columns": columns, "before": before, "open": takes_own},
            }

    def uploaded(self) -> list[str]:
        return str(self.data.get("uploads", "")).splitlines()[-MAX_UPLOADS:]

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
                changed = self.base.changed(values, sheets)
                self.ruleset = illustrated(changed, self.base, self.uploaded())
                self.notices += undrawable(self.ruleset)[:5]
        except Refused as error:
            for problem in error.problems:
                self._add(problem)

    def _add(self, problem: Problem) -> None:
        self.problems.append(problem)
        if f"set-{problem.setting}" in self.fields:
            self.add_error(f"set-{problem.setting}", problem.message)
        elif problem.sheet:
            text = str(replace(problem, sheet="", file=""))
            self.add_error(f"rows-{problem.sheet}", text[0].upper() + text[1:])
        else:
            self.add_error(None, str(problem))

    def _read(self, sheet: Sheet) -> tuple[Row, ...]:
        assert self.typed is not None
        rows, file = f"rows-{sheet.name}", f"file-{sheet.name}"
        if upload := self.cleaned_data.get(file):
            try:
                self.typed[rows], notices = sheet.text_of(upload.read(MAX_WORKBOOK_BYTES + 1))
            except Refused as error:
                self.add_error(file, str(error))
                return ()
            self.notices += notices
        try:
            reading = sheet.read(str(self.typed.get(rows, "")).encode())
        except Refused as error:
            for problem in error.problems:
                self._add(problem)
            return ()
        self.notices += reading.notices
        return reading.all_rows
