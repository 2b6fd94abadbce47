"""The zones, counters and dice of a table for so many players, and the cards upon it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.engine.state import REFEREE
from rules.games.free_table import names
from rules.games.free_table.faces import backs, deck_names, designs
from rules.games.free_table.settings import (
    MAX_COUNTERS,
    MAX_OWN,
    MAX_SHARED,
    FreeCard,
    FreeSettings,
)

Kind = Literal["closed", "open", "row", "hand"]


class Lying(NamedTuple):
    """One physical card in a zone."""

    design: int
    # Moves name a card by this. It gets a new one whenever it moves or turns, so a move that comes
    # too late misses it, and nobody can follow it through a hand. In a closed pile it is 0.
    handle: int = 0
    up: bool = False


@dataclass(frozen=True)
class Zone:
    """A place for cards. A "closed" pile lies face down, and an "open" one face up."""

    name: str
    kind: Kind
    owner: int | None = None

    def shows(self, card: Lying, viewer: int) -> bool:
        return card.up or viewer == REFEREE or (viewer == self.owner and self.kind != "closed")

    def lets_touch(self, card: Lying, seat: int) -> bool:
        return card.up or self.owner in (None, seat)


@dataclass(frozen=True)
class Counter:
    name: str
    start: int
    owner: int | None = None


class Equipment:
    """Lists a table's parts. The decks' piles are the first zones, and a seat's hand its last."""

    def __init__(self, settings: FreeSettings, rows: tuple[FreeCard, ...], players: int) -> None:
        self.players, self.turn_limit = players, settings.turn_limit
        self.hand_size = settings.hand_size
        self.designs, self.backs = designs(settings, rows), backs(rows)
        self.dice = names.dice(settings.dice)
        self.zones = [Zone(name, "closed") for name in deck_names(rows)]
        self._add(MAX_SHARED, None, settings.face_down_piles, settings.face_up_piles, settings.rows)
        self.counters = [Counter(*each) for each in names.counters(settings.counters, MAX_COUNTERS)]
        own_counters = names.counters(settings.player_counters, MAX_COUNTERS)
        self.hands: list[int] = []
        self.scores: list[int] = []
        for seat in range(players):
            piles = settings.player_face_down_piles, settings.player_face_up_piles
            self._add(MAX_OWN, seat, *piles, settings.player_rows)
            self.hands.append(len(self.zones))
            self.zones.append(Zone("Hand", "hand", seat))
            self.scores += [len(self.counters)] if own_counters else []
            self.counters += [Counter(name, start, seat) for name, start in own_counters]

    def _add(self, most: int, owner: int | None, closed: str, open_: str, rows: str) -> None:
        kinds: dict[Kind, str] = {"closed": closed, "open": open_, "row": rows}
        for kind, text in kinds.items():
            self.zones += [Zone(name, kind, owner) for name in names.zone_names(text, most)]
