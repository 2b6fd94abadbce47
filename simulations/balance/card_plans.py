"""A plan that also measures a few cards' strength, by restricted play on the same seeds."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rules.game import Metric
from simulations.balance.games import sides_of
from simulations.balance.restricted import Restricted, key
from simulations.play.named_cards import POINTS, STRENGTH, TAKEN, Card
from simulations.play.plans import Plan
from simulations.play.tallies import Tally
from simulations.play.totals import GameFailed, Totals

if TYPE_CHECKING:
    from simulations.balance.measures import Measure

Estimate = dict[str, Any]

# A card is hardly taken in under these shares: of the games that offer it, or of all games. The
# second is for one that players would take, but can hardly ever afford.
HARDLY_TAKEN, HARDLY_AFFORDED = 0.05, 0.02
STRONG, ORDINARY, WEAK, UNUSED = "strong", "ordinary", "weak", "unused"


@dataclass(frozen=True)
class CardPlan(Plan):
    cards: tuple[Card, ...] = ()
    # Only so many of the first seeds are played again under a bar. Without it all are, and the
    # cards' figures stand among the report's others.
    sample: int | None = None

    @classmethod
    def of(cls, plan: Plan, cards: Sequence[Card], sample: int | None = None) -> Plan:
        if not cards:
            return plan
        known = plan.cards if isinstance(plan, CardPlan) else ()
        given = {each.name: getattr(plan, each.name) for each in fields(Plan)}
        return cls(**given, cards=tuple(dict.fromkeys([*known, *cards])), sample=sample)

    @cached_property
    def _own_cards(self) -> list[list[Card]]:
        names = [{each.name for each in components} for components in self.components]
        return [[card for card in self.cards if card.name in own] for own in names]

    def _restricted(self, variant: int) -> Restricted:
        own = slice(variant, variant + 1)
        alone = replace(self, names=self.names[own], rulesets=self.rulesets[own])
        return Restricted(alone, only=[card.name for card in self._own_cards[variant]])

    def play(self, first: int, count: int) -> Iterator[Totals]:
        works = {at: self._restricted(at) for at, own in enumerate(self._own_cards) if own}
        start = first
        for totals in super().play(first, count):
            end = min(first + totals.seeds, self.sample or self.seeds)
            for variant, work in works.items() if end > start else ():
                try:
                    played = deque(work.play(start, end - start), maxlen=1)[0]
                except GameFailed as error:
                    if error.fault:
                        error.fault["variant"] = variant
                    raise
                totals.variants[variant].merge(played.variants[0])
            start = first + totals.seeds
            yield totals

    def strengths(self, variant: int, tally: Tally) -> list[dict[str, Any]]:
        from simulations.balance.measures import Scale, measured, read

        if not self._own_cards[variant] or key("won", 0) not in tally.columns:
            return []
        work, wins = self._restricted(variant), tally.columns[key("won", 0)]
        sides, scales = len(sides_of(work.plan)), {STRENGTH: Scale(True, wins.mean)}
        if sides == 1 and (score := tally.columns.get(key("score", ""))):
            scales[POINTS] = Scale(False, score.mean, 1.0)
        # Which scale judges a game for one side depends on its wins, so a sweep may need both.
        scaled = {name: read(tally, wins.count, sides, scale) for name, scale in scales.items()}
        judged = measured(work, Totals(wins.count, [tally]))

        def strength(card: Card, figure: str) -> Estimate:
            absent = replace(judged[card.name], scale=scales[figure])
            return dict(scaled[figure].get(card.name, absent).strength)

        return [
            {"name": card.name, **{figure: strength(card, figure) for figure in scales}}
            | _judgement(judged[card.name], wins.count)
            for card in self._own_cards[variant]
        ]

    def more_figures(self, variant: int, tally: Tally) -> dict[Metric, Estimate]:
        found = [] if self.sample else self.strengths(variant, tally)
        return {
            card.metric(figure): each[figure]
            for card, each in zip(self._own_cards[variant], found, strict=False)
            for figure in (STRENGTH, POINTS, TAKEN)
            if each.get(figure)
        }


def _judgement(measure: "Measure", seeds: int) -> dict[str, Any]:
    from simulations.reports.estimates import ALPHA, exact_interval

    strength, limit, taken = measure.strength, measure.ordinary, None
    if measure.offered and not measure.is_dealt:
        offers = measure.offered * seeds
        low, high = exact_interval(measure.taken * offers, offers, ALPHA)
        taken = {"value": measure.taken, "low": low, "high": high}
    unafforded = not measure.is_dealt and measure.taken * measure.offered < HARDLY_AFFORDED
    if measure.taken < HARDLY_TAKEN or unafforded:
        level = UNUSED
    elif strength["value"] > limit:
        level = STRONG
    else:
        level = WEAK if strength["value"] < -limit else ORDINARY
    least, most = measure.bounds(ALPHA)
    return {
        TAKEN: taken,
        "offered": measure.offered,
        "times": measure.times,
        "games": seeds,
        "share": measure.share,
        "ordinary": limit,
        "level": level,
        "sure": level == UNUSED or not least <= limit <= most,
    }


def strength_in(found: Mapping[str, Any], share: bool) -> Estimate:
    """Returns one of `strengths` as a share of wins, or else in points where it has any."""
    estimate: Estimate = found[STRENGTH] if share else found.get(POINTS, found[STRENGTH])
    return estimate
