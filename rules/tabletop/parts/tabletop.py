"""The half of an author's game that holds its parts: it copies, redeals and lists them."""

from collections.abc import Iterable, Set
from typing import TYPE_CHECKING, Any
from weakref import proxy

from rules.engine.rng import Rng
from rules.engine.state import State
from rules.tabletop.knowing.knowledge import Knowledge
from rules.tabletop.parts.basic import Part
from rules.tabletop.parts.cards import Card, Piece
from rules.tabletop.parts.holders import Marks
from rules.tabletop.parts.journal import SHOW, Entry
from rules.tabletop.parts.memory import Memory, caught_up
from rules.tabletop.parts.moves import plain
from rules.tabletop.parts.redeal import redeal_cards
from rules.tabletop.parts.tapes import Tape

if TYPE_CHECKING:
    from rules.tabletop.setup import Kit

_NOTHING_READ = Memory()


class Tabletop(State):
    # On a subclass of a compiled class, slots are twice as fast as other attributes.
    __slots__ = (
        "journal",
        "kit",
        "layout",
        "markers",
        "marks",
        "memory",
        "parts",
        "shown",
        "tape",
        "unseen",
    )

    def __init__(self, kit: "Kit", rng: Rng, events: list[dict[str, Any]] | None) -> None:
        super().__init__(kit.players, kit.settings.turn_limit, rng, events)
        self.kit = kit
        self.parts: list[Part] = []
        # The line and place of each part that the author has laid out, by its number.
        self.layout: dict[int, tuple[int, int]] = {}
        self.marks: dict[Piece, Marks] = {}
        # How many pawns and tokens have been made.
        self.markers = 0
        # The cards that nobody has seen yet, for usage counts. Clones leave this empty.
        self.unseen: set[Card] = set()
        self.journal: list[Entry] = []
        self.memory = _NOTHING_READ
        # Whether the rules have shown a hidden card to anyone.
        self.shown = False
        # While an effect with choices runs, all secret chance passes through this.
        self.tape: Tape | None = None

    def checked(self, seat: int) -> int:
        if not (isinstance(seat, int) and 0 <= seat < self.players):
            raise ValueError(f"There is no seat {seat!r}. They are 0 to {self.players - 1}.")
        return seat

    @property
    def knowledge(self) -> Knowledge | None:
        """Who knows which card, or None if all know just what they see. Never change it."""
        memory = self.memory
        if memory.read < len(self.journal):
            memory = self.memory = caught_up(self)
        return memory.knowledge

    def show(self, cards: Iterable[Card], viewers: int) -> None:
        self.journal.append((SHOW, viewers, tuple(cards)))
        self.shown = True

    def shows_known(self) -> bool:
        """Whether views show the hidden cards that their viewers know.

        Rules can keep a secret by doing nothing, as in a pretended swap, which no journal notes.
        So unless the Game says, only rules that show cards are taken to expect it.
        """
        return self.shown if self.kit.show_known is None else self.kit.show_known

    def offer_seen(self) -> None:
        """Counts the cards that came into play, at the end of a simulated game."""
        unseen, offer = self.unseen, self.offer
        for card in self.kit.cards:
            if card not in unseen:
                offer(card._component)

    def let_go(self) -> None:
        """Lets a finished game be freed at once, like a clone."""
        game = proxy(self)
        for part in self.parts:
            part._game = game

    def copy_parts(self, original: "Tabletop") -> None:
        # With no cycle, a bot's clone is freed at once. The garbage collector would take a fifth
        # of a search's time. So a clone's parts work only as long as somebody holds the clone.
        game = proxy(self)
        self.parts = [part._copy(game) for part in original.parts]
        self.layout, self.markers = original.layout, original.markers
        self.marks, self.shown = original.marks.copy(), original.shown
        memory = original.memory
        self.journal = original.journal[memory.read :]
        if memory.read:
            blank = memory.knowledge is None and not memory.muddled
            memory = (
                _NOTHING_READ if blank else Memory(0, memory.knowledge, memory.muddled, memory.held)
            )
        self.memory = memory

    def redeal(self, viewer: int, rng: Rng) -> State:
        # Read the journal here, or each of many copies would have to.
        _ = self.knowledge
        return super().redeal(viewer, rng)

    def redeal_parts(self, viewer: int, rng: Rng, kept: Set[Card] = frozenset()) -> None:
        if knowledge := self.knowledge:
            knowledge, memory = knowledge.copy(), self.memory
            self.memory = Memory(memory.read, knowledge, False, memory.held)
        redeal_cards(self, knowledge, viewer, rng, kept)

    def parts_snapshot(self) -> list[Any]:
        parts = [plain(part._snapshot()) for part in self.parts]
        # Marks and markers are left out while there are none: stored digests depend on that.
        if self.marks or self.markers:
            parts.append([self.markers, sorted(map(plain, self.marks.items()), key=repr)])
        return parts

    def card_places(self) -> list[tuple[Card, Part]]:
        """Lists each card that lies in a part, with that part."""
        return [(each, part) for part in self.parts for each in part._held() if type(each) is Card]

    def pieces(self) -> list[str]:
        """Names the cards in all parts. A card kept anywhere else counts as lost."""
        return [card.name for card, _ in self.card_places()]
