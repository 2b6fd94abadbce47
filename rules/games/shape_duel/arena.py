"""Fights between any two characters, rolled or computed exactly, for the all-against-all study."""

from collections import Counter
from itertools import product

from rules.engine.arenas import RESULTS, Arena
from rules.engine.rng import Rng
from rules.games.shape_duel.fight import ESCAPE, POINT, Card, Check, FightRules


def _chance(check: Check) -> float:
    return sum(check.succeeds) / check.sides


class DuelArena(Arena):
    def __init__(self, cards: list[Card], rules: FightRules) -> None:
        self.names = [card.name for card in cards]
        self.cards = cards
        self.rules = rules
        self.higher_of_two = Counter(map(max, product(rules.die, repeat=2)))

    def fight(self, attacker: int, defender: int, rng: Rng) -> int:
        return self.rules.fight(self.cards[attacker], self.cards[defender], rng, None)

    def count_results(self, attacker: int, defender: int, fights: int, rng: Rng) -> list[int]:
        return self.rules.count_results(self.cards[attacker], self.cards[defender], fights, rng)

    def _bonuses(self, has_bonus: bool, check: Check) -> list[tuple[int | None, float]]:
        """Returns each possible bonus roll with its probability. None stands for no bonus."""
        if not has_bonus:
            return [(None, 1)]
        each = _chance(check) / self.higher_of_two.total()
        rolled = [(face, ways * each) for face, ways in self.higher_of_two.items()]
        return [(None, 1 - _chance(check)), *rolled]

    def odds(self, attacker: int, defender: int) -> list[float]:
        rules, ours, theirs = self.rules, self.cards[attacker], self.cards[defender]
        odds = [0.0] * len(RESULTS)
        if theirs.escapes:
            activation = _chance(rules.activation) if rules.needs_activation else 1
            odds[ESCAPE] = activation * _chance(rules.escape)
        for (factor, first), (bonus, second) in product(
            self._bonuses(ours.boosts_attack, rules.attack),
            self._bonuses(theirs.boosts_defense, rules.defense),
        ):
            attack, defense = ours.attack * (1 if factor is None else factor), theirs.defense
            if bonus is not None:
                defense = defense * bonus if rules.defense_multiplies else defense + bonus * POINT
            odds[rules.compare(attack, defense)] += (1 - odds[ESCAPE]) * first * second
        return odds
