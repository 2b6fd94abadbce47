"""The metrics that a report has, and the targets that a designer sets for them."""

import math
import re
from collections import ChainMap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.fields import half_width
from rules.game import Game, Metric
from rules.problems import Refused, quoted, suggestion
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
        return "met" if self.low <= estimate["low"] <= estimate["high"] <= self.high else "unclear"


def _target(text: str, metrics: Mapping[str, Metric]) -> Target:
    name, _, wanted = "".join(half_width(text).split()).partition("=")
    if name not in metrics:
        raise Refused(f"There is no metric {quoted(name)} to aim at. {suggestion(name, metrics)}")
    if not (match := _TARGET.fullmatch(wanted)):
        raise Refused(f"Write the target {quoted(text)} as {name}=VALUE or {name}=LOW..HIGH.")
    metric, percent = metrics[name], bool(match[2] or match[4])
    if percent and not metric.share:
        raise Refused(f"{name} is no share, so its target takes no % sign.")
    low, high = (float(each) / (100 if percent else 1) for each in (match[1], match[3] or match[1]))
    if metric.share and not (0 <= low <= 1 and 0 <= high <= 1):
        raise Refused(f"{name} is a share: write its target from 0 to 1, or from 0% to 100%.")
    if low > high:
        raise Refused(f"The target {quoted(text)} must have its lower number first.")
    if low < high:
        return Target(metric, low, high)
    margin = abs(low) * TOLERANCE
    margin = max(margin, SHARE_TOLERANCE) if metric.share else margin or TOLERANCE
    least, most = (0, 1) if metric.share else (-math.inf, math.inf)
    return Target(metric, max(low - margin, least), min(high + margin, most))


def read_targets(
    texts: Iterable[str], game: Game, players: int, others: Iterable[Game] = ()
) -> tuple[Target, ...]:
    """A target may also name a metric of `others`, the games that `game` is compared with."""
    metrics = dict(ChainMap(*(_targetable(each, players) for each in (game, *others))))
    targets = [_target(text, metrics) for text in texts]
    if len(targets) > MAX_TARGETS:
        raise Refused(f"The limit is {MAX_TARGETS} targets.")
    if len({target.metric for target in targets}) < len(targets):
        raise Refused("Give each metric one target.")
    return tuple(targets)
