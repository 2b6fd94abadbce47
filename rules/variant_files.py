"""A ruleset, its name and its uploaded pictures as a TOML file."""

import base64
import re
import tomllib
from collections.abc import Mapping
from typing import Any

import tomli_w

from rules.problems import Refused, printable, quoted, suggestion
from rules.rulesets import Ruleset, check_format, from_data, in_file
from rules.sheets.grids import decode

MAX_NAME = 80
_KEYS = ("format", "name", "game", "settings", "sheets", "art")
MAX_FILE_BYTES = 100_000_000
# Pictures are taken out before the rest is parsed: tomllib is slow, and the rest has a lower limit.
_PICTURE = re.compile(rb"""^([0-9a-f]{32}) *= *["']([A-Za-z0-9+/=]*)["'][ \r]*$""", re.MULTILINE)


def _plain_name(name: str) -> str:
    return printable(name[:MAX_NAME]).strip()


def write_variant(name: str, ruleset: Ruleset, pictures: Mapping[str, bytes] | None = None) -> str:
    text = tomli_w.dumps({"name": _plain_name(name), **ruleset.to_data()})
    lines = [
        f'{key} = "{base64.b64encode(png).decode()}"\n' for key, png in (pictures or {}).items()
    ]
    return "".join([text, "\n[art]\n", *lines]) if lines else text


def pictures_in(content: bytes) -> dict[str, bytes]:
    """By their ids, from a file that read_variant has accepted. They are not yet checked."""
    found = {key.decode(): text for key, text in _PICTURE.findall(content)}
    try:
        found |= _parse(decode(_PICTURE.sub(b"", content))).get("art", {})
        return {key: base64.b64decode(text, validate=True) for key, text in found.items()}
    except (TypeError, ValueError):
        raise Refused("The pictures under [art] are damaged. Export the file again.") from None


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
        if len(content) > MAX_FILE_BYTES:
            raise Refused(f"With its pictures, it is over the limit of {MAX_FILE_BYTES:,} bytes.")
        data = _parse(decode(_PICTURE.sub(b"", content)))
        # This comes first, as a later format may well have other keys.
        check_format(data)
        if strange := [key for key in data if key not in _KEYS]:
            hint = suggestion(strange[0], _KEYS)
            raise Refused(f"{quoted(strange[0])} has no meaning here. {hint}")
        if not isinstance(name := data.get("name", ""), str):
            raise Refused("The name must be text, in quotation marks.")
        ruleset = from_data(data)
        if excesses := ruleset.game.excesses(ruleset):
            raise Refused(*excesses)
    except Refused as error:
        raise in_file(error, file) from None
    return _plain_name(name) or printable(file), ruleset
