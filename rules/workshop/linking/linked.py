"""What linking takes and gives: the rows in play, and an image with what its addresses mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.workshop.compiler.program import Program
from rules.workshop.language.kinds import Type
from rules.workshop.language.outline import Part
from rules.workshop.machine.memory import Image


@dataclass(frozen=True)
class Design:
    """A row that is in play. `row` counts as a spreadsheet does, and `cells` are by column."""

    sheet: str
    row: int
    copies: int
    cells: Mapping[str, Any]
    # What a view says of each copy, apart from its `piece`: face up, and face down.
    front: Mapping[str, Any] = field(default_factory=dict)
    back: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Placed:
    """One part of one owner, as it lies in memory."""

    part: Part
    # The address of its variable.
    address: int
    type: Type
    # Its owner's seat or team's index, or None on the table.
    owner: int | None = None
    # A zone's or a board's record, or the records of dice.
    records: tuple[int, ...] = ()
    # How many pawns are printed for it.
    copies: int = 1


@dataclass
class Linked:
    """An image, and what its addresses mean."""

    program: Program
    image: Image
    designs: Sequence[Design]
    # The parts of the table, teams and players, in the order declared for each owner.
    placed: list[Placed] = field(default_factory=list)
    # For each card's number, the index of its design, and the address of its facts.
    design_of: list[int] = field(default_factory=list)
    facts_of: list[int] = field(default_factory=list)
    teams: list[int] = field(default_factory=list)
    box: int = 0
    # The text of each name, by its number.
    texts: dict[int, str] = field(default_factory=dict)

    @property
    def card_records(self) -> range:
        image = self.image
        end = image.first_card + image.cards * image.card_size
        return range(image.first_card, end, image.card_size)
