"""The base class of studies, and the plain simulation.

A study is stages of runs.
Its next stage depends only on the results so far, so any process can resume it at any point.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, ClassVar

from rules.bots.table import BOT_NAMES, LEARNER, revisions_of
from rules.problems import Refused
from simulations.balance.card_plans import CardPlan
from simulations.play.metrics import read_targets
from simulations.play.named_cards import names_a_card
from simulations.play.plans import DEFAULT_GAMES, MAX_GAMES, MAX_VARIANTS, Plan, lineups_of
from simulations.play.totals import GameFailed, Totals, Work
from simulations.reports import verdicts
from simulations.reports.play_wording import described, sampled_remarks
from simulations.studies import changed_cards
from simulations.studies.tried_values import in_words
from simulations.wording import reports_with_findings

# One run as JSON data: "seeds", whatever its study needs to play it, and later its "result".
# A run whose rules cannot be played has the result {"refused": why}.
Run = dict[str, Any]


@dataclass(frozen=True)
class Options:
    targets: Sequence[str] = ()
    vary: Sequence[str] = ()
    rungs: Sequence[str] = ()
    sets: int | None = None
    trials: int | None = None
    fights: int | None = None
    entrants: Sequence[str] = ()
    by: str | None = None
    cost: str | None = None

    def given(self) -> dict[str, Any]:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return {name: value for name, value in values.items() if value not in (None, "", (), [])}


@dataclass(frozen=True)
class Conclusion:
    """What a finished study found."""

    reports: list[dict[str, Any]] = field(default_factory=list)
    differences: list[dict[str, Any]] = field(default_factory=list)
    # Results particular to the kind of study, such as its "headlines" or "trials".
    result: dict[str, Any] = field(default_factory=dict)
    # The data of the variant whose values were varied, if any were.
    base: Mapping[str, Any] = field(default_factory=dict)

    def without_repeats(self) -> "Conclusion":
        """Drops the second, equal report if a search's best is the unchanged variant."""
        best = self.result.get("best")
        if not best or in_words(self.base, best["values"]):
            return self
        return replace(self, reports=self.reports[:1], differences=[])


def stopped_by(error: GameFailed) -> dict[str, Any]:
    """Returns the result of a run that a fault of written rules has ended."""
    return {"refused": str(error), "fault": error.fault}


def count(name: str, given: int | None, usual: int, least: int, most: int) -> int:
    if given is not None and not least <= given <= most:
        raise Refused(f"The number of {name} must be from {least} to the limit of {most:,}.")
    return usual if given is None else given


def seeds_of(run: Run, played: int) -> Mapping[str, int]:
    """Returns how many seeds had a value for each figure, or `played` for an old run."""
    counts: Mapping[str, int] = run["result"].get("counts", defaultdict(lambda: played))
    return counts


