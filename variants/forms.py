"""The form for a version, made from its game's own models."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from rules.drawing.art import undrawable
from rules.fields import Row, Settings, as_text, columns_of, kind_of, takes_none
from rules.problems import Problem, Refused
from rules.rulesets import Ruleset, check_settings, preset
from rules.sheets.sheet import Sheet
from rules.sheets.workbooks import MAX_WORKBOOK_BYTES
from rules.versions.setting_labels import value_label, with_labels
from variants.importing import illustrated
from variants.setting_fields import setting_field

MAX_UPLOADS = 1000


@dataclass(frozen=True)
class Setting:
    field: forms.BoundField
    # In the version that the form starts from, as it is typed.
    before: str
    # In words: that value, and the standard preset's.
    was: str
    standard: str

    @property
    def changed(self) -> bool:
        return as_text(self.field.value()) != self.before


def grid_lines(sheet: Sheet, rows: tuple[Row, ...]) -> list[list[str]]:
    return [[as_text(value) for value in line] for line in sheet.lines(rows)]


class VersionForm(forms.Form):
    """The page's script sends no files. Without it, a file that can be read replaces the rows."""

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
            self.fields[f"set-{name}"] = setting_field(base, name)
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
            texts = [as_text(getattr(each, name)) for each in (self.base.settings, standard)]
            words = (value_label(game.settings, name, text) for text in texts)
            groups.setdefault(heading, []).append(Setting(self[f"set-{name}"], texts[0], *words))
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

    def all_problems(self) -> list[Problem]:
        """The game's, and those of the form's own fields, such as a name that is missing."""
        placed = {f"set-{each.setting}" for each in self.problems}
        placed |= {f"rows-{each.sheet}" for each in self.problems}
        return self.problems + [
            Problem(f"{field.label}: {error}")
            for field in self
            if field.name not in placed
            for error in field.errors
        ]

    def uploaded(self) -> list[str]:
        return str(self.data.get("uploads", "")).splitlines()[-MAX_UPLOADS:]

    def clean(self) -> None:
        sheets = {sheet.name: self._read(sheet) for sheet in self.base.game.sheets}
        values = {
            name: self._value(name) for name in self._settings if f"set-{name}" in self.cleaned_data
        }
        try:
            check_settings(self.base.game, values)
            if not self.errors.keys() - {"name", "note"}:
                changed = self.base.changed(values, sheets)
                self.ruleset = illustrated(changed, self.base, self.uploaded())
                self.notices += undrawable(self.ruleset)[:5]
        except Refused as error:
            self.refuse(error)

    def refuse(self, error: Refused) -> None:
        for problem in error.problems:
            self._add(problem)

    def _value(self, name: str) -> object:
        """An empty field is None where the game allows that, unless it held empty text before."""
        typed, was = self.cleaned_data[f"set-{name}"], getattr(self.base.settings, name)
        empty = typed == "" and was != "" and takes_none(self.base.game.settings, name)
        return None if empty else typed

    def _add(self, problem: Problem) -> None:
        problem = replace(problem, message=with_labels(self.base.game.settings, problem.message))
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
                reading = sheet.read(upload.read(MAX_WORKBOOK_BYTES + 1), upload.name or "")
            except Refused as error:
                self.add_error(file, [str(replace(each, sheet="")) for each in error.problems])
            else:
                self.typed[rows] = sheet.write(reading.all_rows)
                self.notices += reading.notices
                return reading.all_rows
        try:
            reading = sheet.read(str(self.typed.get(rows, "")).encode())
        except Refused as error:
            self.refuse(error)
            return ()
        self.notices += reading.notices
        return reading.all_rows
