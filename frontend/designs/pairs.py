"""Templates as the editor's script holds them.

Each table of names is a list of pairs, since JavaScript sorts an object's keys that are numbers.
"""

import json
from typing import Any

from rules.drawing.templates.model import Templates
from rules.drawing.templates.text import checked_templates
from rules.problems import Refused

_TABLES = ("icons", "colors", "fronts", "backs")


def in_pairs(templates: Templates) -> dict[str, Any]:
    data = templates.model_dump(exclude_defaults=True)
    return {name: list(data.get(name, {}).items()) for name in _TABLES}


def from_pairs(text: str) -> Templates:
    try:
        data = json.loads(text)
        tables = {name: dict(data[name]) for name in _TABLES}
    except (ValueError, TypeError, KeyError, RecursionError):
        raise Refused("The design could not be read. Load the page again.") from None
    return checked_templates(tables)
