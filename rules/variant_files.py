"""A ruleset and its name as a TOML file."""

import tomllib

import tomli_w

from rules.problems import Refused, quoted, suggestion
from rules.rulesets import Ruleset, from_data, in_file
from rules.sheets.grids import decode

_KEYS = ("format", "name", "game", "settings", "sheets")


def write_variant(name: str, ruleset: Ruleset) -> str:
    return tomli_w.dumps({"name": name, **ruleset.to_data()})


def read_variant(content: bytes, file: str) -> tuple[str, Ruleset]:
    try:
        try:
            data = tomllib.loads(decode(content))
        except Refused:
            raise
        except (ValueError, RecursionError) as error:
            raise Refused(f"This is not a variant file in TOML: {error}") from None
        ruleset = from_data(data)
        for key in data.keys() - _KEYS:
            raise Refused(f"{quoted(key)} has no meaning here. {suggestion(key, _KEYS)}")
    except Refused as error:
        raise in_file(error, file) from None
    return str(data.get("name") or file), ruleset
