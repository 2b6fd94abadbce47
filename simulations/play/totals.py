"""The totals of a run's played seeds, and the sizes of its chunks and batches."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, Protocol

from rules.bots.lessons import Lesson
from simulations.play.tallies import Column, Tally

CHUNK_SECONDS = 1.5
# A batch is played without a pause, and its rows are held in memory.
BATCH_SECONDS = 0.25

FORMAT = 2


class GameFailed(Exception):
    """A game could not be played. For written rules, `fault` has the details, as JSON."""

    def __init__(self, message: str, fault: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.fault = fault


@dataclass
class Totals:
    seeds: int = 0
    variants: list[Tally] = field(default_factory=list)
    # For each variant after the first: the tally of its columns minus the first's, seed by seed.
    differences: list[Tally] = field(default_factory=list)
    # All against all: how often each result came, by the number of the pair.
    pairs: dict[int, list[int]] = field(default_factory=dict)
    # Rows for by_game.csv, as (variant, first seed, array of shape (rotations, seeds, columns)).
    # They are taken out chunk by chunk, and never stored with the sums.
    rows: list[tuple[int, int, Column]] = field(default_factory=list)

    def merge(self, other: "Totals") -> None:
        self.seeds += other.seeds
        self.variants = _merged(self.variants, other.variants)
        self.differences = _merged(self.differences, other.differences)
        self.pairs |= other.pairs
        self.rows += other.rows

    def take_rows(self) -> list[tuple[int, int, Column]]:
        rows, self.rows = self.rows, []
        return rows

    @property
    def seconds(self) -> float:
        return sum(tally.seconds for tally in self.variants)

    def seeds_in(self, seconds: float) -> int:
        """Estimates how many seeds fit in `seconds`, at the pace so far.

        The result is at most 64 times the seeds played, since a few are weak evidence.
        """
        spent = self.seconds
        return max(1, min(int(seconds * self.seeds / spent), 64 * self.seeds)) if spent else 1

    def to_data(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "seeds": self.seeds,
            "variants": [tally.to_data() for tally in self.variants],
            "differences": [tally.to_data() for tally in self.differences],
            "pairs": list(self.pairs.items()),
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any] | None) -> "Totals":
        if data is None:
            return cls()
        variants, differences = (
            [Tally.from_data(each) for each in data[part]] for part in ("variants", "differences")
        )
        return cls(data["seeds"], variants, differences, dict(data["pairs"]))


def _merged(ours: list[Tally], theirs: list[Tally]) -> list[Tally]:
    merged = []
    for pair in zip_longest(ours, theirs):
        merged.append(Tally())
        for tally in filter(None, pair):
            merged[-1].merge(tally)
    return merged


class Work(Protocol):
    """Numbered seeds that can be played in any order, by any process."""

    @property
    def seeds(self) -> int: ...

    @property
    def lessons(self) -> Sequence[Lesson]:
        """The trainings whose weights must be on the study's shelf before it is played."""

    def play(self, first: int, count: int) -> Iterator[Totals]:
        """Yields the totals so far after each batch, so that the caller can stop there."""


def next_chunk_size(done: Totals, seeds: int) -> int:
    """Returns the seeds for a second or two of work, or fewer to keep all cores busy."""
    spread = max(seeds // 16, done.seeds_in(BATCH_SECONDS))
    return min(done.seeds_in(CHUNK_SECONDS), spread)
