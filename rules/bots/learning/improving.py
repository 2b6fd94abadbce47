"""Moves the weights of the moves along the natural gradient of the reward.

That is a regression of each stretch's advantage on how its choices differed from the expected ones.
Traits overlap so much that the plain gradient needs several times the games.
"""

import math

import numpy as np
from scipy.sparse import csr_array

from rules.bots.learning.batch import Batch, Floats, ridge
from rules.bots.learning.knobs import K
from rules.bots.learning.network import FIRST_FREE, LOOK, NEVER, POSITION, SPARE, TIMES

# The traits whose leftover pull is passed on, to find the sights that matter.
HINTING = 16


def _columns(senses: int) -> dict[int, tuple[int, float]]:
    """For each column of weights: how many of the most used traits a step moves, and how freely."""
    return {
        0: (300, 1.0),
        1: (80, 0.7),
        2: (30, 0.7),
        3: (12, 0.7),
        **dict.fromkeys(range(FIRST_FREE, FIRST_FREE + senses), (K.dw, K.sw)),
        TIMES: (60, 0.5),
        NEVER: (30, 0.5),
        SPARE: (24, K.ss),
        LOOK: (30, 1.0),
    }


def _log_chances(weights: Floats, batch: Batch, inputs: dict[int, Floats]) -> Floats:
    starts, sizes = batch.option_ends[:-1], np.diff(batch.option_ends)
    rows = batch.traits @ weights
    ratings = np.einsum("ij,ij->i", rows[:, :POSITION], np.repeat(batch.positions, sizes, axis=0))
    for column, values in inputs.items():
        ratings += rows[:, column] * values
    ratings -= np.repeat(np.maximum.reduceat(ratings, starts), sizes)
    return np.asarray(ratings - np.repeat(np.log(np.add.reduceat(np.exp(ratings), starts)), sizes))


def improve(weights: Floats, batch: Batch, advantages: Floats, senses: int, done: float) -> Floats:
    """Changes the weights, and returns what `senses.gather_hints` takes."""
    inputs = {TIMES: batch.times, NEVER: 1.0 * (batch.times == 0), SPARE: batch.spares}
    inputs[LOOK] = batch.looks
    logs = _log_chances(weights, batch, inputs)
    chances, decisions = np.exp(logs), len(batch.taken)
    # A choice that was unlikely is worth a little, so that no move is given up too soon.
    surprise = np.add.reduceat(chances * logs, batch.option_ends[:-1]) - logs[batch.taken]
    advantages = advantages + K.ent * (1 - K.anneal * done) * np.bincount(batch.stretch, surprise)
    pull = -chances
    pull[batch.taken] += 1

    def by_decision(amounts: Floats) -> csr_array:
        return csr_array((amounts, np.arange(len(pull)), batch.option_ends)) @ batch.traits

    order = np.argsort(batch.stretch, kind="stable")
    ends = np.concatenate([[0], np.bincount(batch.stretch).cumsum()])

    def by_stretch(amounts: Floats) -> csr_array:
        return csr_array((amounts[order].astype(np.float32), order, ends))

    pulls = by_decision(pull)
    use = np.bincount(pulls.indices, pulls.data**2, pulls.shape[1])
    ranked = np.argsort(-use, kind="stable")[: min(_columns(0)[0][0], (use > 1e-6).sum())]
    dense = pulls[:, ranked].toarray().astype(np.float32)
    blocks, cells = [], []
    for column, (count, freedom) in _columns(senses).items():
        traits = ranked[:count]
        if column < POSITION:
            blocks.append(by_stretch(batch.positions[:, column] * freedom) @ dense[:, :count])
        elif inputs[column].any():
            # Where all options have a trait, as they have the first, only an input sets them apart.
            traits = np.union1d(traits, [0])
            own = by_decision(pull * inputs[column])[:, traits].toarray().astype(np.float32)
            blocks.append(by_stretch(np.full(decisions, freedom)) @ own)
        else:
            continue
        cells += [(trait, column, freedom) for trait in traits]
    features = np.hstack(blocks)
    change = ridge(features, advantages.astype(np.float32), K.ridge)
    explained = features @ change
    divergence = float(explained @ explained) / decisions / 2
    step = min(K.eta, math.sqrt(K.kl / (divergence + 1e-12)))
    for (trait, column, freedom), amount in zip(cells, change.tolist(), strict=True):
        weights[trait, column] += step * freedom * amount
    return np.asarray(dense[:, :HINTING] * (advantages - explained)[batch.stretch][:, None])
