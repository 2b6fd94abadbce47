# playbench: compile
"""The counters that one game keeps, and the metrics that are computed from them."""

from typing import Final, final

from mypy_extensions import i64

from rules.engine.state import mean
from rules.games.theme_parque.park import Park
from rules.games.theme_parque.scoring import worth

SHORT_QUEUE: Final = 2

UNDER_WAY: Final = 0
BY_PAWNS: Final = 1
BY_DECK: Final = 2
BY_STANDSTILL: Final = 3


@final
class Counts:
    def __init__(self) -> None:
        self.ride_claims: i64 = 0
        self.cells_at_claim: i64 = 0
        self.short_claims: i64 = 0
        self.turns_alone: i64 = 0
        self.turns_pawnless: i64 = 0
        self.turns_sat_out: i64 = 0
        self.turns_unbuilt: i64 = 0
        self.bulldozed: i64 = 0
        self.tunnels: i64 = 0
        self.ending: i64 = UNDER_WAY

    def clone(self) -> "Counts":
        twin = Counts()
        twin.ride_claims = self.ride_claims
        twin.cells_at_claim = self.cells_at_claim
        twin.short_claims = self.short_claims
        twin.turns_alone = self.turns_alone
        twin.turns_pawnless = self.turns_pawnless
        twin.turns_sat_out = self.turns_sat_out
        twin.turns_unbuilt = self.turns_unbuilt
        twin.bulldozed = self.bulldozed
        twin.tunnels = self.tunnels
        twin.ending = self.ending
        return twin

    def note_claim(self, park: Park, cell: i64) -> None:
        if park.halves[cell].item.ride:
            cells = _queue_length(park, cell)
            self.ride_claims += 1
            self.cells_at_claim += cells
            if cells <= SHORT_QUEUE:
                self.short_claims += 1

    def events(self) -> list[int]:
        return [
            self.turns_alone,
            self.turns_pawnless,
            self.turns_sat_out,
            self.turns_unbuilt,
            self.bulldozed,
            self.tunnels,
        ]

    def snapshot(self) -> list[int]:
        claims: list[int] = [self.ride_claims, self.cells_at_claim, self.short_claims, self.ending]
        return claims + self.events()

    def metrics(self, park: Park, columns: list[int], width: i64) -> list[float]:
        """Returns the game's metrics. The last `width` are points by item, indexed by `columns`."""
        points, claims = [0] * width, [0] * width
        rides: i64 = 0
        cells: i64 = 0
        worthless: i64 = 0
        for pawn in park.pawns:
            item, scored = park.halves[pawn.cell].item, worth(park, pawn.cell)
            points[columns[item.number]] += scored
            claims[columns[item.number]] += 1
            if not scored:
                worthless += 1
            if item.ride:
                rides += 1
                cells += _queue_length(park, pawn.cell)
        values = [
            mean(self.cells_at_claim, self.ride_claims),
            mean(cells, rides),
            mean(self.short_claims, self.ride_claims),
            mean(worthless, len(park.pawns)),
        ]
        values += [float(count) for count in self.events()]
        for ending in (BY_PAWNS, BY_DECK, BY_STANDSTILL):
            values.append(1.0 if self.ending == ending else 0.0)
        return values + [mean(points[column], claims[column]) for column in range(width)]


def _queue_length(park: Park, ride: i64) -> i64:
    queue = park.queue_of(ride)
    return 0 if queue is None else len(queue.cells)
