"""What the games of one setup share beyond the equipment: the kinds of pieces, and their faces."""

import re
from typing import Any

from rules.fields import half_width
from rules.games.free_table.equipment import Equipment, Zone
from rules.games.free_table.play.lying import LOOSE, Lying
from rules.tabletop.knowing.knowledge import Catalog

USUAL_SORTS = ("Deck order", "Name", "Colour")
# A move has five bits to name one.
MAX_SORTS = 32


def _by_value(text: str) -> tuple[int, float, str]:
    """Sorts numbers by their size, then words, and last the cards that have no such cell."""
    text = half_width(text).replace("−", "-").casefold()
    if match := re.match(r"[+-]?\d+(\.\d+)?", text):
        return 0, float(match[0]), text
    return 1 if text else 2, 0, text


class Stock:
    """A kind is a design and an owner: two players' copies of a card go home to different decks."""

    def __init__(self, equipment: Equipment) -> None:
        self.equipment = equipment
        designs, pieces = equipment.designs, equipment.pieces
        self.kinds = list(dict.fromkeys((piece.design, piece.seat) for piece in pieces))
        kind_of = {kind: number for number, kind in enumerate(self.kinds)}
        # Players tell hidden pieces apart by their backs, which need not follow the decks.
        numbers: dict[str, int] = {}
        self.backs = [numbers.setdefault(d.back.get("back", ""), len(numbers)) for d in designs]
        self.catalog = Catalog(
            [kind_of[piece.design, piece.seat] for piece in pieces],
            [self.backs[piece.design] for piece in pieces],
        )
        self.fronts = [designs[design].front | _whose(seat) for design, seat in self.kinds]
        self._cells = [design.cells for design in designs]
        columns = dict.fromkeys(name for each in self._cells for name in each)
        self.sorts = [*USUAL_SORTS, *columns][:MAX_SORTS]

    def front(self, card: Lying) -> dict[str, Any]:
        if card.number == LOOSE:
            return self.equipment.token_fronts[card.design] | _whose(card.seat)
        return self.fronts[self.catalog.kinds[card.number]]

    def shape(self, card: Lying) -> str:
        return "token" if card.number == LOOSE else self.equipment.designs[card.design].shape

    def has_back(self, card: Lying) -> bool:
        return card.number != LOOSE and self.equipment.designs[card.design].imprint is not None

    def fits(self, card: Lying, zone: Zone) -> bool:
        """A loose token lies only on a board, and a pawn only where it can be seen."""
        if card.number == LOOSE:
            return zone.kind == "board"
        return zone.kind not in ("closed", "hand") or self.has_back(card)

    def sort_key(self, by: int, card: Lying) -> tuple[object, ...]:
        design = self.equipment.designs[card.design]
        usual = ("", design.row.name, design.front.get("color", ""))
        text = usual[by] if by < len(usual) else self._cells[card.design].get(self.sorts[by], "")
        return *_by_value(text), design.deck, card.design


def _whose(seat: int | None) -> dict[str, int]:
    return {} if seat is None else {"seat": seat}
