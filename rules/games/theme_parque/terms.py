# playbench: compile
"""Terms: a ruleset's settings for one player count, copied into plain fields."""

from typing import final

from mypy_extensions import i64

from rules.games.theme_parque.grid import SPAN, offsets_around


@final
class Terms:
    def __init__(
        self,
        *,
        players: i64,
        turn_limit: i64,
        pawns: i64,
        hand_size: i64,
        market_size: i64,
        placements: i64,
        pawnless_placements: i64,
        claims: i64,
        nearby: i64,
        tunnels_in_line: bool,
        grow_after_claim: bool,
        eliminates: bool,
        last_holder_ends: bool,
        any_path_serves: bool,
        open_track_percent: i64,
        legend: list[list[str]],
        point_columns: list[int],
        point_metrics: i64,
        pawn_worth: i64,
    ) -> None:
        self.players = players
        self.turn_limit = turn_limit
        self.pawns = pawns
        self.hand_size = hand_size
        self.market_size = market_size
        self.placements = placements
        self.pawnless_placements = pawnless_placements
        self.claims = claims
        # The offsets from a cell to each cell that counts as nearby.
        self.around = offsets_around(nearby)
        self.corners = nearby == 8
        self.tunnels_in_line = tunnels_in_line
        self.grow_after_claim = grow_after_claim
        self.eliminates = eliminates
        self.last_holder_ends = last_holder_ends
        self.any_path_serves = any_path_serves
        self.open_track_percent = open_track_percent
        # `legend` and `point_columns` are indexed by an item's number.
        self.legend = legend
        self.point_columns = point_columns
        self.point_metrics = point_metrics
        self.pawn_worth = pawn_worth

    def near(self, cell: i64, other: i64) -> bool:
        gap = max(cell - other, other - cell)
        return gap == 1 or gap == SPAN or (self.corners and SPAN - 1 <= gap <= SPAN + 1)
