"""The game's metrics, in the order in which `Growing.metrics` returns their values."""

from rules.game import Metric
from rules.games.vines.counts import LARGE, MEDIUM
from rules.games.vines.pieces import REWARD_KINDS

METRICS = (
    Metric("level", "Level reached"),
    Metric("tiles_placed", "Tiles placed"),
    Metric("boxed_in", "Ended boxed in", share=True),
    Metric("out_of_tiles", "Ended out of tiles", share=True),
    Metric("segments_closed", "Segments closed"),
    Metric("flowers", "Flowers"),
    Metric("tiles_discarded", "Tiles discarded"),
    Metric("fruit_points", "Points from fruit"),
    Metric("tendril_points", "Points from tendrils"),
    Metric("leaf_points", "Points from leaves"),
    Metric("flower_points", "Points from buds and flowers"),
    Metric("points_lost", "Points lost to bugs"),
    Metric("reach_small", f"Sun spots in reach, under {MEDIUM} tiles", share=True),
    Metric("reach_medium", f"Sun spots in reach, {MEDIUM} to {LARGE - 1} tiles", share=True),
    Metric("reach_large", f"Sun spots in reach, from {LARGE} tiles", share=True),
    *(
        metric
        for kind in REWARD_KINDS
        for metric in (
            Metric(f"chose_{kind}", f"Rewards chosen: {kind}"),
            Metric(f"score_after_{kind}", f"Points scored after choosing {kind}"),
        )
    ),
    Metric("branches", "Branches dealt"),
    Metric("branch_spread", "Spread of branches between runs of tiles"),
    Metric("finishers", "Finishers dealt"),
    Metric("finisher_spread", "Spread of finishers between runs of tiles"),
)
