"""The game `workshop`, which is whatever its version's rules text says."""

from pathlib import Path

from rules.game import Component, Metric, Preset, Section
from rules.games.workshop.models import settings_model, sheets_of
from rules.problems import Problem, Refused
from rules.rulebook_text import sections
from rules.rulesets import Ruleset
from rules.texts import RULES, TextSlot
from rules.workshop.language.reading import read_outline
from rules.workshop.linking import Design, Linked, link
from rules.workshop.machine.limits import MAX_CHARACTERS
from rules.workshop.machine.state import WrittenSetup
from rules.workshop.teller import WrittenTeller
from rules.written_game import WrittenGame

STARTERS = Path(__file__).with_name("starters")


def _preset(folder: Path) -> Preset:
    files = {RULES: folder / "game.rules", "rulebook": folder / "rulebook.md"}
    texts = {name: file.read_text() for name, file in files.items() if file.exists()}
    sheets = {file.stem: file for file in folder.glob("*.csv")}
    return Preset(texts[RULES].split('"""')[1], texts=texts, sheets=sheets)


PRESETS = {folder.name: _preset(folder) for folder in sorted(STARTERS.iterdir())}
PRESETS["standard"] = PRESETS["tic-tac-toe"]


class Workshop(WrittenGame):
    slug = "workshop"
    name = "Workshop"
    designer = ""
    summary = "Write your own game's rules in the browser."
    revision = 1
    has_secrets = None
    is_blank = True
    presets = PRESETS
    texts = (
        TextSlot(RULES, "Rules", MAX_CHARACTERS, PRESETS["standard"].texts[RULES]),
        TextSlot("rulebook", "Rulebook", 20_000, ""),
    )

    def read_rules(self) -> None:
        self.outline = outline = read_outline(self.rules)
        self.players, self.usual_players = outline.players, sum(outline.players) // 2
        self.settings, self.sheets = settings_model(outline), sheets_of(outline)
        self.draws = outline.draws
        self.metrics = [Metric("draws", "Draws", share=True)] * outline.draws + [
            Metric(each.name, each.given["label"], each.given["share"]) for each in outline.metrics
        ]

    def linked(self, ruleset: Ruleset, players: int) -> Linked:
        designs = [
            Design(sheet, number, cells["copies"], cells)
            for sheet in self.outline.sheets
            for number, row in enumerate(ruleset.all_rows(sheet), 2)
            if (cells := dict(row))["copies"]
        ]
        return link(self.rules, dict(ruleset.settings), designs, players)

    def conflicts(self, ruleset: Ruleset, players: int) -> list[Problem]:
        try:
            self.linked(ruleset, players)
        except Refused as refusal:
            return refusal.problems
        return []

    def teams(self, ruleset: Ruleset, players: int) -> list[list[int]]:
        return self.outline.teams_for(players)

    def prepare(self, ruleset: Ruleset, players: int) -> WrittenSetup:
        linked = self.linked(ruleset, players)
        return WrittenSetup(linked.image, WrittenTeller(linked))

    def rulebook(self, ruleset: Ruleset) -> list[Section]:
        return sections(ruleset.texts["rulebook"] or self.outline.summary)

    def components(self, ruleset: Ruleset) -> list[Component]:
        return [Component("card", row.name) for rows in ruleset.sheets.values() for row in rows]


GAME = Workshop(PRESETS["standard"].texts[RULES])
