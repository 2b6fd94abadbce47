"""Counts which moves a bot takes when they are on offer, early and late in its games."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from rules.bots.base import Bot
from rules.bots.strategies.matching import pieces_of
from rules.engine.reading import NO_CARD, Meaning, Reader
from rules.engine.rng import Rng
from rules.engine.state import State

PHASES = ("early", "middle", "late")
# What chance would take is counted in these parts, so that any split of a run adds up alike.
PARTS = 1000
# Among more moves than this, single cells and numbers are not told apart.
MOST_DETAILED = 100
# Of one seat in one game.
MOST_DECISIONS = 2000

# An action, the number of one of its gaps, and what fills that. The action itself has the gap -1.
Subject = tuple[str, int, str]


@dataclass
class _Turn:
    offered: set[Subject] = field(default_factory=set)
    taken: set[Subject] = field(default_factory=set)


class Observed(Bot):
    """Plays as another bot does, and counts its habits.

    It counts turns, since a card that is bought at the end of one was on offer all along.
    """

    def __init__(self, bot: Bot, reader: Reader) -> None:
        self.bot, self.reader = bot, reader
        self._subjects: dict[tuple[Meaning, bool], list[Subject]] = {}
        # For each seat, its decisions in this game, each with the game's count of turns.
        self._decisions: dict[int, list[tuple[int, _Turn]]] = defaultdict(list)
        self._counts: dict[tuple[Subject, int], list[int]] = defaultdict(lambda: [0, 0, 0])

    def choose(self, state: State, seat: int, rng: Rng) -> int:
        return self.bot.choose(state, seat, rng)

    def pick(self, state: State, seat: int, moves: list[int], rng: Rng) -> int:
        return self.bot.pick(state, seat, moves, rng)

    def restart(self) -> None:
        self._end_game()
        self.bot.restart()

    def _of(self, meaning: Meaning, detailed: bool) -> list[Subject]:
        if (found := self._subjects.get((meaning, detailed))) is None:
            fills = pieces_of(meaning, self.reader.cards)[1]
            found = self._subjects[meaning, detailed] = [(meaning.action, -1, "")] + [
                (meaning.action, gap, fill.words)
                for gap, fill in enumerate(fills)
                if fill.card != NO_CARD or (detailed and not meaning.cards)
            ]
        return found

    def note(self, state: State, seat: int, move: int) -> None:
        if len(decisions := self._decisions[seat]) < MOST_DECISIONS:
            moves, decision = state.distinct_moves(seat), _Turn()
            detailed = len(moves) <= MOST_DETAILED
            meanings = {self.reader.meaning(state, seat, each) for each in moves}
            for meaning in meanings if len(meanings) > 1 else ():
                decision.offered.update(self._of(meaning, detailed))
            decision.taken.update(self._of(self.reader.meaning(state, seat, move), detailed))
            decisions.append((state.turns, decision))
        self.bot.note(state, seat, move)

    def _end_game(self) -> None:
        for decisions in self._decisions.values():
            # Some games have no turns to speak of.
            by_turn = decisions[0][0] != decisions[-1][0]
            turns: dict[int, _Turn] = defaultdict(_Turn)
            for place, (number, decision) in enumerate(decisions):
                turn = turns[number if by_turn else place]
                turn.offered |= decision.offered
                turn.taken |= decision.taken
            for place, turn in enumerate(turns.values()):
                self._count(turn, int(len(PHASES) * (place + 0.5) / len(turns)))
        self._decisions.clear()

    def _count(self, turn: _Turn, phase: int) -> None:
        offers = Counter(subject[:2] for subject in turn.offered)
        takes = Counter(subject[:2] for subject in turn.offered & turn.taken)
        for subject in turn.offered:
            counts, gap = self._counts[subject, phase], subject[:2]
            counts[0] += 1
            counts[1] += subject in turn.taken
            counts[2] += PARTS * takes[gap] // offers[gap]

    def take_counts(self) -> Counter[str]:
        """Returns the counts since the last call. `read_counts` explains their keys."""
        self._end_game()
        counts = dict(self._counts)
        self._counts.clear()
        return Counter(
            {
                json.dumps([*subject, phase, place]): number
                for (subject, phase), numbers in counts.items()
                for place, number in enumerate(numbers)
                if number
            }
        )


@dataclass
class Habit:
    """The turns in which something was on offer and taken, and those that chance would give."""

    offered: int = 0
    taken: int = 0
    by_chance: float = 0.0

    def __add__(self, other: "Habit") -> "Habit":
        counts = self.offered + other.offered, self.taken + other.taken
        return Habit(*counts, self.by_chance + other.by_chance)

    @property
    def rate(self) -> float:
        return self.taken / self.offered if self.offered else 0.0


def read_counts(counts: Counter[str]) -> dict[Subject, list[Habit]]:
    """Returns each subject's habit in each of the PHASES."""
    found: dict[Subject, list[list[int]]] = defaultdict(lambda: [[0, 0, 0] for _ in PHASES])
    for key, number in sorted(counts.items()):
        action, gap, fill, phase, place = json.loads(key)
        found[action, gap, fill][phase][place] = number
    return {
        subject: [Habit(offered, taken, parts / PARTS) for offered, taken, parts in phases]
        for subject, phases in found.items()
    }
