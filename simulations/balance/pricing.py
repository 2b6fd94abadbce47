"""Says how strong a thing may be for its price, from the strengths of its peers.

docs/statistics.md gives the rule.
"""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median, quantiles

from simulations.balance.catalogue import Entry
from simulations.balance.measures import MARGIN, Measure

# What is dealt costs nothing and is not chosen, so less will do: 10 points in a game of two.
DEALT_MARGIN = 0.4
# In an open supply the best of several like cards is the only one bought, so its peers show no
# strength, and a bot that is barred from it does not know the next best. So 30 points are needed.
STAPLE_MARGIN = 1.4
# One that is cheaper than most of a large kind needs less in proportion, down to this part.
CHEAP_STAPLE = 0.75
# Some card is always the best. One that is too strong cuts a barred side's odds to a third.
LEAST_EDGE = 1.1
LEAST_PEERS = 2
# A kind with so many other cards speaks for itself. In a smaller one, other kinds have a say.
LARGE_KIND = 5
# A cheaper peer's edge is raised in proportion to the price, but no further than this.
MOST_RAISED = 3
# A card is a staple if it is on offer with this share of the cards that are no dearer.
STAPLE = 0.75
_BUYING = re.compile(r"\b(buy|purchase)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Rate:
    """The going rate for one thing, in edges (see `Measure.edge`)."""

    # What a middling peer would have in its place, and a strong one.
    usual: float
    high: float
    margin: float
    peers: int
    # Why it cannot be called too strong, however strong it is; or "".
    excuse: str = ""
    least: float = 0.0

    @property
    def limit(self) -> float:
        return max(self.high + self.margin, self.least)


def _upper_quartile(values: Sequence[float]) -> float:
    return quantiles(values, method="inclusive")[2] if len(values) > 1 else max(values, default=0)


class Prices:
    def __init__(self, measures: Mapping[str, Measure], entries: Mapping[str, Entry]) -> None:
        self.measures = measures
        self.entries = {name: entries.get(name, Entry("", "")) for name in measures}

    def _pool(self, name: str) -> list[str]:
        """Lists the other things that are of its family, and are taken up in the same way."""

        def pool_of(each: str) -> tuple[object, ...]:
            entry = self.entries[each]
            return self.measures[each].way, entry.family, entry.sheet

        return [each for each in self.measures if each != name and pool_of(each) == pool_of(name)]

    def _cost(self, name: str) -> float:
        return max(self.entries[name].cost or 0, 0)

    def _in_its_place(self, name: str, pool: Sequence[str]) -> dict[str, float]:
        """Returns each peer's edge, had it this one's price and number of copies."""
        everything = [name, *pool]
        step = min(filter(None, map(self._cost, everything)), default=1)
        copies = {each: self.entries[each].copies or 1 for each in everything}
        usual = median(copies.values())
        # Several copies are met more often than one, but each adds less.
        plenty = {each: math.sqrt(max(count / usual, 1)) for each, count in copies.items()}

        def edge(peer: str) -> float:
            measure, dearer = (
                self.measures[peer],
                (self._cost(name) + step) / (self._cost(peer) + step),
            )
            own = max(measure.edge(measure.strength["value"]), 0)
            return own * min(max(dearer, 1), MOST_RAISED) * plenty[name] / plenty[peer]

        return {peer: edge(peer) for peer in pool}

    def _excuse(self, name: str, pool: Sequence[str], kin: Sequence[str]) -> str:
        """Excuses a rung of a ladder of staples: a card that is taken for want of a dearer one."""
        preferred, cost = self.measures[name].preferred, self._cost(name)
        dearer = [each for each in pool if self._cost(each) > cost]
        if not dearer:
            return "It is the dearest card of an open supply, which the game is built around."
        if len(kin) >= LARGE_KIND:
            # Its kin may hold the game's dearest card, which rightly goes first.
            cheap = preferred.get("kin", 0) >= 0 or len(kin) > len(pool) / 2
        elif any(each in kin for each in dearer):
            cheap = preferred.get("kin", 0) > 0
        else:
            cheap = len(dearer) > 1 and preferred.get("any", 0) > 0
        return "" if cheap else "It is mostly taken when a dearer card is out of reach."

    def _staple_margin(self, name: str, kin: Sequence[str]) -> float:
        usual = median(map(self._cost, kin)) if len(kin) >= LARGE_KIND else 0
        part = self._cost(name) / usual if usual else 1
        return STAPLE_MARGIN * min(max(part, CHEAP_STAPLE), 1)

    def rate(self, name: str) -> Rate:
        measure, entry, pool = self.measures[name], self.entries[name], self._pool(name)
        if measure.is_dealt:
            return Rate(0, 0, DEALT_MARGIN, len(pool))
        if len(pool) < LEAST_PEERS:
            return Rate(0, 0, MARGIN, len(pool), "Too few things are like it to compare it with.")
        edges = self._in_its_place(name, pool)
        kin = [each for each in pool if self.entries[each].kind == entry.kind]
        own = [edges[each] for each in kin]
        judges = own if len(kin) >= LARGE_KIND else list(edges.values())
        high, margin, excuse = max(_upper_quartile(own), _upper_quartile(judges)), MARGIN, ""
        no_dearer = sum(self._cost(each) <= self._cost(name) for each in pool)
        staple = not entry.family or measure.beside >= STAPLE * max(no_dearer, 1)
        if staple and any(map(self._cost, [name, *pool])):
            excuse, margin = self._excuse(name, pool, kin), self._staple_margin(name, kin)
        elif staple and _BUYING.search(measure.move):
            excuse = "It is bought at a price that no column is known to hold."
        elif staple:
            # With no price to go by, and all of them at hand, it must stand alone.
            high = max(own if len(kin) >= LEAST_PEERS else judges)
            return Rate(median(judges), high, margin, len(judges))
        return Rate(median(judges), high, margin, len(judges), excuse, LEAST_EDGE)
