# playbench: compile
"""Foods, and piles of their tokens. A set of foods is an int with a bit for each."""

from typing import Final, final

from mypy_extensions import i64

from rules.engine.rng import Rng

NONE: Final = -1
TOP_TIER: Final = 3
# A pile packs its counts into two ints, seven bits a food, so that it is cheap to copy.
FOODS_A_WORD: Final = 9
MAX_FOODS: Final = 18


def has(foods: i64, food: i64) -> bool:
    return foods >> food & 1 == 1


def lowest(foods: i64) -> i64:
    """Returns the lowest-numbered food in a set. `foods &= foods - 1` removes that food."""
    bit: int = foods & -foods
    return bit.bit_length() - 1


@final
class Foods:
    """The sheet `foods`. A food is the number of its row."""

    def __init__(
        self, names: list[str], icons: list[str], tiers: list[int], copies: list[int]
    ) -> None:
        self.names = names
        self.icons = icons
        self.tiers = tiers
        self.copies = copies
        self.count: i64 = len(names)
        self.all: i64 = (1 << self.count) - 1
        self.first: i64 = sum(1 << food for food, tier in enumerate(tiers) if tier == 1)
        self.second: i64 = sum(1 << food for food, tier in enumerate(tiers) if tier == 2)
        self.third: i64 = sum(1 << food for food, tier in enumerate(tiers) if tier == 3)

    def tier(self, food: i64) -> i64:
        return 1 if has(self.first, food) else 2 if has(self.second, food) else 3

    def of_tier(self, tier: i64) -> i64:
        if tier == 1:
            return self.first
        if tier == 2:
            return self.second
        return self.third if tier == 3 else 0

    def above(self, tier: i64) -> i64:
        if tier == 1:
            return self.second | self.third
        return self.third if tier == 2 else 0

    def pictured(self, food: i64) -> str:
        """Returns a food's icon and name, joined by a no-break space."""
        return f"{self.icons[food]}\u00a0{self.names[food]}"

    def unpictured(self, text: str) -> str:
        """Removes the foods' icons from a text, for the log, which draws no icons."""
        for icon in self.icons:
            text = text.replace(f"{icon}\u00a0", "")
        return text


@final
class Pile:
    """The tokens in one place: a hand, the supply, the beast or the markers."""

    def __init__(self, place: str, owner: i64 = NONE) -> None:
        self.place = place
        self.owner = owner
        self.secret = False
        # How many tokens came or went while secret. That number is public, so a redeal keeps it.
        self.unseen_changes: i64 = 0
        self.size: i64 = 0
        self.foods: i64 = 0
        self.low: i64 = 0
        self.high: i64 = 0

    def count(self, food: i64) -> i64:
        if food < FOODS_A_WORD:
            return self.low >> 7 * food & 127
        return self.high >> 7 * (food - FOODS_A_WORD) & 127

    def add(self, food: i64, count: i64) -> None:
        """Adds tokens of a food, or removes them if `count` is negative."""
        if food < FOODS_A_WORD:
            shift = 7 * food
            word = self.low = self.low + count * (1 << shift)
        else:
            shift = 7 * (food - FOODS_A_WORD)
            word = self.high = self.high + count * (1 << shift)
        self.size += count
        if word >> shift & 127:
            self.foods |= 1 << food
        else:
            self.foods &= ~(1 << food)

    def pour_into(self, other: "Pile") -> None:
        other.low += self.low
        other.high += self.high
        other.size += self.size
        other.foods |= self.foods
        self.low = self.high = self.size = self.foods = 0

    def total(self, foods: i64) -> i64:
        total: i64 = 0
        foods &= self.foods
        while foods:
            total += self.count(lowest(foods))
            foods &= foods - 1
        return total

    def pick(self, foods: i64, rng: Rng) -> i64:
        """Returns the food of a random token among these foods. The pile must hold one."""
        return self.food_at(foods, rng.below(self.total(foods)))

    def food_at(self, foods: i64, place: i64) -> i64:
        """Returns the food of token number `place`, counting only these foods' tokens, in order."""
        food: i64 = NONE
        while place >= 0:
            food += 1
            if has(foods, food):
                place -= self.count(food)
        return food

    def extremes(self, sign: i64) -> i64:
        """Returns the set of foods that the pile holds most (sign 1) or fewest (sign -1) of."""
        found: i64 = 0
        best: i64 = 0
        for food in range(i64(MAX_FOODS)):
            if count := sign * self.count(food):
                if not found or count > best:
                    found, best = 0, count
                if count == best:
                    found |= 1 << food
        return found

    def counts(self, foods: Foods) -> list[int]:
        return [self.count(food) for food in range(foods.count)]

    def clone(self) -> "Pile":
        twin = Pile(self.place, self.owner)
        twin.secret = self.secret
        twin.unseen_changes = self.unseen_changes
        twin.size = self.size
        twin.foods = self.foods
        twin.low = self.low
        twin.high = self.high
        return twin
