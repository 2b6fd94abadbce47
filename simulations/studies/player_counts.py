"""One variant at every number of players that it allows."""

from collections.abc import Sequence
from dataclasses import replace

from rules.problems import Refused
from simulations import wording
from simulations.plans import Plan
from simulations.studies.base import Conclusion, Run, Study


class PlayerCounts(Study):
    kind = "players"
    title = "Player counts"
    question = "Does it work for every number of players?"
    takes = ("games", "bots", "targets")
    replayable = True

    def read_options(self) -> None:
        self.counts = self.ruleset.player_counts()
        if len(self.plan.bots) > 1:
            raise Refused("Name one bot to play at all player counts.")

    def stage(self, done: Sequence[Run]) -> list[Run]:
        return [] if done else [{"seeds": self.plan.seeds, "players": n} for n in self.counts]

    def work(self, run: Run) -> Plan:
        players = run["players"]
        name = wording.counted(players, "player")
        return replace(self.plan, names=(name,), lineups=(tuple(self.plan.bots) * players,))

    def conclusion(self, done: Sequence[Run]) -> Conclusion:
        reports = [run["result"]["reports"][0] for run in done]
        if len(reports) == 1:
            return Conclusion(reports, result={"headlines": [wording.headline(reports[0])]})
        ends = reports[0], reports[-1]
        turns = [wording.figure(report["metrics"]["turns"]) for report in ends]
        cut_off = [wording.figure(report["cut_off"], share=True) for report in ends]
        headline = (
            f"Games last {turns[0]} turns with {ends[0]['variant']}, and {turns[1]} with "
            f"{ends[1]['players']}. The share cut off is {cut_off[0]} and {cut_off[1]}."
        )
        return Conclusion(reports, result={"headlines": [headline]})
