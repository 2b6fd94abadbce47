"""No valid variant holds up a table: its work is bounded, or it is refused."""

import json
import os
import subprocess
import sys
from collections import Counter
from functools import partialmethod

import pytest

from rules.engine.rng import seeded
from rules.games.feed_the_beast.moves import PAY, first_of, second_of, verb_of
from rules.games.feed_the_beast.payments import MAX_LISTED
from rules.problems import Refused
from rules.rulesets import Ruleset, from_data
from rules.versions.variant_files import read_variant, write_variant
from tests.rules.games import extremes

BUDGETS = {
    "lines a payment": 70,
    "a board with 60 clashes a type, against one with 1": 1.5,
    "a position, against its legal moves": 2.5,
    "checking a move, against listing all": 0.01,
    "lines a pair of stalls": 65,
    "lines to prepare a bead": 900,
    "181 blocked turns, against one": 10,
    "twice the rows of one name": 2.1,
}


def test_the_work_keeps_to_its_budgets():
    command = [sys.executable, "-m", "tests.rules.games.work"]
    work = json.loads(subprocess.check_output(command, env=os.environ | {"PLAYBENCH_PURE": "1"}))
    assert work.keys() == BUDGETS.keys()
    assert {name: value for name, value in work.items() if not 0 < value < BUDGETS[name]} == {}


def test_of_too_many_payments_some_are_listed_for_every_recipe():
    def families(moves):
        return Counter((first_of(m), second_of(m) > 0) for m in moves if verb_of(m) == PAY)

    state = extremes.ways_to_pay(recipes=1).prepare(2).start(seeded(1), None)
    legal, listed = state.legal_moves(0), state.listed_moves(0)
    assert len(listed) <= MAX_LISTED < 30_000 < len(legal)
    assert families(listed) == dict.fromkeys(families(legal), 55)
    assert set(listed) < set(legal)
    assert state.allows(0, legal[-1])


def test_thousands_of_skipped_turns_do_not_flood_the_log():
    events = []
    state = extremes.endless_skips().prepare(6).start(seeded(1), events)
    assert state.turns > 5000
    assert sum(event["kind"] == "skipped" for event in events) == 600


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: extremes.ways_to_pay(victims=9), "9 recipes of over two foods, over the limit"),
        (lambda: extremes.thicket(shapes=2), "tests, over the limit of 8,000,000"),
        (extremes.rare_boards, "Fewer than 5 of 250 trial boards are good"),
    ],
)
def test_what_would_be_slow_is_refused_unless_it_is_stored(make, words, monkeypatch):
    with pytest.raises(Refused, match=words):
        make()
    with monkeypatch.context() as patch:
        patch.setattr(Ruleset, "changed", partialmethod(Ruleset._with, texts={}))
        data = make().to_data()
    stored = from_data(data).changed({"turn_limit": 50})
    assert stored.prepare(stored.usual_players()).start(seeded(1), None).legal_moves(0)
    with pytest.raises(Refused, match=words):
        read_variant(write_variant("Slow", stored).encode(), "slow.toml")


def test_vines_allows_its_own_tiles_at_the_ends_of_their_settings():
    finest = {"angle_step": 1, "stem_width": 0.1, "deal_size": 6, "deals": 50, "thresholds": []}
    for dealer in ("batch", "chance"):
        ruleset = extremes.variant("vines", dealer=dealer, use_obstacles=True, **finest)
        assert ruleset.prepare(1).start(seeded(1), None).listed_moves(0)
