"""Builds the ParqueSetup that all games of one ruleset and player count share."""

from rules.games.theme_parque.box import Contents
from rules.games.theme_parque.metrics import POINT_METRICS, point_column
from rules.games.theme_parque.pieces import KIND_NAMES, Item
from rules.games.theme_parque.state import ParqueSetup
from rules.games.theme_parque.terms import Terms

# To the bots, an unplaced pawn with time to spare is worth this many tenths of the mean value of an
# attraction or stall. Greedy bots with a higher figure lose to those with this one.
PAWN_WORTH = 18


def _legend(box: Contents, item: Item) -> list[str]:
    row = box.rows.get(item.number)
    printed = [row.icon, row.badge(), row.rule(box.settings)] if row else []
    return [item.name, KIND_NAMES[item.kind], *printed]


def _terms(box: Contents, players: int) -> Terms:
    settings = box.settings
    values = [item.value for item in box.halves() if item.scorable]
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
        legend=[_legend(box, item) for item in box.items],
        point_columns=[point_column(item.name) for item in box.items],
        point_metrics=len(POINT_METRICS),
        pawn_worth=PAWN_WORTH * sum(values) // len(values),
    )


def set_up(box: Contents, players: int) -> ParqueSetup:
    return ParqueSetup(
        terms=_terms(box, players),
        entrance=box.entrance(),
        dominoes=box.dominoes,
        layout=box.layout,
        fresh_batches=box.fresh_batches,
    )
