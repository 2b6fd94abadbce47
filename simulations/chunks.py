"""Plays a range of a plan's seeds, and sums them up."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

import numpy as np

from rules.bots import bot_named
from rules.game import Game
from rules.playouts import play_games
from rules.state import Setup
from rules.tallies import PARTS, Column, Tally
from rules.usage import Usage
from simulations.plans import Plan

CHUNK_SECONDS = 1.5
# A batch is played without a pause, and its rows are held in memory.
BATCH_SECONDS = 0.25
MAX_BATCH = 4096

FORMAT = 1
_FIXED_COLUMNS = 4


class GameFailed(Exception):
    pass


@dataclass
class Totals:
    seeds: int = 0
    variants: list[Tally] = field(default_factory=list)
    # For each variant after the first: seed by seed, its columns less the first's.
    differences: list[Tally] = field(default_factory=list)

    def merge(self, other: "Totals") -> None:
        self.seeds += other.seeds
        self.variants = _merged(self.variants, other.variants)
        self.differences = _merged(self.differences, other.differences)

    def seeds_in(self, seconds: float) -> int:
        """How many seeds take so long, at the pace so far. A few seeds are weak evidence."""
        spent = sum(tally.seconds for tally in self.variants)
        return max(1, min(int(seconds * self.seeds / spent), 64 * self.seeds)) if spent else 1

    def to_data(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "seeds": self.seeds,
            "variants": [tally.to_data() for tally in self.variants],
            "differences": [tally.to_data() for tally in self.differences],
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any] | None) -> "Totals":
        if data is None:
            return cls()
        variants, differences = (
            [Tally.from_data(each) for each in data[part]] for part in ("variants", "differences")
        )
        return cls(data["seeds"], variants, differences)


def _merged(ours: list[Tally], theirs: list[Tally]) -> list[Tally]:
    merged = []
    for pair in zip_longest(ours, theirs):
        merged.append(Tally())
        for tally in filter(None, pair):
            merged[-1].merge(tally)
    return merged


def next_chunk_size(done: Totals, seeds: int) -> int:
    """A second or two of work; less where that would leave cores idle on a short run."""
    spread = max(seeds // 16, done.seeds_in(BATCH_SECONDS))
    return min(done.seeds_in(CHUNK_SECONDS), spread)


def play_chunk(plan: Plan, first: int, count: int) -> Iterator[Totals]:
    """Yields the totals so far after each batch, so that the caller can renew a lease or stop."""
    setups = [ruleset.prepare(plan.players) for ruleset in plan.rulesets]
    totals = Totals()
    while totals.seeds < count:
        size = min(totals.seeds_in(BATCH_SECONDS), MAX_BATCH, count - totals.seeds)
        totals.merge(_play_batch(plan, setups, first + totals.seeds, size))
        yield totals


def _play_batch(plan: Plan, setups: list[Setup], first: int, count: int) -> Totals:
    totals = Totals(count)
    base: dict[str, Column] = {}
    for index, setup in enumerate(setups):
        game = plan.rulesets[index].game
        started = time.perf_counter()
        usage = Usage(len(plan.components[index]), PARTS)
        rows = np.stack(
            [_rows(plan, index, setup, each, first, count, usage) for each in plan.lineups]
        )
        columns = _columns(plan, game, rows)
        tally = Tally.of(columns)
        tally.moves = int(rows[:, :, 0].sum())
        tally.lengths = Counter(rows[:, :, 1].astype(int).ravel().tolist())
        tally.components = [use.sums() for use in usage.uses]
        tally.seconds = time.perf_counter() - started
        totals.variants.append(tally)
        if index == 0:
            base = columns
        else:
            shared = {name: columns[name] - base[name] for name in columns if name in base}
            totals.differences.append(Tally.of(shared))
    return totals


def _rows(
    plan: Plan,
    variant: int,
    setup: Setup,
    lineup: tuple[str, ...],
    first: int,
    count: int,
    usage: Usage,
) -> Column:
    bots = [bot_named(name) for name in lineup]
    width = _FIXED_COLUMNS + plan.players + len(plan.rulesets[variant].game.metrics)
    numbers: list[float] = []
    try:
        play_games(setup, bots, plan.seed, first, count, numbers, usage)
    except Exception as error:
        raise GameFailed(
            f"{plan.names[variant]} raised an error in game {first + len(numbers) // width} of "
            f"seed {plan.seed}, with the bots {','.join(lineup)}: {type(error).__name__}: {error}"
        ) from error
    metrics = plan.rulesets[variant].game.metrics
    if len(numbers) != count * width:
        raise GameFailed(f"{plan.names[variant]} must give {len(metrics)} metrics for each game.")
    rows = np.array(numbers).reshape(count, width)
    if np.isinf(rows).any():
        raise GameFailed(f"{plan.names[variant]} gave an infinite score or metric.")
    for metric, column in zip(metrics, rows.T[width - len(metrics) :], strict=True):
        if metric.share and ((column < 0) | (column > 1)).any():
            raise GameFailed(f"{plan.names[variant]} gave a {metric.name} outside 0 to 1.")
    return rows


def _columns(plan: Plan, game: Game, rows: Column) -> dict[str, Column]:
    """One value a seed: the mean over its line-ups. `rows` is line-up by seed by number."""
    known = ~np.isnan(rows)
    with np.errstate(invalid="ignore"):
        means = np.where(known, rows, 0).sum(axis=0) / known.sum(axis=0)
    names = [
        "turns",
        "cut_off",
        "score",
        *(f"seat_wins.{seat}" for seat in range(plan.players)),
        *(metric.name for metric in game.metrics),
    ]
    columns = dict(zip(names, means.T[1:], strict=True))
    wins = rows[:, :, _FIXED_COLUMNS : _FIXED_COLUMNS + plan.players]
    for bot in plan.bots:
        seated = np.array(plan.lineups) == bot
        columns[f"bot_wins.{bot}"] = (wins * seated[:, None, :]).sum(axis=2).mean(axis=0)
    return columns
