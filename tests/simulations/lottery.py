"""A game of one move whose true figures are known, and a way to run it."""

import math

from rules.bots import Bot
from rules.engine.state import NOBODY
from rules.fields import Settings
from rules.game import Metric, Preset
from rules.rulesets import preset
from simulations import local
from simulations.play.plans import make_plan
from simulations.reports import build
from tests.toy_games import ToyGame, ToyState

MEAN_TURNS = 20
MEDIAN_TURNS = 14
RARE = 0.02
# What the engine measures of a game with one turn and no score.
PLAY_METRICS = ["ties", "choices", "forced_share", "lead_changes"]


class LotterySettings(Settings):
    # The share of games that the first seat wins outright. The rest are drawn by lot.
    head_start: float = 0
    stalls: float = 0
    extra_turns: int = 0
    # Changes every draw, and none of the odds.
    burn: int = 0


class LotteryState(ToyState):
    def deal(self):
        for _ in range(self.settings.burn):
            self.rng.word()

    def chance(self):
        return (self.rng.word() + 0.5) / 2**32

    def legal_moves(self, seat):
        return [0, 2]

    def apply(self, seat, move):
        """The length is geometric: skewed, as real games' lengths are. Move 1 takes the win."""
        self.turns = math.ceil(math.log(self.chance()) / math.log(1 - 1 / MEAN_TURNS))
        self.turns += self.settings.extra_turns
        self.winner = self.rng.below(self.players)
        if self.chance() < self.settings.head_start or move == 1:
            self.winner = 0
        if self.chance() < self.settings.stalls:
            self.turns, self.cut_off = self.turn_limit, True
        self.seat = NOBODY

    def winners(self):
        return [self.winner]

    def scores(self):
        return None

    def metrics(self):
        return [float(self.chance() < RARE), self.chance() ** 2, math.nan]

    view = label = why_not = snapshot = pieces = None


class Lottery(ToyGame):
    slug = "lottery"
    name = "Lottery"
    summary = "Chance decides all."
    settings = LotterySettings
    presets = {"standard": Preset("Fair.")}
    state_class = LotteryState
    metrics = (
        Metric("rare", "A rare event", share=True),
        Metric("third", "A third, on average", share=True),
        Metric("never", "No game has it"),
    )


class Always(Bot):
    def __init__(self, move):
        self.move = move

    def choose(self, state, seat, rng):
        return self.move


def lottery(**settings):
    return preset(Lottery()).changed(settings)


def run(*rulesets, **options):
    plan = make_plan([(f"v{index}", each) for index, each in enumerate(rulesets)], **options)
    totals = local.play(plan)
    return build.reports(plan, totals), build.differences(plan, totals)


def report(ruleset, **options):
    return run(ruleset, **options)[0][0]


def codes(report):
    return [finding["code"] for finding in report["findings"]]


def covers(estimate, truth):
    return estimate["low"] <= truth <= estimate["high"]
