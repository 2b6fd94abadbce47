"""The study that plays one variant at every number of players that it allows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.engine.words import counted
from rules.problems import Refused
from simulations import wording
from simulations.play.plans import Plan
from simulations.play.totals import Totals, Work
from simulations.reports import effects, verdicts
from simulations.studies.base import Conclusion, Run, Study, seeds_of


class PlayerCounts(Study):
    kind = "players"
    title = "Player counts"
    question = "Does it work for every number of players?"
    takes = ("games", "bots", "targets")
    replayable = True
    games_for = "each"
    players_otherwise = "all"

    def read_options(self) -> None:
        self.counts = self.ruleset.player_counts()
        if len(self.plan.bots) > 1:
            raise Refused("Name one bot to play at all player counts.")

    def stage(self, done: Sequence[Run]) -> list[Run]:
        return [] if done else [{"seeds": self.plan.seeds, "players": n} for n in self.counts]

    def work(self, run: Run) -> Plan:
        players = run["players"]
        name = counted(players, "player")
        return replace(self.plan, names=(name,), lineups=(tuple(self.plan.bots) * players,))

    def result(self, work: Work, totals: Totals) -> dict[str, Any]:
        from simulations.reports.build import seeds_with_a_value

        return super().result(work, totals) | {"counts": seeds_with_a_value(totals.variants[0])}

    def conclusion(self, done: Sequence[Run]) -> Conclusion:
        reports = [run["result"]["reports"][0] for run in done]
        if len(reports) == 1:
            return Conclusion(reports, result={"headlines": [verdicts.headline(reports[0])]})
        labels = {
            name: (name, label, share)
            for report in reports
            for name, label, share, _ in wording.figures(report)
            # A seat wins less among more players, whatever the game.
            if not name.startswith("seat_wins.") or all(map(wording.is_cooperative, reports))
        }
        figures = {
            report["variant"]: {n: e for n, e in wording.named(report).items() if n in labels}
            for report in reports
        }
        counts = [seeds_of(run, self.plan.seeds) for run in done]
        changed = effects.varying(list(figures.values()), self.plan.games, counts)
        headlines = verdicts.ranges(figures, labels, changed, "turns")
        return Conclusion(reports, result={"headlines": headlines, "changed": changed})
