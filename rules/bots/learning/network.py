# playbench: compile
"""The learned bot's small network, which rates a move in a position.

Each thing that a seat sees, or has done, adds its row of SENSES numbers to the position's. A move's
row is the sum of the rows of its traits, and weighs the position and what is known of that move.
"""

import math
from abc import ABC, abstractmethod
from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64, mypyc_attr

from rules.engine.reading import Meaning, Reader, Seen, Sight

# A row of a sight: how far the game has come, how well the seat stands, and then free senses, each
# of which training points at one sight that turns out to matter.
PROGRESS: Final = 0
OUTLOOK: Final = 1
FREE: Final = 2
SENSES: Final = 12
# A row of a move weighs the position: 1, the progress, its last third, the outlook and the free
# senses. Then it weighs the move's own inputs.
FIRST_FREE: Final = 4
POSITION: Final = FIRST_FREE + SENSES - FREE
# Those are: how often the seat has made the move; whether never; how much it has beyond the price;
# how many of its cards are of the move's kind, by each of two columns; and what a look ahead found.
TIMES: Final = 0
NEVER: Final = 1
SPARE: Final = 2
KIN: Final = 3
SORTINGS: Final = 2
LOOK: Final = KIN + SORTINGS
INPUTS: Final = LOOK + 1
WIDTH: Final = POSITION + INPUTS
LATE: Final = 0.65
# A free sense is measured from its usual value, and counts for at most this.
FURTHEST: Final = 3.0

# Indexes of rows of weights, each with its amount.
Traits = list[tuple[int, float]]


@mypyc_attr(allow_interpreted_subclasses=True)
class Namer(ABC):
    """Finds the traits of what a network meets for the first time."""

    @abstractmethod
    def of_move(self, meaning: Meaning) -> Traits: ...

    @abstractmethod
    def of_sight(self, sight: Sight) -> Traits: ...

    @abstractmethod
    def of_deed(self, meaning: Meaning) -> Traits:
        """Returns the traits, as sights, of having made a move of this name."""

    @abstractmethod
    def price_of(self, meaning: Meaning) -> tuple[str, float]:
        """Returns the name of the sight that pays for a move, or "", and the price."""

    @abstractmethod
    def kinds_of_move(self, meaning: Meaning) -> list[int]:
        """For each of the SORTINGS, numbers the kind that a move names or is of, or gives -1."""

    @abstractmethod
    def kinds_of_sight(self, sight: Sight) -> list[int]:
        """Returns the same for a card that is the seat's own, and [] for any other sight."""


@final
class Rows:
    """Rows of weights, and the sum of those of each item: a move, a sight or a deed."""

    def __init__(self, width: i64) -> None:
        self.width = width
        self.weights = vec[float]()
        # Each item's stretch of `traits` and `amounts`. It starts at -1 until it is defined.
        self.starts = vec[i64]()
        self.ends = vec[i64]()
        self.traits = vec[i64]()
        self.amounts = vec[float]()
        self.sums = vec[float]()
        # How many of an item's sums there are up to the last that is not 0.
        self.reach = vec[i64]()
        # An item's sum holds while its stamp is that of the weights.
        self._stamps = vec[i64]()
        self._stamp: i64 = 1

    def set_weights(self, weights: vec[float]) -> None:
        """Takes the rows end to end. Those of any later traits count as 0."""
        self.weights = weights
        self._stamp += 1

    def has(self, item: i64) -> bool:
        return item < len(self.starts) and self.starts[item] >= 0

    def define(self, item: i64, traits: Traits) -> None:
        while item >= len(self.starts):
            self.starts = append(self.starts, -1)
            self.ends = append(self.ends, -1)
            self.reach = append(self.reach, 0)
            self._stamps = append(self._stamps, 0)
            self.sums = extend(self.sums, vec[float]([0.0] * self.width))
        self.starts[item] = len(self.traits)
        for trait, amount in traits:
            self.traits = append(self.traits, trait)
            self.amounts = append(self.amounts, amount)
        self.ends[item] = len(self.traits)

    def row(self, item: i64) -> i64:
        """Returns where an item's row begins in `sums`."""
        if self._stamps[item] != self._stamp:
            self._add_up(item)
        return item * self.width

    def _add_up(self, item: i64) -> None:
        width, sums, weights = self.width, self.sums, self.weights
        at = item * width
        for column in range(width):
            sums[at + column] = 0.0
        for place in range(self.starts[item], self.ends[item]):
            source, amount = self.traits[place] * width, self.amounts[place]
            if source < len(weights):
                for column in range(width):
                    sums[at + column] += amount * weights[source + column]
        while width and sums[at + width - 1] == 0.0:
            width -= 1
        self.reach[item], self._stamps[item] = width, self._stamp


# Sights and deeds take turns as the items of `Network.sights`, after the one that is always there.
ALWAYS: Final = 0


def sight_item(sight: i64) -> i64:
    return 2 * sight + 1


def deed_item(deed: i64) -> i64:
    return 2 * deed + 2


