"""Games that are played only to be compared. Each move's journal and story are kept unworded.

A card is here the index of its record, which stays its own when hidden faces change places.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

from librt.vecs import vec
from mypy_extensions import i64

from rules.engine.rng import Rng
from rules.engine.state import NOBODY
from rules.tabletop.knowing.beliefs import members
from rules.tabletop.knowing.knowledge import SEE, SHUFFLE, Step
from rules.workshop.compiler.code import Choice, Site
from rules.workshop.linking import Linked
from rules.workshop.machine import layout
from rules.workshop.machine.limits import MAX_STEPS
from rules.workshop.machine.memory import Line
from rules.workshop.machine.options import open_end
from rules.workshop.machine.state import WrittenState
from rules.workshop.secrets.whereabouts import Whereabouts, Zones, entries
from rules.workshop.teller import WrittenTeller

_OF_A_CARD = (layout.MOVED, layout.SHOWN, layout.FLIPPED)
# A move costs 1, and 1 more for this many steps of the machine, or words of its journal.
STEPS_A_MOVE, WORDS_A_MOVE = 400, 24
# Options stay between the picks of choose_several(), and are read again after each.
OPTIONS_A_MOVE = 40


class Listener(WrittenTeller):
    """Counts the work of the games that it hears, and keeps the last move's story."""

    def __init__(self, linked: Linked) -> None:
        super().__init__(linked)
        self.story: Sequence[Line] = ()
        self.cost = 0.0

    def count_look(self) -> None:
        """Counts the work of reading a whole table."""
        self.cost += 2 + self.linked.image.cards / 25

    def narrate(self, state: WrittenState) -> None:
        self.story = state.story or ()


class Sightings:
    """A rough and quick stand-in for `Knowledge`. Each list has an item for each card."""

    def __init__(self, cards: Whereabouts, last: "Sightings | None" = None) -> None:
        self.cards = cards
        # Who follows it, who has seen it since it was shuffled, and that shuffle's number or 0.
        self.followers: list[int] = (last.followers if last else cards.eyes).copy()
        self.seers: list[int] = (last.seers if last else cards.eyes).copy()
        self.shuffles: list[int] = last.shuffles.copy() if last else [0] * len(cards.eyes)
        self.count: int = last.count if last else 0
        # In the latest move: who came to see each card; and each entry, with the zone that a moved
        # card left and those who could tell which card it was.
        self.sighted: dict[int, int] = {}
        self.entries: list[tuple[int, int, int, int, int, int]] = []

    def after(self, journal: vec[i64], index_of: Mapping[int, int]) -> "Sightings":
        new = Sightings(self.cards.copy(), self)
        cards, followers = new.cards, new.followers
        for kind, first, second, how in entries(journal):
            steps: list[Step] = []
            if kind in _OF_A_CARD:
                card = index_of.get(first, first)
                source, knew = cards.where[card], followers[card]
                cards.read((kind, card, second, how), steps)
                new.entries.append((kind, first, second, how, source, knew | cards.eyes[card]))
            else:
                cards.read((kind, first, second, how), steps)
                new.entries.append((kind, first, second, how, 0, 0))
            for step in steps:
                new._note(*step)
        return new

    def _note(self, what: int, cards: "int | Sequence[int]", viewers: int) -> None:
        eyes, self.count = self.cards.eyes, self.count + 1
        for card in members(cards) if isinstance(cards, int) else cards:
            if what == SEE:
                self.followers[card] |= viewers
                self.seers[card] |= viewers
                self.sighted[card] = self.sighted.get(card, 0) | viewers
            else:
                self.followers[card] &= ~viewers | eyes[card]
                if what == SHUFFLE:
                    self.seers[card], self.shuffles[card] = eyes[card], self.count


class Moment:
    """A game after `seat` has taken the option at `option`, in the moment `last`."""

    def __init__(
        self,
        teller: Listener,
        state: WrittenState,
        last: "Moment | None" = None,
        seat: int = NOBODY,
        option: int = 0,
    ) -> None:
        self.teller, self.state, self.last = teller, state, last
        self.seat, self.option = seat, option
        # The generator with which the move began.
        self.luck = state.rng
        self.journal, self.story = state.journal, teller.story
        # The cards' numbers that are not their records' indexes.
        self.index_of: Mapping[int, int] = last.index_of if last else {}

    @classmethod
    def unopened(cls, teller: Listener, rng: Rng) -> "Moment":
        linked, image = teller.linked, teller.linked.image
        state = WrittenState(image, teller, rng, None, image.mem[:], image.heap[:], vec[i64]())
        moment = cls(teller, state)
        records = dict(enumerate(linked.card_records))
        moment.sightings = Sightings(Whereabouts(Zones(linked), image.mem, records))
        return moment

    @cached_property
    def sightings(self) -> Sightings:
        assert self.last
        return self.last.sightings.after(self.journal, self.index_of)

    def copy(self) -> "Moment":
        """Returns a copy whose state may be tampered with."""
        twin = Moment(self.teller, self.state.clone())
        twin.sightings, twin.index_of = self.sightings, self.index_of
        return twin

    def then(self, seat: int, option: int, rng: Rng | None = None) -> "Moment":
        """Takes an option, or with NOBODY opens the game. It may raise a RulesFault."""
        state = self.state.clone()
        state.events, state.past = [], None
        state.rng = (luck := rng or self.state.rng).clone()
        try:
            state.advance(seat, option)
        finally:
            steps = max(state.spent - self.state.spent, MAX_STEPS - state.steps)
            self.teller.cost += 1 + steps / STEPS_A_MOVE + len(state.journal) / WORDS_A_MOVE
            self.teller.cost += int(state.used // state.image.stride) // OPTIONS_A_MOVE
        moment = Moment(self.teller, state, self, seat, option)
        moment.luck = luck
        return moment

    def options(self, seat: int) -> range:
        """Returns the places of the options that a seat may take."""
        state, player = self.state, self.state.image.seats[seat]
        if not state.waiting >> seat & 1:
            return range(0)
        return range(state.mem[player + layout.PICKED], open_end(state, player), state.image.stride)

    def is_picking(self) -> bool:
        """Whether some of a sealed choice's answers, or of several picks, are given already."""
        state, mem = self.state, self.state.mem
        asked = (each for seat, each in enumerate(state.image.seats) if state.asked >> seat & 1)
        return bool(state.waiting) and (
            state.waiting != state.asked
            or any(mem[each + layout.PICKED] > mem[each + layout.FIRST] for each in asked)
        )

    def site(self, option: int) -> Site:
        return self.teller.linked.program.sites[self.state.options[option + layout.SITE]]

    def choice(self, seat: int) -> Choice:
        choice = self.site(self.options(seat)[0]).choice
        assert choice
        return choice

    def moves(self) -> list[tuple[int, int]]:
        """Returns each seat and move that has led here."""
        found, moment = [], self
        while moment.last and moment.seat != NOBODY:
            found.append((moment.seat, moment.last.state.options[moment.option + layout.MOVE_ID]))
            moment = moment.last
        return found[::-1]
