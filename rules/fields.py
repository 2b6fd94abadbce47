"""The bases and field types of a game's settings and sheet rows, and their errors in plain words.

Never compile this or any other pydantic model: compiled, it silently stops checking.
"""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from types import GenericAlias, NoneType
from typing import Annotated, Any, ClassVar, Literal, get_args, get_origin

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator
from pydantic_core import ErrorDetails

from rules.problems import quoted, suggestion

DECIMAL_PLACES = 4
MAX_COPIES = 100
MAX_TURN_LIMIT = 10_000
MAX_DECKS = 50
# With the standard columns, they stay within the 200 that a file may have.
MAX_OWN_COLUMNS = 190
MAX_OWN_CELL = 1000
MAX_COLUMN_NAME = 40

# White space of every script, and the invisible marks that come along from a web page.
BLANKS = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\u200b\ufeff"
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# Unicode's control characters, but for the line break, and its surrogates.
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
# The \n of art\night.png is no line break.
_PICTURE_PATH = re.compile(r"(?i).*\.(?:png|jpe?g|webp|gif|svg|bmp|tiff?|avif)(?:#\w+)?")


def tidy_text(text: str) -> str:
    """Normalises a setting or a cell, so that every kind of file gives the same value."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
    if "\\n" in text and not _PICTURE_PATH.fullmatch(text.strip(BLANKS)):
        text = text.replace("\\n", "\n")
    return unicodedata.normalize("NFC", text).strip(BLANKS)


def half_width(text: str) -> str:
    """Turns full-width digits and letters into ASCII. NFKC would also turn 2² into 22."""
    return text.translate(_FULL_WIDTH)


def plain_text(text: str) -> str:
    """Refuses control characters: events use some to mark seats, and PostgreSQL refuses NUL."""
    if found := _CONTROL.search(text):
        raise ValueError(f"holds the control character U+{ord(found[0]):04X}")
    return text


def _few_decimals(number: float) -> float:
    if Decimal(repr(number)).scaleb(DECIMAL_PLACES) % 1:
        raise ValueError(f"has more than {DECIMAL_PLACES} decimal places; round it")
    return number


Name = Annotated[str, Field(min_length=1, max_length=80), AfterValidator(plain_text)]
Copies = Annotated[int, Field(ge=0, le=MAX_COPIES, description="How many; 0 keeps it out of play.")]
TurnLimit = Annotated[
    int,
    Field(ge=1, le=MAX_TURN_LIMIT, description="A game that reaches this many turns is cut off."),
]
OwnCell = Annotated[str, Field(max_length=500), AfterValidator(plain_text)]
_LongCell = Annotated[str, Field(max_length=MAX_OWN_CELL), AfterValidator(plain_text)]
# The json_schema_extra of a setting that changes only the rulebook or the faces, and not play.
PRINTED: dict[str, Any] = {"printed": True}
# That of a setting which stored data leaves out while it is empty. A game that gains such a setting
# still gives its older versions the same data, hash and variant file.
OPTIONAL: dict[str, Any] = {"optional": True}
# That of a column whose own validator reads its cells just as they were typed, such as rules.
VERBATIM: dict[str, Any] = {"verbatim": True}
# Limits a float's decimal places, so that Decimal(repr(x)) is exact. Put it after the bounds.
FEW_DECIMALS = AfterValidator(_few_decimals)
Share = Annotated[float, Field(ge=0, le=1), FEW_DECIMALS]


class _Checked(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @field_validator("*", mode="before")
    @classmethod
    def _tidy(cls, value: Any, info: Any) -> Any:
        kind = kind_of(cls, info.field_name)
        if isinstance(value, list | tuple):
            return [_as_typed(item, kind) for item in value]
        return _as_typed(value, kind)


class Settings(_Checked):
    """A game subclasses this with a field for each setting."""

    # Maps each heading of the form to the name of the first setting under it.
    headings: ClassVar[dict[str, str]] = {}

    turn_limit: TurnLimit = 1000


class Row(_Checked):
    """A game subclasses this with a field for each column of a sheet."""

    name: Name
    # See rules.drawing.art. An empty value is left out of the stored data.
    art: Annotated[str, AfterValidator(plain_text)] = Field(
        "",
        max_length=200,
        description="One emoji, or the file name of an uploaded picture.",
        exclude_if=lambda art: not art,
    )


def columns_of(model: type[Row]) -> list[str]:
    return sorted(model.model_fields, key=lambda name: name == "art")


class OpenRow(Row):
    """A row that also keeps columns of the designer's own, as text, in `model_extra`."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, _LongCell] = Field(init=False)

    @model_validator(mode="before")
    @classmethod
    def _own_cells(cls, values: Any) -> Any:
        """Sorts the extra columns and drops empty ones, so that any file gives the same row."""
        if not isinstance(values, dict):
            return values
        kept = {name: value for name, value in values.items() if name in cls.model_fields}
        for name in sorted(values.keys() - kept.keys()):
            cell = values[name]
            cell = tidy_text(as_text(cell)) if isinstance(cell, str | int | float) else cell
            if cell not in ("", None):
                kept[name] = cell
        return kept


