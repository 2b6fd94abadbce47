"""Who knows which card. A game reports what is seen and mixed; views, logs and redeals ask.

A card is its number in the `Catalog`, or anything whose `__index__` gives that. Several viewers are
an int with the bit `1 << seat` for each, or `ALL`, which includes the spectator. So `~(1 << seat)`
is everyone else.
"""

from collections.abc import Iterable, Mapping, Sequence
from operator import index
from typing import Any, SupportsIndex

from rules.engine.rng import Rng
from rules.engine.state import REFEREE, SPECTATOR
from rules.tabletop.knowing.beliefs import Belief, Catalog, as_set, members
from rules.tabletop.knowing.dealing import Dealer

__all__ = ["ALL", "Catalog", "Knowledge"]

ALL = -1
SEE, MIX, SHUFFLE, REDEAL = range(4)
# What happened, to which cards, and for which viewers. Mixed cards may be given as a set.
Step = tuple[int, Any, int]
# A history longer than this is worked through for every viewer, so that it can be dropped.
MAX_HISTORY = 500


class _History:
    """The steps up to a moment, and the beliefs after them. Clones of a state share it."""

    __slots__ = ("before", "beliefs", "length", "steps")

    def __init__(self, before: "_History | None", steps: list[Step]) -> None:
        self.before, self.steps = before, steps
        self.length: int = len(steps) + (before.length if before else 0)
        self.beliefs: dict[int, Belief] = {}


class Knowledge:
    """What each viewer of one game knows.

    Reports are only noted, and worked through when somebody asks. Random play never does.
    """

    __slots__ = ("_catalog", "_history", "_players", "steps")

    def __init__(self, catalog: Catalog, players: int) -> None:
        self._catalog, self._players = catalog, players
        self._history: _History | None = None
        # The steps since the history. Hot code may append to it directly.
        self.steps: list[Step] = []

    def copy(self) -> "Knowledge":
        twin = Knowledge(self._catalog, self._players)
        twin._history = self._now()
        return twin

    # What happens

    def see(self, cards: Iterable[SupportsIndex], viewers: int = ALL) -> None:
        """The viewers see which card each of these is, and follow it until it is mixed."""
        self.steps.append((SEE, tuple(cards), viewers))

    def mix(self, cards: Iterable[SupportsIndex], viewers: int = ALL) -> None:
        """The viewers lose track of which card is which, but remember what is among them.

        Mix a hand for the other viewers whenever a card has joined it.
        """
        self.steps.append((MIX, tuple(cards), viewers))

    def shuffle(self, cards: Iterable[SupportsIndex]) -> None:
        """Mixes cards for everyone, and ends their being `remembered`.

        Redeals still keep to what went in. The table does not count cards for people.
        """
        self.steps.append((SHUFFLE, tuple(cards), ALL))

    # What a viewer knows

    def knows(self, viewer: int, card: SupportsIndex) -> bool:
        """Whether a viewer (a seat, SPECTATOR or REFEREE) knows this very card."""
        return viewer == REFEREE or bool(self._belief(viewer).sure >> index(card) & 1)

    def known(self, viewer: int) -> int:
        """Returns all the cards that a viewer `knows`, with the bit `1 << number` for each."""
        return ALL if viewer == REFEREE else self._belief(viewer).sure

    def remembered(self, viewer: int, cards: Iterable[SupportsIndex]) -> list[int]:
        """Returns the kind of each card that a viewer saw and knows to be among these, sorted."""
        among = as_set(cards)
        if viewer == REFEREE:
            return sorted(self._catalog.kinds[card] for card in members(among))
        return self._belief(viewer).remembered(among)

    def redeal(
        self, viewer: int, zones: Sequence[Sequence[SupportsIndex]], piles: Sequence[int], rng: Rng
    ) -> list[list[int]]:
        """Returns new contents for the zones, which the caller must put in place of the old.

        Give every card that is hidden from the viewer, in an order that tells nothing: zone by
        zone, as they lie. All other cards are taken as seen. Known cards stay where they are, and
        so do the backs, except in `piles`: the indexes of the zones that show only their last card.
        Afterwards the other viewers know nothing, since what they knew was the old deal's secret.
        """
        if viewer == REFEREE:
            return [list(map(index, zone)) for zone in zones]
        belief, position = self._belief(viewer), (list(map(list, zones)), list(piles))
        if belief.prepared is None or belief.prepared[0] != position:
            numbers = [list(map(index, zone)) for zone in zones]
            belief.prepared = position, Dealer(belief, numbers, piles)
        dealer: Dealer = belief.prepared[1]
        dealt, replaced = dealer.deal(rng)
        self.follow_redeal(viewer, replaced)
        return dealt

    def dealer(
        self, viewer: int, zones: Sequence[Sequence[int]], piles: Sequence[int], bags: Sequence[int]
    ) -> Dealer:
        """Prepares many redeals of one position. A copy can `follow_redeal` of any of them."""
        return Dealer(self._belief(viewer), zones, piles, bags)

    def follow_redeal(self, viewer: int, replaced: Mapping[int, int]) -> None:
        self.steps.append((REDEAL, replaced, 1 << self._place(viewer)))

    def _place(self, viewer: int) -> int:
        return self._players if viewer == SPECTATOR else viewer

    def _now(self) -> _History:
        if self.steps or self._history is None:
            self._history = _History(self._history, self.steps.copy())
            self.steps.clear()
        return self._history

    def _belief(self, viewer: int) -> Belief:
        now, place = self._now(), self._place(viewer)
        if place not in now.beliefs:
            if now.length > MAX_HISTORY:
                now.beliefs = {each: self._catch_up(now, each) for each in range(self._players + 1)}
                now.before, now.steps, now.length = None, [], 0
            else:
                now.beliefs[place] = self._catch_up(now, place)
        return now.beliefs[place]

    def _catch_up(self, now: _History, place: int) -> Belief:
        unread: list[list[Step]] = []
        history: _History | None = now
        while history and place not in history.beliefs:
            unread.append(history.steps)
            history = history.before
        belief = history.beliefs[place].copy() if history else Belief(self._catalog)
        for steps in reversed(unread):
            for what, cards, viewers in steps:
                if not viewers >> place & 1:
                    if what == REDEAL:
                        belief = Belief(self._catalog)
                elif what == SEE:
                    belief.see(list(map(index, cards)))
                elif what == REDEAL:
                    belief.renumber(cards)
                elif type(cards) is int:
                    belief.mix(cards, displayed=what == MIX)
                elif len(cards) > (what == MIX):
                    belief.mix(as_set(cards), displayed=what == MIX)
        return belief
