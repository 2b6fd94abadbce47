"""Moves the weights of the moves along the natural gradient of the reward.

That is a regression of each stretch's advantage on how its choices differed from the expected ones.
Traits overlap so much that the plain gradient needs several times the games.
"""

import math

import numpy as np
from scipy.sparse import csr_array

from rules.bots.learning.batch import Batch, Floats, Ints, ridge
from rules.bots.learning.knobs import K
from rules.bots.learning.network import FIRST_FREE, KIN, LOOK, NEVER, POSITION, SPARE, TIMES, WIDTH
from rules.bots.learning.practice import PULLS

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
        POSITION + TIMES: (60, 0.5),
        POSITION + NEVER: (30, 0.5),
        POSITION + SPARE: (24, K.ss),
        **dict.fromkeys(range(POSITION + KIN, POSITION + LOOK), (16, K.sk)),
        POSITION + LOOK: (30, 1.0),
    }


def improve(weights: Floats, batch: Batch, advantages: Floats, senses: int, done: float) -> Floats:
    """Changes the weights, and returns what `senses.gather_hints` takes."""
    # A choice that was unlikely is worth a little, so that no move is given up too soon.
    advantages = advantages + K.ent * (1 - K.anneal * done) * np.bincount(
        batch.stretch, batch.surprises
    )
    pulls, decisions = batch.pulls, len(batch.stretch)
    use = np.bincount(pulls.indices, pulls.data**2, pulls.shape[1]).reshape(-1, PULLS)
    order = np.argsort(batch.stretch, kind="stable")
    ends = np.concatenate([[0], np.bincount(batch.stretch).cumsum()])

    def by_stretch(amounts: Floats) -> csr_array:
        return csr_array((amounts[order].astype(np.float32), order, ends))

    def most_used(pull: int, count: int) -> Ints:
        ranked = np.argsort(-use[:, pull], kind="stable")[:count]
        return ranked[use[ranked, pull] > 1e-6]

    columns = _columns(senses)
    traits = {
        column: most_used(max(0, 1 + column - POSITION), count)
        for column, (count, _) in columns.items()
    }
    own = [traits[column] * PULLS + 1 + column - POSITION for column in range(POSITION, WIDTH)]
    dense = pulls[:, np.concatenate([traits[0] * PULLS, *own])]
    dense.data = dense.data.astype(np.float32)
    dense = dense.toarray()
    blocks = [
        by_stretch(batch.positions[:, column]) @ dense[:, : len(traits[column])]
        for column in columns
        if column < POSITION
    ]
    blocks.append(by_stretch(np.ones(decisions)) @ dense[:, len(traits[0]) :])
    freedoms = np.concatenate(
        [
            np.full(len(traits[column]), freedom, np.float32)
            for column, (_, freedom) in columns.items()
        ]
    )
    features = np.hstack(blocks) * freedoms
    change = ridge(features, advantages, K.ridge)
    explained = features @ change.astype(np.float32)
    divergence = float(explained @ explained) / decisions / 2
    step = min(K.eta, math.sqrt(K.kl / (divergence + 1e-12)))
    places = np.repeat(list(traits), [len(each) for each in traits.values()])
    weights[np.concatenate(list(traits.values())), places] += step * freedoms * change
    return np.asarray(
        dense[:, : min(HINTING, len(traits[0]))] * (advantages - explained)[batch.stretch][:, None]
    )
