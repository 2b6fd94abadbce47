# playbench: compile
"""The seeded generator (sfc32) that all chance comes from.

An i64 wraps when compiled and grows when interpreted, so nothing here may overflow one.
"""

from typing import Final, TypeVar, final

from mypy_extensions import i64, mypyc_attr

T = TypeVar("T")

MASK: Final = 0xFFFFFFFF
GAME_STREAM: Final = 1
LAYOUT_STREAM: Final = 0x20000001
BOT_STREAM: Final = 0x40000001
# A fresh layout's seed is below this limit, so that a designer can enter it as `layout_seed`.
LAYOUT_SEEDS: Final = 1_000_000_000


@final
@mypyc_attr(serializable=True)
class Rng:
    def __init__(self, a: i64, b: i64, c: i64, counter: i64) -> None:
        self.a = a
        self.b = b
        self.c = c
        self.counter = counter

    def word(self) -> i64:
        """Returns the next 32 random bits."""
        b = self.b
        c = self.c
        result = (self.a + b + self.counter) & MASK
        self.counter = (self.counter + 1) & MASK
        self.a = b ^ (b >> 9)
        self.b = (c + (c << 3)) & MASK
        self.c = (((c << 21) | (c >> 11)) + result) & MASK
        return result

    def below(self, bound: i64) -> i64:
        """Returns an unbiased number from 0 to bound - 1 (Lemire's method). Bound: 1 to 2**31."""
        product = self.word() * bound
        if (product & MASK) < bound:
            floor = (MASK + 1 - bound) % bound
            while (product & MASK) < floor:
                product = self.word() * bound
        return product >> 32

    def weighted(self, weights: list[int]) -> i64:
        """Returns a random index into `weights`, with a probability proportional to its weight."""
        total: i64 = 0
        for weight in weights:
            total += weight
        left = self.below(total)
        place: i64 = 0
        while left >= weights[place]:
            left -= weights[place]
            place += 1
        return place

    def shuffle(self, items: list[T]) -> None:
        self.shuffle_top(items, len(items) - 1)

    def shuffle_top(self, items: list[T], count: i64) -> None:
        """Moves a uniform sample of `count` items to the front. The rest stay in any order."""
        size: i64 = len(items)
        for place in range(count):
            other = place + self.below(size - place)
            items[place], items[other] = items[other], items[place]

    def clone(self) -> "Rng":
        return Rng(self.a, self.b, self.c, self.counter)

    def spawn(self) -> "Rng":
        """Returns a new generator, seeded from this one."""
        return Rng(self.word(), self.word(), self.word(), self.word())

    def words(self) -> list[int]:
        return [self.a, self.b, self.c, self.counter]


def seeded(seed: i64, index: i64 = 0, stream: i64 = GAME_STREAM) -> Rng:
    """Returns the generator for game number `index` of the run with this seed."""
    rng = Rng(index & MASK, seed & MASK, (seed >> 32) & MASK, stream)
    # Neighbouring seeds start out alike; fifteen rounds make them unrelated.
    for _ in range(15):
        rng.word()
    return rng


def from_hex(seed: str) -> Rng:
    """Returns the generator whose state is these 32 hex digits, the form of a live table's seed."""
    a, b, c, counter = [int(seed[start : start + 8], 16) for start in (0, 8, 16, 24)]
    return Rng(a, b, c, counter)
