"""The form for a version, made from its game's own models."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from rules.carrying import carrying_notices
from rules.drawing.printed import undrawable
from rules.drawing.templates.slots import CARD_TEXTS
from rules.fields import Row, Settings, as_text, columns_of, kind_of, takes_none
from rules.game import Game
from rules.problems import Problem, Refused
from rules.rulesets import Ruleset, check_settings, preset
from rules.sheets.columns import COLUMNS, order_in, with_order
from rules.sheets.lists.reading import is_card_list, read_list
from rules.sheets.records import KEPT_AS_OWN
from rules.sheets.sheet import Sheet
from rules.sheets.workbooks import MAX_WORKBOOK_BYTES
from rules.texts import TextSlot, clean_text
from rules.versions.setting_labels import hint, value_label, with_labels
from variants.finishing import finishing_notices
from variants.importing import edited
from variants.setting_fields import setting_field, text_field

MAX_UPLOADS = 3000


@dataclass(frozen=True)
class Setting:
    field: forms.BoundField
    # Its value in the version that the form starts from, as a designer would type it.
    before: str
    # The labels of that value and of the standard preset's.
    was: str
    standard: str
    # Whether it only shows on cards that have no template.
    is_for_plain_face: bool

    @property
    def changed(self) -> bool:
        return as_text(self.field.value()).replace("\r\n", "\n") != self.before

    @property
    def lays_out(self) -> bool:
        return "data-lays-out" in self.field.field.widget.attrs


@dataclass(frozen=True)
class Text:
    name: str
    field: forms.BoundField
    # The text in the version that the form starts from.
    before: str

    @property
    def changed(self) -> bool:
        return clean_text(self.field.value() or "") != self.before


@dataclass(frozen=True)
class CardText:
    """A hidden field, for parts/card_texts.html."""

    slot: TextSlot
    value: str
    before: str


def card_texts(base: Ruleset, typed: Mapping[str, Any]) -> list[CardText]:
    """A text that was not posted, as from a tab of an older release, stays the version's."""
    return [
        CardText(slot, typed.get(_field_name(slot), base.text(slot)), base.text(slot))
        for slot in base.game.texts
        if slot in CARD_TEXTS
    ]


def _defaults(game: Game) -> dict[str, Any]:
    fields = game.settings.model_fields.items()
    return {name: field.get_default(call_default_factory=True) for name, field in fields}


def _field_name(slot: TextSlot) -> str:
    """A text that was once a setting keeps its field's name, which drafts in browsers still use."""
    return f"set-{slot.name}" if slot.also_setting else f"text-{slot.name}"


def lays_out(game: Game) -> bool:
    """Says whether the designer lays out this game's table."""
    return any(hint(game.settings, name, "lays_out") for name in game.settings.model_fields)


def grid_lines(sheet: Sheet, rows: tuple[Row, ...], order: Sequence[str] = ()) -> list[list[str]]:
    return [[as_text(value) for value in line] for line in sheet.lines(rows, order)]


class SavingForm(forms.Form):
    """What a save needs beside the ruleset. Only a new variant is `named`."""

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
        data: QueryDict | None = None,
        files: "MultiValueDict[str, UploadedFile[bytes]] | None" = None,
        named: bool = True,
        seen: int = 0,
    ) -> None:
        super().__init__(data, files, label_suffix="", initial={"seen": seen})
        if not named:
            del self.fields["name"]

    def uploaded(self) -> list[str]:
        return str(self.data.get("uploads", "")).splitlines()[-MAX_UPLOADS:]


