"""Plays the few games that check a report's bots, against `random` and against a stronger bot.

The work is counted, so a seed gives the same check on any machine.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from rules.bots.base import Bot
from rules.bots.playouts import COLUMNS, play_games
from rules.bots.table import BOTS, learns
from rules.engine.rng import Rng
from rules.engine.state import State
from simulations.play.batches import play_batch
from simulations.play.plans import Plan
from simulations.play.totals import Totals
from simulations.reports import build
from simulations.reports.estimates import ALPHA, exact_interval
from simulations.wording import Report, has_leads, sides_of

# A unit of work is a simple move of compiled rules: about a microsecond.
RUN_SHARE = 0.05
# A run of quick games is over before any search could begin, so it may spend this on each game.
WORK_A_GAME, LEAST_WORK = 4_000, 800_000
MOST_WORK = 5_000_000
# Counting cannot see how slow a game's own code is, and the run's pace can. A check is left out if
# it would take longer than this and than the run, which is far beyond what a busy machine explains.
MOST_SECONDS = 60
# A bot is tried if so many of its games fit: for choice, and at the least.
WANTED_GAMES, LEAST_GAMES = 24, 6
MOST_MEETINGS, MOST_GAMES = 60, 200
SEARCHES = ("mcts:1000", "mcts:200")
GUIDED = ("guided:200", "guided:20")
SMALL_SEARCH, TINY_SEARCH = "mcts:60", "mcts:10"
# A bot that has won so many games, and lost none, need play no more.
ROUT = 12
# What a choice costs a bot that thinks without looking ahead, in moves.
THOUGHT = 5
# Bots that look ahead see about a round. They cannot plan a game of more rounds than this.
SHORT_ROUNDS = 8


def rounds(report: Report) -> float:
    return float(report["metrics"]["turns"]["value"] / report["players"])


class _Spent(BaseException):
    """Ends a game whose work is used up. It must not pass for an error of the game."""


@dataclass
class _Meter:
    move_cost: float
    spent: float = 0.0
    limit: float = 0.0


class _Metered(Bot):
    def __init__(self, bot: Bot, meter: _Meter, name: str) -> None:
        self.bot, self.meter, self.least = bot, meter, 1 if name == "random" else THOUGHT
        # A guided search thinks about each move that it imagines.
        self.step = THOUGHT if learns(name) else 1

    def _looked(self) -> int:
        return getattr(self.bot, "looked", 0)

    def choose(self, state: State, seat: int, rng: Rng) -> int:
        meter, before = self.meter, self._looked()
        move = self.bot.choose(state, seat, rng)
        meter.spent += meter.move_cost * (self.least + self.step * (self._looked() - before))
        if meter.spent > meter.limit:
            raise _Spent
        return move

    def restart(self) -> None:
        self.bot.restart()

    def note(self, state: State, seat: int, move: int) -> None:
        self.bot.note(state, seat, move)


class Sparring:
    """The games that check `bot`, which played `report`. `part` is the report's part of a study."""

    def __init__(self, plan: Plan, variant: int, report: Report, bot: str, part: float) -> None:
        self.plan, self.variant, self.report, self.bot = plan, variant, report, bot
        self.ruleset = ruleset = plan.rulesets[variant]
        self.setup, self.teams = ruleset.prepare(plan.players), report.get("teams", [])
        self.sides = sides_of(plan.players, self.teams)
        self.moves: float = report["moves"] / report["games"]
        self.moves_a_turn = self.moves / max(1, report["metrics"]["turns"]["value"])
        options = report["metrics"].get("choices", {}).get("value", 0) / max(1, self.moves_a_turn)
        slowness = ruleset.game.reader(ruleset, plan.players).look_cost / 10
        # Imagined games with cards are dealt anew, and mostly have an estimate to work out.
        slowness *= 2 if plan.components[variant] else 1
        self.meter = _Meter(slowness * (1 + options / 10))
        self._bots: dict[str, Bot] = {}
        own = self.moves * self.meter.move_cost
        self.costs: dict[str, float] = {"random": own}
        run = (self._cost(bot, MOST_WORK * part / LEAST_GAMES) or MOST_WORK) * report["games"]
        least = min(LEAST_WORK, WORK_A_GAME * report["games"]) * part
        self.work = min(max(least, RUN_SHARE * run), MOST_WORK * part)
        seconds = report["seconds"]
        self.too_slow: bool = seconds * self.work > max(MOST_SECONDS, seconds) * run

    def _made(self, name: str) -> Bot:
        if name not in self._bots:
            bot = self.plan.bot(self.variant, name)
            self._bots[name] = _Metered(bot, self.meter, name)
        return self._bots[name]

    def _allow(self, work: float) -> None:
        self.meter.spent, self.meter.limit = 0.0, work

    def _wins(self, lineup: list[str], game: int) -> list[float]:
        rows: list[float] = []
        bots = list(map(self._made, lineup))
        play_games(self.setup, bots, self.plan.seed, game, 1, rows, None, None, self.teams)
        return rows[len(COLUMNS) :]

    def _cost(self, name: str, most: float, others: str = "") -> float | None:
        """Returns the work of a game of this bot against itself, or None if that is too much.

        Against `others` it takes one side, and the cost of a game against itself is inferred.
        """
        alone = not others or len(self.sides) < 2
        times = 1 if alone else len(self.sides)
        if name not in self.costs:
            self._allow(most)
            lineup = [name] * self.plan.players if alone else next(self._lineups(name, others))[2]
            try:
                self._wins(lineup, 0)
            except _Spent:
                return None
            self.costs[name] = self.meter.spent * times
        return self.costs[name] if self.costs[name] <= most * times else None

    def _rivals(self) -> list[str]:
        """Lists the bots that may be stronger, the strongest first."""
        kind, _, size = self.bot.partition(":")
        if kind in BOTS and (budget := BOTS[kind].budget):
            own = int(size or budget.usual)
            sizes = (max(16 * own, 1000), max(4 * own, 200))
            sizes = (16 * own, 4 * own) if learns(self.bot) else sizes
            return [f"{kind}:{each}" for each in sizes if each <= budget.most]
        if learns(self.bot):
            # Plain search is the better rival where it sees to the end.
            return [*(SEARCHES if rounds(self.report) <= SHORT_ROUNDS else ()), *GUIDED]
        # With nothing to rate a position by, greedy sees only the wins of one turn.
        greedy = kind != "greedy" and (has_leads(self.report) or len(self.sides) < 2)
        return [*SEARCHES, *["greedy"] * greedy, SMALL_SEARCH]

    def _least_cost(self, name: str) -> float:
        """Guesses low at a search's game, so that no single choice overruns the whole check."""
        iterations = int(name.partition(":")[2] or 0)
        forced = self.report["metrics"].get("forced_share", {}).get("value", 0)
        playout = min(self.moves_a_turn * (self.plan.players + 1), self.moves / 2)
        return float(iterations * playout * self.moves * (1 - forced) * self.meter.move_cost / 2)

    def stronger(self) -> str | None:
        """Returns the strongest rival of which enough games fit in the work."""
        rivals, most = self._rivals(), self.work / WANTED_GAMES
        if not rivals:
            return None
        for name in rivals:
            if self._least_cost(name) <= most and self._cost(name, most):
                return name
        # In a slow game, the least of them may still fit on one side of a few games.
        name, most = TINY_SEARCH if self.bot == "random" else rivals[-1], self.work / LEAST_GAMES
        fits = self._least_cost(name) <= most * max(1, len(self.sides))
        return name if fits and self._cost(name, most, self.bot) else None

    def _lineups(self, one: str, others: str) -> Iterator[tuple[int, int, list[str]]]:
        for number in range(MOST_MEETINGS):
            game, place = divmod(number, len(self.sides))
            side = self.sides[place]
            yield game, side[0], [one if s in side else others for s in range(self.plan.players)]

    def meeting(self, one: str, others: str, work: float) -> dict[str, Any] | None:
        """Plays one bot on each side in turn, and returns its share of the games that were won."""
        results: list[tuple[float, float]] = []
        self._allow(work)
        with suppress(_Spent):
            for game, seat, lineup in self._lineups(one, others):
                wins = self._wins(lineup, game)
                results.append((wins[seat], sum(wins[side[0]] for side in self.sides)))
                whole = len(results) % len(self.sides) == 0
                if whole and sum(e for e, _ in results) == sum(e for _, e in results) >= ROUT:
                    break
        # Only whole rounds of the sides are fair.
        del results[len(results) // len(self.sides) * len(self.sides) :]
        if len(results) < LEAST_GAMES:
            return None
        won, decided = sum(each for each, _ in results), round(sum(each for _, each in results))
        won = min(won, decided)
        low, high = exact_interval(won, decided, ALPHA)
        even = 1 / len(self.sides)
        share = {"value": won / decided if decided else even, "low": low, "high": high}
        return {"games": len(results), "decided": decided, "wins": share, "even": even}

    def report_of(self, name: str, work: float) -> Report | None:
        """Returns the report of as many games of this bot against itself as fit in the work."""
        # With no finding to look at again, a few games show enough of how the bot plays.
        wanted = MOST_GAMES if self.report["findings"] or len(self.sides) < 2 else ROUT
        seeds = min(wanted, self.plan.seeds, int(work / self.costs[name]))
        if seeds < LEAST_GAMES:
            return None
        names, lineups = (self.report["variant"],), ((name,) * self.plan.players,)
        plan = replace(self.plan, names=names, rulesets=(self.ruleset,), lineups=lineups, kept=0)
        totals, bots, size = Totals(), [{name: self._made(name)}], -(-seeds // 6)
        self._allow(work)
        with suppress(_Spent):
            while count := min(size, seeds - totals.seeds):
                totals.merge(play_batch(plan, [self.setup], bots, totals.seeds, count))
        if totals.seeds < LEAST_GAMES:
            return None
        return build.reports(replace(plan, seeds=totals.seeds), totals)[0]
