"""The metrics that a report has, and the targets that a designer sets for them."""

import math
import re
from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.fields import half_width
from rules.game import Game, Metric
from rules.problems import Refused, quoted, suggestion
from rules.rulesets import Ruleset
from simulations.cell_names import CellName
from simulations.play.named_cards import TAKEN, Card, find_figure
from simulations.shared_metrics import SHARED
from simulations.wording import span

MAX_TARGETS = 10
# A one-number target allows 5% of that number either way, and for a share at least one point.
TOLERANCE = 0.05
SHARE_TOLERANCE = 0.01

NUMBER = r"[+-]?(?:\d{1,12}(?:\.\d{1,12})?|\.\d{1,12})"
_TARGET = re.compile(rf"({NUMBER})(%?)(?:\.\.({NUMBER})(%?))?", re.ASCII)


def metrics_of(game: Game) -> list[Metric]:
    """Returns the built-in metrics and then the game's own. The number of turns is not included."""
    own = {metric.name for metric in game.metrics}
    return [*(metric for metric in SHARED if metric.name not in own), *game.metrics]


def _targetable(game: Game, players: int) -> dict[str, Metric]:
    metrics = [
        Metric("turns", "Turns, on average"),
        Metric("median_turns", "Turns, median"),
        Metric("cut_off", "Games cut off", share=True),
        *(
            Metric(f"seat_wins.{seat}", f"Seat {seat + 1} wins", share=True)
            for seat in range(players if players > 1 else 0)
        ),
        Metric("draws", "Draws or shared losses", share=True),
        Metric("shared_losses", "Shared losses", share=True),
        *metrics_of(game),
    ]
    return {metric.name: metric for metric in metrics}


def target_names(game: Game) -> list[str]:
    return list(_targetable(game, min(2, game.players[1])))


@dataclass(frozen=True)
class Target:
    metric: Metric
    low: float
    high: float
    # The card whose figure it is, if any. That takes restricted play.
    card: Card | None = None

    @property
    def is_strength(self) -> bool:
        return self.card is not None and self.metric != self.card.metric(TAKEN)

    def __str__(self) -> str:
        return span(self.low, self.high, self.metric.share)

    def offset(self, value: float) -> float:
        """Scales a value so that the target's middle is 0 and its ends are -1 and 1."""
        return (2 * value - self.low - self.high) / (self.high - self.low)

    def distance(self, value: float) -> float:
        return abs(self.offset(value))

    def verdict(self, estimate: Mapping[str, Any] | None) -> str:
        if estimate is None or estimate["low"] is None:
            return "unclear"
        if estimate["high"] < self.low or estimate["low"] > self.high:
            return "missed"
        # A card that makes no difference has a strength of 0, and an interval on both sides of it.
        low = max(estimate["low"], 0) if self.is_strength and not self.low else estimate["low"]
        return "met" if self.low <= low <= estimate["high"] <= self.high else "unclear"


def _metric(
    typed: str, metrics: Mapping[str, Metric], rulesets: Sequence[Ruleset]
) -> tuple[Metric, Card | None]:
    if (name := "".join(typed.split())) in metrics:
        return metrics[name], None
    if rulesets and (cell := CellName.read(typed.strip())):
        card, figure = find_figure(cell, rulesets)
        return card.metric(figure), card
    raise Refused(f"There is no metric {quoted(name)} to aim at. {suggestion(name, metrics)}")


def _target(text: str, metrics: Mapping[str, Metric], rulesets: Sequence[Ruleset]) -> Target:
    typed, equals, wanted = half_width(text).rpartition("=")
    metric, card = _metric(typed if equals else wanted, metrics, rulesets)
    name, wanted = metric.name, "".join(wanted.split())
    least = -1 if Target(metric, 0, 0, card).is_strength else 0
    if not (match := _TARGET.fullmatch(wanted)):
        raise Refused(f"Write the target {quoted(text)} as {name}=VALUE or {name}=LOW..HIGH.")
    percent = bool(match[2] or match[4])
    if percent and not metric.share:
        raise Refused(f"{name} is no share, so its target takes no % sign.")
    low, high = (float(each) / (100 if percent else 1) for each in (match[1], match[3] or match[1]))
    if metric.share and not (least <= low <= 1 and least <= high <= 1):
        raise Refused(f"{name} is a share: write its target from 0 to 1, or from 0% to 100%.")
    if low > high:
        raise Refused(f"The target {quoted(text)} must have its lower number first.")
    if low < high:
        return Target(metric, low, high, card)
    margin = abs(low) * TOLERANCE
    margin = max(margin, SHARE_TOLERANCE) if metric.share else margin or TOLERANCE
    bottom, top = (least, 1) if metric.share else (-math.inf, math.inf)
    return Target(metric, max(low - margin, bottom), min(high + margin, top), card)


def read_targets(
    texts: Iterable[str], game: Game, players: int, rulesets: Sequence[Ruleset] = ()
) -> tuple[Target, ...]:
    """A target may also name a metric or a card of any of the `rulesets` that are played."""
    others = (ruleset.game for ruleset in rulesets)
    metrics = dict(ChainMap(*(_targetable(each, players) for each in (game, *others))))
    targets = [_target(text, metrics, rulesets) for text in texts]
    if len(targets) > MAX_TARGETS:
        raise Refused(f"The limit is {MAX_TARGETS} targets.")
    if len({target.metric for target in targets}) < len(targets):
        raise Refused("Give each metric one target.")
    return tuple(targets)