class VersionForm(SavingForm):
    """Edits a ruleset. Once the form is valid, `ruleset` holds the result.

    The file fields are for browsers without JavaScript: an uploaded file replaces a sheet's rows.
    """

    def __init__(
        self,
        base: Ruleset,
        data: QueryDict | None = None,
        files: "MultiValueDict[str, UploadedFile[bytes]] | None" = None,
        named: bool = True,
        seen: int = 0,
    ) -> None:
        self.typed = data.copy() if data is not None else None
        super().__init__(self.typed, files, named, seen)
        self.base = base
        self.ruleset = base
        self.lays_out = lays_out(base.game)
        self.notices: list[str] = []
        self.problems: list[Problem] = []
        self._texts = {slot.name: _field_name(slot) for slot in base.game.texts}
        for slot in base.game.texts:
            self.fields[_field_name(slot)] = text_field(slot, base.text(slot))
        model = base.game.settings
        # A game's own settings come before those that every game has.
        self._settings = sorted(model.model_fields, key=lambda name: name in Settings.model_fields)
        for name in self._settings:
            self.fields[f"set-{name}"] = setting_field(base, name)
        for sheet in base.game.sheets:
            columns = ", ".join(columns_of(sheet.row))
            self.fields[f"file-{sheet.name}"] = forms.FileField(
                label=f"Upload {sheet.name}",
                help_text="CSV, TSV, XLSX, ODS or JSON; a zip with pictures; or card images. "
                "It replaces the rows.",
                required=False,
                widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.json,.xlsx,.ods"}),
            )
            self.fields[f"rows-{sheet.name}"] = forms.CharField(
                label=f"Rows of {sheet.name}",
                help_text=f"Edit or paste them here. The columns are {columns}.",
                initial=sheet.write(base.all_rows(sheet.name), order=self._order(sheet)),
                required=False,
                strip=False,
                widget=forms.Textarea({"rows": 14, "wrap": "off", "spellcheck": "false"}),
            )

    def text_fields(self) -> list[Text]:
        """Lists the texts that are typed. The card editor and the uploads write the others."""
        typed = (slot for slot in self.base.game.texts if slot not in CARD_TEXTS)
        return [Text(slot.name, self[_field_name(slot)], self.base.text(slot)) for slot in typed]

    def card_texts(self) -> list[CardText]:
        return card_texts(self.base, self.data)

    def setting_groups(self) -> list[tuple[str, list[Setting]]]:
        game = self.base.game
        starts = {first: heading for heading, first in game.settings.headings.items()}
        standard, heading = preset(game), "Rules"
        # The standard preset of a written game may have other settings than this version.
        usual = dict(standard.settings) if standard.game is game else _defaults(game)
        groups: dict[str, list[Setting]] = {}
        for name in self._settings:
            heading = "Limits" if name in Settings.model_fields else starts.get(name, heading)
            texts = [as_text(getattr(self.base.settings, name)), as_text(usual[name])]
            was, usually = (value_label(game.settings, name, text) for text in texts)
            plain = bool(hint(game.settings, name, "plain_face"))
            setting = Setting(self[f"set-{name}"], texts[0], was, usually, plain)
            groups.setdefault(heading, []).append(setting)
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
            before = grid_lines(sheet, self.base.all_rows(sheet.name), self._order(sheet))
            yield {
                "name": sheet.name,
                "file": self[f"file-{sheet.name}"],
                "rows": self[f"rows-{sheet.name}"],
                "description": sheet.description,
                "grid": {
                    "columns": columns,
                    "before": before,
                    "open": takes_own,
                    "boards": bool(sheet.fit),
                },
            }

    def all_problems(self) -> list[Problem]:
        """Lists the game's problems, and those of the form's own fields, such as a missing name."""
        placed = {f"set-{each.setting}" for each in self.problems}
        placed |= {f"rows-{each.sheet}" for each in self.problems}
        placed |= {self._texts[each.text] for each in self.problems if each.text in self._texts}
        return self.problems + [
            Problem(f"{field.label}: {error}")
            for field in self
            if field.name not in placed
            for error in field.errors
        ]

    def all_notices(self) -> list[str]:
        """Lists what a designer is told after a save. A large deck's take too long for a check."""
        return [
            *self.notices,
            *carrying_notices(self.base, self.ruleset),
            *finishing_notices(self.base, self.ruleset),
            *undrawable(self.ruleset)[:5],
            *self.ruleset.game.remarks(self.ruleset),
        ]

    def clean(self) -> None:
        # A field that was not sent at all must not empty its text.
        texts = {name: self.data[key] for name, key in self._texts.items() if key in self.data}
        try:
            game = self.base.game_after(texts)
        except Refused as error:
            self.refuse(error)
            game = self.base.game
        # A sheet or a setting that a new rules text adds has no field until the version is saved.
        shown = [sheet for sheet in game.sheets if f"rows-{sheet.name}" in self.fields]
        sheets = {sheet.name: self._read(game, sheet, texts) for sheet in shown}
        values = {
            name: self._value(name) for name in self._settings if f"set-{name}" in self.cleaned_data
        }
        if game is not self.base.game:
            values = self._edited(values, game)
        try:
            check_settings(game, values)
            if not self.errors.keys() - {"name", "note"}:
                self.ruleset = edited(self.base, values, sheets, texts, self.uploaded())
        except Refused as error:
            self.refuse(error)

    def _edited(self, values: dict[str, object], game: Game) -> dict[str, object]:
        """Drops the untouched settings, so that they can follow a new rules text's defaults."""
        return {
            name: value
            for name, value in values.items()
            if name in game.settings.model_fields
            and as_text(value) != as_text(getattr(self.base.settings, name))
        }

    def refuse(self, error: Refused) -> None:
        for problem in error.problems:
            self._add(problem)

    def _value(self, name: str) -> object:
        """Returns what was typed. Empty means None if the setting allows it and was not ""."""
        typed, was = self.cleaned_data[f"set-{name}"], getattr(self.base.settings, name)
        empty = typed == "" and was != "" and takes_none(self.base.game.settings, name)
        return None if empty else typed

    def _add(self, problem: Problem) -> None:
        problem = replace(problem, message=with_labels(self.base.game.settings, problem.message))
        self.problems.append(problem)
        if f"set-{problem.setting}" in self.fields:
            self.add_error(f"set-{problem.setting}", problem.message)
        elif problem.text in self._texts:
            line = f"Line {problem.line}: " if problem.line else ""
            self.add_error(self._texts[problem.text], line + problem.message)
        elif f"rows-{problem.sheet}" in self.fields:
            text = str(replace(problem, sheet="", file=""))
            self.add_error(f"rows-{problem.sheet}", text[0].upper() + text[1:])
        else:
            self.add_error(None, str(problem))

    def _order(self, sheet: Sheet) -> list[str]:
        return order_in(self.base.text(COLUMNS), sheet)

    def _read(self, game: Game, sheet: Sheet, texts: dict[str, Any]) -> tuple[Row, ...]:
        """Returns a sheet's rows. If they change the text `columns`, that goes in `texts`."""
        assert self.typed is not None
        rows, file = f"rows-{sheet.name}", f"file-{sheet.name}"
        kept = texts.get(COLUMNS.name, self.base.text(COLUMNS))
        if upload := self.cleaned_data.get(file):
            files = [(upload.name or "", upload.read(MAX_WORKBOOK_BYTES + 1))]
            try:
                listed = read_list(game, sheet, files, kept)
            except Refused as error:
                self.add_error(file, [str(replace(each, sheet="")) for each in error.problems])
            else:
                self.typed[rows] = sheet.write(listed.all_rows, order=listed.order)
                for name, text in listed.texts.items():
                    texts[name] = self.typed[self._texts[name]] = text
                self.notices += listed.notices
                return listed.all_rows
        try:
            reading = sheet.read(str(self.typed.get(rows, "")).encode())
            if is_card_list(game, sheet) and not self.errors.keys() - {"name", "note"}:
                before = self.base.sheets.get(sheet.name, ())
                texts[COLUMNS.name] = with_order(kept, sheet, before, reading)
        except Refused as error:
            self.refuse(error)
            return ()
        # The designer has seen these columns before, and need not hear of them at each save.
        known = set(reading.order) <= {*order_in(kept, sheet), *sheet.row.model_fields}
        self.notices += [n for n in reading.notices if not (known and n.startswith(KEPT_AS_OWN))]
        return reading.all_rows
