"""Answers the strategy editor, in a child of the web process."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from rules.bots.strategies import trying
from rules.bots.strategies.lists import read_list
from rules.bots.strategies.samples import names_in
from rules.rulesets import from_data


def names(data: Mapping[str, Any]) -> dict[str, Any]:
    ruleset = from_data(data)
    return asdict(names_in(ruleset, ruleset.usual_players()))


def tried(data: Mapping[str, Any], text: str) -> dict[str, Any]:
    ruleset = from_data(data)
    return asdict(trying.tried(read_list(text), ruleset, ruleset.usual_players()))
