"""Restricted play as work for any process: each seed is played freely, then under each bar."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from rules.bots.lessons import Lesson
from rules.workshop.faults import RulesFault
from simulations.balance.catalogue import Entry
from simulations.balance.games import Choices, Rule, Table
from simulations.balance.uptake import Role
from simulations.play.faults import failure
from simulations.play.plans import Plan
from simulations.play.tallies import PARTS, Moments, Tally
from simulations.play.totals import BATCH_SECONDS, GameFailed, Totals

GOT, USED, ACTION = "got", "used", "action"
_OPPOSITES = {"barred": "unharmed", "forced": "forced and won"}


def key(*parts: object) -> str:
    """Names a column or an example of the tally. A seed that has no value for one counts as 0."""
    return "\t".join(map(str, parts))


@dataclass(frozen=True)
class Restricted:
    """Measures things of a plan's first variant, with its first bot in every seat."""

    plan: Plan
    # The things to bar, or None for all.
    only: Sequence[str] | None = None
    # The things that a side is made to take, and how often in a game.
    forced: Sequence[str] = ()
    times: int = 1
    # What is barred to every seat, in the free game too.
    without: Sequence[str] = ()
    # The number of its first game. Stages play fresh seeds.
    first_game: int = 0
    # So many seeds are played for each that is counted, to keep a study's progress even.
    bundle: int = 1
    # With these, it also counts which cards are preferred to dearer ones.
    entries: Mapping[str, Entry] = field(default_factory=dict)

    @property
    def seeds(self) -> int:
        return self.plan.seeds

    @property
    def lessons(self) -> Sequence[Lesson]:
        return self.plan.lessons[:1]

    def play(self, first: int, count: int) -> Iterator[Totals]:
        started, told, tally = time.perf_counter(), 0.0, Tally()
        totals, table = Totals(variants=[tally]), None
        for played in range(count * self.bundle):
            game = self.first_game + first * self.bundle + played
            with self._blamed(game):
                table = table or Table(self.plan)
                for name, value in self._seed(table, game, tally).items():
                    parts = round(value * PARTS)
                    tally.columns.setdefault(name, Moments()).merge(Moments(1, parts, parts**2))
            if (played + 1) % self.bundle:
                continue
            totals.seeds += 1
            tally.seconds = time.perf_counter() - started
            if totals.seeds == count or tally.seconds > told + BATCH_SECONDS:
                told = tally.seconds
                yield totals

    @contextmanager
    def _blamed(self, game: int) -> Iterator[None]:
        try:
            yield
        except RulesFault as fault:
            raise failure(self.plan, 0, game, 0, fault) from None
        except Exception as error:
            raise GameFailed(
                f"{self.plan.names[0]} raised an error in restricted play, in game {game} of "
                f"seed {self.plan.seed}: {type(error).__name__}: {error}"
            ) from error

    def _seed(self, table: Table, game: int, tally: Tally) -> dict[str, float]:
        """Plays one seed, and returns its values. Those of a thing are means over the sides."""
        values: dict[str, float] = defaultdict(float)
        choices, without, part = Choices(), frozenset(self.without), 1 / len(table.sides)
        free, score = table.results(table.play(game, Rule(without=without), choices))

        def show(name: str, rank: float, side: int) -> None:
            example = [rank, game, side]
            tally.examples[name] = min(example, tally.examples.get(name, example))

        def compare(how: str, name: str, side: int) -> None:
            if how == "barred" and not without:
                end = table.play_barred(game, name, side, choices)
            else:
                forced = self.times if how == "forced" else 0
                end = table.play(game, Rule(name, table.sides[side], forced, without))
            won, scored = table.results(end)
            values[key(how, name)] += (lost := free[side] - won[side]) * part
            points = 0.0
            if score is not None and scored is not None and len(free) == 1:
                values[key(f"{how} points", name)] = points = score - scored
            # The plainest game is the one that changes most, of a thing that is taken often.
            harm, times = 1000 * lost + points, min(choices.taken[name, side], 100)
            show(key(how, name), -harm - times, side)
            show(key(_OPPOSITES[how], name), harm - times, side)

        for side, won in enumerate(free):
            values[key("won", side)] = won
        if score is not None:
            values[key("score", "")] = score
        for name, sides in choices.offered.items():
            if self.only is not None and name not in self.only and name not in self.forced:
                continue
            move, role = choices.moves[name]
            way = _way(move, role)
            values[key("move", name, way, move)] = 1
            for side in sorted(sides):
                times = choices.taken[name, side]
                values[key("offered", name)] += part
                values[key("won if offered", name)] += free[side] * part
                values[key("taken", name)] += bool(times) * part
                # A card that is held back until it must be played is not a card unused.
                held = way == USED and (name, side) in choices.musts
                values[key("held", name)] += held * part
                values[key("used", name)] += (bool(times) or held) * part
                values[key("times", name)] += times * part
                # A side that never took it would play the same game under the bar.
                if times and (self.only is None or name in self.only):
                    compare("barred", name, side)
                if name in self.forced:
                    compare("forced", name, side)
        for name, place, side in sorted(table.dealt(game)):
            if self.only is None or name in self.only:
                values[key("dealt", name, place, side)] = free[side]
                values[key("dealt points", name, place, side)] = score or 0.0
                show(key("dealt", name), -free[side], side)
                show(key("dealt and lost", name), free[side], side)
        values.update(self._preferences(choices))
        return values

    def _preferences(self, choices: Choices) -> Counter[str]:
        """Counts how each card fares beside dearer ones, and what else lies beside each thing."""
        counts: Counter[str] = Counter()
        ways = {name: _way(*each) for name, each in choices.moves.items()}
        for (offered, taken), times in choices.menus.items():
            actions = [name for name in offered if ways[name].startswith(ACTION)]
            for name in actions:
                counts[key("menus", name)] += times
                counts[key("beside", name)] += times * (len(actions) - 1)
            cards = {name: self.entries[name] for name in offered if name in self.entries}
            for name, own in cards.items():
                rivals = {
                    other: each
                    for other, each in cards.items()
                    if other != name and (each.family, ways[other]) == (own.family, ways[name])
                }
                dearer = [n for n, each in rivals.items() if (each.cost or 0) > (own.cost or 0)]
                counts[key("menus", name)] += times
                counts[key("beside", name)] += times * (len(rivals) - len(dearer))
                kin = [other for other in dearer if rivals[other].kind == own.kind]
                for group, others in (("any", dearer), ("kin", kin)):
                    if others:
                        lead = len(others) * (name in taken) - len(taken.intersection(others))
                        counts[key(f"preferred to {group}", name)] += times * lead
        return counts


def _way(move: str, role: Role | None) -> str:
    """Names how a thing is taken up. Only things that are taken up alike are compared."""
    if role is None:
        return f"{ACTION} {move.split()[0].lower()}"
    return GOT if role.gets else USED
