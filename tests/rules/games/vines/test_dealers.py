import statistics
from collections import Counter

import pytest

from rules.engine.rng import seeded
from rules.games.vines.dealer import Dealer
from tests.rules.games.vines.positions import (
    GROUPS,
    any_variant,
    finished,
    metrics,
    positions,
    start,
    told,
    variant,
)

MANY_ENDS = 50


def dealer_of(ruleset):
    return Dealer(ruleset.prepare(1).terms.dealing, [], [], [])


@pytest.mark.parametrize("seed", range(25))
def test_every_batch_keeps_to_its_limits_even_when_its_rest_is_dealt_anew(seed):
    ruleset, rng = any_variant(seed).changed({"dealer": "chance"}), seeded(seed)
    sizes = [sum(ruleset.settings.per_batch(group)[end] for group in GROUPS) for end in (0, 1)]
    size = min(max(sizes[0] + seed % 5, 2 * ruleset.settings.finisher_per_batch[1], 2), sizes[1])
    if size > 100 or size < 2 * ruleset.settings.finisher_per_batch[1]:
        ruleset, size = variant(), 20
    dealer = dealer_of(ruleset.changed({"dealer": "batch", "batch_size": size}))
    for batch in range(20):
        tiles = dealer.deal(size // 2, MANY_ENDS + size, False, rng)
        if batch % 2:
            dealer.make_batch(rng)
        tiles += dealer.deal(size - size // 2, MANY_ENDS + size, False, rng)
        counts = Counter(GROUPS[tile.group] for tile in tiles)
        for group in GROUPS:
            fewest, most = ruleset.settings.per_batch(group)
            assert fewest <= counts[group] <= most
        assert dealer.batch == []


def test_chance_follows_its_curves_and_then_stays_level():
    none = {f"{group}_chance": [0] for group in GROUPS}
    curves = {"plain_chance": [100, 20, 0], "branch_chance": [0, 100], "curve_deals": 5}
    dealer, rng = dealer_of(variant("prototype", **(none | curves))), seeded(1)
    for share in (0, 25 / 85, 50 / 70, 75 / 85, 1, 1):
        groups = [GROUPS[tile.group] for tile in dealer.deal(4000, MANY_ENDS, False, rng)]
        assert groups.count("branch") / 4000 == pytest.approx(
            share, abs=0.025 if 0 < share < 1 else 0
        )


def test_withheld_finishers_come_first_once_there_are_ends_for_them():
    dealer, rng = dealer_of(variant(finisher_per_batch=[2, 2])), seeded(1)
    assert all(GROUPS[tile.group] != "finisher" for tile in dealer.deal(36, 1, False, rng))
    waiting = dealer.waiting.copy()
    assert len(waiting) >= 2
    hand = dealer.deal(3, 2, False, rng)
    assert (hand[0], dealer.waiting[0]) == (waiting[0], waiting[1])


@pytest.mark.parametrize("name", ["standard", "prototype"])
@pytest.mark.parametrize("least", [2, 3])
def test_deals_keep_their_promises_in_play(name, least):
    finishers = bones = 0
    many = {"finisher_per_batch": [3, 5], "finisher_chance": [30]}
    for seed in range(60):
        ruleset = variant(name, finisher_min_ends=least, deal_size=2 + seed % 3, **many)
        rows, state, checked = ruleset.sheets["tiles"], start(ruleset, seed), 0
        for _ in positions(state, seed):
            deals, ends = told(state, "deal"), len(state.garden.ends)
            for deal in deals[checked:]:
                groups = [rows[row].group for row in deal["tiles"]]
                assert groups.count("finisher") < (ends if ends >= least else 1)
                finishers += groups.count("finisher")
            if len(deals) > checked and not state.stack:
                assert {"separator", "branch", "finisher"} & set(groups)
                bones += 1
            checked = len(deals)
    assert min(finishers, bones) > 30


def test_without_a_bone_a_last_deal_may_close_nothing():
    def closes(bone, seed):
        return any(tile.closes for tile in start(variant(deals=1, throw_a_bone=bone), seed).hand)

    assert all(closes(True, seed) for seed in range(40))
    assert not all(closes(False, seed) for seed in range(40))


def test_the_spread_is_that_between_runs_of_dealt_tiles():
    ruleset = variant("prototype", batch_size=4, max_turn=10, deals=10)
    state = finished(ruleset, 3)
    dealt = [
        ruleset.sheets["tiles"][row].group for deal in told(state, "deal") for row in deal["tiles"]
    ]
    counts = [dealt[at : at + 4].count("branch") for at in range(0, len(dealt) - 3, 4)]
    assert metrics(state)["branch_spread"] == pytest.approx(statistics.stdev(counts))
    assert metrics(state)["branches"] == dealt.count("branch") > 0
