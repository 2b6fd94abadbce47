"""The tournament: every strategy or bot meets every other, with the seats shared out evenly."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from rules.bots.strategies.naming import shown
from rules.problems import Refused
from simulations.play.plans import HABIT_GAMES, MAX_GAMES, Plan
from simulations.play.totals import Totals, Work
from simulations.reports import standings
from simulations.studies.base import Conclusion, Options, Run, Study
from simulations.studies.ladder import verdict_on
from simulations.wording import is_cooperative, sides_of

USUAL_ENTRANTS = ("random", "greedy", "learned")
MAX_ENTRANTS = 8
UNDECLARED = (
    "Some seats seem to win together, though the game declares no teams. Declare them, or a "
    "strategy may be its rival's partner."
)
TOGETHER = (
    "The seats seem to win and lose together, so these meetings rank nobody. Declare the game "
    "co-operative, and each strategy will play it alone."
)


def shared_seats(
    pair: Sequence[str], sides: Sequence[Sequence[int]]
) -> tuple[tuple[str, ...], ...]:
    """Gives the sides to two bots in turn, in line-ups that put each in each seat equally often."""
    side_of = sorted((seat, number) for number, side in enumerate(sides) for seat in side)
    lineups = (
        tuple(pair[((number + shift) % len(sides) + swap) % 2] for _, number in side_of)
        for shift in range(len(sides))
        for swap in (0, 1)
    )
    return tuple(dict.fromkeys(lineups))


def _mirrored(estimate: Mapping[str, float]) -> dict[str, float]:
    return {
        "value": 1 - estimate["value"],
        "low": 1 - estimate["high"],
        "high": 1 - estimate["low"],
    }


class Tournament(Study):
    kind = "tournament"
    title = "Tournament"
    question = "Which strategy or bot beats which?"
    takes = ("players", "games", "entrants")
    usual_games = 1000
    even = False
    replayable = True

    @classmethod
    def amount(cls, games: int, players: int, options: Options) -> str:
        return f"{games:,} a {'meeting' if players > 1 else 'bot'}"

    def read_options(self) -> None:
        plan = self.plan
        self.entrants = entrants = list(self.options.entrants or USUAL_ENTRANTS)
        if not 1 < len(set(entrants)) == len(entrants) <= MAX_ENTRANTS:
            raise Refused(f"A tournament takes 2 to {MAX_ENTRANTS} different strategies or bots.")
        plan.check_bots(entrants)
        self.sides = sides_of(plan.players, plan.teams[0])
        # A solo or co-operative game has no opponents, so each plays the same seeds alone.
        self.solo = len(self.sides) < 2
        self.runs = list(combinations(entrants, 1 if self.solo else 2))

    @property
    def bots(self) -> list[str]:
        return self.entrants

    def check_size(self) -> None:
        if (games := self.plan.games * len(self.runs)) > MAX_GAMES:
            raise Refused(f"That is {games:,} games in all, over the limit of {MAX_GAMES:,}.")

    def _lineups(self, bots: Sequence[str]) -> tuple[tuple[str, ...], ...]:
        return (tuple(bots) * self.plan.players,) if self.solo else shared_seats(bots, self.sides)

    def stage(self, done: Sequence[Run]) -> list[Run]:
        seeds = -(-self.plan.games // len(self._lineups(self.runs[0])))
        return [] if done else [{"seeds": seeds, "bots": list(bots)} for bots in self.runs]

    def work(self, run: Run) -> Plan:
        return replace(
            self.plan,
            names=(" against ".join(map(shown, run["bots"])),),
            lineups=(lineups := self._lineups(run["bots"])),
            seeds=run["seeds"],
            kept=-(-self.plan.kept // len(lineups)),
            habit_games=HABIT_GAMES // (1 if self.solo else len(self.entrants) - 1),
        )

    @classmethod
    def lineups(cls, bots: Sequence[str], report: Mapping[str, Any]) -> Sequence[Sequence[str]]:
        return list(report["lineups"])

    def result(self, work: Work, totals: Totals) -> dict[str, Any]:
        """Adds what the bots are judged by, with intervals corrected for all the runs."""
        from simulations.reports import estimates

        assert isinstance(work, Plan)
        tally, alpha = totals.variants[0], estimates.ALPHA / len(self.runs)
        wins = tally.columns[f"bot_{'wins' if self.solo else 'points'}.{work.bots[0]}"]
        scores = tally.columns["score"]
        # A strategy's lines are judged once, over all its meetings.
        figures = replace(totals, variants=[replace(tally, habits={}, lines={})])
        found = super().result(work, figures)
        found["reports"][0]["lineups"] = list(map(list, work.lineups))
        return found | {
            "wins": estimates.share(wins, len(work.lineups), alpha),
            "score": estimates.mean(scores, alpha) if scores.count else None,
            "habits": tally.habits,
            "lines": tally.lines,
        }

    def _alone(self, done: Sequence[Run]) -> dict[str, Any]:
        """Judges by wins, or by the score where winning tells nobody apart."""
        results = {run["bots"][0]: run["result"] for run in done}

        def meetings(figure: str) -> list[dict[str, Any]]:
            return [
                {"bot": bot, "against": other, **ours[figure]}
                | {
                    "verdict": verdict_on(
                        ours[figure], theirs[figure]["low"], theirs[figure]["high"]
                    )
                }
                for bot, ours in results.items()
                for other, theirs in results.items()
                if bot != other
            ]

        by_wins = meetings("wins")
        scored = all(result["score"] for result in results.values())
        share = not scored or any(each["verdict"] != "unclear" for each in by_wins)
        return {"share": share, "meetings": by_wins if share else meetings("score")}

    def _paired(self, done: Sequence[Run]) -> dict[str, Any]:
        meetings = [
            {"bot": bot, "against": other, **wins, "verdict": verdict_on(wins, 0.5, 0.5)}
            for run in done
            for (bot, other), wins in (
                (run["bots"], run["result"]["wins"]),
                (run["bots"][::-1], _mirrored(run["result"]["wins"])),
            )
        ]
        return {"share": True, "meetings": meetings}

    def conclusion(self, done: Sequence[Run]) -> Conclusion:
        from simulations.reports.habits import how_they_play

        def summed(part: str) -> dict[str, Counter[str]]:
            found: dict[str, Counter[str]] = defaultdict(Counter)
            for run in done:
                for bot, counts in run["result"][part].items():
                    found[bot].update(counts)
            return found

        result = self._alone(done) if self.solo else self._paired(done)
        result["alone"] = self.solo
        result["standings"] = standings.ranked(self.entrants, result["meetings"])
        result["play"] = how_they_play(self.plan, 0, summed("habits"), summed("lines"))
        reports = [run["result"]["reports"][0] for run in done]
        headlines = standings.headlines(result)
        if is_cooperative(reports[0]) and not self.solo:
            headlines = [TOGETHER]
        elif reports[0].get("teams", []) != self.plan.teams[0]:
            headlines.append(UNDECLARED)
        return Conclusion(reports, result={"headlines": headlines, **result})
