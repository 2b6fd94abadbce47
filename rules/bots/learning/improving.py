"""Moves the weights of the moves along the natural gradient of the reward.

That is a regression of each stretch's advantage on how its choices differed from the expected ones.
Traits overlap so much that the plain gradient needs several times the games.
"""

import math
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from rules.bots.learning.batch import Batch, Floats, Ints, ridge
from rules.bots.learning.network import FIRST_FREE, KIN, LOOK, NEVER, POSITION, SPARE, TIMES
from rules.bots.learning.practice import PULLS

STIFFNESS = 8.0
# A step is this many times the regression's, unless that changes the choices by more than
# MOST_DIVERGENCE (Kullback-Leibler, for each decision).
STEP, MOST_DIVERGENCE = 2.5, 0.1
# What an unlikely choice is worth at first, so that no move is given up too soon.
CURIOSITY = 0.04
# The traits whose leftover pull is passed on, to find the sights that matter.
HINTING = 16


def _columns(senses: int) -> dict[int, tuple[int, float]]:
    """For each column of weights: how many of the most used traits a step moves, and how freely.

    Every weight that moves picks up some noise, and the time grows with the square of their number.
    """
    return {
        0: (300, 1.0),
        1: (80, 0.7),
        2: (30, 0.7),
        3: (12, 0.7),
        **dict.fromkeys(range(FIRST_FREE, FIRST_FREE + senses), (20, 0.5)),
        POSITION + TIMES: (60, 0.5),
        POSITION + NEVER: (30, 0.5),
        POSITION + SPARE: (24, 1.0),
        **dict.fromkeys(range(POSITION + KIN, POSITION + LOOK), (16, 0.7)),
        POSITION + LOOK: (30, 1.0),
    }


def _pull_of(column: int) -> int:
    """Says which of a trait's PULLS a column of weights is moved by."""
    return max(0, 1 + column - POSITION)


def _most_used(batch: Batch, counts: dict[int, int]) -> dict[int, Ints]:
    pulls = batch.pulls
    use = np.bincount(pulls.indices, pulls.data**2, pulls.shape[1]).reshape(-1, PULLS)
    ranked = [np.argsort(-each, kind="stable")[: (each > 1e-6).sum()] for each in use.T]
    return {column: ranked[_pull_of(column)][:count] for column, count in counts.items()}


def _features(batch: Batch, traits: dict[int, Ints]) -> tuple[Any, Any]:
    """Returns a column for each weight that moves, by stretch; and the plain pulls, by decision."""
    order = np.argsort(batch.stretch, kind="stable")
    ends = np.concatenate([[0], np.bincount(batch.stretch).cumsum()])

    def by_stretch(amounts: Floats, rows: Any) -> Any:
        return csr_array((amounts[order].astype(np.float32), order, ends)) @ rows

    read = [column for column in traits if column == 0 or column >= POSITION]
    sparse = batch.pulls[:, np.concatenate([traits[at] * PULLS + _pull_of(at) for at in read])]
    # `astype` would sort every row first.
    sparse.data = sparse.data.astype(np.float32)
    plain, with_inputs = np.hsplit(sparse.toarray(), [len(traits[0])])
    blocks = [
        by_stretch(batch.positions[:, column], plain[:, : len(its_traits)])
        for column, its_traits in traits.items()
        if column < POSITION
    ]
    return np.hstack([*blocks, by_stretch(batch.positions[:, 0], with_inputs)]), plain


def improve(weights: Floats, batch: Batch, advantages: Floats, senses: int, done: float) -> Floats:
    """Changes the weights, and returns what `senses.point_more` takes."""
    surprises = np.bincount(batch.stretch, batch.surprises)
    advantages = advantages + CURIOSITY * (1 - 0.8 * done) * surprises
    columns = _columns(senses)
    traits = _most_used(batch, {column: count for column, (count, _) in columns.items()})
    sizes = [len(each) for each in traits.values()]
    freedoms = np.repeat([freedom for _, freedom in columns.values()], sizes)
    features, plain = _features(batch, traits)
    features *= freedoms.astype(np.float32)
    change = ridge(features, advantages, STIFFNESS)
    explained = features @ change.astype(np.float32)
    divergence = float(explained @ explained) / len(batch.stretch) / 2
    step = min(STEP, math.sqrt(MOST_DIVERGENCE / (divergence + 1e-12)))
    moved = np.concatenate(list(traits.values())), np.repeat(list(traits), sizes)
    weights[moved] += step * freedoms * change
    return np.asarray(plain[:, :HINTING] * (advantages - explained)[batch.stretch][:, None])
