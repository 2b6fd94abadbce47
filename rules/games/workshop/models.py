"""Makes the settings model and the sheets that a rules text declares."""

import re
from collections.abc import Iterator
from functools import partial
from textwrap import dedent
from typing import Annotated, Any, ClassVar, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    create_model,
    field_validator,
)

from rules.drawing.sizes import SizeName, card_size_setting
from rules.fields import (
    FEW_DECIMALS,
    MAX_TURN_LIMIT,
    OPTIONAL,
    PRINTED,
    VERBATIM,
    OwnCell,
    Settings,
    as_text,
    choice_for,
    plain_text,
    split_list,
    tidy_text,
)
from rules.problems import Problem, Refused
from rules.sheets.sheet import Sheet
from rules.tabletop.parts.cards import CardRow
from rules.texts import clean_text
from rules.workshop.language.constants import MAX_DECIMAL
from rules.workshop.language.kinds import NUMBER, Type
from rules.workshop.language.mistakes import TEXT
from rules.workshop.language.outline import Column, Outline, Setting, SheetOutline
from rules.workshop.machine.limits import MAX_CELL_CHARACTERS, MAX_NUMBER

# The entries of a list in one setting or cell.
MAX_ENTRIES = 100
# As many as a study takes.
MOST_VARIED, MOST_VARIED_CHOICES = 10, 25
_CONFIG = ConfigDict(protected_namespaces=(), coerce_numbers_to_str=True)
_ROLE_HELP = {
    "Effect": "Rules that run for this card, such as me.coins += 2.",
    "Formula": "Rules that give a number, such as len(me.hand). Empty, it is 0.",
    "Condition": "Rules that give True or False, such as me.coins >= 3. Empty, it is True.",
    "Trigger": "An event's name, and then any `and condition`.",
}


def _with_plain_spaces(value: Any, info: ValidationInfo) -> Any:
    """Rules compare these texts with their own, which have no no-break spaces either."""
    compared = isinstance(value, str) and info.field_name != "text"
    return value.replace("\u00a0", " ") if compared else value


class WrittenSettings(Settings):
    model_config = _CONFIG
    _plain_spaces = field_validator("*", mode="before")(_with_plain_spaces)
    headings: ClassVar[dict[str, str]] = {"The game": "designer"}

    designer: Annotated[str, Field(max_length=80), AfterValidator(plain_text)] = Field(
        "",
        description="Printed on the rulebook. Left empty, it is the variant's owner.",
        json_schema_extra=PRINTED | OPTIONAL,
    )
    card_size: SizeName = card_size_setting()


class WrittenRow(CardRow):
    """An empty cell stays empty here, so that it follows when the rules change its default."""

    model_config = _CONFIG
    _plain_spaces = field_validator("*", mode="before")(_with_plain_spaces)


def _item(type: Type, choices: tuple[Any, ...], low: float | None, high: float | None) -> Any:
    """Returns the annotation of one value. Numbers are limited to what the machine holds."""
    if choices:
        return Annotated[Literal[choices], BeforeValidator(_as_name)]
    if type.kind in ("number", "decimal"):
        most = MAX_NUMBER if type == NUMBER else MAX_DECIMAL
        bounds = Field(ge=-most if low is None else low, le=most if high is None else high)
        return Annotated[int, bounds] if type == NUMBER else Annotated[float, bounds, FEW_DECIMALS]
    return bool if type.kind == "truth" else OwnCell


def _as_name(value: Any) -> Any:
    """JSON and TOML may give a name such as "8" as a number."""
    return as_text(value) if type(value) in (int, float) else value


def _names(choices: tuple[str, ...], value: Any) -> Any:
    """Reads a list of texts. Commas part its entries, and so do spaces outside a choice's name."""
    if isinstance(value, str):
        value = re.split(r"[,;|\n]", tidy_text(value))
        if len(value) == 1 and not choices:
            value = split_list(value[0])
    if not (isinstance(value, list | tuple) and all(isinstance(each, str) for each in value)):
        return value
    parts = [split_list(tidy_text(each))[: 10 * MAX_ENTRIES] for each in value[: 10 * MAX_ENTRIES]]
    if not choices:
        if any(len(words) > 1 for words in parts):
            raise ValueError("has an entry of several words. Join them with -, or use a one_of")
        return [word for words in parts for word in words]
    spelt = {" ".join(split_list(each)): each for each in choices}
    names = [name for words in parts for name in _longest_names(words, spelt)]
    if set(names) <= set(choices) or len(names) > MAX_ENTRIES:
        return names
    # A choice may itself hold a comma.
    return list(_longest_names([word for words in parts for word in words], spelt))


def _longest_names(words: list[str], spelt: dict[str, str]) -> Iterator[str]:
    known, longest = tuple(spelt), max(name.count(" ") + 1 for name in spelt)
    while words:
        for size in range(min(longest, len(words)), 0, -1):
            if (name := choice_for(" ".join(words[:size]), known)) in spelt:
                break
        yield spelt.get(name, name)
        words = words[size:]


def _list_of(item: Any, type: Type, choices: tuple[Any, ...]) -> Any:
    entries = Annotated[tuple[item, ...], Field(max_length=MAX_ENTRIES)]
    if type.kind != "name":
        return entries
    return Annotated[entries, BeforeValidator(partial(_names, choices))]


def _setting(setting: Setting, type: Type) -> tuple[Any, Any]:
    item = _item(type.item or type, setting.choices, setting.low, setting.high)
    if type.item:
        entries = _list_of(item, type.item, setting.choices)
        extra = VERBATIM if type.item.kind == "name" else {}
        return entries, Field(
            tuple(setting.default), description=setting.help, json_schema_extra=extra
        )
    return item, Field(setting.default, description=setting.help)


