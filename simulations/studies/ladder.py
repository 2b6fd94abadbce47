"""The skill ladder study: each bot plays alone against the weakest, and the one below it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from rules.bots.table import LEARNER, UNTRAINED
from rules.problems import Refused
from simulations.play.plans import MAX_GAMES, Plan, lineups_of
from simulations.play.totals import Totals, Work
from simulations.reports import verdicts
from simulations.studies.base import Conclusion, Options, Run, Study

USUAL_RUNGS = (*UNTRAINED, LEARNER)
MAX_RUNGS = 8


def verdict_on(ours: Mapping[str, Any], low: float | None, high: float | None) -> str:
    """Says whether an estimate's interval lies clear of another interval."""
    if ours["low"] is None or low is None or high is None:
        return "unclear"
    return "higher" if ours["low"] > high else "lower" if ours["high"] < low else "unclear"


class Ladder(Study):
    kind = "ladder"
    title = "Skill ladder"
    question = "How much does skill matter?"
    takes = ("players", "games", "rungs")
    usual_games = 400
    even = False
    replayable = True

    @classmethod
    def amount(cls, games: int, players: int, options: Options) -> str:
        return f"{-(-games // players) * players:,} a {'meeting' if players > 1 else 'bot'}"

    def read_options(self) -> None:
        self.rungs = rungs = list(self.options.rungs or USUAL_RUNGS)
        if not 1 < len(set(rungs)) == len(rungs) <= MAX_RUNGS:
            raise Refused(f"A ladder takes 2 to {MAX_RUNGS} different bots.")
        self.plan.check_bots(rungs)
        self.matches = [
            (bot, other)
            for below, bot in pairwise(rungs)
            for other in dict.fromkeys([rungs[0], below])
        ]
        # A solo or co-operative game has no opponents, so each bot plays the same seeds alone.
        self.solo = self.plan.players == 1 or len(self.plan.teams[0]) == 1
        self.runs = [(bot, "") for bot in rungs] if self.solo else self.matches

    @property
    def bots(self) -> list[str]:
        return self.rungs

    def check_size(self) -> None:
        if (games := self.plan.games * len(self.runs)) > MAX_GAMES:
            raise Refused(f"That is {games:,} games in all, over the limit of {MAX_GAMES:,}.")

    def stage(self, done: Sequence[Run]) -> list[Run]:
        """Returns all runs, the slowest first, so that the time left is not underestimated."""
        seeds = -(-self.plan.games // (1 if self.solo else self.plan.players))
        runs = [{"seeds": seeds, "bot": bot, "against": other} for bot, other in self.runs]
        return [] if done else runs[::-1]

    def work(self, run: Run) -> Plan:
        plan, bot, other = self.plan, run["bot"], run["against"]
        name, bots = (
            f"{bot} against {other}" if other else bot,
            [bot] + [other or bot] * (plan.players - 1),
        )
        lineups = lineups_of(bots, plan.players)
        return replace(plan, names=(name,), lineups=lineups, seeds=-(-plan.games // len(lineups)))

    @classmethod
    def lineups(cls, bots: Sequence[str], report: Mapping[str, Any]) -> Sequence[Sequence[str]]:
        players, played = report["players"], report["bots"]
        return lineups_of(played[:1] + played[-1:] * (players - 1), players)

    def result(self, work: Work, totals: Totals) -> dict[str, Any]:
        """Adds the figure that the bot is judged by, its interval corrected for all the runs."""
        from simulations.reports import estimates

        assert isinstance(work, Plan)
        columns, alpha = totals.variants[0].columns, estimates.ALPHA / len(self.runs)
        scored = self.solo and columns["score"].count > 0
        if scored:
            judged = estimates.mean(columns["score"], alpha)
        else:
            judged = estimates.share(columns[f"bot_wins.{work.bots[0]}"], len(work.lineups), alpha)
        return super().result(work, totals) | {"judged": judged, "scored": scored}

    def _match(self, bot: str, other: str, results: dict[tuple[str, str], Any]) -> dict[str, Any]:
        found = results[bot, "" if self.solo else other]
        if self.solo:
            theirs = results[other, ""]["judged"]
            even, low, high = theirs["value"], theirs["low"], theirs["high"]
        else:
            wins = found["reports"][0]["seat_wins"]
            even = low = high = sum(seat["value"] for seat in wins) / len(wins)
        verdict = verdict_on(found["judged"], low, high)
        return {"bot": bot, "against": other, **found["judged"], "even": even, "verdict": verdict}

    def conclusion(self, done: Sequence[Run]) -> Conclusion:
        results = {(run["bot"], run["against"]): run["result"] for run in done}
        matches = [self._match(bot, other, results) for bot, other in self.matches]
        share = not any(result["scored"] for result in results.values())
        result: dict[str, Any] = {"share": share, "rungs": matches}
        return Conclusion(
            [run["result"]["reports"][0] for run in done],
            result={"headlines": verdicts.ladder(result, self.solo), **result},
        )
