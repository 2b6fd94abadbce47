"""Chooses a search's best candidate: the nearest to the targets, or one as good that changes fewer
values. docs/statistics.md gives the rule."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from simulations.balance.card_plans import UNUSED
from simulations.play.metrics import Target
from simulations.studies.base import Run
from simulations.studies.cells import is_number
from simulations.studies.tried_values import Cell, changed

# A loss up to this lies so far inside the targets that fresh seeds are likely to agree.
WELL_INSIDE = 0.5
VERDICTS = ("met", "unclear", "missed")


def _luck(target: Target, *estimates: Mapping[str, Any]) -> float:
    """How far apart chance may put these estimates, in the units of a target's distance."""
    if any(each["low"] is None for each in estimates):
        return math.inf
    return math.hypot(*(each["high"] - each["low"] for each in estimates)) / (
        target.high - target.low
    )


@dataclass(frozen=True)
class Judge:
    """Scores a search's runs against its targets, and picks finalists and a winner."""

    targets: Sequence[Target]
    cells: Sequence[Cell]

    def changes(self, run: Run) -> dict[Cell, Any]:
        return changed(self.cells, run["values"])

    def _estimates(self, run: Run) -> list[Any]:
        return [run["result"].get("figures", {}).get(each.metric.name) for each in self.targets]

    def offsets(self, run: Run) -> list[float]:
        """Returns the run's offset from each target: 0 at its middle, -1 and 1 at its ends."""
        pairs = zip(self.targets, self._estimates(run), strict=True)
        return [target.offset(found["value"]) if found else math.inf for target, found in pairs]

    def loss(self, run: Run) -> float:
        """Returns the distance from the targets: 0 in the middle of all, 1 at one's edge."""
        return math.hypot(*self.offsets(run))

    def faults(self, run: Run) -> int:
        """Sums the run's verdicts: 0 for each target met, 1 if unclear, and 2 if missed."""
        pairs = zip(self.targets, self._estimates(run), strict=True)
        return sum(VERDICTS.index(target.verdict(found)) for target, found in pairs)

    def simplicity(self, run: Run) -> tuple[float, int]:
        """A sort key: nearest first, but among runs well inside the targets, fewest changes."""
        return max(self.loss(run), WELL_INSIDE), len(self.changes(run))

    def finalists(self, trials: Sequence[Run], count: int) -> list[Run]:
        """Picks up to `count` distinct changed trials: the simplest and the nearest in turn."""
        nearest = sorted((run for run in trials if self.loss(run) < math.inf), key=self.loss)
        both = chain(*zip(sorted(nearest, key=self.simplicity), nearest, strict=True))
        distinct = {tuple(self.changes(run).items()): run for run in both}
        return [run for changes, run in distinct.items() if changes][:count]

    def _as_good(self, run: Run, leader: Run) -> bool:
        faults = self.faults(run)
        if not faults and (not self.changes(run) or self.loss(run) <= WELL_INSIDE):
            return True
        trios = zip(self.targets, self._estimates(run), self._estimates(leader), strict=True)
        return faults == self.faults(leader) and all(
            target.distance(ours["value"]) - target.distance(theirs["value"])
            <= _luck(target, ours, theirs)
            for target, ours, theirs in trios
        )

    def winner(self, finals: Sequence[Run]) -> Run | None:
        judged = [run for run in finals if self.loss(run) < math.inf]
        ranked = sorted(judged, key=lambda run: (self.faults(run), self.loss(run)))
        tied = [run for run in ranked if self._as_good(run, ranked[0])]
        return min(tied, key=lambda run: len(self.changes(run)), default=None)


@dataclass(frozen=True)
class CardJudge(Judge):
    """Judges by a card's strength. Any price that nobody pays gives a strength of 0, so of the
    runs that are on target, it prefers a card that is still taken, and then the least change."""

    def _on_target(self, run: Run) -> bool:
        pairs = zip(self.targets, self._estimates(run), strict=True)
        return all(
            found and (target.verdict(found) == "met" or target.distance(found["value"]) <= 1)
            for target, found in pairs
        )

    def _unwanted(self, run: Run) -> int:
        aimed = {target.card.name for target in self.targets if target.card}
        found = run["result"].get("strengths", [])
        return sum(each["level"] == UNUSED for each in found if each["name"] in aimed)

    def _preference(self, run: Run) -> tuple[int, int, float, int, float]:
        changes = self.changes(run)
        steps = sum(
            abs(new - (cell.now or 0)) / (abs(cell.now or 0) or 1) if is_number(new) else 1
            for cell, new in changes.items()
        )
        return self._unwanted(run), len(changes), steps, self.faults(run), self.loss(run)

    def finalists(self, trials: Sequence[Run], count: int) -> list[Run]:
        preferred = sorted(filter(self._on_target, trials), key=self._preference)[: count // 2 + 1]
        both = [*preferred, *super().finalists(trials, count)]
        distinct = {tuple(self.changes(run).items()): run for run in both}
        return [run for changes, run in distinct.items() if changes][:count]

    def winner(self, finals: Sequence[Run]) -> Run | None:
        on_target = filter(self._on_target, finals)
        return min(on_target, key=self._preference, default=None) or super().winner(finals)
