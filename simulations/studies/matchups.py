"""All against all: every fighter of a game's arena attacks every other, many times."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.engine.arenas import RESULTS, Arena
from rules.engine.rng import Rng, seeded
from rules.engine.words import counted
from rules.problems import Refused
from rules.rulesets import Ruleset
from simulations.play.tallies import Tally
from simulations.play.totals import BATCH_SECONDS, GameFailed, Totals, Work
from simulations.reports import verdicts
from simulations.studies.base import Conclusion, Options, Run, Study, count
from simulations.studies.parameters import read_dials, turned
from simulations.studies.sweeps import MAX_SETS, USUAL_SETS, random_sets

USUAL_FIGHTS = 1000
MAX_FIGHTS = 10_000_000
MAX_FIGHTERS = 100
MAX_PAIRS = 200_000
MAX_IN_ALL = 10**11


@dataclass(frozen=True)
class Bouts:
    """The fights of one set of values, as Work.

    Each seed stands for a pair of cards: seed = attacker * fighters + defender.
    """

    ruleset: Ruleset
    fighters: int
    fights: int
    seed: int
    number: int
    lessons = ()

    @property
    def seeds(self) -> int:
        return self.fighters**2

    def arena(self) -> Arena:
        arena = self.ruleset.game.arena(self.ruleset)
        assert arena is not None
        return arena

    def dice(self, pair: int) -> Rng:
        return seeded(self.seed, self.number * self.seeds + pair)

    def play(self, first: int, count: int) -> Iterator[Totals]:
        arena, tally = self.arena(), Tally()
        totals, started, told = Totals(variants=[tally]), time.perf_counter(), 0.0
        for pair in range(first, first + count):
            attacker, defender = divmod(pair, self.fighters)
            try:
                counts = arena.count_results(attacker, defender, self.fights, self.dice(pair))
            except Exception as error:
                raise GameFailed(
                    f"{arena.names[attacker]} against {arena.names[defender]} raised an error in "
                    f"set {self.number} of seed {self.seed}: {type(error).__name__}: {error}"
                ) from error
            totals.pairs[pair], totals.seeds = counts, totals.seeds + 1
            tally.seconds = time.perf_counter() - started
            if totals.seeds == count or tally.seconds > told + BATCH_SECONDS:
                told = tally.seconds
                yield totals


def _share(part: int, whole: int) -> dict[str, float]:
    from simulations.reports.estimates import ALPHA, exact_interval

    low, high = exact_interval(part, whole, ALPHA)
    return {"value": part / whole, "low": low, "high": high}


def _standings(names: Sequence[str], counts: list[list[list[int]]]) -> list[dict[str, Any]]:
    """Sums up each fighter's results as attacker and defender, except against itself."""
    standings = []
    for own, name in enumerate(names):
        others = [other for other in range(len(names)) if other != own]
        won, lost, got_away, drawn = map(sum, zip(*(counts[own][o] for o in others), strict=True))
        beaten, held, fled, tied = map(sum, zip(*(counts[o][own] for o in others), strict=True))
        fights = 2 * (won + lost + got_away + drawn)
        standings.append(
            {
                "name": name,
                "fights": fights,
                "wins": won + held,
                "losses": lost + beaten,
                "escapes": fled,
                "undecided": got_away + drawn + tied,
                "win_share": _share(won + held, fights),
                "attacking": _share(won, fights // 2),
                "defending": _share(held, fights // 2),
            }
        )
    return standings


class Matchups(Study):
    kind = "matchups"
    title = "All against all"
    question = "Which card beats which?"
    takes = ("fights", "sets", "vary")

    @classmethod
    def amount(cls, games: int, players: int, options: Options) -> str:
        return f"{counted(options.fights or USUAL_FIGHTS, 'fight')} a pair"

    def read_options(self) -> None:
        game, options = self.ruleset.game, self.options
        if (arena := game.arena(self.ruleset)) is None:
            raise Refused(f"{game.name} has no cards that fight one against one.")
        self.fighters = len(arena.names)
        if not 1 < self.fighters <= MAX_FIGHTERS:
            raise Refused(f"All against all takes 2 to {MAX_FIGHTERS} cards, not {self.fighters}.")
        self.fights = count("fights", options.fights, USUAL_FIGHTS, 1, MAX_FIGHTS)
        sets = count("sets", options.sets, USUAL_SETS if options.vary else 0, 0, MAX_SETS)
        dials = read_dials(options.vary or game.variations, self.ruleset) if sets else []
        self.sets = random_sets(dials, sets, self.plan.seed)

    def check_size(self) -> None:
        if self.seeds > MAX_PAIRS:
            raise Refused(f"That is {self.seeds:,} pairs, over the limit of {MAX_PAIRS:,}.")
        if self.in_all > MAX_IN_ALL:
            raise Refused(f"That is {self.in_all:,} fights, over the limit of {MAX_IN_ALL:,}.")

    @cached_property
    def in_all(self) -> int:
        return self.seeds * self.fights

    def stage(self, done: Sequence[Run]) -> list[Run]:
        runs = [{"seeds": self.fighters**2, "set": number} for number in range(len(self.sets))]
        return [] if done else runs

    def work(self, run: Run) -> Bouts:
        ruleset = turned(self.ruleset, self.sets[run["set"]], to_keep=False)
        bouts = Bouts(ruleset, self.fighters, self.fights, self.plan.seed, run["set"])
        if len(bouts.arena().names) != self.fighters:
            raise Refused("This set has lost a card.")
        return bouts

    def result(self, work: Work, totals: Totals) -> dict[str, Any]:
        assert isinstance(work, Bouts)
        arena, size = work.arena(), range(self.fighters)
        counts = [[totals.pairs[row * len(size) + column] for column in size] for row in size]
        whole = [
            sum(each[place] for each in totals.pairs.values()) for place in range(len(RESULTS))
        ]
        found = {
            "counts": counts,
            "results": dict(zip(RESULTS, whole, strict=True)),
            "attacker_wins": _share(whole[0], sum(whole)),
            "fighters": _standings(arena.names, counts),
            "seconds": totals.seconds,
        }
        if work.number == 0:
            found["odds"] = [[arena.odds(row, column) for column in size] for row in size]
        return found

    def conclusion(self, done: Sequence[Run]) -> Conclusion:
        sets = [{"values": self.sets[run["set"]], **run["result"]} for run in done]
        result = {
            "game": self.ruleset.game.slug,
            "seed": self.plan.seed,
            "fights": self.fights * self.fighters**2 * sum("counts" in each for each in sets),
            "fights_a_pair": self.fights,
            "names": [each["name"] for each in sets[0]["fighters"]],
            "sets": sets,
        }
        headlines = [verdicts.fights(result, 0)]
        if self.options.vary and len(sets) == 1:
            headlines.append("Nothing was varied, since the number of random sets is 0.")
        return Conclusion(result={"headlines": headlines, **result}, base=self.ruleset.to_data())
