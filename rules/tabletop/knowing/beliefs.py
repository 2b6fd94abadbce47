"""What one viewer knows of the cards at one moment.

A set of cards is an int with a bit for each card's number. A viewer is *sure* of some cards. The
others are in groups, each saying "these faces are somewhere among those physical cards". The true
deal always fits the groups, but the groups depend only on what the viewer has observed.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import index
from typing import Any, SupportsIndex

# The physical cards among which a group's faces are, and whether the table still displays them.
Among = tuple[int, bool]


def as_set(cards: Iterable[SupportsIndex]) -> int:
    found = 0
    for card in cards:
        found |= 1 << index(card)
    return found


def members(cards: int) -> Iterator[int]:
    """Yields the numbers of a set's cards, in rising order."""
    while cards:
        lowest = cards & -cards
        yield lowest.bit_length() - 1
        cards ^= lowest


def _sets(labels: Sequence[int]) -> dict[int, int]:
    found: dict[int, int] = {}
    for card, label in enumerate(labels):
        found[label] = found.get(label, 0) | 1 << card
    return found


class Catalog:
    """The cards of a game, by number. Copies share a kind, and the cards of a deck share a back."""

    def __init__(self, kinds: Sequence[int], backs: Sequence[int]) -> None:
        self.kinds, self.backs = kinds, backs
        copies, decks = _sets(kinds), _sets(backs)
        self.copies_of = [copies[kind] for kind in kinds]
        self.deck_of = [decks[back] for back in backs]
        self.decks = [decks[back] for back in sorted(decks)]


class Belief:
    """One viewer's knowledge. States share it, so only a fresh `copy` is ever changed."""

    __slots__ = ("catalog", "groups", "jumbled", "prepared", "sure")

    def __init__(self, catalog: Catalog) -> None:
        """Makes the belief of a viewer who has seen only the backs."""
        self.catalog = catalog
        self.sure = 0
        # A face is named by a card that has it. Copies are alike, so any of them may stand for it.
        self.groups: dict[Among, int] = {(deck, False): deck for deck in catalog.decks}
        # The cards that were mixed with other decks', so that the order of their backs is unknown.
        self.jumbled = 0
        # The last redeal's preparations, since a search deals one position anew many times.
        self.prepared: Any = None

    def copy(self) -> "Belief":
        twin = object.__new__(Belief)
        twin.catalog, twin.sure, twin.jumbled = self.catalog, self.sure, self.jumbled
        twin.groups, twin.prepared = self.groups.copy(), None
        return twin

    def see(self, cards: Sequence[int]) -> None:
        news = [card for card in cards if not self.sure >> card & 1]
        while news:
            holders = self._holders(news)
            for card in news:
                self._identify(card, holders[self.catalog.kinds[card]])
            groups: dict[Among, int] = {}
            for (among, displayed), faces in self.groups.items():
                if faces:
                    _add(groups, (among & ~self.sure, displayed), faces)
            self.groups = groups
            news = self._evident()

    def _holders(self, cards: Sequence[int]) -> defaultdict[int, list[Among]]:
        """Lists, for each kind of these cards, the groups that have such a face."""
        kinds, copies_of, wanted = self.catalog.kinds, self.catalog.copies_of, 0
        for card in cards:
            wanted |= copies_of[card]
        holders: defaultdict[int, list[Among]] = defaultdict(list)
        for key, faces in self.groups.items():
            faces &= wanted
            while faces:
                last = faces.bit_length() - 1
                holders[kinds[last]].append(key)
                faces &= ~copies_of[last]
        return holders

    def _evident(self) -> list[int]:
        """Finds the remembered cards that can be nowhere else, such as the last one of a hand."""
        return [
            card
            for (among, displayed), faces in self.groups.items()
            if displayed
            and among.bit_count() == faces.bit_count()
            and not among & self.jumbled
            and not faces & ~self.catalog.copies_of[faces.bit_length() - 1]
            for card in members(among)
        ]

    def _identify(self, card: int, holders: list[Among]) -> None:
        groups, bit, copies = self.groups, 1 << card, self.catalog.copies_of[card]
        if self.sure & bit:
            return
        fitting = [key for key in holders if key[0] & bit and groups[key] & copies]
        # Nobody can tell copies apart, so take it for the one of which most was known.
        best = min(fitting, key=lambda key: (key[0].bit_count(), not key[1]))
        if not groups[best] & bit:
            home = next(key for key in holders if groups[key] & bit)
            swapped = bit | _one_of(groups[best] & copies)
            groups[home] ^= swapped
            groups[best] ^= swapped
        groups[best] ^= bit
        for key in fitting:
            if best[0] & ~key[0]:
                # If it was this group's copy after all, then the other is still where it was.
                face = _one_of(groups[key] & copies)
                groups[key] ^= face
                _add(groups, wider := (key[0] | best[0], key[1]), face)
                if wider not in holders:
                    holders.append(wider)
        self.sure |= bit
        self.jumbled &= ~bit

    def mix(self, cards: int, displayed: bool) -> None:
        """Loses track of which of these cards is which. Their backs still tell the decks apart."""
        deck_of = self.catalog.deck_of
        groups: dict[Among, int] = {}
        for key, faces in self.groups.items():
            among = key[0]
            if among & cards:
                key = (among | cards & deck_of[among.bit_length() - 1], key[1] and displayed)
            _add(groups, key, faces)
        if lost := self.sure & cards:
            for deck in self.catalog.decks:
                if lost & deck:
                    _add(groups, (cards & deck, displayed), lost & deck)
            self.sure ^= lost
        if cards & self.jumbled or cards & ~deck_of[cards.bit_length() - 1]:
            self.jumbled |= cards
        self.groups = groups

    def remembered(self, cards: int) -> list[int]:
        faces = self.sure & cards
        for (among, displayed), group in self.groups.items():
            if displayed and not among & ~cards:
                faces |= group
        return sorted(self.catalog.kinds[card] for card in members(faces))

    def renumber(self, replaced: Mapping[int, int]) -> None:
        """Follows a redeal, which put the card `replaced[n]` where the card n lay."""

        def moved(cards: int) -> int:
            return sum(1 << replaced.get(card, card) for card in members(cards))

        self.groups = {(moved(key[0]), key[1]): faces for key, faces in self.groups.items()}
        self.jumbled = moved(self.jumbled)


def _one_of(cards: int) -> int:
    return cards & -cards


def _add(groups: dict[Among, int], key: Among, faces: int) -> None:
    groups[key] = groups.get(key, 0) | faces
