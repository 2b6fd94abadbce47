import json
import statistics
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import skew

from simulations.play.tallies import PARTS, Moments, Tally
from tests.rules.sheets.decks import quick

_values = st.lists(st.floats(-1e6, 1e6), min_size=2, max_size=20)


@quick(100)
@given(_values, st.integers(0, 20))
def test_any_split_merges_to_exactly_the_whole(values, cut):
    merged = Moments.of(np.array(values[cut:]))
    merged.merge(Moments.of(np.array(values[:cut])))
    assert merged == Moments.of(np.array(values))
    assert merged.mean == pytest.approx(statistics.fmean(values), abs=1e-6)
    assert merged.variance**0.5 == pytest.approx(statistics.stdev(values), abs=1e-5)


def test_a_small_spread_on_a_large_mean_is_kept():
    assert Moments.of(np.array([1e9, 1e9 + 1, 1e9 + 2])).variance == 1


def test_skewness():
    values = np.array([1.0, 2, 2, 3, 40]) + 1e6
    assert Moments.of(values).skewness == pytest.approx(skew(values))
    assert Moments.of(np.ones(3)).skewness == 0


def test_nan_is_no_value():
    moments = Moments.of(np.array([2, np.nan, 4]))
    assert (moments.count, moments.mean) == (2, 3)


@pytest.mark.parametrize("winners", range(1, 17))
def test_a_shared_win_adds_up_to_one(winners):
    assert Moments.of(np.full(winners, 1 / winners)).total == PARTS


def test_a_tally_merges_and_survives_json():
    tally = Tally({"a": Moments.of(np.array([1e9]))}, Counter({5: 1}), [[1, 2]], 3, 0.5)
    tally.merge(Tally({"b": Moments.of(np.array([2.0]))}, Counter({5: 1, 7: 2}), [[3, 4]], 4, 0.25))
    assert tally.components == [[4, 6]]
    assert (tally.lengths, tally.moves, tally.seconds) == ({5: 2, 7: 2}, 7, 0.75)
    assert {name: each.mean for name, each in tally.columns.items()} == {"a": 1e9, "b": 2}
    assert Tally.from_data(json.loads(json.dumps(tally.to_data()))) == tally
