"""Encodes socket messages and replay frames as JSON."""

import json

import orjson


def encoded(value: object) -> bytes:
    """Returns JSON on one line, in UTF-8."""
    # Each way takes more than the one before, and is slower: numbers as keys, then integers of
    # over 64 bits. An outside game's view may hold either.
    for option in (None, orjson.OPT_NON_STR_KEYS):
        try:
            return orjson.dumps(value, option=option)
        except TypeError:
            continue
    return json.dumps(value, allow_nan=False).encode()
