"""What is in a variant's box: its settings, its list of cards and its rules text."""

from typing import NamedTuple

from rules.games.free_table.settings import CARDS, FreeCard, FreeSettings
from rules.rulesets import Ruleset
from rules.texts import RULES


class Contents(NamedTuple):
    settings: FreeSettings
    rows: tuple[FreeCard, ...]
    rules: str


def box_of(ruleset: Ruleset) -> Contents:
    rows = ruleset.rows(CARDS.name, FreeCard)
    return Contents(ruleset.typed_settings(FreeSettings), rows, ruleset.texts[RULES])
