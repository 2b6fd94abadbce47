"""Teaches the network what to make of all that a seat sees."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from rules.bots.learning.batch import Batch, Floats, Ints, ridge
from rules.bots.learning.network import FIRST_FREE, FREE, SENSES
from rules.bots.learning.pupil import Pupil

# Sights are mostly counts, and one that is nearly always 0 must not be blown up.
LEAST_SPREAD = 0.3
# A constant this large is hardly held back by `ridge`.
CONSTANT = 10.0
# A sight gets a free sense only if the others leave this share of its variance unexplained.
NOVEL = 0.15
# The first few are pointed one at a time, on a mere hint. Each adds noise, so more need evidence.
FIRST_SENSES, CLEAR, AT_ONCE = 5, 3.0, 4
MOST_COMMON = 60
STIFFNESS = 1000.0


@dataclass(frozen=True)
class Openings:
    """The most common sights as each stretch began, in standard deviations."""

    sights: Ints
    means: Floats
    spreads: Floats
    values: Floats

    @classmethod
    def of(cls, pupil: Pupil, batch: Batch) -> "Openings":
        rows = batch.sights[batch.first]
        count, width = rows.shape
        sums = [np.bincount(rows.indices, each, width) for each in (rows.data, rows.data**2, None)]
        now = np.column_stack(sums) / count
        mean, square, often = pupil.blend(pupil.usual, now).T
        variance = np.maximum(square - mean**2, now[:, 1] - now[:, 0] ** 2)
        often = often * (variance > 1e-9)
        top = np.argsort(-often, kind="stable")[:MOST_COMMON]
        top = top[often[top] > 0]
        spreads = np.maximum(np.sqrt(variance[top]), LEAST_SPREAD)
        return cls(top, mean[top], spreads, (rows[:, top].toarray() - mean[top]) / spreads)


def stiffness(pupil: Pupil) -> float:
    """Says how many stretches the weights so far count for, against a new batch."""
    return STIFFNESS * min(1.0, pupil.batches / 5)


def teach(pupil: Pupil, batch: Batch, openings: Openings, rewards: Floats) -> None:
    """Fits the progress to the share of the game that was over, and the outlook to the reward."""
    truth = np.column_stack([batch.moments / batch.lengths[batch.player], rewards[batch.player]])
    errors = truth - batch.sights[batch.first] @ pupil.sights[:, :FREE]
    features = np.column_stack([np.full(len(errors), CONSTANT), openings.values])
    change = ridge(features, errors, stiffness(pupil))
    raw = change[1:] / openings.spreads[:, None]
    pupil.sights[openings.sights, :FREE] += raw
    pupil.sights[0, :FREE] += change[0] * CONSTANT - openings.means @ raw


def in_use(pupil: Pupil) -> int:
    """Counts the free senses that point at a sight."""
    return int(pupil.sights[:, FREE:].any(axis=0).sum())


def has_room(pupil: Pupil) -> bool:
    return in_use(pupil) < SENSES - FREE


def _evidence(batch: Batch, unexplained: Floats) -> Floats:
    """Returns each sight's evidence that the best move depends on it: a score test, about 1 if not.

    `unexplained` has a row for each decision, of each common trait's pull that the step left over.
    """
    sights, squares = batch.sights, unexplained**2
    squared = csr_array((sights.data**2, sights.indices, sights.indptr), shape=sights.shape)
    mean = (np.bincount(sights.indices, sights.data, sights.shape[1]) / sights.shape[0])[:, None]
    pulls = sights.T @ unexplained - mean * unexplained.sum(axis=0)
    noise = squared.T @ squares - 2 * mean * (sights.T @ squares) + mean**2 * squares.sum(axis=0)
    return np.asarray((pulls**2 / (noise + 5)).sum(axis=1) / max(unexplained.shape[1], 1))


def point_more(pupil: Pupil, batch: Batch, unexplained: Floats) -> None:
    """Points free senses at the sights with the most evidence, of those that tell anything new."""
    pupil.hints[:, 0] = hints = (pupil.hints[:, 0] + _evidence(batch, unexplained)) / 2
    hints = hints * ~pupil.sights[:, FREE:].any(axis=1)
    best, before = np.argsort(-hints, kind="stable")[:20], in_use(pupil)
    known = batch.positions[:, : FIRST_FREE + before]
    for sight, values in zip(best, batch.sights[:, best].toarray().T, strict=True):
        used = in_use(pupil)
        if hints[sight] < (0 if used == before < FIRST_SENSES else CLEAR):
            return
        if used == min(before + AT_ONCE, SENSES - FREE):
            return
        spread = max(values.std(), LEAST_SPREAD)
        standard = (values - values.mean()) / spread
        rest = standard - known @ ridge(known, standard, 1.0)
        if values.std() > 0.1 and rest.var() > NOVEL * standard.var():
            pupil.sights[sight, FREE + used] = 1 / spread
            pupil.sights[0, FREE + used] = -values.mean() / spread
            known = np.column_stack([known, standard])
