"""The half of an author's game that holds its parts: it copies, redeals and lists them."""

from typing import TYPE_CHECKING, Any

from rules.engine.rng import Rng
from rules.engine.state import State
from rules.tabletop.cards import Card
from rules.tabletop.moves import plain
from rules.tabletop.parts import Counter, Die, Grid, Part, Zone
from rules.tabletop.redeal import redeal_cards

if TYPE_CHECKING:
    from rules.tabletop.setup import Kit


class Tabletop(State):
    def __init__(self, kit: "Kit", rng: Rng, events: list[dict[str, Any]] | None) -> None:
        super().__init__(kit.players, kit.settings.turn_limit, rng, events)
        self.kit = kit
        self.parts: list[Part] = []
        # The cards that nobody has seen yet, for usage counts. Clones leave this empty.
        self.unseen: set[Card] = set()
        # The cards that the rules have taken out of a part, and not yet put into another.
        self.loose: list[Card] = []

    def checked(self, seat: int) -> int:
        if not (isinstance(seat, int) and 0 <= seat < self.players):
            raise ValueError(f"There is no seat {seat!r}. They are 0 to {self.players - 1}.")
        return seat

    def settle(self) -> None:
        """Ends a move, or the set-up, that has left cards loose."""
        self.loose.clear()

    def offer_seen(self) -> None:
        for card in self.kit.cards:
            if card not in self.unseen:
                self.offer(card._component)

    def copy_parts(self, original: "Tabletop") -> None:
        self.parts = [part._copy(self) for part in original.parts]

    def redeal_parts(self, viewer: int, rng: Rng) -> None:
        redeal_cards([part for part in self.parts if type(part) is Zone], viewer, rng)

    def parts_snapshot(self) -> list[Any]:
        return [plain(_contents(part)) for part in self.parts]

    def card_places(self) -> list[tuple[Card, Part]]:
        """Lists each card that lies in a part, with that part."""
        holders = (part for part in self.parts if isinstance(part, Zone | Grid))
        return [(each, part) for part in holders for each in _contents(part) if type(each) is Card]

    def pieces(self) -> list[str]:
        """Names the cards in all parts. A card kept anywhere else counts as lost."""
        return [card.name for card, _ in self.card_places()]


def _contents(part: Part) -> Any:
    if isinstance(part, Zone):
        return part._cards
    if isinstance(part, Grid):
        return part._cells
    assert isinstance(part, Counter | Die)
    return [part.value, part._rolls] if isinstance(part, Die) else part.value
