"""Picks the suspects of a screening, and gives each thing its verdict from fresh seeds."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from simulations.balance.catalogue import Entry
from simulations.balance.measures import Measure
from simulations.balance.pricing import Prices, Rate
from simulations.reports.estimates import ALPHA

DOMINANT, NEEDED, WEAK, OVERLOOKED = "dominant", "needed", "weak", "overlooked"
ORDINARY = "ordinary"
MOST_STRONG = 4
MOST_WEAK = 12
# A suspect's screening must reach the limit within an interval of this level.
SUSPICION = 0.2
PLAIN = 0.001
# A thing is seldom taken if that happens in under this share of the games that offer it.
SELDOM = 0.1
# A side is made to take such a thing so often in a game, since once may cost too little to see.
FORCED_TIMES = 3
# The edge, over all games, of a thing that is needed. It is 12 points in a game of two.
NEEDED_EDGE = 0.5
# Below this going rate, things stand in for each other, and one without strength is not weak.
TELLING_RATE = 0.25


def out_of_reach(screened: Mapping[str, Measure], entries: Mapping[str, Entry]) -> list[str]:
    """Lists the cards that were never on offer, and cost more than all of their sheet that were."""
    dearest: dict[str | None, float] = {}
    for name, entry in entries.items():
        if name in screened and not screened[name].is_dealt and entry.cost is not None:
            dearest[entry.sheet] = max(entry.cost, dearest.get(entry.sheet, entry.cost))
    return [
        name
        for name, entry in entries.items()
        if name not in screened and (entry.cost or 0) > dearest.get(entry.sheet, math.inf) > 0
    ]


@dataclass(frozen=True)
class Evidence:
    """The measures of the stages so far."""

    entries: Mapping[str, Entry]
    screened: Mapping[str, Measure]
    # The strong suspects and all that is dealt, on fresh seeds.
    confirmed: Mapping[str, Measure] = field(default_factory=dict)
    # Those of them that are over their limit, with the one that is furthest over barred to all.
    apart: Mapping[str, Measure] = field(default_factory=dict)
    # The weak suspects on fresh seeds, with all that is too strong barred to everybody.
    again: Mapping[str, Measure] = field(default_factory=dict)
    # Those of them that did harm when forced, now forced only once.
    once: Mapping[str, Measure] = field(default_factory=dict)

    @cached_property
    def rates(self) -> dict[str, Rate]:
        prices = Prices(self.screened, self.entries)
        return {name: prices.rate(name) for name in self.screened}

    def best(self, name: str) -> Measure:
        return self.confirmed.get(name) or self.screened[name]

    @property
    def dealt(self) -> list[str]:
        return [name for name, each in self.screened.items() if each.is_dealt]

    @cached_property
    def strong_suspects(self) -> list[str]:
        excess = {
            name: each.edge(each.strength["value"]) - rate.limit
            for name, each in self.screened.items()
            if not (each.is_dealt or (rate := self.rates[name]).excuse)
            and each.strength["value"] > 0
            and each.edge(each.bounds(SUSPICION)[1]) >= rate.limit
        }
        return sorted(excess, key=lambda name: -excess[name])[:MOST_STRONG]

    @property
    def plain_suspects(self) -> list[str]:
        """The suspects that were so far over their limit that few fresh seeds will tell."""
        return [
            name
            for name in self.strong_suspects
            if (each := self.screened[name]).edge(each.bounds(PLAIN)[0]) >= self.rates[name].limit
        ]

    def _excess(self, each: Measure) -> float:
        return each.edge(each.strength["value"]) - self.rates[each.name].limit

    @cached_property
    def _over_the_limit(self) -> list[str]:
        """Those that fresh seeds confirm, the furthest over first."""

        def is_over(each: Measure, rate: Rate) -> bool:
            low = each.bounds(ALPHA / len(self.confirmed))[0]
            return each.edge(low) >= rate.high + rate.margin / 2 and self._excess(each) >= 0

        over = [each for name, each in self.confirmed.items() if is_over(each, self.rates[name])]
        return [each.name for each in sorted(over, key=self._excess, reverse=True)]

    @property
    def rivals(self) -> list[str]:
        """The chosen things over their limit. The later ones may only serve the first."""
        return [name for name in self._over_the_limit if not self.screened[name].is_dealt]

    @cached_property
    def dominant(self) -> list[str]:
        def stands_alone(each: Measure) -> bool:
            return self._excess(each) >= -self.rates[each.name].margin / 2

        return [
            name
            for name in self._over_the_limit
            if name not in self.apart or stands_alone(self.apart[name])
        ]

    @property
    def barred_to_all(self) -> list[str]:
        """What the second look does without."""
        return [name for name in self.dominant if not self.screened[name].is_dealt]

    def _does_little(self, each: Measure, strength: float, part: float) -> bool:
        usual = self.rates[each.name].usual
        return usual >= TELLING_RATE and each.edge(strength) < part * usual

    @cached_property
    def weak_suspects(self) -> list[str]:
        suspects = [
            each
            for name, each in self.screened.items()
            if not each.is_dealt
            and name not in self.dominant
            and each.offered
            # An action that never stands beside another may only decline, as "Go on to buying".
            and (self.rates[name].peers or (each.is_action and each.beside >= 1))
            and (each.used < SELDOM or self._does_little(each, each.strength["value"], 1 / 4))
        ]
        suspects.sort(key=lambda each: (each.is_action, each.used, -each.offered))
        return [each.name for each in suspects[:MOST_WEAK]]

    @property
    def harmful(self) -> list[str]:
        """The seldom taken things that a side clearly loses by, when it must take several."""
        alpha = ALPHA / max(len(self.again), 1)
        return [
            name
            for name, each in self.again.items()
            if each.used < SELDOM and each.forced_bounds(alpha)[0] > 0
        ]

    def forcing(self, name: str) -> tuple[Measure, int]:
        """Returns the second look that speaks for a thing, and how often it was forced there.

        Three of a good card may be too many, so a gain by one overrules a loss by three.
        """
        once = self.once.get(name)
        if once and once.forced and once.forced.mean < 0:
            return once, 1
        return self.again[name], FORCED_TIMES

    def _second_look(self, name: str) -> str:
        each, alpha = self.again[name], ALPHA / len(self.again)
        if each.used >= SELDOM or each.forced is None:
            return WEAK if self._does_little(each, each.bounds(alpha)[1], 1 / 2) else ORDINARY
        low, high = self.forcing(name)[0].forced_bounds(alpha)
        if low > 0:
            return WEAK
        # A bot that has had a too-strong card never learned what to take in its place.
        return OVERLOOKED if high < 0 and not self.barred_to_all else ORDINARY

    def verdict(self, name: str) -> str:
        each, rate = self.best(name), self.rates[name]
        if name in self.dominant:
            return DOMINANT
        if not each.offered:
            return WEAK
        low, high = each.bounds(ALPHA / len(self.screened))
        if each.is_dealt:
            clear = each.edge(high) <= -rate.margin / 2
            return WEAK if clear and each.edge(each.strength["value"]) <= -rate.margin else ORDINARY
        if name in self.again:
            return self._second_look(name)
        needed = low > 0 and each.strength["value"] >= each.scale.loss_at(NEEDED_EDGE)
        return NEEDED if needed else ORDINARY
