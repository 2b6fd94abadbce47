"""Other valid values for a game's settings, derived from their pydantic fields."""

import random
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from rules.fields import Settings
from rules.problems import Refused
from rules.rulesets import Ruleset


@lru_cache(32)
def _schema(model: type[Settings]) -> dict[str, Any]:
    return model.model_json_schema()


def _numbers(schema: dict[str, Any], value: Any) -> list[Any]:
    bounds = [schema[key] for key in ("minimum", "maximum") if key in schema]
    if not isinstance(value, int | float):
        value = bounds[0] if bounds else 1
    if schema["type"] == "integer":
        return [*bounds, value * 2, value // 2, value + 1, value - 1]
    near = (value * 2, value / 2, value * 1.1, value + 0.1, value - 0.1)
    return [*bounds, *(round(number, 2) for number in near)]


def _lists(schema: dict[str, Any], value: Any, ruleset: Ruleset) -> Iterator[Any]:
    items = value if isinstance(value, list) else []
    fixed = schema.get("prefixItems", [])
    yield from ([], items[1:], items[:-1], items[::-1])
    for place, item in enumerate(items[:8]):
        kind = fixed[place] if place < len(fixed) else schema.get("items", {})
        for other in _values(kind, item, ruleset):
            yield [*items[:place], other, *items[place + 1 :]]
    for other in _values(schema.get("items", {}), items[-1] if items else None, ruleset):
        yield from ([other], [*items, other])


def _values(schema: dict[str, Any], value: Any, ruleset: Ruleset) -> Iterator[Any]:
    """Yields candidate values for a setting from its JSON schema. Some may be invalid."""
    if "$ref" in schema:
        schema = _schema(ruleset.game.settings)["$defs"][schema["$ref"].rpartition("/")[2]]
    yield from schema.get("examples", [])
    for option in schema.get("anyOf", []):
        yield from _values(option, value, ruleset)
    match schema:
        case {"enum": choices}:
            yield from choices
        case {"const": only}:
            yield only
        case {"type": "null"}:
            yield None
        case {"type": "boolean"}:
            yield from (False, True)
        case {"type": "integer" | "number"}:
            yield from _numbers(schema, value)
        case {"type": "array"}:
            yield from _lists(schema, value, ruleset)
        case {"type": "object"} if isinstance(value, dict):
            for key, item in value.items():
                kind = schema.get("properties", {}).get(key, schema.get("additionalProperties"))
                for other in _values(kind if isinstance(kind, dict) else {}, item, ruleset):
                    yield {**value, key: other}
        case {"type": "string"}:
            # Free text mostly names a row of a sheet, or holds a number.
            for rows in ruleset.sheets.values():
                if any(row.name == value for row in rows):
                    yield from (row.name for row in rows)
            yield from ("1", "2")


def _candidates(ruleset: Ruleset, name: str) -> list[Any]:
    value = ruleset.settings.model_dump(mode="json")[name]
    schema = _schema(ruleset.game.settings)["properties"][name]
    found = list(_values(schema, value, ruleset))
    found += [
        each.settings[name] for each in ruleset.game.presets.values() if name in each.settings
    ]
    if "default" in schema:
        found.append(schema["default"])
    if name == "turn_limit":
        # A higher limit only makes endless games cost more.
        found = [limit for limit in [*found, 2, 10] if limit < value]
    return found


def changes_of(ruleset: Ruleset, name: str, rng: random.Random) -> Iterator[Ruleset]:
    """Yields playable rulesets that differ from this one in the named setting, in random order."""
    candidates = _candidates(ruleset, name)
    rng.shuffle(candidates)
    for value in candidates:
        try:
            changed = ruleset.changed({name: value})
        except Refused:
            continue
        if changed.settings != ruleset.settings:
            yield changed


def random_ruleset(ruleset: Ruleset, rng: random.Random) -> Ruleset:
    names = list(ruleset.game.settings.model_fields)
    share = rng.choice((0.2, 0.4, 0.7))
    for name in rng.sample(names, max(1, round(share * len(names)))):
        ruleset = next(changes_of(ruleset, name, rng), ruleset)
    return ruleset
