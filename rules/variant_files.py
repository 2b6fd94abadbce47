"""A ruleset and its name as a TOML file."""

import tomllib
from typing import Any

import tomli_w

from rules.problems import Refused, printable, quoted, suggestion
from rules.rulesets import Ruleset, check_format, from_data, in_file
from rules.sheets.grids import decode

MAX_NAME = 80
_KEYS = ("format", "name", "game", "settings", "sheets")


def _plain_name(name: str) -> str:
    return printable(name[:MAX_NAME]).strip()


def write_variant(name: str, ruleset: Ruleset) -> str:
    return tomli_w.dumps({"name": _plain_name(name), **ruleset.to_data()})


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        hint = " It holds no-break spaces; type plain ones." if "\xa0" in text else ""
        raise Refused(f"This is not a variant file in TOML: {str(error)[-200:]}.{hint}") from None
    except (RecursionError, ValueError):
        raise Refused("This TOML is nested too deeply, or holds too long a number.") from None


def read_variant(content: bytes, file: str) -> tuple[str, Ruleset]:
    try:
        data = _parse(decode(content))
        # This comes first, as a later format may well have other keys.
        check_format(data)
        if strange := [key for key in data if key not in _KEYS]:
            hint = suggestion(strange[0], _KEYS)
            raise Refused(f"{quoted(strange[0])} has no meaning here. {hint}")
        if not isinstance(name := data.get("name", ""), str):
            raise Refused("The name must be text, in quotation marks.")
        ruleset = from_data(data)
    except Refused as error:
        raise in_file(error, file) from None
    return _plain_name(name) or printable(file), ruleset
