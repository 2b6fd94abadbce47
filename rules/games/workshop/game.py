"""The game `workshop`, which is whatever its version's rules text says."""

from collections.abc import Iterable
from pathlib import Path

from rules.drawing.faces import Face
from rules.game import Component, Metric, Preset, Section
from rules.games.workshop import preparing
from rules.games.workshop.faces import faces
from rules.games.workshop.models import WrittenSettings, check_names, settings_model, sheet_of
from rules.problems import Problem
from rules.rulebook_text import sections
from rules.rulesets import Ruleset
from rules.texts import RULES, TextSlot
from rules.workshop.language.reading import read_outline
from rules.workshop.linking import Linked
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
STANDARD = "crazy-eights"


class Workshop(WrittenGame):
    slug = "workshop"
    name = "Workshop"
    designer = "you"
    summary = "Write your own game's rules in the browser."
    revision = 1
    has_secrets = None
    is_blank = True
    presets = PRESETS
    standard_preset = STANDARD
    texts = (
        TextSlot(RULES, "Rules", MAX_CHARACTERS, PRESETS[STANDARD].texts[RULES]),
        TextSlot("rulebook", "Rulebook", 20_000, ""),
    )

    def read_rules(self) -> None:
        self.outline = outline = read_outline(self.rules)
        check_names(outline)
        self.players, self.usual_players = outline.players, sum(outline.players) // 2
        self.settings = settings_model(outline)
        self.sheets = [sheet_of(sheet) for sheet in outline.sheets.values()]
        self.draws = outline.draws
        self.metrics = [Metric("draws", "Draws", share=True)] * outline.draws + [
            Metric(each.name, each.given["label"], each.given["share"]) for each in outline.metrics
        ]

    def designer_of(self, ruleset: Ruleset) -> str:
        return ruleset.typed_settings(WrittenSettings).designer

    def linked(self, ruleset: Ruleset, players: int) -> Linked:
        return preparing.linked(ruleset, players)

    def conflicts(self, ruleset: Ruleset, players: int) -> list[Problem]:
        return preparing.conflicts(ruleset, players)

    def teams(self, ruleset: Ruleset, players: int) -> list[list[int]]:
        return self.outline.teams_for(players)

    def prepare(self, ruleset: Ruleset, players: int) -> WrittenSetup:
        linked = self.linked(ruleset, players)
        return WrittenSetup(linked.image, WrittenTeller(linked))

    def rulebook(self, ruleset: Ruleset) -> list[Section]:
        return sections(ruleset.texts["rulebook"] or self.outline.summary)

    def faces(self, ruleset: Ruleset) -> Iterable[Face]:
        return faces(ruleset)

    def components(self, ruleset: Ruleset) -> list[Component]:
        return [Component("card", piece.imprint.name) for piece in preparing.pieces(ruleset)]


GAME = Workshop(PRESETS[STANDARD].texts[RULES])
