"""What is in a variant's box: its settings and its list of cards."""

from typing import NamedTuple

from rules.games.free_table.settings import CARDS, FreeCard, FreeSettings
from rules.rulesets import Ruleset


class Contents(NamedTuple):
    settings: FreeSettings
    rows: tuple[FreeCard, ...]


def box_of(ruleset: Ruleset) -> Contents:
    return Contents(ruleset.typed_settings(FreeSettings), ruleset.rows(CARDS.name, FreeCard))
