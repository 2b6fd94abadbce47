import pytest

from simulations.balance.catalogue import Entry
from simulations.balance.measures import Measure, Scale
from simulations.balance.pricing import Prices
from simulations.play.tallies import Moments


@pytest.mark.parametrize(("cost", "points"), [(0, 25), (2, 25), (3.5, 27), (4, 30), (6, 30)])
def test_a_cheap_card_of_an_open_supply_may_be_less_strong_than_a_dear_one(cost, points):
    costs = {"Own": cost, "A": 2, "B": 3, "C": 4, "D": 5, "E": 7}
    entries = {name: Entry("card", "action", each) for name, each in costs.items()}
    open_supply = {"offered": 1, "won_if_offered": 0.5, "beside": 5}
    measures = {
        name: Measure(name, Scale(True, 0.5), Moments(100), "got", **open_supply) for name in costs
    }
    rate = Prices(measures, entries).rate("Own")
    assert (rate.excuse, round(100 * measures["Own"].strength_at(rate.limit))) == ("", points)
