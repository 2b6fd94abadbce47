"""The game's metrics, in the order in which `Counts.metrics` returns their values."""

from rules.game import Metric
from rules.games.theme_parque.counts import SHORT_QUEUE
from rules.games.theme_parque.settings import ITEMS, ItemRow

# Metrics cannot vary with the ruleset, so the per-item ones use the standard sheet's names.
_SCORABLE = [
    row.name.casefold()
    for row in ITEMS.standard_rows
    if isinstance(row, ItemRow) and (row.kind in ("attraction", "stall") or row.effect == "station")
]
POINT_METRICS = (
    *(Metric(f"points_{name.replace(' ', '_')}", f"Points a claim: {name}") for name in _SCORABLE),
    Metric("points_other_items", "Points a claim: other items"),
)
METRICS = (
    Metric("queue_at_claim", "Queue length at the claim"),
    Metric("queue_at_end", "Claimed queue length at the end"),
    Metric(
        "short_claims", f"Attractions claimed with a queue of {SHORT_QUEUE} or less", share=True
    ),
    Metric("zero_claims", "Claims that score 0", share=True),
    Metric("turns_alone", "Turns alone with pawns"),
    Metric("turns_out_of_pawns", "Turns out of pawns"),
    Metric("turns_sat_out", "Turns sat out"),
    Metric("turns_without_placement", "Turns with no placement"),
    Metric("bulldozed", "Dominoes bulldozed"),
    Metric("tunnels_linked", "Tunnels linked"),
    Metric("ended_by_pawns", "Games ended by the pawns", share=True),
    Metric("ended_by_deck", "Games ended by the deck", share=True),
    Metric("ended_by_standstill", "Games ended because nobody moved", share=True),
    *POINT_METRICS,
)


def point_column(name: str) -> int:
    """Returns the index of an item's metric in POINT_METRICS."""
    return _SCORABLE.index(name.casefold()) if name.casefold() in _SCORABLE else len(_SCORABLE)
