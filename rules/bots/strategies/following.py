# playbench: compile
"""The bot that follows a list of preferences: the part that runs at every move."""

from collections import Counter
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rules.bots.base import Bot
from rules.engine.reading import Meaning, Reader, Seen, Sight
from rules.engine.rng import Rng
from rules.engine.state import State

# What a term counts.
CONSTANT: Final = 0
SEEN: Final = 1
TIMES: Final = 2
OFFERED: Final = 3
MADE: Final = 4
# The bits of the outcomes that a test accepts.
BELOW: Final = 1
EQUAL: Final = 2
ABOVE: Final = 4
# Means over several rivals are not exact.
_NEAR: Final = 1e-9


@final
class Amount:
    """A number that a list reads: of what the seat sees, or of moves that fit a pattern."""

    def __init__(self, players: i64) -> None:
        self.seen = 0.0
        self.ever_seen = False
        # How often each seat has made such a move, and the last decision that offered one.
        self.made: list[int] = [0] * players
        self.offered_at: i64 = -1


@final
class Part:
    def __init__(self, counts: i64, amount: Amount, weight: float) -> None:
        self.counts = counts
        self.amount = amount
        self.weight = weight


@final
class Test:
    def __init__(self, parts: list[Part], accepts: i64) -> None:
        self.parts = parts
        self.accepts = accepts


@final
class Rule:
    def __init__(self, line: i64, never: bool, tests: list[Test]) -> None:
        self.line = line
        self.never = never
        self.tests = tests
        # The decisions in which it chose or barred a move.
        self.uses: i64 = 0
        self.used_at: i64 = -1


@final
class Fit:
    def __init__(self, rule: Rule, rank: list[float]) -> None:
        self.rule = rule
        self.rank = rank


@final
class Entry:
    """All that a list says of one move."""

    def __init__(self, fits: list[Fit], own: Amount, counted: list[Amount]) -> None:
        self.bars = [fit.rule for fit in fits if fit.rule.never]
        self.fits = [fit for fit in fits if not fit.rule.never]
        # Moves of its name, and of each pattern that it fits.
        self.own = own
        self.counted = counted


def _compare(ours: list[float], theirs: list[float]) -> i64:
    for place in range(len(ours)):
        if ours[place] != theirs[place]:
            return 1 if ours[place] > theirs[place] else -1
    return 0


@mypyc_attr(allow_interpreted_subclasses=True)
class Binder:
    """Says what a list makes of one game's moves and sights. `binding.py` has the one there is."""

    def __init__(self) -> None:
        self.amounts_seen: list[Amount] = []

    def entry_for(self, meaning: Meaning) -> Entry:
        """Is asked once for each move."""
        raise NotImplementedError

    def parts_for(self, sight: Sight) -> list[Part]:
        """Is asked once for each sight, and lists the amounts that it adds to."""
        raise NotImplementedError

    def take_counts(self) -> Counter[str]:
        raise NotImplementedError


@final
class ListBot(Bot):
    def __init__(self, binder: Binder, reader: Reader, otherwise: Bot) -> None:
        self.binder = binder
        self.reader = reader
        self.otherwise = otherwise
        # By `Meaning.index`, and by the index of a sight.
        self._entries: list[Entry | None] = []
        self._sights: list[list[Part]] = []
        self._made: list[Amount] = []
        self._seen = Seen()
        self._decision: i64 = 0
        self._looked_at: i64 = -1

    def take_counts(self) -> Counter[str]:
        return self.binder.take_counts()

    def restart(self) -> None:
        for amount in self._made:
            amount.made = [0] * len(amount.made)
        self._made = []
        self.otherwise.restart()

    def note(self, state: State, seat: i64, move: i64) -> None:
        entry = self._entry(state, seat, move)
        self._count(entry.own, seat)
        for amount in entry.counted:
            self._count(amount, seat)
        self.otherwise.note(state, seat, move)

    def _count(self, amount: Amount, seat: i64) -> None:
        if not amount.made[seat]:
            self._made.append(amount)
        amount.made[seat] += 1

    def _entry(self, state: State, seat: i64, move: i64) -> Entry:
        meaning = self.reader.meaning(state, seat, move)
        while meaning.index >= len(self._entries):
            self._entries.append(None)
        entry = self._entries[meaning.index]
        if entry is None:
            entry = self.binder.entry_for(meaning)
            self._entries[meaning.index] = entry
        return entry

    def _look(self, state: State, seat: i64) -> None:
        self._looked_at, seen = self._decision, self._seen
        self.reader.observe(state, seat, seen)
        while len(self._sights) < len(self.reader.sights):
            self._sights.append(self.binder.parts_for(self.reader.sights[len(self._sights)]))
        for amount in self.binder.amounts_seen:
            amount.seen = 0.0
        for place in range(seen.count):
            for part in self._sights[seen.sights[place]]:
                part.amount.seen += part.weight * seen.values[place]
                part.amount.ever_seen = True

    def _holds(self, rule: Rule, entry: Entry, state: State, seat: i64) -> bool:
        for test in rule.tests:
            total = 0.0
            for part in test.parts:
                value = 1.0
                if part.counts == SEEN:
                    if self._looked_at != self._decision:
                        self._look(state, seat)
                    value = part.amount.seen
                elif part.counts == OFFERED:
                    value = 1.0 if part.amount.offered_at == self._decision else 0.0
                elif part.counts != CONSTANT:
                    value = float((entry.own if part.counts == MADE else part.amount).made[seat])
                total += part.weight * value
            outcome: i64 = BELOW if total < -_NEAR else ABOVE if total > _NEAR else EQUAL
            if not test.accepts & outcome:
                return False
        return True

    def _use(self, rule: Rule) -> None:
        if rule.used_at != self._decision:
            rule.used_at = self._decision
            rule.uses += 1

    def _barred(self, entry: Entry, state: State, seat: i64) -> bool:
        for rule in entry.bars:
            if self._holds(rule, entry, state, seat):
                self._use(rule)
                return True
        return False

    def pick(self, state: State, seat: i64, moves: list[int], rng: Rng) -> i64:
        self._decision += 1
        entries = [self._entry(state, seat, move) for move in moves]
        for entry in entries:
            for amount in entry.counted:
                amount.offered_at = self._decision
        allowed = [at for at in range(len(moves)) if not self._barred(entries[at], state, seat)]
        allowed = allowed or list(range(len(moves)))
        best: Fit | None = None
        tied: list[int] = []
        for at in allowed:
            for fit in entries[at].fits:
                if best is not None and fit.rule.line > best.rule.line:
                    break
                if self._holds(fit.rule, entries[at], state, seat):
                    order: i64 = 1
                    if best is not None and fit.rule is best.rule:
                        order = _compare(fit.rank, best.rank)
                    if order > 0:
                        best, tied = fit, [at]
                    elif order == 0:
                        tied.append(at)
                    break
        if best is not None:
            self._use(best.rule)
            allowed = tied
        if len(allowed) == 1:
            return moves[allowed[0]]
        return self.otherwise.pick(state, seat, [moves[at] for at in allowed], rng)
