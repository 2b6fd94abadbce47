"""The balance study: each card's strength by restricted play, and which is too strong.

It screens everything, confirms the strong suspects on fresh seeds, and then looks again at the
weak ones with the too-strong ones barred. simulations/balance/ has its parts.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rules.bots.table import learns
from rules.problems import Refused
from simulations.balance.catalogue import catalogue
from simulations.balance.games import Rule, Table, sides_of
from simulations.balance.restricted import Restricted
from simulations.play.plans import MAX_GAMES
from simulations.play.tallies import Moments, Tally
from simulations.play.totals import Totals, Work
from simulations.studies.base import Conclusion, Run, Study

if TYPE_CHECKING:
    from simulations.balance.judging import Evidence

SCREEN, CONFIRM, APART, AGAIN, ONCE = _ROUNDS = ("screen", "confirm", "apart", "again", "once")
# The seeds of a run, as multiples of the screening's: for a close case, and for what is dealt.
CONFIRMING, DEALING = 4, 8
# The most games of the later rounds, as multiples of the games for one card in the screening.
_LATER = 76


class Balance(Study):
    kind = "balance"
    title = "Balance"
    question = "Which card is too strong for its price?"
    takes = ("players", "games", "bots", "by", "cost")
    games_for = "a card"
    usual_games = 400
    usual_bots = ("learned",)
    even = False

    def read_options(self) -> None:
        if len(self.plan.bots) > 1:
            raise Refused("The study balance takes one bot, which plays every seat.")
        self.cards = catalogue(self.ruleset, self.options.by, self.options.cost)
        self.sides = sides_of(self.plan)
        self.screening = -(-self.plan.games // len(self.sides))

    def check_size(self) -> None:
        if (games := self.plan.games * (len(self.cards.entries) + _LATER)) > MAX_GAMES:
            raise Refused(f"That is up to {games:,} games, over the limit of {MAX_GAMES:,}.")

    @property
    def seeds(self) -> int:
        return 4 * self.screening + 2 * -(-self.screening // 2)

    def _evidence(self, done: Sequence[Run]) -> "Evidence":
        from simulations.balance.judging import Evidence, out_of_reach
        from simulations.balance.measures import Measure, read, scale_of

        tallies = [Tally.from_data(run["result"]) for run in done]
        scale = scale_of(tallies[0], len(self.sides))
        found: dict[str, dict[str, Measure]] = {round: {} for round in _ROUNDS}
        for run, tally in zip(done, tallies, strict=True):
            measures = read(tally, run["seeds"] * run.get("bundle", 1), len(self.sides), scale)
            # What a screening found only dealt may be chosen in one of many more games.
            found[run["round"]] |= {
                name: each
                for name, each in measures.items()
                if run["round"] == SCREEN or each.is_dealt == found[SCREEN][name].is_dealt
            }
        for name in out_of_reach(found[SCREEN], self.cards.entries):
            found[SCREEN][name] = Measure(name, scale, Moments(self.screening))
        return Evidence(self.cards.entries, *found.values())

    def stage(self, done: Sequence[Run]) -> list[Run]:
        if not done:
            return [{"round": SCREEN, "seeds": self.screening, "first": 0}]
        evidence, last = self._evidence(done), _ROUNDS.index(done[-1]["round"])
        stages = (self._runs(round, evidence) for round in _ROUNDS[last + 1 :])
        return next(filter(None, stages), [])

    def _runs(self, round: str, evidence: "Evidence") -> list[Run]:
        from simulations.balance.judging import FORCED_TIMES

        seeds = self.screening
        run = {"round": round, "seeds": seeds, "first": seeds * _ROUNDS.index(round) * DEALING}
        if round == CONFIRM:
            plain, dealt = evidence.plain_suspects, evidence.dealt
            close = [each for each in evidence.strong_suspects if each not in plain] + dealt
            runs: list[Run] = [
                {"only": plain},
                {"only": close, "bundle": DEALING if dealt else CONFIRMING},
            ]
        elif round == APART:
            runs = [{"only": evidence.rivals[1:], "without": evidence.rivals[:1]}]
        else:
            # Being made to take a useless card costs much, so half the seeds will do.
            run |= {"seeds": -(-seeds // 2), "without": evidence.barred_to_all}
            if round == AGAIN:
                weak = evidence.weak_suspects
                runs = [{"only": weak, "forced": weak, "times": FORCED_TIMES}]
            else:
                runs = [{"only": [], "forced": evidence.harmful}]
        return [run | each for each in runs if each["only"] or each.get("forced")]

    def work(self, run: Run) -> Restricted:
        return Restricted(
            replace(self.plan, seeds=run["seeds"], watched=0, kept=0),
            only=run.get("only"),
            forced=run.get("forced", ()),
            times=run.get("times", 1),
            without=run.get("without", ()),
            first_game=run["first"],
            bundle=run.get("bundle", 1),
            entries=self.cards.entries if run["round"] == SCREEN else {},
        )

    def result(self, work: Work, totals: Totals) -> dict[str, Any]:
        return totals.variants[0].to_data()

    def conclusion(self, done: Sequence[Run]) -> Conclusion:
        from simulations.balance.measures import scale_of
        from simulations.balance.telling import Teller

        plan, cards = self.plan, self.cards
        teller = Teller(self._evidence(done), cards, self.sides)
        scale = scale_of(Tally.from_data(done[0]["result"]), len(self.sides))
        games = self.screening * len(self.sides)
        result = {
            "headlines": teller.headlines(),
            "notes": teller.notes(plan.bots[0], learns(plan.bots[0]), games),
            "variant": plan.names[0],
            "played": {
                "players": plan.players,
                "bots": plan.bots,
                "seed": plan.seed,
                "games": games,
            },
            "share": scale.share,
            "fair": scale.fair,
            "by": cards.by,
            "cost": cards.cost,
            "guessed": list(cards.guessed),
            "components": [teller.component(name) for name in teller.ranked],
            "unmeasured": teller.unmeasured(),
            "findings": teller.findings(),
        }
        return Conclusion(result=result)

    def own_replays(self, found: Conclusion) -> Iterator[tuple[str, Iterator[int]]]:
        for finding in found.result["findings"]:
            if example := finding["example"]:
                rule = Rule(
                    finding["component"],
                    example["seats"] if example["rule"] in ("barred", "forced") else (),
                    example["times"],
                    frozenset(example["without"]),
                )
                table, game = Table(self.plan), example["game"]
                yield finding["replay"], table.moves(table.start(game), game, rule)
