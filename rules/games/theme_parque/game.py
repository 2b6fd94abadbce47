"""Theme Parque, as the platform sees it."""

from collections.abc import Iterable, Sequence

from rules.drawing.faces import Face
from rules.engine.state import Setup
from rules.fields import Row
from rules.game import Chance, Component, Game, Section
from rules.games.theme_parque.box import box_of
from rules.games.theme_parque.chances import chances
from rules.games.theme_parque.conflicts import conflicts
from rules.games.theme_parque.faces import faces
from rules.games.theme_parque.freezing import rows_of
from rules.games.theme_parque.metrics import METRICS
from rules.games.theme_parque.preparing import set_up
from rules.games.theme_parque.rulebook import rulebook
from rules.games.theme_parque.settings import DOMINOES, ITEMS, PRESETS, ParqueSettings
from rules.problems import Problem
from rules.rulesets import Ruleset


class ThemeParque(Game):
    slug = "theme-parque"
    name = "Theme Parque"
    designer = "Pandaqi"
    summary = "Build one park from dominoes, and claim its rides when their queues are long enough."
    revision = 1
    players = (2, 6)
    usual_players = 3
    has_secrets = True
    settings = ParqueSettings
    presets = PRESETS
    sheets = (ITEMS, DOMINOES)
    metrics = METRICS
    board = "boards/theme-parque.js"

    def conflicts(self, ruleset: Ruleset, players: int) -> list[Problem]:
        return conflicts(ruleset, players)

    def prepare(self, ruleset: Ruleset, players: int) -> Setup:
        return set_up(box_of(ruleset), players)

    def rulebook(self, ruleset: Ruleset) -> list[Section]:
        return rulebook(box_of(ruleset))

    def faces(self, ruleset: Ruleset) -> Iterable[Face]:
        return faces(box_of(ruleset))

    def components(self, ruleset: Ruleset) -> list[Component]:
        """An attraction or a stall is used when it is claimed, and all else when it is built."""
        return [Component(row.kind, row.name) for row in box_of(ruleset).rows_in_play()]

    def generated_sheets(self, ruleset: Ruleset) -> dict[str, Sequence[Row]]:
        frozen = ruleset.sheets[DOMINOES.name]
        return {DOMINOES.name: frozen or rows_of(box_of(ruleset).dominoes)}

    def chances(self, ruleset: Ruleset, players: int) -> list[Chance]:
        return chances(box_of(ruleset))


GAME = ThemeParque()
