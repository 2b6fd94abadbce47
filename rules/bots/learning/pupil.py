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
    FURTHEST,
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
_BY_MOVE = {"moves": WIDTH, "moves_sum": WIDTH, "use": 1}
_BY_SIGHT = {"sights": SENSES, "moments": 3, "critic": 3, "hints": 24, "hint_noise": 24}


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
        self.a[name] += (new - self.a[name]) * max(0.3, 1 / self.steps)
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
        senses = batch.sights @ a["sights"]
        advantages = self._judge(
            batch, opening, senses[batch.first], mean, spread, seen * (variance > 1e-9)
        )
        self._improve(batch, senses, advantages, mean, spread, done)
        if done > 1 - K.avg:
            self.summed += 1
            a["moves_sum"] += a["moves"]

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
        rewards = K.win * 2 * batch.results + (1 - K.win) * (lambda z: K.soft * np.tanh(z / K.soft))(
            self._standard("margin", batch.margins)
        )
        rewards -= K.win * 2 / max(2, len(set(self.sides)))
        top = np.argsort(-seen[1:], kind="stable")[: K.top] + 1
        top = top[seen[top] > 0]
        raw = opening[:, top].toarray()
        own = (raw - mean[top]) / spread[top]
        ones = np.full((len(own), 1), 10.0)
        stiffness = K.stiff * min(1.0, self.steps / 5)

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
        features = np.hstack([ones, own, rivals, own * (2 * progress - 1)[:, None] * K.inter, leads])
        weights = np.concatenate([a["critic"][0, :1], *a["critic"][top].T, a["critic_lead"]])
        values = features @ weights
        weights += critic.ridge(
            features, critic.returns(batch.player, values, rewards, K.vtrace) - values, stiffness
        )
        a["critic"][0, 0], a["critic_lead"] = weights[0], weights[-critic.LEAD_TERMS :]
        a["critic"][top] = weights[1 : -critic.LEAD_TERMS].reshape(3, -1).T
        advantages = critic.returns(batch.player, values, rewards, K.trace) - values
        if K.mix:
            short = critic.returns(batch.player, values, rewards, 0) - values
            advantages += K.mix * short
        return (advantages - advantages.mean()) / (advantages.std() + 1e-6)

    def _improve(self, batch, senses, advantages, mean, spread, done):
        a, starts = self.a, batch.option_ends[:-1]
        sizes = np.diff(batch.option_ends)
        progress = senses[:, PROGRESS].clip(0, 1)
        position = np.empty((len(senses), POSITION))
        position[:, 0] = 1
        position[:, 1] = 2 * progress - 1
        position[:, 2] = 4 * np.maximum(0, progress - LATE)
        position[:, 3] = senses[:, OUTLOOK].clip(-1, 1)
        position[:, FIRST_FREE:POSITION] = senses[:, FREE:].clip(-FURTHEST, FURTHEST)
        inputs = np.column_stack([np.repeat(position, sizes, axis=0), batch.times, batch.times == 0, batch.looks])
        ratings = np.einsum("ij,ij->i", batch.traits @ a["moves"], inputs)
        ratings -= np.repeat(np.maximum.reduceat(ratings, starts), sizes)
        ratings -= np.repeat(np.log(np.add.reduceat(np.exp(ratings), starts)), sizes)
        pull = -np.exp(ratings)
        pull[batch.taken] += 1
        if K.ent:
            surprise = -ratings[batch.taken] - np.add.reduceat(-np.exp(ratings) * ratings, starts)
            advantages = advantages + K.ent * (1 - K.anneal * done) * np.bincount(batch.stretch, surprise)

        def centred(weights):
            return csr_array((weights, np.arange(len(pull)), batch.option_ends)) @ batch.traits

        C = centred(pull)
        use = np.bincount(C.indices, C.data**2, C.shape[1])
        order = np.argsort(-use, kind="stable")[: K.d0]
        order = order[use[order] > 1e-6]
        Cd = C[:, order].toarray()
        n = len(batch.first)
        picked = int(a["sights"][:, FREE:].any(axis=0).sum())
        depth = {0: K.d0, 1: K.d1, 2: K.d2, 3: K.d3, TIMES: K.d1, NEVER: K.d2}
        depth |= {FIRST_FREE + j: K.dw for j in range(picked)}
        if batch.looks.any():
            depth[LOOK] = K.d2
        blocks, where = [], []
        for j, k in depth.items():
            if j < POSITION:
                S = csr_array((position[:, j], (batch.stretch, np.arange(len(starts)))), shape=(n, len(starts)))
                block = S @ Cd[:, :k]
            else:
                S = csr_array((pull * inputs[:, j], (np.repeat(batch.stretch, sizes), np.arange(len(pull)))), shape=(n, len(pull)))
                block = (S @ batch.traits)[:, order[:k]].toarray()
            scale = 1.0 if j == 0 else K.s1 if j in (1, 2, 3) else K.sw if j < POSITION else K.sn
            blocks.append(block * scale)
            where += [(t, j, scale) for t in order[:k]]
        P = np.hstack(blocks).astype(np.float32)
        w = critic.ridge(P, advantages.astype(np.float32), K.ridge)
        fit = P @ w
        kl = float(fit @ fit) / len(starts) / 2
        eta = min(K.eta, np.sqrt(K.kl / (kl + 1e-12)))
        self.log = (eta, P.shape)
        t, j, scale = map(np.array, zip(*where))
        a["moves"] *= 1 - K.decay
        a["moves"][t, j] += eta * w * scale

        if picked < min(K.picks, SENSES - FREE) and done < 0.7:
            X = batch.sights
            E = Cd[:, :24] * (advantages - fit)[batch.stretch][:, None]
            G = (X.T @ E - mean[:, None] * E.sum(axis=0))
            X2 = csr_array((X.data**2, X.indices, X.indptr), shape=X.shape)
            E2 = E**2
            V = X2.T @ E2 - 2 * mean[:, None] * (X.T @ E2) + mean[:, None] ** 2 * E2.sum(axis=0)
            # residualise on the position
            chi = (G**2 / (V + 5 * spread[:, None] ** 2)).sum(axis=1)
            a["hints"][:, 0] = 0.7 * a["hints"][:, 0] + chi
            score = a["hints"][:, 0] * ~a["sights"][:, FREE:].any(axis=1)
            score[0] = 0
            for best in np.argsort(-score, kind="stable")[:20] if self.steps >= K.first else ():
                x = X[:, [best]].toarray()[:, 0]
                if x.std() < 0.1: continue
                z = (x - x.mean()) / max(x.std(), LEAST_SPREAD)
                known = position[:, : FIRST_FREE + picked]
                rest = z - known @ critic.ridge(known, z, 1.0)
                if rest.var() > K.novel * z.var():
                    a["sights"][best, FREE + picked] = 1 / max(x.std(), LEAST_SPREAD)
                    a["sights"][0, FREE + picked] = -x.mean() / max(x.std(), LEAST_SPREAD)
                    break

    def result(self) -> tuple[Floats, Floats]:
        a = self.a
        if self.summed:
            return a["moves_sum"] / self.summed, a["sights"]
        return a["moves"], a["sights"]

    def to_data(self) -> dict[str, Any]:
        arrays = {name: each.tolist() for name, each in self.a.items()}
        return {"arrays": arrays, "steps": self.steps, "summed": self.summed}

    def load(self, data: Mapping[str, Any]) -> None:
        self.a = {name: np.array(each) for name, each in data["arrays"].items()}
        self.steps, self.summed = data["steps"], data["summed"]
