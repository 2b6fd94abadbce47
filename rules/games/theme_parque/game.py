"""Theme Parque, as the platform sees it."""

from collections.abc import Hashable, Iterable, Sequence

from rules.faces import Face
from rules.fields import Row
from rules.game import Chance, Component, Game, Section
from rules.games.theme_parque.box import Contents, contents
from rules.games.theme_parque.faces import faces
from rules.games.theme_parque.frozen import rows_of
from rules.games.theme_parque.metrics import METRICS, POINT_METRICS, point_column
from rules.games.theme_parque.pieces import KIND_NAMES, Item
from rules.games.theme_parque.rulebook import rulebook
from rules.games.theme_parque.settings import DOMINOES, ITEMS, PRESETS, ParqueSettings
from rules.games.theme_parque.state import ParqueSetup
from rules.games.theme_parque.terms import Terms
from rules.layouts import MAX_LAYOUT_SEED
from rules.problems import Problem, Refused
from rules.rulesets import Ruleset
from rules.state import Setup

# To the bots, a pawn with time to spare is worth so many tenths of the mean scorable's value.
# Greedy bots that ask for more lose to those that ask for this.
PAWN_WORTH = 18


def _terms(settings: ParqueSettings, players: int) -> Terms:
    crowded = players >= settings.crowd_from
    return Terms(
        players=players,
        turn_limit=settings.turn_limit,
        pawns=settings.pawns,
        hand_size=settings.hand_size,
        market_size=settings.market_size,
        placements=settings.crowd_placements if crowded else settings.placements,
        pawnless_placements=settings.pawnless_placements,
        claims=settings.claims,
        nearby=settings.nearby,
        tunnels_in_line=settings.tunnels == "in_line",
        grow_after_claim=settings.grow_after_claim,
        eliminates=settings.out_of_pawns == "eliminated",
        last_holder_ends=settings.ending == "last_pawn_holder",
        any_path_serves=settings.stall_needs == "any_path",
        open_track_percent=settings.open_track_percent,
    )


def _legend(box: Contents, item: Item) -> list[str]:
    row = box.rows.get(item.number)
    printed = [row.icon, row.badge(), row.rule(box.settings)] if row else []
    return [item.name, KIND_NAMES[item.kind], *printed]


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
        try:
            box = contents(ruleset)
        except Refused as error:
            return error.problems
        hand, market = box.settings.hand_size, box.settings.market_size
        if len(box.dominoes) <= players * hand + market:
            message = (
                f"Too few dominoes: {players} hands of {hand}, a market of {market} and one to "
                f"draw need {players * hand + market + 1}, and the deck has {len(box.dominoes)}."
            )
            return [Problem(message, setting="hand_size")]
        if not any(item.scorable for item in box.halves()):
            return [Problem("The deck has no attraction or stall to claim.", sheet=ITEMS.name)]
        return []

    def prepare(self, ruleset: Ruleset, players: int) -> Setup:
        box = contents(ruleset)
        values = [item.value for item in box.halves() if item.scorable]
        return ParqueSetup(
            terms=_terms(box.settings, players),
            entrance=box.entrance(),
            dominoes=box.dominoes,
            layout=box.layout,
            fresh_batches=box.fresh_batches,
            fresh_layouts=MAX_LAYOUT_SEED + 1,
            legend=[_legend(box, item) for item in box.items],
            point_columns=[point_column(item.name) for item in box.items],
            point_metrics=len(POINT_METRICS),
            pawn_worth=PAWN_WORTH * sum(values) // len(values),
        )

    def rulebook(self, ruleset: Ruleset) -> list[Section]:
        return rulebook(contents(ruleset))

    def faces(self, ruleset: Ruleset) -> Iterable[Face]:
        return faces(contents(ruleset))

    def components(self, ruleset: Ruleset) -> list[Component]:
        """An attraction or a stall is used when it is claimed, and all else when it is built."""
        return [Component(row.kind, row.name) for row in contents(ruleset).rows_in_play()]

    def generated_sheets(self, ruleset: Ruleset) -> dict[str, Sequence[Row]]:
        frozen = ruleset.sheets[DOMINOES.name]
        return {DOMINOES.name: frozen or rows_of(contents(ruleset).dominoes)}

    def chances(self, ruleset: Ruleset, players: int) -> list[Chance]:
        numbers: dict[Hashable, float] = {each.number: 1 for each in contents(ruleset).dominoes}
        return [Chance("the first market", numbers, lambda log: log[0]["details"]["market"][:1])]


GAME = ThemeParque()
