"""Deals hidden cards anew, in a way that fits all that a viewer knows."""

from collections import defaultdict
from collections.abc import Sequence

from rules.engine.rng import Rng
from rules.tabletop.knowing.beliefs import Belief, as_set, members


class Dealer:
    """Makes any number of new deals of one position, for one viewer.

    It goes by places and never by the true cards' numbers, so its deals tell nothing of them.
    `piles` and `bags` are the indexes of the zones that show only their last back, and none.
    """

    def __init__(
        self,
        belief: Belief,
        zones: Sequence[Sequence[int]],
        piles: Sequence[int],
        bags: Sequence[int] = (),
    ):
        hidden = as_set(card for zone in zones for card in zone)
        backs, kinds = belief.catalog.backs, belief.catalog.kinds
        if elsewhere := (1 << len(kinds)) - 1 & ~hidden & ~belief.sure:
            belief = belief.copy()
            belief.see(list(members(elsewhere)))
        self._backs = backs
        self._zones = [list(zone) for zone in zones]
        # For each pile of several decks, the places of the backs whose order is unknown.
        self._jumbles: list[tuple[int, list[int]]] = []
        for pile in (*piles, *bags):
            zone = self._zones[pile]
            buried = zone if pile in bags else zone[:-1]
            places = [at for at, card in enumerate(buried) if belief.jumbled >> card & 1]
            cards = sorted((zone[at] for at in places), key=backs.__getitem__)
            if cards and backs[cards[0]] != backs[cards[-1]]:
                self._jumbles.append((pile, places))
                for at, card in zip(places, cards, strict=True):
                    zone[at] = card
        unsure = [card for zone in self._zones for card in zone if not belief.sure >> card & 1]
        copies: defaultdict[int, list[int]] = defaultdict(list)
        for card in sorted(unsure):
            copies[kinds[card]].append(card)
        # The narrowest groups choose first. Then groups within groups never get in each other's
        # way, and each of their deals is equally likely.
        groups = sorted(belief.groups.items(), key=lambda group: group[0][0].bit_count())
        self._among = [[card for card in unsure if key[0] >> card & 1] for key, _ in groups]
        self._faces = [
            [copies[kind].pop() for kind in sorted(kinds[card] for card in members(faces))]
            for _, faces in groups
        ]
        self._group_of = {each: group for group, faces in enumerate(self._faces) for each in faces}

    def deal(self, rng: Rng) -> tuple[list[list[int]], dict[int, int]]:
        """Returns the zones' new contents, and the card that replaces each unknown one."""
        replaced = self.match(rng)
        zones = [list(map(replaced.get, zone, zone)) for zone in self._zones]
        for pile, places in self._jumbles:
            self._jumble(zones[pile], places, rng)
        return zones, replaced

    @property
    def moves_backs(self) -> bool:
        """Whether a deal is more than its `match`, since it also interleaves decks anew."""
        return bool(self._jumbles)

    def match(self, rng: Rng) -> dict[int, int]:
        """Returns the card that replaces each unknown one."""
        replaced: dict[int, int] = {}
        for group, (among, faces) in enumerate(zip(self._among, self._faces, strict=True)):
            free = [card for card in among if card not in replaced] if replaced else among.copy()
            rng.shuffle(free)
            if len(free) < len(faces):
                faces = faces.copy()
                rng.shuffle(faces)
            replaced.update(zip(free, faces, strict=False))
            for face in faces[len(free) :]:
                self._make_room(replaced, group, face, rng)
        return replaced

    def _make_room(self, replaced: dict[int, int], group: int, face: int, rng: Rng) -> None:
        """Places a face whose places are all taken, by moving other groups' faces along."""
        group_of = self._group_of
        # For each group that was reached, the group that wants one of its places, and that place.
        wanted: dict[int, tuple[int, int] | None] = {group: None}
        queue = [group]
        for reached in queue:
            among = self._among[reached].copy()
            rng.shuffle(among)
            for place in among:
                if place not in replaced:
                    while step := wanted[reached]:
                        reached, left = step
                        replaced[place], place = replaced[left], left
                    replaced[place] = face
                    return
                if (other := group_of[replaced[place]]) not in wanted:
                    wanted[other] = reached, place
                    queue.append(other)
        raise AssertionError("The true deal fits the groups, so some deal does.")

    def _jumble(self, pile: list[int], places: list[int], rng: Rng) -> None:
        """Interleaves the decks of a pile anew. Each deck's cards keep their order."""
        decks: defaultdict[int, list[int]] = defaultdict(list)
        for at in reversed(places):
            decks[self._backs[pile[at]]].append(pile[at])
        backs = [self._backs[pile[at]] for at in places]
        rng.shuffle(backs)
        for at, back in zip(places, backs, strict=True):
            pile[at] = decks[back].pop()
