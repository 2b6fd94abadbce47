"""Free Table's state. Anyone may act at any time: `seat` only shows whose turn it is."""

from itertools import islice
from typing import Any

from rules.engine.rng import Rng, seeded
from rules.engine.state import NOBODY, Setup, State
from rules.games.free_table.equipment import Equipment
from rules.games.free_table.metrics import DISCARDED, DRAWN, PLAYED
from rules.games.free_table.moves import (
    FIRST_VERBS,
    HANDLE,
    LATER_VERBS,
    STAMP,
    Verb,
    public_part,
    read,
)
from rules.games.free_table.play import dealing, listing, rights
from rules.games.free_table.play.labels import label
from rules.games.free_table.play.lying import (
    LOOSE,
    Lying,
    Place,
    in_play,
    lets_touch,
    numbers,
    shows,
)
from rules.games.free_table.play.playing import play
from rules.games.free_table.play.stock import Stock
from rules.games.free_table.views import view_of
from rules.tabletop.knowing.knowledge import Knowledge

# For each verb, `legal_moves` lists at most so many moves, or makes so many tries at a sample.
MAX_LISTED = 1000
TRIES = 4
# Past this, handles start again from 1. No one move uses up the rest.
LAST_HANDLE = 2**HANDLE - 2**13


class FreeState(State):
    def __init__(self, stock: Stock, rng: Rng, events: list[dict[str, Any]] | None) -> None:
        self.stock: Stock = stock
        self.equipment: Equipment = stock.equipment
        equipment = self.equipment
        super().__init__(equipment.players, equipment.turn_limit, rng, events)
        # By zone, with the top card last.
        self.cards: list[list[Lying]] = [[] for _ in equipment.zones]
        self.knowledge = Knowledge(stock.catalog, equipment.players)
        self.shuffles = [0] * len(equipment.zones)
        # A move that names cards by their places quotes its zone's stamp, which changes with them.
        self.stamps = [1] * len(equipment.zones)
        # Who is searching which pile. Until they stop it is not to be touched, lest they learn
        # what somebody draws.
        self.searchers: dict[int, int] = {}
        # Who asks to see whose hand, and the handles that each seat has picked.
        self.asks: tuple[tuple[int, int], ...] = ()
        self.picks: dict[int, tuple[int, ...]] = {}
        self.last_handle = 0
        self.rounds: int = 0
        # How many moves of the later verbs all have seen made, and what they saw of the last. A
        # look or a draw from the bottom leaves no other open trace in the position.
        self.deeds, self.last_deed = 0, 0
        self.counts = [counter.start for counter in equipment.counters]
        self.faces = [len(die.faces) - 1 for die in equipment.dice]
        self.rolls = [0] * len(equipment.dice)
        self.won: list[int] = []
        # Counts for each card design. They are statistics, and not part of the position.
        self.tally: dict[tuple[int, int], int] = {}

    # Who may do what

    def to_move(self) -> list[int]:
        return [] if self.seat == NOBODY else list(range(self.players))

    def legal_moves(self, seat: int) -> list[int]:
        """Returns some moves of every verb that has any. Only `allows` knows them all."""
        moves = [
            move
            for verb in FIRST_VERBS
            for move in islice(listing.in_order(self, seat, verb), MAX_LISTED)
        ]
        sampler = listing.Sampler(self, seat, seeded(self.last_handle + self.deeds, seat))
        tries = dict.fromkeys(sampler.move(verb) for verb in LATER_VERBS for _ in range(TRIES))
        return moves + [move for move in tries if self.allows(seat, move)]

    def listed_moves(self, seat: int) -> list[int]:
        lists = (listing.in_order(self, seat, verb) for verb in FIRST_VERBS)
        return [move for moves in lists for move in islice(moves, 1)]

    def why_not(self, seat: int, move: int) -> str:
        return rights.why_not(self, seat, read(move))

    def allows(self, seat: int, move: int) -> bool:
        return not self.why_not(seat, move)

    def asks_anew(self, seat: int, before: State) -> bool:
        """A move that was meant for the last round, such as showing a hand, misses the new one."""
        return isinstance(before, FreeState) and before.rounds != self.rounds

    def _locate(self, handle: int) -> Place | None:
        for source, zone in enumerate(self.equipment.zones if handle else ()):
            if zone.kind != "closed":
                for index, card in enumerate(self.cards[source]):
                    if card.handle == handle:
                        return source, index
        return None

    def find(self, handle: int, seat: int) -> Place | None:
        """Finds a card that this seat may touch."""
        if (place := self._locate(handle)) is None:
            return None
        zone, card = self.equipment.zones[place[0]], self.cards[place[0]][place[1]]
        return place if lets_touch(zone, card, seat) else None

    def find_in_play(self, handle: int) -> Place | None:
        place = self._locate(handle)
        return place if place and in_play(self.equipment.zones[place[0]]) else None

    def place_of(self, handle: int) -> Place:
        """Finds a card that a legal move names."""
        place = self._locate(handle)
        assert place is not None
        return place

    # Playing

    def apply(self, seat: int, move: int) -> None:
        made = read(move)
        if made.verb in LATER_VERBS and not self._is_quiet(seat, made.verb, made.what, made.to):
            self.deeds, self.last_deed = self.deeds + 1, public_part(made)
        play(self, seat, made)
        # A table that has only used the first verbs has room for longer handles.
        if self.last_handle > LAST_HANDLE and self.deeds:
            self._renumber()

    def _is_quiet(self, seat: int, verb: int, what: int, to: int) -> bool:
        if verb == Verb.PUT:
            return self.place_of(what)[0] == to == self.equipment.hands[seat]
        return verb in (Verb.PICK, Verb.SORT)

    def new_handle(self) -> int:
        self.last_handle += 1
        return self.last_handle

    def _renumber(self) -> None:
        self.last_handle, self.picks = 0, {}
        self.cards = [
            [card._replace(handle=self.new_handle()) if card.handle else card for card in cards]
            for cards in self.cards
        ]

    def restamp(self, zone: int) -> None:
        """Stamps run from 1 round to 1 again, since a move quotes 0 for any."""
        self.stamps[zone] = self.stamps[zone] % (2**STAMP - 1) + 1

    # The end

    def winners(self) -> list[int]:
        return self.won

    def scores(self) -> list[float] | None:
        return [float(self.counts[index]) for index in self.equipment.scores] or None

    def metrics(self) -> list[float]:
        counts = self.card_counts().values()
        return [float(sum(each[what] for each in counts)) for what in (DRAWN, PLAYED)]

    def card_counts(self) -> dict[str, list[int]]:
        return {
            design.key: [self.tally.get((index, what), 0) for what in (DRAWN, PLAYED, DISCARDED)]
            for index, design in enumerate(self.equipment.designs)
            if design.imprint
        }

    # What a viewer is told

    def view(self, viewer: int) -> dict[str, Any]:
        return view_of(self, viewer)

    def decision(self, seat: int) -> str:
        return "Since their last action"

    def label(self, seat: int, move: int) -> str:
        return label(self, seat, read(move))

    def move_details(self, seat: int, move: int) -> dict[str, Any]:
        return {"verb": Verb(read(move).verb).name.lower()}

    def example_move(self, seat: int, rng: Rng) -> int:
        return listing.example(self, seat)

    # Copies, with which an undo finds out whether a secret was shown

    def clone(self) -> "FreeState":
        twin = FreeState(self.stock, self.rng.clone(), None)
        twin.copy_progress(self)
        twin.cards = [cards.copy() for cards in self.cards]
        for name in _CHANGED_IN_PLACE:
            setattr(twin, name, getattr(self, name).copy())
        twin.asks, twin.last_handle, twin.rounds = self.asks, self.last_handle, self.rounds
        twin.deeds, twin.last_deed = self.deeds, self.last_deed
        return twin

    def estimate(self, seat: int) -> float:
        return float(self.counts[self.equipment.scores[seat]]) if self.equipment.scores else 0.0

    def shuffle_hidden(self, viewer: int, rng: Rng) -> None:
        """Deals the faces anew. Handles, tokens and all else stay with the places."""
        zones, pieces = self.equipment.zones, self.equipment.pieces
        hidden = [
            [index for index, card in enumerate(cards) if not shows(zone, card, viewer)]
            for zone, cards in zip(zones, self.cards, strict=True)
        ]
        now = [[self.cards[at][index].number for index in each] for at, each in enumerate(hidden)]
        piles = [at for at, zone in enumerate(zones) if zone.kind == "closed"]
        dealt = self.knowledge.redeal(viewer, now, piles, rng)
        for cards, indexes, found in zip(self.cards, hidden, dealt, strict=True):
            for index, new in zip(indexes, found, strict=True):
                piece = pieces[new]
                cards[index] = Lying(
                    piece.design, cards[index].handle, False, piece.seat, *cards[index][4:-1], new
                )
        # The others now know nothing, but they still see what lies before their eyes.
        for zone, cards in zip(zones, self.cards, strict=True):
            self.knowledge.see(numbers([card for card in cards if card.up]))
            if zone.owner is not None and zone.kind != "closed":
                self.knowledge.see(numbers(cards), 1 << zone.owner)

    def snapshot(self) -> Any:
        cards = [[card.stored() for card in cards] for cards in self.cards]
        searches = sorted(self.searchers.items())
        open_facts = [self.shuffles, searches, self.counts, self.faces, self.rolls, self.won]
        # Stored digests were made without these, so they count only once they are in use.
        later = [self.deeds, self.last_deed, self.rounds, self.asks, sorted(self.picks.items())]
        return [cards, self.last_handle, *open_facts, *(later if any(later) else ())]

    def pieces(self) -> list[str]:
        """Leaves out loose tokens, whose supply is endless."""
        designs = self.equipment.designs
        return [
            designs[card.design].key + ("" if card.seat is None else f" of seat {card.seat}")
            for cards in self.cards
            for card in cards
            if card.number != LOOSE
        ]


_CHANGED_IN_PLACE = (
    *("knowledge", "shuffles", "stamps", "searchers", "picks"),
    *("counts", "faces", "rolls", "won", "tally"),
)


class FreeSetup(Setup):
    def __init__(self, equipment: Equipment) -> None:
        self.equipment, self.stock = equipment, Stock(equipment)

    def start(self, rng: Rng, events: list[dict[str, Any]] | None) -> FreeState:
        state = FreeState(self.stock, rng, events)
        dealing.set_up(state)
        return state
