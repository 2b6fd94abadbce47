"""Judges each stretch of a seat's decisions by how much it raised the seat's expected reward.

Only training uses this, so it may know what the seat does not, such as the other hands.
"""

import numpy as np

from rules.bots.learning.batch import Batch, Floats, Ints

LEAD_TERMS = 5


def ridge(features: Floats, errors: Floats, stiffness: float) -> Floats:
    """Returns the change of weights that best mends the errors, held back by the `stiffness`.

    Each batch moves the weights so, and no sums over earlier ones need be kept.
    """
    gram = features.T @ features
    gram[np.diag_indices_from(gram)] += stiffness
    return np.linalg.solve(gram, features.T @ errors)


def rivals_of(batch: Batch, sights: Floats, sides: list[int]) -> Floats:
    """For each stretch, the mean of what the seat's rivals saw as their latest stretches began."""
    players = len(sides)
    game, seat = np.divmod(batch.player, players)
    side, places = np.array(sides)[seat], np.arange(len(seat))
    total, count = np.zeros_like(sights), np.zeros(len(seat))
    for other in range(players):
        latest = np.maximum.accumulate(np.where(seat == other, places, -1))
        counts = (latest >= 0) & (game[latest] == game) & (side != sides[other])
        total += sights[latest] * counts[:, None]
        count += counts
    return total / np.maximum(count, 1)[:, None]


def lead_terms(leads: Floats, progress: Floats) -> Floats:
    """A lead counts for more as the end nears, and a larger one for little more."""
    near = np.tanh(leads)
    return np.column_stack([leads, leads * progress, near, near * progress, near * progress**4])


def returns(player: Ints, values: Floats, rewards: Floats, trace: float) -> Floats:
    """Returns each stretch's λ-return: a blend of the seat's later values and its reward."""
    ahead, found = rewards.tolist(), []
    for each, value in zip(player[::-1].tolist(), values[::-1].tolist(), strict=True):
        found.append(ahead[each])
        ahead[each] = trace * ahead[each] + (1 - trace) * value
    return np.array(found[::-1])