class Study:
    """A question put to the bots. A subclass plans the runs, and draws the conclusion from them."""

    kind: ClassVar[str]
    title: ClassVar[str]
    question: ClassVar[str]
    # The inputs that the study accepts, out of `players`, `games`, `bots` and Options' fields.
    takes: ClassVar[tuple[str, ...]]
    # Words for lists of jobs: what follows the number of games ("a cell"), and what stands for the
    # number of players if the study takes none ("all").
    games_for: ClassVar[str] = ""
    players_otherwise: ClassVar[str] = ""
    usual_games: ClassVar[int] = DEFAULT_GAMES
    usual_bots: ClassVar[tuple[str, ...]] = BOT_NAMES[:1]
    max_variants: ClassVar[int] = 1
    # Whether a seed takes about as long in each run.
    even: ClassVar[bool] = True
    # Whether the reports match the runs one for one, in order, and use the given rules unchanged.
    replayable: ClassVar[bool] = False
    # Whether a fault of written rules ends only its own run, as rules that are refused do.
    outlives_faults: ClassVar[bool] = False
    # Templates list the study classes, and would otherwise try to instantiate each.
    do_not_call_in_templates = True

    def __init__(self, plan: Plan, options: Options) -> None:
        if strange := [name for name in options.given() if name not in self.takes]:
            raise Refused(f"The study {self.kind} takes no {strange[0]}.")
        if "bots" not in self.takes and plan.bots != [BOT_NAMES[0]]:
            raise Refused(f"The study {self.kind} takes no bots.")
        if len(plan.rulesets) > self.max_variants:
            raise Refused(f"The study {self.kind} takes one variant.")
        self.options, self.ruleset = options, plan.rulesets[0]
        targets = read_targets(options.targets, self.ruleset.game, plan.players, plan.rulesets)
        cards = [target.card for target in targets if target.card]
        self.plan = CardPlan.of(replace(plan, targets=targets), cards)
        self.read_options()
        self.check_size()

    @classmethod
    def amount(cls, games: int, players: int, options: Options) -> str:
        """Says how much the study plays, such as "2,000 a cell", for lists of jobs."""
        return f"{games:,} {cls.games_for}".strip()

    @classmethod
    def bots_for(cls, targets: Sequence[str], vary: Sequence[str] = ()) -> Sequence[str]:
        """Returns the bots that play if none is named. Random play shows no card's strength."""
        aims_at_card = "targets" in cls.takes and any(map(names_a_card, targets))
        return (LEARNER,) if aims_at_card else cls.usual_bots

    def read_options(self) -> None:
        """Parses the options, and refuses whatever can be seen to be wrong before play starts."""

    @property
    def bots(self) -> list[str]:
        """Names every bot that plays in any of its runs. A job holds on to their revisions."""
        return self.plan.bots if "bots" in self.takes else []

    @property
    def revisions(self) -> dict[str, int]:
        """Those of its bots, and of the bots to which its strategies leave choices."""
        return revisions_of([*self.bots, *map(self.plan.briefing(0).player_of, self.bots)])

    def check_size(self) -> None:
        if (games := self.seeds * len(self.plan.lineups)) > MAX_GAMES:
            raise Refused(f"That is {games:,} games in all, over the limit of {MAX_GAMES:,}.")

    @property
    def seeds(self) -> int:
        """The most seeds that the study can play in all its runs."""
        return sum(run["seeds"] for run in self.stage([]))

    def stage(self, done: Sequence[Run]) -> list[Run]:
        """Returns the next stage's runs, or [] at the end. The first stage is quick to work out."""
        raise NotImplementedError

    def work(self, run: Run) -> Work:
        raise NotImplementedError

    def result(self, work: Work, totals: Totals) -> dict[str, Any]:
        from simulations.reports.build import differences, reports

        assert isinstance(work, Plan)
        return {"reports": reports(work, totals), "differences": differences(work, totals)}

    def conclusion(self, done: Sequence[Run]) -> Conclusion:
        raise NotImplementedError

    def concluded(self, done: Sequence[Run]) -> Conclusion:
        """Returns the conclusion. If it describes no play, it is told of strategies' idle lines."""
        found = self._checked(self.conclusion(done))
        if described(found.reports, found.result):
            return found
        remarks = sampled_remarks(self.bots, self.plan.briefing(0))
        return replace(found, result=found.result | {"remarks": remarks}) if remarks else found

    def _checked(self, found: Conclusion) -> Conclusion:
        """Checks the bots of each report whose findings are shown. That plays."""
        from simulations.reports.trust import checked

        shown = reports_with_findings(found.without_repeats().reports, found.result)
        reports, played = found.reports.copy(), self.reported_in(found) if shown else []
        for index in shown if played else ():
            reports[index] = checked(*played[index], reports[index], 1 / len(shown))
        return replace(found, reports=reports)

    @classmethod
    def lineups(cls, bots: Sequence[str], report: Mapping[str, Any]) -> Sequence[Sequence[str]]:
        """Returns the line-ups that played a report's games, given the `bots` that a job named."""
        return lineups_of(bots, report["players"])

    def reported(self) -> list[tuple[Plan, int]]:
        """Returns the plan and variant index behind each report, or [] if not replayable."""
        plans = [self.work(run) for run in self.stage([])] if self.replayable else []
        return [
            (plan, variant)
            for plan in plans
            if isinstance(plan, Plan)
            for variant in range(len(plan.rulesets))
        ]

    def reported_in(self, found: Conclusion) -> list[tuple[Plan, int]]:
        """Returns the plan and variant index behind each report of any study that has finished."""
        return self.reported()

    def own_replays(self, found: Conclusion) -> Iterator[tuple[str, Iterator[int]]]:
        """Yields the key and the moves of each game that the result links to, outside a report."""
        return iter(())


class Simulation(Study):
    kind = "simulation"
    title = "Report"
    question = "How does it play, and how does it differ from other versions?"
    takes = ("players", "games", "bots", "targets")
    max_variants = MAX_VARIANTS
    replayable = True

    def stage(self, done: Sequence[Run]) -> list[Run]:
        return [] if done else [{"seeds": self.plan.seeds}]

    def work(self, run: Run) -> Plan:
        return self._measuring

    @cached_property
    def _measuring(self) -> Plan:
        return changed_cards.measuring_changes(self.plan)

    def conclusion(self, done: Sequence[Run]) -> Conclusion:
        found = Conclusion(**done[0]["result"])
        if not (cards := changed_cards.compared(self.plan.rulesets, found.reports)):
            return found
        headlines = changed_cards.headlines(cards, found.reports)
        headlines += verdicts.headlines(found.reports, found.differences)
        return replace(found, result={"headlines": headlines, "changed_cards": cards})
