"""What sweeps, variations and tuning share: try candidates, and confirm the best on fresh seeds.

The best of many is partly just the luckiest. So the finalists play again on other seeds, and only
a third set of seeds, which had no say in the choice, is reported for the winner.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

from rules.bots.playouts import WATCHED
from rules.bots.table import BOT_NAMES, LEARNER
from rules.problems import Refused
from simulations import wording
from simulations.balance.card_plans import UNUSED
from simulations.play.plans import MAX_SEED, Plan
from simulations.play.totals import GameFailed, Totals, Work
from simulations.reports import effects, verdicts
from simulations.studies.base import Conclusion, Run, Study, seeds_of
from simulations.studies.changed_cards import compared
from simulations.studies.choosing import VERDICTS, CardJudge, Judge
from simulations.studies.parameters import Dial, Values, read_dials, turned
from simulations.studies.printed_texts import stale_texts
from simulations.studies.tried_values import cells_of, with_only

# The number of finalists, counting the unchanged variant.
FINALISTS = 5
TRIAL, FINAL, CONFIRMATION = _ROUNDS = ("trial", "final", "confirmation")
_SHOWN = ("figures", "single_games", "strengths", "refused")
# The offset between the rounds' seeds: far from the small seeds that people type.
_SEED_GAP = 10**12 + 39


class Search(Study):
    dials: list[Dial]
    outlives_faults = True
    # A bot that learns is trained on the given rules, and goes on from there for each candidate,
    # the unchanged one too, with this part of the effort.
    retraining: ClassVar[float] = 0.5

    def read_options(self) -> None:
        self.dials = read_dials(self.options.vary, self.ruleset)

    @property
    def most_trials(self) -> int:
        raise NotImplementedError

    @property
    def trial_seeds(self) -> int:
        return self.plan.seeds

    def candidates(self, tried: Sequence[Run]) -> list[Run]:
        """Returns the next trials to play, each with its "values", or [] when there are no more."""
        raise NotImplementedError

    def name_of(self, number: int, values: Values) -> str:
        """Names a trial in headlines. If it returns "", the headlines tell only of the best."""
        return ""

    def tells_of(self, figure: str) -> bool:
        """Whether the headlines say so when this figure differs among the trials."""
        return True

    @cached_property
    def judge(self) -> Judge:
        cells = cells_of(self.ruleset.to_data(), [dial.name for dial in self.dials])
        aims_at_card = any(target.is_strength for target in self.plan.targets)
        return (CardJudge if aims_at_card else Judge)(self.plan.targets, cells)

    @property
    def chooses_best(self) -> bool:
        return bool(self.plan.targets)

    @property
    def unchanged(self) -> Values:
        return with_only(self.judge.cells, {})

    @property
    def finalists(self) -> int:
        return max(2, min(FINALISTS, self.most_trials))

    @property
    def seeds(self) -> int:
        finals = self.finalists + 1 if self.plan.targets else 0
        return self.most_trials * self.trial_seeds + finals * self.plan.seeds

    def stage(self, done: Sequence[Run]) -> list[Run]:
        last = done[-1]["round"] if done else TRIAL
        if last == TRIAL and (candidates := self.candidates(done)):
            return [{"round": TRIAL, "seeds": self.trial_seeds, **each} for each in candidates]
        if last == CONFIRMATION or not self.plan.targets:
            return []
        if last == TRIAL:
            rivals = self.judge.finalists(done, self.finalists - 1)
            round, chosen = FINAL, [self.unchanged, *(run["values"] for run in rivals)]
        else:
            winner = self.judge.winner([run for run in done if run["round"] == FINAL])
            round, chosen = CONFIRMATION, [winner["values"]] if winner else []
        return [{"round": round, "seeds": self.plan.seeds, "values": each} for each in chosen]

    def work(self, run: Run) -> Plan:
        plan, ruleset = self.plan, turned(self.ruleset, run["values"], to_keep=False)
        ruleset.prepare(plan.players)
        seed = (plan.seed + _SEED_GAP * _ROUNDS.index(run["round"])) % MAX_SEED
        plan = replace(plan, seeds=run["seeds"], seed=seed, kept=0)
        if self.plan.lessons:
            plan = replace(plan, start=self.plan.lessons[0], effort=plan.effort * self.retraining)
        if run["round"] == CONFIRMATION:
            names = plan.names[0], "The best found"
            return replace(plan, names=names, rulesets=(self.ruleset, ruleset))
        name = f"{plan.names[0]} with {wording.values_text(run['values'], whole=True)}"
        watched = plan.watched if self.watches(run) else 0
        return replace(plan, names=(name,), rulesets=(ruleset,), watched=watched)

    def reported_in(self, found: Conclusion) -> list[tuple[Plan, int]]:
        if not (best := found.result["best"]):
            return []
        run = {"round": CONFIRMATION, "seeds": self.plan.seeds, "values": best["values"]}
        return [(plan := self.work(run), 0), (plan, 1)]

    def watches(self, run: Run) -> bool:
        return run["round"] == TRIAL or self.aims_at_watched

    @property
    def aims_at_watched(self) -> bool:
        return any(target.metric.name in WATCHED for target in self.plan.targets)

    def result(self, work: Work, totals: Totals) -> dict[str, Any]:
        from simulations.reports import build, estimates

        assert isinstance(work, Plan)
        if len(work.rulesets) > 1:
            return super().result(work, totals)
        tally = totals.variants[0]
        report = build.figures(work, 0, tally)
        figures = list(wording.figures(report))
        counts = build.seeds_with_a_value(tally)
        return {
            "figures": {name: estimate for name, _, _, estimate in figures},
            "labels": [list(each[:3]) for each in figures if wording.is_of_note(each)],
            "counts": {name: counts.get(name, work.seeds) for name, _, _, _ in figures},
            **{name: report[name] for name in report.keys() & {"strengths"}},
            "single_games": [estimates.quantile(tally.lengths, level) for level in (0.05, 0.95)],
        }

    def _what_changed(
        self, tried: Sequence[Run], labels: dict[str, Any], usual: str
    ) -> tuple[list[str], list[str]]:
        """The figures that clearly differ among the trials, and the sentences that say so."""
        played = {
            self.name_of(number, run["values"]): run
            for number, run in enumerate(tried)
            if "figures" in run["result"]
        }
        if "" in played:
            return [], []
        # In the labels' order, which settles ties: PostgreSQL sorts a stored run's keys.
        figures = {
            name: {key: own[key] for key in [*labels, *own] if key in own}
            for name, own in ((name, run["result"]["figures"]) for name, run in played.items())
        }
        counts = [seeds_of(run, self.trial_seeds) for run in played.values()]
        games = self.trial_seeds * len(self.plan.lineups)
        changed = effects.varying(list(figures.values()), games, counts)
        changed = list(filter(self.tells_of, changed))
        return changed, verdicts.ranges(figures, labels, changed, usual)

    def conclusion(self, done: Sequence[Run]) -> Conclusion:
        tried = [run for run in done if run["round"] == TRIAL]
        if all("refused" in run["result"] for run in tried):
            if faulty := [run for run in tried if "fault" in run["result"]]:
                found, spec = faulty[0]["result"], {**faulty[0], "result": None}
                raise GameFailed(found["refused"], found["fault"] | {"run": spec})
            raise Refused(f"None of these can be played. {tried[0]['result']['refused']}")
        labels = {each[0]: each for run in tried for each in run["result"].get("labels", [])}
        trials = [
            {"values": run["values"], **{k: v for k, v in run["result"].items() if k in _SHOWN}}
            for run in tried
        ]
        targets, plan = self.plan.targets, self.plan
        scored = plan.players == 1 and "score" in labels
        aimed = [target.metric.name for target in targets if target.metric.name in labels]
        aimed = list(filter(self.tells_of, aimed))
        usual = aimed[0] if aimed else "score" if scored else "turns"
        changed, headlines = self._what_changed(tried, labels, usual)
        played = {"players": plan.players, "bots": plan.bots, "seed": plan.seed}
        result: dict[str, Any] = {
            "headlines": headlines,
            "played": played | {"games": self.trial_seeds * len(plan.lineups)},
            "varied": [dial.name for dial in self.dials],
            "labels": [
                dict(zip(("name", "label", "share"), e, strict=True)) for e in labels.values()
            ],
            "leading": changed[0] if changed and not aimed else usual,
            "changed": changed,
            "trials": trials,
            "best": None,
        }
        base = self.ruleset.to_data()
        if notes := [*stale_texts(base, result["varied"]), *self._doubts(tried)]:
            result["notes"] = notes
        if done[-1]["round"] == CONFIRMATION and (why := done[-1]["result"].get("refused")):
            result["headlines"].insert(0, f"The best could not be confirmed on fresh seeds. {why}")
            return Conclusion(result=result, base=base)
        if done[-1]["round"] != CONFIRMATION:
            if targets:
                result["headlines"].insert(0, "No game had a value for every target's metric.")
            return Conclusion(result=result, base=base)
        reports, differences = (done[-1]["result"][part] for part in ("reports", "differences"))
        checked = reports[1]["targets"]
        result["best"] = {
            "values": done[-1]["values"],
            "changes": len(self.judge.changes(done[-1])),
            "verdict": max((e["verdict"] for e in checked), key=VERDICTS.index, default="met"),
            "targets": checked,
        }
        if targets:
            result["headlines"][:0] = verdicts.best(result, targets, reports, differences)
        for each in reports[1].get("strengths", []) if targets else ():
            if each["level"] == UNUSED:
                unused = f"In the best, {each['name']} is hardly ever taken."
                result.setdefault("notes", []).append(unused)
        if any(dial.cell for dial in self.dials):
            result["changed_cards"] = compared(self.work(done[-1]).rulesets, reports)
        return Conclusion(reports, differences, result, base)

    def _doubts(self, tried: Sequence[Run]) -> Iterator[str]:
        """Warns of cards whose strength could not be measured, or only by random play."""
        found = [each for run in tried for each in run["result"].get("strengths", [])]
        offered = {each["name"] for each in found if each["offered"]}
        for name in dict.fromkeys(each["name"] for each in found if each["name"] not in offered):
            yield (
                f"The strength of {name} cannot be measured, and counts as 0: no bot could choose "
                "it, and no seat saw it dealt."
            )
        if offered and self.plan.bots == [BOT_NAMES[0]]:
            yield (
                "These bots play at random, and take any card that they can. To see what a card is "
                f"worth to somebody who tries to win, ask again with the bot {LEARNER}."
            )
