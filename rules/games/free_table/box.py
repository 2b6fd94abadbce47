"""What is in a variant's box: its settings, its sheets and its rules text."""

from typing import NamedTuple

from rules.games.free_table.boards import BoardRow
from rules.games.free_table.settings import BOARDS, CARDS, FreeCard, FreeSettings
from rules.rulesets import Ruleset
from rules.texts import RULES


class Contents(NamedTuple):
    settings: FreeSettings
    rows: tuple[FreeCard, ...]
    boards: tuple[BoardRow, ...]
    rules: str
    ruleset: Ruleset


def box_of(ruleset: Ruleset) -> Contents:
    rows, boards = ruleset.rows(CARDS.name, FreeCard), ruleset.rows(BOARDS.name, BoardRow)
    settings = ruleset.typed_settings(FreeSettings)
    return Contents(settings, rows, boards, ruleset.texts[RULES], ruleset)
