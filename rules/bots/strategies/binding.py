"""Fits a list of preferences to one game, and keeps count of what each line did."""

from collections import Counter, defaultdict

from rules.bots.strategies import following
from rules.bots.strategies.following import Amount, Binder, Entry, Fit, Part, Rule, Test
from rules.bots.strategies.lists import Condition, ListStrategy, Pattern, Term, folded
from rules.bots.strategies.matching import Cards, Label
from rules.engine.reading import Meaning, Sight

_COUNTS = {
    "constant": following.CONSTANT,
    "seen": following.SEEN,
    "times": following.TIMES,
    "offered": following.OFFERED,
    "made": following.MADE,
}
_OUTCOMES = {"<": following.BELOW, "=": following.EQUAL, ">": following.ABOVE}


class Binding(Binder):
    def __init__(self, strategy: ListStrategy, cards: Cards, players: int) -> None:
        super().__init__()
        self.strategy, self.cards = strategy, cards

        def amount() -> Amount:
            return Amount(players)

        self._nothing = amount()
        self._numbers: dict[str, Amount] = defaultdict(amount)
        self._counted: dict[Pattern, Amount] = defaultdict(amount)
        self._named: dict[str, Amount] = defaultdict(amount)
        self._met: set[str] = set()
        self._rules = [
            Rule(each.line, each.never, list(map(self._test, each.conditions)))
            for each in strategy.preferences
        ]
        self.amounts_seen = list(self._numbers.values())

    def _part(self, term: Term) -> Part:
        amount = self._counted[term.pattern] if term.pattern else self._nothing
        amount = self._numbers[folded(term.name)] if term.kind == "seen" else amount
        return Part(_COUNTS[term.kind], amount, term.weight)

    def _test(self, condition: Condition) -> Test:
        signs = condition.sign.replace("!=", "<>")
        return Test(list(map(self._part, condition.terms)), sum(_OUTCOMES[each] for each in signs))

    def entry_for(self, meaning: Meaning) -> Entry:
        label = Label(meaning, self.cards.names)

        def rank(pattern: Pattern) -> list[float] | None:
            if (found := self.cards.rank(pattern, label)) is not None:
                self._met.add(pattern.text)
            return found

        pairs = zip(self.strategy.preferences, self._rules, strict=True)
        fits = [Fit(rule, found) for each, rule in pairs if (found := rank(each.pattern))]
        counted = [amount for pattern, amount in self._counted.items() if rank(pattern)]
        return Entry(fits, self._named[meaning.name], counted)

    def parts_for(self, sight: Sight) -> list[Part]:
        adds = self.cards.totals(sight) | {sight.name: 1.0}
        return [
            Part(following.SEEN, self._numbers[folded(name)], weight)
            for name, weight in adds.items()
            if folded(name) in self._numbers
        ]

    def take_counts(self) -> Counter[str]:
        """Returns each line's uses since the last call, and marks the moves and numbers met."""
        counts = Counter({f"used {rule.line}": rule.uses for rule in self._rules})
        counts.update(f"met {text}" for text in self._met)
        counts.update(f"saw {name}" for name, amount in self._numbers.items() if amount.ever_seen)
        for rule in self._rules:
            rule.uses = 0
        return counts
