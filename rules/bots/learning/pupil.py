"""The weights while they are trained, and the step that a batch of games moves them by."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from rules.bots.learning import critic
from rules.bots.learning.batch import Batch, Floats
from rules.bots.learning.knobs import K
from rules.bots.learning.network import (
    FIRST_FREE,
    FREE,
    LATE,
    LOOK,
    NEVER,
    OUTLOOK,
    POSITION,
    PROGRESS,
    SENSES,
    TIMES,
    WIDTH,
)

LEAST_SPREAD = 0.3
# Arrays with a row for each trait of moves, and of sights.
_BY_MOVE = {"moves": WIDTH, "moves_m": WIDTH, "moves_v": WIDTH, "moves_sum": WIDTH}
_BY_SIGHT = {
    "sights": SENSES,
    "sights_m": SENSES - FREE,
    "sights_v": SENSES - FREE,
    "sights_sum": SENSES,
    "moments": 3,
    "critic": 2,
}


class Pupil:
    def __init__(self, sides: list[int]) -> None:
        self.sides = sides
        self.a = {name: np.zeros((1, width)) for name, width in (_BY_MOVE | _BY_SIGHT).items()}
        self.a["critic_lead"] = np.zeros(critic.LEAD_TERMS)
        self.a["margin"] = np.zeros(2)
        self.a["lead"] = np.zeros(2)
        self.steps = self.summed = 0

    def grow(self, moves: int, sights: int) -> None:
        for names, size in ((_BY_MOVE, moves), (_BY_SIGHT, sights)):
            for name in names:
                if (more := size - len(self.a[name])) > 0:
                    self.a[name] = np.pad(self.a[name], ((0, more), (0, 0)))

    def _blend(self, name: str, new: Floats) -> Floats:
        self.a[name] += (new - self.a[name]) * max(0.1, 1 / self.steps)
        return self.a[name]

    def _standard(self, name: str, values: Floats) -> Floats:
        mean, square = self._blend(name, np.array([values.mean(), (values**2).mean()]))
        return (values - mean) / max(np.sqrt(max(square - mean**2, 0)), 1e-9)

    def learn(self, batch: Batch, done: float, seed: int) -> None:
        if not len(batch.taken):
            return
        self.steps += 1
        a = self.a
        self.grow(batch.traits.shape[1], batch.sights.shape[1])
        opening = batch.sights[batch.first]
        count, width = opening.shape
        found = [
            np.bincount(opening.indices, each, width) / count
            for each in (opening.data, opening.data**2, None)
        ]
        mean, square, seen = self._blend("moments", np.column_stack(found)).T
        variance = np.maximum(square - mean**2, 0)
        spread = np.sqrt(
            np.maximum(variance, np.maximum(LEAST_SPREAD**2, 0.1 * (found[1] - found[0] ** 2)))
        )
        if self.steps == 1 and not a["sights"].any():
            start = np.random.default_rng(seed).normal(size=(width, SENSES - FREE))
            live = variance > 0
            start *= K.init * live[:, None] / np.sqrt(max(live.sum(), 1))
            self._shift(slice(FREE, None), start, mean, spread)
        senses = batch.sights @ a["sights"]
        advantages = self._judge(
            batch, opening, senses[batch.first], mean, spread, seen * (variance > 1e-9)
        )
        self._improve(batch, senses, advantages[batch.stretch], mean, spread, done)
        if done > 1 - K.avg:
            self.summed += 1
            a["moves_sum"] += a["moves"]
            a["sights_sum"] += a["sights"]

    def _shift(self, columns: slice, change: Floats, mean: Floats, spread: Floats) -> None:
        raw = change / spread[:, None]
        raw[0] = change[0] - mean[1:] @ raw[1:]
        self.a["sights"][:, columns] += raw

    def _judge(
        self,
        batch: Batch,
        opening: csr_array,
        senses: Floats,
        mean: Floats,
        spread: Floats,
        seen: Floats,
    ) -> Floats:
        a = self.a
        rewards = K.win * 2 * batch.results + (1 - K.win) * np.tanh(
            self._standard("margin", batch.margins)
        )
        rewards -= K.win * 2 / max(2, len(set(self.sides)))
        top = np.argsort(-seen[1:], kind="stable")[: K.top] + 1
        top = top[seen[top] > 0]
        raw = opening[:, top].toarray()
        own = (raw - mean[top]) / spread[top]
        ones = np.full((len(own), 1), 10.0)
        stiffness = K.stiff * min(1.0, self.steps / 10)

        # The two senses that are taught.
        targets = np.column_stack(
            [batch.moments / batch.lengths[batch.player], rewards[batch.player]]
        )
        change = np.zeros((len(mean), FREE))
        step = critic.ridge(np.hstack([ones, own]), targets - senses[:, :FREE], stiffness * 3)
        change[0], change[top] = step[0] * 10, step[1:]
        self._shift(slice(FREE), change, mean, spread)

        progress = senses[:, PROGRESS].clip(0, 1)
        leads = critic.lead_terms(self._standard("lead", batch.leads), progress) * K.lead
        rivals = critic.rivals_of(batch, own, self.sides) * K.rivals
        features = np.hstack([ones, own, rivals, leads])
        weights = np.concatenate([a["critic"][0, :1], *a["critic"][top].T, a["critic_lead"]])
        values = features @ weights
        weights += critic.ridge(
            features, critic.returns(batch.player, values, rewards, K.vtrace) - values, stiffness
        )
        a["critic"][0, 0], a["critic_lead"] = weights[0], weights[-critic.LEAD_TERMS :]
        a["critic"][top] = weights[1 : -critic.LEAD_TERMS].reshape(2, -1).T
        advantages = critic.returns(batch.player, values, rewards, K.trace) - values
        return (advantages - advantages.mean()) / (advantages.std() + 1e-6)

    def _improve(
        self,
        batch: Batch,
        senses: Floats,
        advantages: Floats,
        mean: Floats,
        spread: Floats,
        done: float,
    ) -> None:
        a, starts = self.a, batch.option_ends[:-1]
        sizes = np.diff(batch.option_ends)
        progress = senses[:, PROGRESS].clip(0, 1)
        slope = 1 / (1 + np.abs(senses[:, FREE:]))
        position = np.empty((len(senses), WIDTH))
        position[:, 0] = 1
        position[:, 1] = 2 * progress - 1
        position[:, 2] = 4 * np.maximum(0, progress - LATE)
        position[:, 3] = senses[:, OUTLOOK].clip(-1, 1)
        position[:, FIRST_FREE:POSITION] = senses[:, FREE:] * slope
        inputs = np.repeat(position, sizes, axis=0)
        inputs[:, TIMES], inputs[:, NEVER], inputs[:, LOOK] = (
            batch.times,
            batch.times == 0,
            batch.looks,
        )
        rows = batch.traits @ a["moves"]
        ratings = np.einsum("ij,ij->i", rows, inputs)
        ratings -= np.repeat(np.maximum.reduceat(ratings, starts), sizes)
        ratings -= np.repeat(np.log(np.add.reduceat(np.exp(ratings), starts)), sizes)
        chances = np.exp(ratings)
        entropy = np.repeat(np.add.reduceat(-chances * ratings, starts), sizes)
        pull = -chances * (
            np.repeat(advantages, sizes) + K.ent * (1 - K.anneal * done) * (ratings + entropy)
        )
        pull[batch.taken] += advantages
        pull /= len(starts)

        inputs *= pull[:, None]
        by_decision = csr_array((pull, np.arange(len(pull)), batch.option_ends))
        free = (by_decision @ rows)[:, FIRST_FREE:POSITION] * slope**2
        raw = batch.sights.T @ free
        gradient = (raw - mean[:, None] * raw[0]) / spread[:, None]
        gradient[0] = raw[0]
        a["moves"] *= 1 - K.decay
        a["sights"][:, FREE:] *= 1 - K.sdecay
        a["moves"] += K.lr * self._adam("moves", batch.traits.T @ inputs)
        self._shift(slice(FREE, None), K.slr * self._adam("sights", gradient), mean, spread)

    def _adam(self, name: str, gradient: Floats) -> Floats:
        m, v = self.a[f"{name}_m"], self.a[f"{name}_v"]
        m += (1 - K.b1) * (gradient - m)
        v += (1 - K.b2) * (gradient**2 - v)
        size = np.sqrt(v / (1 - K.b2**self.steps))
        floor = K.eps * np.sqrt((size**2).mean()) + 1e-12
        return m / (1 - K.b1**self.steps) / (size + floor)

    def result(self) -> tuple[Floats, Floats]:
        a = self.a
        if self.summed:
            return a["moves_sum"] / self.summed, a["sights_sum"] / self.summed
        return a["moves"], a["sights"]

    def to_data(self) -> dict[str, Any]:
        arrays = {name: each.tolist() for name, each in self.a.items()}
        return {"arrays": arrays, "steps": self.steps, "summed": self.summed}

    def load(self, data: Mapping[str, Any]) -> None:
        self.a = {name: np.array(each) for name, each in data["arrays"].items()}
        self.steps, self.summed = data["steps"], data["summed"]
