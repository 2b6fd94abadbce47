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


def box_of(ruleset: Ruleset) -> Contents:
    rows, boards = ruleset.rows(CARDS.name, FreeCard), ruleset.rows(BOARDS.name, BoardRow)
    return Contents(ruleset.typed_settings(FreeSettings), rows, boards, ruleset.texts[RULES])
