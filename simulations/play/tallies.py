"""Running sums of game results. They are integers, so any split of a run merges to the same."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from itertools import zip_longest
from operator import mul
from typing import Any

import numpy as np
from numpy.typing import NDArray

Column = NDArray[np.float64]

# Values are stored in units of 1/PARTS. Every number up to 16 divides it, so shared wins are exact.
PARTS = 720_720


@dataclass
class Moments:
    """A column's count and its sums of values, squares and cubes, in units of 1/PARTS."""

    count: int = 0
    total: int = 0
    squares: int = 0
    cubes: int = 0

    @classmethod
    def of(cls, column: Column) -> "Moments":
        """Sums up a column. NaN stands for no value, and is not counted."""
        parts, counts = np.unique(np.rint(column[~np.isnan(column)] * PARTS), return_counts=True)
        values = list(map(int, parts.tolist()))
        firsts = list(map(mul, counts.tolist(), values))
        seconds = list(map(mul, firsts, values))
        return cls(int(counts.sum()), sum(firsts), sum(seconds), sum(map(mul, seconds, values)))

    def merge(self, other: "Moments") -> None:
        self.count += other.count
        self.total += other.total
        self.squares += other.squares
        self.cubes += other.cubes

    @property
    def mean(self) -> float:
        return self.total / (self.count * PARTS)

    @property
    def variance(self) -> float:
        """The sample variance, which needs at least two values."""
        spread = self.count * self.squares - self.total**2
        return spread / (self.count * (self.count - 1) * PARTS**2)

    @property
    def skewness(self) -> float:
        count, total = self.count, self.total
        spread = count * self.squares - total**2
        lean = count**2 * self.cubes - 3 * count * total * self.squares + 2 * total**3
        return lean / spread / math.sqrt(spread) if spread else 0.0


@dataclass
class Tally:
    """One variant's summed results: column moments, game lengths, components and examples."""

    columns: dict[str, Moments] = field(default_factory=dict)
    lengths: Counter[int] = field(default_factory=Counter)
    # For each of the game's components, the sums of `rules.engine.usage.Use`.
    components: list[list[int]] = field(default_factory=list)
    # Example games by what they show, as [rank, game, rotation]. A merge keeps the lowest rank.
    examples: dict[str, list[float]] = field(default_factory=dict, kw_only=True)
    # In how many games a seat kept each component as its faction or role.
    held: Counter[int] = field(default_factory=Counter, kw_only=True)
    # For each bot that the report describes: the moves that it takes, and what its lines did.
    habits: dict[str, Counter[str]] = field(default_factory=dict, kw_only=True)
    lines: dict[str, Counter[str]] = field(default_factory=dict, kw_only=True)
    moves: int = 0
    seconds: float = 0.0

    @classmethod
    def of(cls, columns: Mapping[str, Column]) -> "Tally":
        return cls({name: Moments.of(column) for name, column in columns.items()})

    def merge(self, other: "Tally") -> None:
        for name, moments in other.columns.items():
            self.columns.setdefault(name, Moments()).merge(moments)
        self.lengths.update(other.lengths)
        pairs = zip_longest(self.components, other.components, fillvalue=())
        self.components = [list(map(sum, zip_longest(*pair, fillvalue=0))) for pair in pairs]
        for name, example in other.examples.items():
            self.examples[name] = min(example, self.examples.get(name, example))
        self.held.update(other.held)
        for ours, theirs in ((self.habits, other.habits), (self.lines, other.lines)):
            for bot, counts in theirs.items():
                ours.setdefault(bot, Counter()).update(counts)
        self.moves += other.moves
        self.seconds += other.seconds

    def to_data(self) -> dict[str, Any]:
        return {
            "columns": {name: asdict(moments) for name, moments in self.columns.items()},
            "lengths": sorted(self.lengths.items()),
            "components": self.components,
            "examples": self.examples,
            "held": sorted(self.held.items()),
            **({"habits": self.habits, "lines": self.lines} if self.habits else {}),
            "moves": self.moves,
            "seconds": self.seconds,
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Tally":
        columns = {name: Moments(**sums) for name, sums in data["columns"].items()}
        lengths = Counter(dict(data["lengths"]))
        sums = data["components"], data["moves"], data["seconds"]
        held = Counter(dict(data.get("held", ())))
        tally = cls(columns, lengths, *sums, examples=data["examples"], held=held)
        tally.habits, tally.lines = (
            {bot: Counter(counts) for bot, counts in data.get(part, {}).items()}
            for part in ("habits", "lines")
        )
        return tally
