"""Judges each stretch of a seat's decisions by how much it raised the seat's expected reward.

Only training uses this, so it may know what the seat does not, such as the other hands.
"""

import numpy as np

from rules.bots.learning.batch import Batch, Floats, Ints, ridge
from rules.bots.learning.pupil import Pupil
from rules.bots.learning.senses import CONSTANT, Openings, stiffness

# A margin makes up at most this share of a reward, and counts up to so many standard deviations.
MARGIN_SHARE, FURTHEST_MARGIN = 0.85, 2.0
# Over a whole game, the part of later luck in a decision's blame fades by e to the power of FADING.
FADING, LEAST_TRACE = 3.0, 0.75


def rewards_of(pupil: Pupil, batch: Batch) -> Floats:
    """Rates each seat's game by its result, and by its margin, which says more in fewer games.

    The margin counts only as far as it goes with winning.
    """
    margins = FURTHEST_MARGIN * np.tanh(
        pupil.standard(pupil.margins, batch.margins) / FURTHEST_MARGIN
    )
    results, trust = batch.results - batch.results.mean(), 1.0
    if results.std() > 0 and margins.std() > 0:
        trust = float(np.clip(np.corrcoef(results, margins)[0, 1] / 0.5, 0, 1))
    by_margin = MARGIN_SHARE * trust
    return np.asarray(by_margin * margins + (1 - by_margin) * 2 * results)


def _rivals(batch: Batch, sights: Floats, sides: list[int]) -> Floats:
    """For each stretch, the mean of what the seat's rivals saw as their latest stretches began."""
    game, seat = np.divmod(batch.player, len(sides))
    side, places = np.array(sides)[seat], np.arange(len(seat))
    total, count = np.zeros_like(sights), np.zeros(len(seat))
    for other, its_side in enumerate(sides):
        latest = np.maximum.accumulate(np.where(seat == other, places, -1))
        counts = (latest >= 0) & (game[latest] == game) & (side != its_side)
        total[counts] += sights[latest[counts]]
        count += counts
    return total / np.maximum(count, 1)[:, None]


def _returns(player: Ints, values: Floats, rewards: Floats, trace: float) -> Floats:
    """Returns each stretch's λ-return: a blend of the seat's later values and its reward."""
    ahead, found = rewards.tolist(), []
    for each, value in zip(player[::-1].tolist(), values[::-1].tolist(), strict=True):
        found.append(ahead[each])
        ahead[each] = trace * ahead[each] + (1 - trace) * value
    return np.array(found[::-1])


def advantages(
    pupil: Pupil, batch: Batch, openings: Openings, rewards: Floats, sides: list[int]
) -> Floats:
    """Returns how much better than expected each stretch turned out, and then learns from them."""
    lateness, own = batch.positions[batch.first, 1], openings.values
    leads = pupil.standard(pupil.leads, batch.leads)
    # A lead counts for more as the end nears, and a larger one for little more.
    near, progress = np.tanh(leads), (lateness + 1) / 2
    of_leads = [np.ones_like(leads), leads, leads * progress, near, near * progress]
    of_leads = [CONSTANT * each for each in (*of_leads, near * progress**4)]
    features = np.column_stack(
        [own, own * lateness[:, None], _rivals(batch, own, sides), *of_leads]
    )
    weights = np.concatenate([*pupil.critic[openings.sights].T, pupil.critic_of_leads])
    values = features @ weights
    trace = max(LEAST_TRACE, 1 - FADING * len(rewards) / len(values))
    gains = _returns(batch.player, values, rewards, trace) - values
    weights += ridge(features, gains, stiffness(pupil))
    pupil.critic_of_leads = weights[-len(of_leads) :]
    pupil.critic[openings.sights] = weights[: -len(of_leads)].reshape(3, -1).T
    return np.asarray((gains - gains.mean()) / (gains.std() + 1e-6))
