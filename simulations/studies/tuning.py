"""A search for values that meet targets, led by Optuna's TPE sampler."""

import math
from collections.abc import Sequence
from itertools import product

from rules.engine.rng import seeded
from rules.problems import Refused
from simulations.studies.base import Conclusion, Run, count
from simulations.studies.choosing import WELL_INSIDE
from simulations.studies.searches import Search
from simulations.studies.spaces import Nudges, Point, Space, Trends
from simulations.studies.trimming import fewer_changes

USUAL_TRIALS = 240
MAX_TRIALS = 1000
MAX_NUMBERS = 300
# Trials proposed at once, so that workers share them and the number of workers changes no result.
GENERATION = 12
# A trial plays 1/TRIAL_PART of the games, since it need only guide the search.
TRIAL_PART = 5
LEAST_TRIAL_SEEDS = 20
# Once this many trials lie well inside the targets, tuning looks only for fewer changes.
ENOUGH_HITS = 3
# This part of the trials looks for trends in a column, and the rest nudges single rows.
TRENDS_PART = 0.75
WORTH_TRYING_ALL = 60
_SEARCH_STREAM = 0x30000001
_UNPLAYABLE = 1e12


class Tuning(Search):
    kind = "tune"
    title = "Tune"
    question = "Which values meet my targets?"
    takes = ("players", "games", "bots", "targets", "vary", "trials")
    games_for = "to confirm"
    retraining = 0.2

    def read_options(self) -> None:
        super().read_options()
        self.trials = count("trials", self.options.trials, USUAL_TRIALS, 1, MAX_TRIALS)
        if not self.plan.targets:
            raise Refused("Name a target to tune for, as METRIC=VALUE or METRIC=LOW..HIGH.")
        if (numbers := sum(dial.rows or 1 for dial in self.dials)) > MAX_NUMBERS:
            raise Refused(f"That is {numbers:,} values to tune, over the limit of {MAX_NUMBERS}.")

    @property
    def most_trials(self) -> int:
        return self.trials

    @property
    def trial_seeds(self) -> int:
        return min(self.plan.seeds, max(self.plan.seeds // TRIAL_PART, LEAST_TRIAL_SEEDS))

    def watches(self, run: Run) -> bool:
        return self.aims_at_watched

    def candidates(self, tried: Sequence[Run]) -> list[Run]:
        if not any(dial.rows for dial in self.dials):
            sizes = [dial.size for dial in self.dials]
            if math.prod(sizes) <= min(self.trials, WORTH_TRYING_ALL):
                return [] if tried else [self._at(each) for each in product(*map(range, sizes))]
        left = self.trials - len(tried)
        space: Space = Trends(self.dials, self.ruleset)
        name, size = "trends", min(GENERATION, left)
        if not tried:
            rng = seeded(self.plan.seed, 0, _SEARCH_STREAM)
            points = [{n: rng.word() / 2**32 for n in space.names} for _ in range(size - 1)]
            return [{"values": self.unchanged}, *(_trial(name, space, point) for point in points)]
        if not left or not (self.judge.faults(tried[0]) or self.judge.changes(tried[0])):
            return []
        hits = sum(self.judge.loss(run) <= WELL_INSIDE for run in tried)
        if hits >= ENOUGH_HITS or (hits and left <= GENERATION):
            return fewer_changes(self.judge, self.dials, tried)[:size]
        known = [run for run in tried if run.get("space") == name]
        if len(tried) >= self.trials * TRENDS_PART and any(dial.rows for dial in self.dials):
            best = min((r for r in tried if r.get("space") != "nudges"), key=self.judge.loss)
            name, space = "nudges", Nudges(self.dials, best["values"])
            known = [run for run in tried if run.get("space") == name]
        return [_trial(name, space, point) for point in self._ask(space, known, size, len(tried))]

    def conclusion(self, done: Sequence[Run]) -> Conclusion:
        found = super().conclusion(done)
        found.result["searched"] = True
        return found

    def _at(self, positions: Sequence[int]) -> Run:
        pairs = zip(self.dials, positions, strict=True)
        return {"values": {dial.name: dial.at(position) for dial, position in pairs}}

    def _ask(self, space: Space, known: Sequence[Run], size: int, number: int) -> list[Point]:
        """Asks Optuna for `size` new points.

        The sampler is rebuilt from the `known` results, so a search has no other state to lose.
        """
        import optuna

        optuna.logging.set_verbosity(optuna.logging.ERROR)
        seed = seeded(self.plan.seed, number, _SEARCH_STREAM).word()
        sampler = optuna.samplers.TPESampler(seed=seed, multivariate=True)
        search = optuna.create_study(sampler=sampler)
        ranges: dict[str, optuna.distributions.BaseDistribution] = dict.fromkeys(
            space.names, optuna.distributions.FloatDistribution(0, 1)
        )
        for run in known:
            loss = min(self.judge.loss(run), _UNPLAYABLE)
            trial = optuna.trial.create_trial(params=run["point"], distributions=ranges, value=loss)
            search.add_trial(trial)
        return [search.ask(ranges).params for _ in range(size)]


def _trial(name: str, space: Space, point: Point) -> Run:
    # Rounded, so that it is the same after a trip through any database.
    point = {key: round(value, 6) for key, value in point.items()}
    return {"space": name, "point": point, "values": space.values(point)}