class UnfinishedRow(Row):
    """A row with no copies that its game would refuse. Its cells are kept as text, unchecked."""

    model_config = ConfigDict(extra="allow")


def in_play(row: Row) -> bool:
    return getattr(row, "copies", 1) != 0


def max_length(model: type[BaseModel], field: str) -> int:
    """Returns the field's declared limit in characters or entries, or 0 if it has none."""
    limits = (getattr(each, "max_length", 0) or 0 for each in model.model_fields[field].metadata)
    return max(limits, default=0)


def is_optional(model: type[BaseModel], field: str) -> bool:
    extra = model.model_fields[field].json_schema_extra
    return isinstance(extra, dict) and "optional" in extra


def takes_none(model: type[BaseModel], field: str) -> bool:
    return NoneType in get_args(model.model_fields[field].annotation)


@dataclass(frozen=True)
class Kind:
    """What a field holds, for those who read it from text or build a form for it."""

    item: Any
    many: bool
    choices: tuple[Any, ...]
    verbatim: bool = False

    @property
    def numeric(self) -> bool:
        return self.item in (int, float)


def _as_typed(value: Any, kind: Kind) -> Any:
    if kind.numeric and isinstance(value, bool):
        raise ValueError("is not a number")
    if not isinstance(value, str) or kind.verbatim:
        return value
    return choice_for(tidy_text(value), kind.choices)


def choice_for(text: str, choices: tuple[Any, ...]) -> Any:
    """Returns the choice that this text spells in any case, or else the text."""
    if not choices or text in choices:
        return text
    folded = half_width(text).casefold()
    return next((each for each in choices if str(each).casefold() == folded), text)


# Bounded, since each rules text of a written game has models of its own.
@lru_cache(4096)
def kind_of(model: type[BaseModel], field: str) -> Kind:
    """Describes a field's type. A column that the model does not declare holds text."""
    if field not in model.model_fields:
        return Kind(str, False, ())
    item: Any = model.model_fields[field].annotation
    extra = model.model_fields[field].json_schema_extra
    verbatim = isinstance(extra, dict) and "verbatim" in extra
    if issubclass(model, Row) and takes_none(model, field) and len(get_args(item)) == 2:
        # A column that may be empty is read like any other of its type.
        item = next(each for each in get_args(item) if each is not NoneType)
    many = isinstance(item, GenericAlias) and get_origin(item) in (tuple, list)
    if many:
        item = get_args(item)[0]
    if get_origin(item) is Annotated:
        item = get_args(item)[0]
    if get_origin(item) is Literal:
        return Kind(str, many, get_args(item), verbatim)
    return Kind(item, many, (), verbatim)


def split_list(text: str) -> list[str]:
    return re.findall(r"[^\s,;|\[\]]+", text)


def as_text(value: object) -> str:
    """Formats a setting or a cell as a designer would type it."""
    if type(value) in (str, int):
        return str(value)
    if value is None:
        return ""
    if isinstance(value, list | tuple):
        return " ".join(map(as_text, value))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{Decimal(repr(value)).normalize():f}"
    return str(value)


def shown(value: object) -> str:
    """Quotes any value from a file, for an error message."""
    try:
        return quoted(as_text(value))
    except (RecursionError, ValueError):
        # Lists a thousand deep, or a number too long for Python to print.
        return "This value"


_COMPLAINTS = {
    "int_parsing": "is not a whole number",
    "int_parsing_size": "is too long for a number",
    "int_type": "is not a whole number",
    "int_from_float": "is not a whole number",
    "float_parsing": "is not a number",
    "float_type": "is not a number",
    "finite_number": "is not a number",
    "bool_parsing": "is neither true nor false",
    "bool_type": "is neither true nor false",
    "string_type": "is not text",
    "tuple_type": "is not a list",
    "greater_than_equal": "is below the minimum of {ge:,.12g}",
    "less_than_equal": "is over the limit of {le:,.12g}",
    "string_too_long": "is over the limit of {max_length} characters",
    "too_long": "is over the limit of {max_length} entries",
    "too_short": "has too few entries; the minimum is {min_length}",
    "value_error": "{error}",
}


def explain(model: type[BaseModel], error: ErrorDetails) -> str:
    if not error["loc"]:
        return error["msg"].removeprefix("Value error, ")
    field, code = str(error["loc"][0]), error["type"]
    if code in ("missing", "string_too_short"):
        return "This is empty, and needs a value."
    if code == "extra_forbidden":
        return f"There is no such name. {suggestion(field, model.model_fields)}"
    typed = shown(error["input"])
    if code == "literal_error":
        choices = map(str, kind_of(model, field).choices)
        return f"{typed} is not known. {suggestion(typed[1:-1], choices)}"
    if code in _COMPLAINTS:
        complaint = _COMPLAINTS[code].format(**error.get("ctx", {}))
        return f"{typed} {complaint}{'' if complaint.endswith('?') else '.'}"
    return f"{typed}: {error['msg']}."


def complaints(model: type[BaseModel], errors: list[ErrorDetails]) -> dict[str, str]:
    """Words only each field's first error: a bad entry also makes its list "too short"."""
    found: dict[str, str] = {}
    for error in errors:
        found.setdefault(str(error["loc"][0]) if error["loc"] else "", explain(model, error))
    return found
