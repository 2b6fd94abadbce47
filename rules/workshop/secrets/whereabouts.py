"""Follows the cards through the machine's journal, and says what each entry showed and mixed.

A card is its number here, and a set of cards an int with a bit for each. Everybody sees from which
place of a pile or a row a card is taken, unless chance picked it.
"""

from collections.abc import Iterator, Mapping

from librt.vecs import vec
from mypy_extensions import i64

from rules.tabletop.knowing.beliefs import members
from rules.tabletop.knowing.knowledge import MIX, SEE, SHUFFLE, Step
from rules.workshop.linking import Linked
from rules.workshop.machine import layout
from rules.workshop.machine.layout import BAG, BOARD, EVERYONE, HAND, PILE, ROW

Entry = tuple[int, int, int, int]


def entries(journal: vec[i64]) -> Iterator[Entry]:
    words = iter(journal)
    return zip(words, words, words, words, strict=True)


class Zones:
    """The facts of one linked game's zones, by their records."""

    def __init__(self, linked: Linked) -> None:
        self._mem, self._rom = mem, rom = linked.image.mem, linked.image.rom
        placed = (each for each in linked.placed if each.type.kind in ("zone", "board"))
        records = [linked.box, *(each.records[0] for each in placed if each.records)]
        self.kind = {zone: rom[mem[zone] + layout.KIND] for zone in records}
        self.seen_by = {zone: rom[mem[zone] + layout.SEEN_BY] for zone in records}

    def around(self, place: int) -> int:
        """Returns a cell's board, or else the zone itself."""
        return place if place in self.kind else self._rom[self._mem[place] + layout.ITS_BOARD]


class Whereabouts:
    """Where each card lies and who sees it, as the machine had it after some of the journal."""

    __slots__ = ("doubts", "down", "eyes", "held", "loose", "revealed", "where", "zones")

    def __init__(self, zones: Zones, mem: vec[i64], records: Mapping[int, int]) -> None:
        """Reads a game's memory, given the record of each card's number."""
        self.zones = zones
        cards = [records[number] for number in range(len(records))]
        self.where = [mem[card + layout.ZONE] for card in cards]
        self.eyes = [mem[card + layout.EYES] for card in cards]
        self.held = dict.fromkeys(zones.kind, 0)
        self.down = self.revealed = 0
        for number, card in enumerate(cards):
            self.held[self.where[number]] |= 1 << number
            self.down |= mem[card + layout.DOWN] << number
            if self.eyes[number] != self.plain_eyes(number):
                self.revealed |= 1 << number
        # For each zone, how many of the next cards to leave it were picked by chance; and the
        # cards among which the latest of those have gone out of sight.
        self.doubts: dict[int, int] = {}
        self.loose = 0

    def copy(self) -> "Whereabouts":
        twin = object.__new__(Whereabouts)
        twin.zones, twin.where, twin.eyes = self.zones, self.where.copy(), self.eyes.copy()
        twin.held, twin.doubts = self.held.copy(), self.doubts.copy()
        twin.down, twin.revealed, twin.loose = self.down, self.revealed, self.loose
        return twin

    def plain_eyes(self, card: int) -> int:
        """Returns who sees a card where it lies, without any `reveal`."""
        if self.down >> card & 1:
            return 0
        zone = self.where[card]
        return EVERYONE if self.zones.kind[zone] == ROW else self.zones.seen_by[zone]

    def sightings(self, cards: int) -> list[Step]:
        """Returns the steps in which these cards are seen by all who have their eyes on them."""
        by_viewers: dict[int, list[int]] = {}
        for card in members(cards):
            if viewers := self.eyes[card]:
                by_viewers.setdefault(viewers, []).append(card)
        return [(SEE, seen, viewers) for viewers, seen in sorted(by_viewers.items())]

    def read(self, entry: Entry, steps: list[Step]) -> None:
        """Follows one entry of the journal, and adds to `steps` what it does to knowledge."""
        kind, first, second, how = entry
        if kind == layout.MOVED:
            self._move(first, self.zones.around(second), how & layout.FACE_DOWN, steps)
        elif kind == layout.SHUFFLED:
            self._shuffle(first, steps)
        elif kind == layout.SHOWN:
            self.revealed |= 1 << first
            self._show(first, self.eyes[first] | second, steps)
        elif kind == layout.FLIPPED:
            self.down = self.down & ~(1 << first) | second << first
            self._show(first, 0 if second else EVERYONE, steps)
        else:
            self.doubts[first] = self.doubts.get(first, 0) + second

    def _show(self, card: int, eyes: int, steps: list[Step]) -> None:
        if news := eyes & ~self.eyes[card]:
            steps.append((SEE, (card,), news))
        self.eyes[card] = eyes

    def _mix(self, cards: int, viewers: int, steps: list[Step]) -> None:
        if viewers and cards & (cards - 1):
            steps.append((MIX, cards, viewers))

    def _move(self, card: int, zone: int, down: int, steps: list[Step]) -> None:
        zones, held, bit, source = self.zones, self.held, 1 << card, self.where[card]
        by_chance = self.doubts.get(source, 0)
        if by_chance:
            self.doubts[source] -= 1
            if zones.kind[source] == PILE and not zones.seen_by[source]:
                self._mix(held[source], EVERYONE, steps)
                steps += self.sightings(held[source])
        held[source] ^= bit
        held[zone] |= bit
        self.where[card], self.down = zone, self.down & ~bit | down << card
        self._show(card, eyes := 0 if down else zones.seen_by[zone], steps)
        kind = zones.kind[zone]
        if kind in (HAND, BAG):
            self._shuffle(zone, steps)
        if not by_chance:
            self.loose = 0
        elif eyes != EVERYONE:
            self.loose |= held[zone] if kind in (HAND, BAG) else bit
            self._mix(self.loose, EVERYONE, steps)
            steps += self.sightings(self.loose)

    def _shuffle(self, zone: int, steps: list[Step]) -> None:
        cards, kind, seen_by = self.held[zone], self.zones.kind[zone], self.zones.seen_by[zone]
        if cards & self.revealed:
            for card in members(cards & self.revealed):
                self.eyes[card] = self.plain_eyes(card)
            self.revealed &= ~cards
        if kind == HAND:
            # The others still remember what is among its cards.
            self._mix(cards, ~seen_by, steps)
        elif hidden := cards & self.down if kind in (ROW, BOARD) else 0 if seen_by else cards:
            steps.append((SHUFFLE, hidden, EVERYONE))
