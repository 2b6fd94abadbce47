"""The sweep (a grid of settings) and variations (random sets): searches with fixed candidates."""

import math
from collections.abc import Sequence
from itertools import product
from typing import Any

from rules.engine.rng import seeded
from rules.problems import Refused
from simulations.balance.card_plans import CardPlan
from simulations.cell_names import CellName
from simulations.studies import card_sweeps
from simulations.studies.base import Conclusion, Run, count
from simulations.studies.parameters import Dial, Values, read_dials
from simulations.studies.searches import CONFIRMATION, TRIAL, Search
from simulations.wording import values_text

MAX_CELLS = 400
USUAL_SETS = 10
MAX_SETS = 200
MAX_VALUES = 200_000
_VALUE_STREAM = 0x20000001


def random_sets(dials: Sequence[Dial], sets: int, seed: int) -> list[Values]:
    """Draws `sets` random sets of values, after a set 0 that changes nothing."""
    if (values := sets * sum(dial.rows or 1 for dial in dials)) > MAX_VALUES:
        raise Refused(f"That is {values:,} values to draw, over the limit of {MAX_VALUES:,}.")
    generators = (seeded(seed, number, _VALUE_STREAM) for number in range(1, sets + 1))
    return [{}, *({dial.name: dial.draw(rng) for dial in dials} for rng in generators)]


class Sweep(Search):
    kind = "sweep"
    title = "Sweep"
    question = "What do one or two settings or cells do, across their range?"
    takes = ("players", "games", "bots", "targets", "vary")
    games_for = "a cell"
    usual_games = 2000

    @classmethod
    def bots_for(cls, targets: Sequence[str], vary: Sequence[str] = ()) -> Sequence[str]:
        """The sweep of a cell measures its card's strength, as a target would."""
        return super().bots_for([*targets, *vary])

    def read_options(self) -> None:
        super().read_options()
        if len(self.dials) > 2 or any(dial.rows for dial in self.dials):
            raise Refused(
                "A sweep takes one or two settings or single cells. For whole columns, use "
                "variations or tune."
            )
        self.axes = [dial.grid() for dial in self.dials]
        if self.most_trials > MAX_CELLS:
            raise Refused(f"That is {self.most_trials} cells, over the limit of {MAX_CELLS}.")
        cards = [card_sweeps.card_of(self.ruleset, dial.cell) for dial in self.dials]
        self.plan = CardPlan.of(self.plan, [card for card in cards if card])
        only = self.dials[0].cell if len(self.dials) == 1 else None
        self.of_card = card_sweeps.CardSweep.of(self.ruleset, only)

    @property
    def chooses_best(self) -> bool:
        return super().chooses_best or self.of_card is not None

    @property
    def seeds(self) -> int:
        return super().seeds + self.plan.seeds * (self.chooses_best and not self.plan.targets)

    def stage(self, done: Sequence[Run]) -> list[Run]:
        """With no target, the best of a card's values is the ordinary one nearest to today's."""
        if self.plan.targets or not (self.of_card and done and done[-1]["round"] == TRIAL):
            return super().stage(done)
        if not (best := self.of_card.best(self.of_card.points(done))):
            return []
        same = best["value"] == self.of_card.now
        values = self.unchanged if same else done[best["trial"]]["values"]
        return [{"round": CONFIRMATION, "seeds": self.plan.seeds, "values": values}]

    @property
    def most_trials(self) -> int:
        return math.prod(map(len, self.axes))

    def candidates(self, tried: Sequence[Run]) -> list[Run]:
        names = [dial.name for dial in self.dials]
        cells = product(*self.axes)
        return [] if tried else [{"values": dict(zip(names, c, strict=True))} for c in cells]

    def name_of(self, number: int, values: Values) -> str:
        return values_text(values)

    def tells_of(self, figure: str) -> bool:
        """The figures of a swept card have sentences of their own."""
        return not (self.of_card and CellName.read(figure))

    def conclusion(self, done: Sequence[Run]) -> Conclusion:
        found = super().conclusion(done)
        found.result["axes"] = self.axes
        tried = [run for run in done if run["round"] == TRIAL]
        points = self.of_card.points(tried) if self.of_card else []
        if self.of_card and any(each["offered"] for each in points):
            self._tell_of_card(found, self.of_card.summary(points))
        return found

    def _tell_of_card(self, found: Conclusion, card: dict[str, Any]) -> None:
        result, lines = found.result, card_sweeps.headlines(card)
        result["card"] = card
        others = result["headlines"]
        if self.plan.targets:
            # The targets' verdict leads, and these sentences must not seem to name another best.
            result["headlines"] = [*others[:1], *lines[1:], *others[1:]]
            return
        if result["best"]:
            fresh = found.reports[1]["strengths"][0]
            result["best"]["verdict"], line = card_sweeps.confirmed(card, fresh)
            lines.append(line)
        # Beside the card, only the figure that changed most is told.
        result["headlines"] = lines + others[:1]


class Variations(Search):
    kind = "variations"
    title = "Variations"
    question = "How do random sets of card values play?"
    takes = ("players", "games", "bots", "targets", "vary", "sets")
    games_for = "a set"
    usual_games = 2000

    def read_options(self) -> None:
        self.dials = read_dials(self.options.vary or self.ruleset.game.variations, self.ruleset)
        sets = count("sets", self.options.sets, USUAL_SETS, 1, MAX_SETS)
        self.sets = random_sets(self.dials, sets, self.plan.seed)

    @property
    def most_trials(self) -> int:
        return len(self.sets)

    @property
    def unchanged(self) -> Values:
        return self.sets[0]

    def candidates(self, tried: Sequence[Run]) -> list[Run]:
        return [] if tried else [{"values": values} for values in self.sets]

    def name_of(self, number: int, values: Values) -> str:
        return f"set {number}"

    def conclusion(self, done: Sequence[Run]) -> Conclusion:
        found = super().conclusion(done)
        low, high = found.result["trials"][0].get("single_games", (0, 0))
        if low < high:
            found.result["headlines"].append(
                f"One game proves little: 9 in 10 single games of the unchanged set take anything "
                f"from {low:,} to {high:,} turns."
            )
        return found
