"""Turns the sums of restricted play into each thing's strength."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from simulations.balance.games import sides_of
from simulations.balance.restricted import ACTION, Restricted, key
from simulations.play.tallies import PARTS, Moments, Tally
from simulations.play.totals import Totals
from simulations.reports import estimates
from simulations.reports.estimates import ALPHA, Estimate

# How far a thing's edge must pass its peers' to be too strong. It is 15 points in a game of two.
MARGIN = 0.6
# A thing on offer in fewer games is taken to be in this many, or luck would be magnified.
LEAST_OFFERED = 0.25
# Shares are kept this far from 0 and 1, where odds have no logarithm.
NEAR_END = 0.01
# A score that is one standard deviation better beats another with about these log-odds.
ODDS_OF_A_DEVIATION = 1.2
# A solo or co-operative game that is nearly always won, or lost, is judged by its score.
WINS_TELL = (0.1, 0.9)
DEALT = "dealt"
_SHOWN = ("barred", "unharmed", "forced", "forced and won", DEALT, "dealt and lost")


def _log_odds(share: float) -> float:
    share = min(max(share, NEAR_END), 1 - NEAR_END)
    return math.log(share / (1 - share))


@dataclass(frozen=True)
class Scale:
    """What strengths are measured in: shares of wins, or points of score."""

    share: bool
    # A side's result in free play.
    fair: float
    deviation: float = 0.0

    def estimate(self, losses: Moments, alpha: float = ALPHA) -> Estimate:
        if self.share:
            return estimates.share_difference(losses, alpha)
        return estimates.mean(losses, alpha)

    def bounds(self, losses: Moments, alpha: float) -> tuple[float, float]:
        found = self.estimate(losses, alpha)
        low, high = found["low"], found["high"]
        return -math.inf if low is None else low, math.inf if high is None else high

    def loss_at(self, edge: float) -> float:
        """Returns what a side loses when its log-odds of winning fall by `edge`."""
        if not self.share:
            return edge * self.deviation / ODDS_OF_A_DEVIATION
        left = 1 / (1 + math.exp(min(max(edge, -20), 20) - _log_odds(self.fair)))
        return self.fair - left if edge else 0.0


@dataclass(frozen=True)
class Measure:
    name: str
    scale: Scale
    # What a side loses under the bar, seed by seed. For what is dealt, what its holder gains.
    losses: Moments
    # How it is taken up, and a move that does it. Both are "" if it was never on offer.
    way: str = ""
    move: str = ""
    # The share of games in which a side could take it, and of those in which it did.
    offered: float = 0.0
    taken: float = 0.0
    # Like `taken`, with the games in which it was played only when it had to be.
    used: float = 0.0
    times: float = 0.0
    # The share of the games that offer it in which it had to be played.
    held: float = 0.0
    won_if_offered: float = 0.0
    forced: Moments | None = None
    # How many cards that are no dearer, or other actions, are on offer with it on average.
    beside: float = 0.0
    # The dearer cards that it was taken before, less those taken before it: "any", and its "kin".
    preferred: Mapping[str, float] = field(default_factory=dict)
    # A game and a side for each of _SHOWN that there is one for.
    examples: Mapping[str, tuple[int, int]] = field(default_factory=dict)

    @property
    def share(self) -> bool:
        return self.scale.share

    @property
    def strength(self) -> Estimate:
        return self.scale.estimate(self.losses)

    @property
    def is_action(self) -> bool:
        return self.way.startswith(ACTION)

    @property
    def is_dealt(self) -> bool:
        return self.way.startswith(DEALT)

    @property
    def ordinary(self) -> float:
        """A strength up to which it is never too strong, whatever its peers."""
        return self.strength_at(MARGIN)

    def bounds(self, alpha: float) -> tuple[float, float]:
        return self.scale.bounds(self.losses, alpha)

    def forced_bounds(self, alpha: float) -> tuple[float, float]:
        return self.scale.bounds(self.forced, alpha) if self.forced else (-math.inf, math.inf)

    @property
    def _reach(self) -> float:
        return 1.0 if self.is_dealt else max(self.offered, LEAST_OFFERED)

    @property
    def _usual(self) -> float:
        """The share of wins that its edge is measured from."""
        usual = self.won_if_offered if self.offered >= LEAST_OFFERED else self.scale.fair
        return min(max(usual, 5 * NEAR_END), 1 - 5 * NEAR_END)

    def edge(self, strength: float) -> float:
        """Converts a strength to log-odds of winning, in the games where it is on offer.

        Edges compare across numbers of players, and between common cards and rare ones.
        """
        loss = strength / self._reach
        if not self.share:
            return ODDS_OF_A_DEVIATION * loss / self.scale.deviation
        if self.is_dealt:
            return _log_odds(self.scale.fair + loss) - _log_odds(self.scale.fair)
        return _log_odds(self._usual) - _log_odds(self._usual - loss)

    def strength_at(self, edge: float) -> float:
        if self.is_dealt:
            return -self.scale.loss_at(-edge)
        return replace(self.scale, fair=self._usual).loss_at(edge) * self._reach


def scale_of(tally: Tally, sides: int) -> Scale:
    if sides > 1:
        return Scale(True, 1 / sides)
    wins, scores = tally.columns[key("won", 0)].mean, tally.columns.get(key("score", ""))
    if scores is None or WINS_TELL[0] <= wins <= WINS_TELL[1]:
        return Scale(True, wins)
    # Where every game scores the same, a twentieth of that score is taken for much.
    spread = math.sqrt(scores.variance) if scores.count > 1 else 0.0
    return Scale(False, scores.mean, max(spread, abs(scores.mean) / 20) or 1.0)


def _gains(results: Moments, usual: float) -> Moments:
    """Returns the sums of the results less `usual`."""
    shift, count = round(usual * PARTS), results.count
    squares = results.squares - 2 * shift * results.total + count * shift**2
    return Moments(count, results.total - count * shift, squares)


def read(tally: Tally, seeds: int, sides: int, scale: Scale | None = None) -> dict[str, Measure]:
    """Measures all that was on offer, and all that was dealt by chance and never on offer."""
    scale, columns = scale or scale_of(tally, sides), tally.columns
    unit = "" if scale.share else " points"

    def over_seeds(*parts: object) -> Moments:
        return replace(columns.get(key(*parts), Moments()), count=seeds)

    def examples(name: str) -> dict[str, tuple[int, int]]:
        found = ((how, tally.examples.get(key(how, name))) for how in _SHOWN)
        return {how: (int(each[1]), int(each[2])) for how, each in found if each}

    moves: dict[str, list[tuple[int, str, str]]] = defaultdict(list)
    dealt: dict[str, list[tuple[str, Moments]]] = defaultdict(list)
    for column in sorted(columns):
        what, *parts = column.split("\t")
        if what == "move":
            moves[parts[0]].append((-columns[column].count, parts[1], parts[2]))
        # What a seat always has is its seat's, and no experiment.
        elif what == f"{DEALT}{unit}" and columns[column].count < seeds:
            usual = columns[key("won", parts[2])].mean if scale.share else scale.fair
            dealt[parts[0]].append((parts[1], _gains(columns[column], usual)))
    found = {}
    for name, each in moves.items():
        offered, menus = over_seeds("offered", name).mean, over_seeds("menus", name).mean
        leads = {to: columns.get(key(f"preferred to {to}", name)) for to in ("any", "kin")}
        found[name] = Measure(
            name,
            scale,
            over_seeds(f"barred{unit}", name),
            *min(each)[1:],
            offered=offered,
            taken=min(over_seeds("taken", name).mean / offered, 1),
            used=over_seeds("used", name).mean / offered,
            held=over_seeds("held", name).mean / offered,
            times=over_seeds("times", name).mean,
            won_if_offered=over_seeds("won if offered", name).mean / offered,
            forced=over_seeds(f"forced{unit}", name) if key("forced", name) in columns else None,
            beside=over_seeds("beside", name).mean / menus if menus else 0,
            preferred={to: lead.total / PARTS for to, lead in leads.items() if lead},
            examples=examples(name),
        )
    for name in dealt.keys() - found.keys():
        gains = Moments()
        for _, moments in dealt[name]:
            gains.merge(moments)
        held, way = gains.count / seeds / sides, f"{DEALT} {dealt[name][0][0]}"
        found[name] = Measure(
            name, scale, gains, way, "", held, 1, 1, held, examples=examples(name)
        )
    return dict(sorted(found.items()))


def measured(work: Restricted, totals: Totals) -> dict[str, Measure]:
    """Measures a run's things. Each of `work.only` is there, even if it was never on offer."""
    tally, sides = totals.variants[0], len(sides_of(work.plan))
    scale = scale_of(tally, sides)
    seeds = totals.seeds * work.bundle
    absent = {name: Measure(name, scale, Moments(seeds)) for name in work.only or ()}
    return absent | read(tally, seeds, sides, scale)
