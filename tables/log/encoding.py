"""Encodes socket messages and replay frames as JSON."""

import json

import orjson


def encoded(value: object) -> bytes:
    """Returns JSON on one line, in UTF-8."""
    try:
        return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS)
    except TypeError:
        # A game's view may hold an integer of over 64 bits, which only the slower encoder takes.
        return json.dumps(value, allow_nan=False).encode()
