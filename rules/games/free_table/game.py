"""Free Table: its description, and the functions that make it up."""

from rules.drawing.plain_cards import PlainCard
from rules.drawing.templates.slots import CARD_TEXTS
from rules.games.built_in import BuiltInGame, Functions
from rules.games.free_table import templated
from rules.games.free_table.box import Contents, box_of
from rules.games.free_table.chances import chances
from rules.games.free_table.conflicts import conflicts
from rules.games.free_table.faces import faces
from rules.games.free_table.metrics import METRICS
from rules.games.free_table.preparing import set_up
from rules.games.free_table.presets import PRESETS
from rules.games.free_table.remarks import remarks
from rules.games.free_table.replacing import settings_to_suit
from rules.games.free_table.rulebook import HOW_TO, rulebook
from rules.games.free_table.settings import (
    BOARDS,
    CARDS,
    MAX_PLAYERS,
    RULES_TEXT,
    USUAL_PLAYERS,
    FreeSettings,
)
from rules.rulebooks.reading import rulebook_remarks
from rules.rulesets import Ruleset


class FreeTable(BuiltInGame[Contents]):
    slug = "free-table"
    name = "Free Table"
    designer = "you"
    summary = "Your own cards, tiles and boards, with no code: the players keep the rules."
    revision = 1
    players = (1, MAX_PLAYERS)
    usual_players = USUAL_PLAYERS
    has_secrets = True
    has_bots = False
    lists_all_moves = False
    tidies_silently = True
    is_blank = True
    table_help = (HOW_TO,)
    settings = FreeSettings
    presets = PRESETS
    sheets = (CARDS, BOARDS)
    texts = (RULES_TEXT, *CARD_TEXTS)
    metrics = METRICS
    board = "boards/free-table.js"
    functions = Functions[Contents](
        box_of=box_of,
        conflicts=conflicts,
        prepare=set_up,
        rulebook=rulebook,
        faces=faces,
        chances=chances,
    )

    def settings_to_suit(self, old: Ruleset, new: Ruleset) -> dict[str, str]:
        return settings_to_suit(box_of(old), box_of(new))

    def plain_cards(self, ruleset: Ruleset) -> list[PlainCard]:
        return templated.plain_cards(box_of(ruleset))

    def chosen_places(self, ruleset: Ruleset) -> dict[str, str]:
        return templated.chosen_places(box_of(ruleset))

    def places_to_fix(self, old: Ruleset, new: Ruleset) -> dict[str, str]:
        return templated.places_to_fix(box_of(old), box_of(new))

    def remarks(self, ruleset: Ruleset) -> list[str]:
        return remarks(box_of(ruleset)) + rulebook_remarks(ruleset)

    def written_rulebook(self, ruleset: Ruleset) -> str:
        return ruleset.text(RULES_TEXT)

    def designer_of(self, ruleset: Ruleset) -> str:
        return ruleset.typed_settings(FreeSettings).designer


GAME = FreeTable()
