"""The game `workshop`, which is whatever its version's rules text says."""

from collections.abc import Iterable

from rules.drawing.faces import Face
from rules.drawing.plain_cards import PlainCard
from rules.drawing.templates.slots import CARD_TEXTS
from rules.engine.reading import Reader
from rules.engine.state import State
from rules.engine.words import capitalized
from rules.game import DRAWS, Component, Metric, Section
from rules.games.workshop import preparing
from rules.games.workshop.catalogue import starters_of
from rules.games.workshop.conversion.convert import convert
from rules.games.workshop.designs import as_printed, pieces_of, plain_card
from rules.games.workshop.faces import faces
from rules.games.workshop.models import (
    WrittenSettings,
    check_names,
    settings_model,
    sheet_of,
    usual_variations,
)
from rules.games.workshop.remarks import remarks
from rules.games.workshop.rulebook import HOW_TO, RULEBOOK, rulebook
from rules.games.workshop.starter_files import PRESETS, STANDARD
from rules.problems import Problem
from rules.rulesets import Ruleset
from rules.texts import RULES, TextSlot
from rules.workshop.language.outline import TABLE
from rules.workshop.language.reading import read_outline
from rules.workshop.linking import Linked
from rules.workshop.machine.limits import MAX_CHARACTERS, REVISION
from rules.workshop.machine.state import WrittenSetup, WrittenState
from rules.workshop.reading import reader_of
from rules.workshop.teller import WrittenTeller
from rules.written_game import Conversion, WrittenGame


class Workshop(WrittenGame):
    slug = "workshop"
    name = "Workshop"
    designer = "you"
    summary = "Write your own game's rules in the browser."
    revision = 1
    language = REVISION
    has_secrets = None
    is_blank = True
    picks_silently = True
    table_help = (HOW_TO,)
    presets = PRESETS
    standard_preset = STANDARD
    starters = starters_of(list(PRESETS))
    converts = ("free-table",)
    texts = (
        TextSlot(RULES, "Rules", MAX_CHARACTERS, PRESETS[STANDARD].texts[RULES]),
        RULEBOOK,
        *CARD_TEXTS,
    )

    def read_rules(self) -> None:
        self.outline = outline = read_outline(self.rules)
        check_names(outline)
        self.players, self.usual_players = outline.players, sum(outline.players) // 2
        self.settings = settings_model(outline)
        self.sheets = [sheet_of(sheet) for sheet in outline.sheets.values()]
        self.draws, self.variations = outline.draws, usual_variations(outline)
        self.metrics = [DRAWS] * outline.draws + [
            Metric(each.name, each.given["label"], each.given["share"], each.given["shortage"])
            for each in outline.metrics
        ]

    def convert(self, ruleset: Ruleset, name: str, designer: str) -> Conversion:
        return convert(self, ruleset, name, designer)

    def summary_of(self, ruleset: Ruleset) -> str:
        return self.outline.summary

    def designer_of(self, ruleset: Ruleset) -> str:
        return ruleset.typed_settings(WrittenSettings).designer

    def linked(self, ruleset: Ruleset, players: int) -> Linked:
        return preparing.linked(ruleset, players)

    def conflicts(self, ruleset: Ruleset, players: int) -> list[Problem]:
        return preparing.conflicts(ruleset, players)

    def excesses(self, ruleset: Ruleset) -> list[Problem]:
        return preparing.kept_secrets(ruleset)

    def placed_remarks(self, ruleset: Ruleset) -> list[Problem]:
        return remarks(ruleset, self.cell_rules(ruleset))

    def remarks(self, ruleset: Ruleset) -> list[str]:
        return [capitalized(str(each)) for each in self.placed_remarks(ruleset)]

    def cell_rules(self, ruleset: Ruleset) -> set[str]:
        return {
            cell
            for sheet in self.outline.sheets.values()
            for row in ruleset.sheets[sheet.name]
            for name, column in sheet.columns.items()
            if column.role and (cell := getattr(row, name))
        }

    def empty_cell(self, sheet: str, column: str) -> object:
        declared = self.outline.sheets[sheet].columns.get(column)
        return declared.default if declared else None

    def line_of(self, name: str) -> int:
        return self.outline.parts_of(TABLE)[name].line

    def teams(self, ruleset: Ruleset, players: int) -> list[list[int]]:
        if players == 1 and self.outline.names_winners:
            # Reports tell how often a team wins, but of a lone seat only its score.
            return [[0]]
        return self.outline.teams_for(players)

    def prepare(self, ruleset: Ruleset, players: int) -> WrittenSetup:
        linked = self.linked(ruleset, players)
        return WrittenSetup(linked.image, WrittenTeller(linked))

    def brief_moves(self, state: State, seat: int) -> list[int]:
        assert isinstance(state, WrittenState)
        assert isinstance(state.teller, WrittenTeller)
        return state.teller.presenter.brief_moves(state, seat)

    def rulebook(self, ruleset: Ruleset) -> list[Section]:
        return rulebook(self.outline, ruleset)

    def written_rulebook(self, ruleset: Ruleset) -> str:
        return ruleset.text(RULEBOOK)

    def faces(self, ruleset: Ruleset) -> Iterable[Face]:
        return faces(ruleset)

    def plain_cards(self, ruleset: Ruleset) -> list[PlainCard]:
        sheets = {name: as_printed(self.outline, name, ruleset) for name in self.outline.sheets}
        return [
            plain_card(sheets[each.design.sheet], each) for each in pieces_of(self.outline, ruleset)
        ]

    def components(self, ruleset: Ruleset) -> list[Component]:
        return [
            Component(self.outline.sheets[piece.design.sheet].noun, piece.imprint.name)
            for piece in preparing.pieces(ruleset)
        ]

    def reader(self, ruleset: Ruleset, players: int) -> Reader:
        names = [each.name for each in self.components(ruleset)]
        return reader_of(self.linked(ruleset, players), names)


GAME = Workshop(PRESETS[STANDARD].texts[RULES])