@final
class Facts:
    """What a network keeps of one meaning, beside its row."""

    def __init__(self, deed: i64, purse: i64, price: float, kinds: list[int]) -> None:
        # Moves of one name are one deed.
        self.deed = deed
        self.purse = purse
        self.price = price
        self.kinds = vec[i64](kinds)


@final
class Network:
    def __init__(self, reader: Reader, namer: Namer) -> None:
        self.reader = reader
        self.namer = namer
        self.moves = Rows(WIDTH)
        self.sights = Rows(SENSES)
        self.sights.define(ALWAYS, [(0, 1.0)])
        # What `take_in` last saw and made of it. From `_reach` on, the position is 0.
        self.seen = Seen()
        self.position = vec[float]([0.0] * POSITION)
        self._reach: i64 = FIRST_FREE
        self._own_kinds = Seen()
        # By the index of the meaning, and of the sight.
        self._facts: list[Facts | None] = []
        self._kinds: list[list[int]] = []
        self._deed_named: dict[str, int] = {}

    def _facts_of(self, meaning: Meaning) -> Facts:
        while meaning.index >= len(self._facts):
            self._facts.append(None)
        facts = self._facts[meaning.index]
        if facts is None:
            self.moves.define(meaning.index, self.namer.of_move(meaning))
            deed = self._deed_named.setdefault(meaning.name, len(self._deed_named))
            name, price = self.namer.price_of(meaning)
            purse = self.reader.sight(name) if name else -1
            facts = Facts(deed, purse, price, self.namer.kinds_of_move(meaning))
            self._facts[meaning.index] = facts
        return facts

    def _meet(self, index: i64) -> None:
        sight = self.reader.sights[index]
        self.sights.define(sight_item(index), self.namer.of_sight(sight))
        while index >= len(self._kinds):
            self._kinds.append([])
        self._kinds[index] = self.namer.kinds_of_sight(sight)

    def count_deed(self, meaning: Meaning, deeds: Seen) -> None:
        deed = self._facts_of(meaning).deed
        if not self.sights.has(deed_item(deed)):
            self.sights.define(deed_item(deed), self.namer.of_deed(meaning))
        deeds.add(deed, 1.0)

    def take_in(self, deeds: Seen) -> None:
        """Works out the position from `seen`, and from what the seat has done."""
        rows, seen = self.sights, self.seen
        position = self.position
        for column in range(FIRST_FREE, self._reach):
            position[column] = 0.0
        reach: i64 = FREE
        progress = outlook = 0.0
        self._own_kinds.clear()
        for place in range(-1, seen.count + deeds.count):
            if place < 0:
                item: i64 = ALWAYS
                value = 1.0
            elif place < seen.count:
                item, value = sight_item(seen.sights[place]), seen.values[place]
                if not rows.has(item):
                    self._meet(seen.sights[place])
                for kind in self._kinds[seen.sights[place]]:
                    self._own_kinds.add(kind, value)
            else:
                item = deed_item(deeds.sights[place - seen.count])
                value = deeds.values[place - seen.count]
            at = rows.row(item)
            sums = rows.sums
            progress += value * sums[at + PROGRESS]
            outlook += value * sums[at + OUTLOOK]
            reach = max(reach, rows.reach[item])
            for column in range(FREE, rows.reach[item]):
                position[FIRST_FREE - FREE + column] += value * sums[at + column]
        progress = max(0.0, min(progress, 1.0))
        position[0] = 1.0
        position[1] = 2.0 * progress - 1.0
        position[2] = 4.0 * max(0.0, progress - LATE)
        position[3] = max(-1.0, min(outlook, 1.0))
        self._reach = FIRST_FREE - FREE + reach
        for column in range(FIRST_FREE, self._reach):
            position[column] = max(-FURTHEST, min(position[column], FURTHEST))

    def rating(self, meaning: Meaning, deeds: Seen, inputs: vec[float], first: i64) -> float:
        """Rates a move in the position, with no look, and writes its inputs from `first` on."""
        facts = self._facts_of(meaning)
        made = deeds.get(facts.deed)
        left = self.seen.get(facts.purse) - facts.price if facts.purse >= 0 else 0.0
        inputs[first + TIMES] = math.log(1.0 + made) if made else 0.0
        inputs[first + NEVER] = 0.0 if made else 1.0
        inputs[first + SPARE] = 3.0 * left / (1.0 + left) if left > 0.0 else 0.0
        for sorting in range(SORTINGS):
            kind = facts.kinds[sorting]
            inputs[first + KIN + sorting] = (
                math.sqrt(self._own_kinds.get(kind)) if kind >= 0 else 0.0
            )
        inputs[first + LOOK] = 0.0
        at = self.moves.row(meaning.index)
        sums, position, total = self.moves.sums, self.position, 0.0
        for column in range(self._reach):
            total += sums[at + column] * position[column]
        for column in range(LOOK):
            total += sums[at + POSITION + column] * inputs[first + column]
        return total

    def trust_in_look(self, meaning: i64) -> float:
        at = self.moves.row(meaning)
        return self.moves.sums[at + POSITION + LOOK]
