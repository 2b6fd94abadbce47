"""Theme Parque: its description, and the functions that make it up."""

from collections.abc import Sequence

from rules.fields import Row
from rules.game import Component
from rules.games.built_in import BuiltInGame, Functions
from rules.games.theme_parque.box import Contents, box_of
from rules.games.theme_parque.chances import chances
from rules.games.theme_parque.conflicts import conflicts
from rules.games.theme_parque.faces import faces
from rules.games.theme_parque.freezing import rows_of
from rules.games.theme_parque.metrics import METRICS
from rules.games.theme_parque.preparing import set_up
from rules.games.theme_parque.rulebook import rulebook
from rules.games.theme_parque.settings import DOMINOES, ITEMS, PRESETS, ParqueSettings
from rules.rulesets import Ruleset


def _components(box: Contents) -> list[Component]:
    """An attraction or a stall counts as used when it is claimed, and all else when it is built."""
    return [Component(row.kind, row.name) for row in box.rows_in_play()]


class ThemeParque(BuiltInGame[Contents]):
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
    functions = Functions[Contents](
        box_of=box_of,
        conflicts=conflicts,
        prepare=set_up,
        rulebook=rulebook,
        faces=faces,
        chances=chances,
        components=_components,
    )

    def generated_sheets(self, ruleset: Ruleset) -> dict[str, Sequence[Row]]:
        """Rows that are frozen already keep their names, which the box does not hold."""
        frozen = ruleset.sheets[DOMINOES.name]
        return {DOMINOES.name: frozen or rows_of(box_of(ruleset).dominoes)}


GAME = ThemeParque()
