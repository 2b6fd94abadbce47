"""A game with planted faults. Each seat in turn takes one of the goods on offer."""

from rules.engine.state import NOBODY
from rules.fields import Settings
from rules.game import Component, Metric, Preset
from rules.rulesets import preset
from simulations import local
from simulations.play.plans import make_plan
from simulations.studies import Options, make_study
from tests.toy_games import ToyGame, ToyState

GOODS = ["Apple", "Bread", "Cheese", "Dates", "Eggs", "Figs"]


class MarketSettings(Settings):
    # What Apple adds to a roll of 0 to 999, and whether Figs may be taken.
    apple: int = 0
    figs: bool = True
    on_offer: int = 6
    sold_out: float = 0


class MarketState(ToyState):
    def deal(self):
        self.taken = []
        self.sold_out = self.rng.below(1000) < 1000 * self.settings.sold_out

    def offer_opening(self):
        for good in range(self.settings.on_offer):
            self.offer(good)

    def legal_moves(self, seat):
        return list(range(min(self.settings.on_offer, 5 + self.settings.figs)))

    def apply(self, seat, move):
        self.use(move, seat)
        self.taken.append(move)
        self.points[seat] = self.rng.below(1000) + self.settings.apple * (move == 0)
        self.end_turn(seat + 1 if seat + 1 < self.players else NOBODY)

    def estimate(self, seat):
        return float(self.points[seat])

    def metrics(self):
        return [float(self.sold_out)]

    def snapshot(self):
        return {"points": self.points, "taken": self.taken, "sold_out": self.sold_out}

    view = label = why_not = pieces = None


class Market(ToyGame):
    slug = "market"
    name = "Market"
    summary = "Take a good, and roll."
    players = (1, 4)
    settings = MarketSettings
    presets = {"standard": Preset("Fair.")}
    state_class = MarketState
    metrics = (Metric("sold_out", "Games that sold out", share=True, shortage=True),)

    def components(self, ruleset):
        return [Component("good", name) for name in GOODS]


def market(**settings):
    return preset(Market()).changed(settings)


def study(kind, ruleset, games, players=None, seed=1, **options):
    plan = make_plan([("v", ruleset)], players, games, seed=seed)
    return local.carry_out(make_study(kind, plan, Options(**options)))