def _turn_limit(setting: Setting, type: Type) -> tuple[Any, Any]:
    """A declared `turn_limit` has a default and bounds of its own, inside those of every game."""
    if type != NUMBER or not 1 <= setting.default <= MAX_TURN_LIMIT:
        message = f"The setting turn_limit is a whole number from 1 to {MAX_TURN_LIMIT:,}."
        raise Refused(TEXT.problem(setting.line, message))
    low, high = max(setting.low or 1, 1), min(setting.high or MAX_TURN_LIMIT, MAX_TURN_LIMIT)
    words = setting.help or Settings.model_fields["turn_limit"].description
    return int, Field(setting.default, ge=low, le=high, description=words)


def _rules_cell(value: Any) -> Any:
    """Keeps a cell's indentation and backslashes. Spreadsheets retype 3 and True as values."""
    if not isinstance(value, str | int | float):
        return value
    text = dedent(clean_text(as_text(value))).lstrip("\n")
    return text.capitalize() if text.lower() in ("true", "false") else text


def _blank_is_none(value: Any) -> Any:
    return None if value == "" else value


def _column_help(column: Column) -> str:
    kind = (column.type.item or column.type).kind
    one, many = {
        "number": ("A whole number", "Whole numbers"),
        "decimal": ("A number", "Numbers"),
        "truth": ("True or false", "True or false values"),
    }.get(kind, ("A text", "Words"))
    if column.choices:
        names = ", ".join(column.choices[:12]) + ", …" * (len(column.choices) > 12)
        one, many = f"One of {names}", f"Any of {names}"
    words = f"{many}, with spaces between them." if column.type.item else f"{one}."
    default = as_text(column.default)
    return f"{words} Empty, it is {default}." if default else words


def _column(column: Column) -> tuple[Any, Any]:
    if column.role:
        cell = Annotated[
            str,
            Field(max_length=MAX_CELL_CHARACTERS),
            AfterValidator(plain_text),
            BeforeValidator(_rules_cell),
        ]
        extra = VERBATIM | {"rules": column.role}
        return cell, Field("", description=_ROLE_HELP[column.role], json_schema_extra=extra)
    words, type = _column_help(column), column.type
    item = _item(type.item or type, column.choices, None, None)
    if column.name == "name":
        return item, Field(description=words)
    if type.item:
        extra = VERBATIM if type.item.kind == "name" else {}
        entries = _list_of(item, type.item, column.choices)
        return entries, Field((), description=words, json_schema_extra=extra)
    if item is OwnCell:
        return item, Field("", description=words)
    return Annotated[item | None, BeforeValidator(_blank_is_none)], Field(None, description=words)


def _is_taken(name: str, model: type) -> bool:
    return hasattr(model, name) or name in ("Config", "cls")


def _clashes(outline: Outline) -> Iterator[Problem]:
    for name, setting in outline.settings.items():
        if _is_taken(name, WrittenSettings) or name in ("designer", "layout_seed"):
            yield TEXT.problem(setting.line, f'Playbench uses the name "{name}". Rename this.')
    for metric in outline.metrics:
        if metric.name in ("turns", "median_turns", "cut_off"):
            yield TEXT.problem(
                metric.line, f'Every report has "{metric.name}". Rename this metric.'
            )
    for sheet in outline.sheets.values():
        headings = {name: name for name in CardRow.model_fields}
        for name, column in sheet.columns.items():
            if _is_taken(name, WrittenRow):
                yield TEXT.problem(column.line, f'Playbench uses the name "{name}". Rename this.')
            elif (twin := headings.setdefault(name.lower(), name)) != name:
                message = f'A spreadsheet cannot tell "{name}" from the column "{twin}". Rename it.'
                yield TEXT.problem(column.line, message)


def check_names(outline: Outline) -> None:
    if problems := dict.fromkeys(_clashes(outline)):
        raise Refused(*problems)


def settings_model(outline: Outline) -> type[Settings]:
    types = {part.name: part.type for part in outline.parts if part.kind == "setting"}
    fields: dict[str, Any] = {
        name: (_turn_limit if name == "turn_limit" else _setting)(setting, types[name])
        for name, setting in outline.settings.items()
    }
    model = create_model("Settings", __base__=WrittenSettings, **fields)
    if first := next((name for name in fields if name != "turn_limit"), None):
        model.headings = {**WrittenSettings.headings, "Settings of the rules": first}
    return model


def sheet_of(sheet: SheetOutline) -> Sheet:
    # Declared as plain texts, these keep their own limits and checks.
    standard = CardRow.model_fields.keys() - {"color"}
    fields: dict[str, Any] = {
        name: _column(column)
        for name, column in sheet.columns.items()
        if column.choices or name not in standard
    }
    row = create_model("Row", __base__=WrittenRow, **fields)
    return Sheet(sheet.name, row, None, may_be_empty=True)


def usual_variations(outline: Outline) -> list[str]:
    """Returns what random variations draw by default: the first settings that have a range."""
    found = []
    for name, each in outline.settings.items():
        if name == "turn_limit" or isinstance(each.default, list):
            continue
        if isinstance(each.default, bool) or 1 < len(each.choices) <= MOST_VARIED_CHOICES:
            found.append(name)
        elif each.low is not None and each.high is not None and 0 < each.high - each.low <= 10_000:
            found.append(f"{name}={as_text(each.low)}..{as_text(each.high)}")
    return found[:MOST_VARIED]
