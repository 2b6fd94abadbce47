"""The generated deck."""

import math
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.rng import seeded
from rules.engine.state import REFEREE
from rules.games.theme_parque.game import GAME
from rules.games.theme_parque.settings import DOMINOES, EXPANSIONS
from rules.problems import Refused
from rules.rulesets import from_data, preset
from tests.rules.games.theme_parque.model import PATHS, QUEUES, Park, is_scorable, posed
from tests.rules.games.theme_parque.referee import dominoes_of

STANDARD = preset(GAME)


def halves_of(ruleset):
    return [half for domino in dominoes_of(ruleset) for half in domino]


def test_the_base_set_has_the_stated_mix():
    halves = halves_of(STANDARD)
    paths = [half for half in halves if half.kind in PATHS]
    assert (len(halves) // 2, len(halves) - len(paths)) == (49, 39)
    assert [sum(half.kind == kind for half in paths) for kind in PATHS] == [28, 19, 12]
    assert Counter(half.kind for half in paths if len(half.open) == 1) == dict.fromkeys(PATHS, 2)
    assert Counter(len(half.open) for half in paths) == {1: 6, 2: 41, 3: 6, 4: 6}


@pytest.mark.parametrize(
    ("expansion", "items", "paths"),
    [("fairground", 21, 31), ("thrills", 18, 28), ("coasters", 35, 19)],
)
def test_an_expansion_adds_dominoes_and_changes_none(expansion, items, paths):
    ruleset = STANDARD.changed({"expansions": [expansion]})
    assert dominoes_of(ruleset)[:49] == dominoes_of(STANDARD)
    assert Counter(half.kind in PATHS for half in halves_of(ruleset)[98:]) == {
        False: items,
        True: paths,
    }


def weights(count):
    return st.lists(st.sampled_from([0, 1, 2.25, 35]), min_size=count, max_size=count).filter(any)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(
    st.fixed_dictionaries(
        {
            "layout_seed": st.integers(0, 999_999_999),
            "expansions": st.lists(st.sampled_from(EXPANSIONS), max_size=3),
        },
        optional={
            "path_mix": weights(3),
            "shape_mix": weights(5),
            "paths_per_item": st.sampled_from([0.2, 1, 3]),
            "double_scorable": st.sampled_from([0, 0.05, 0.15]),
        },
    )
)
def test_no_generated_domino_is_illegal_in_itself(values):
    try:
        ruleset = STANDARD.changed(values)
    except Refused as refusal:
        # The standard mixes work with every seed.
        assert refusal.problems[0].setting in ("shape_mix", "double_scorable", "hand_size")  # noqa: PT017
        assert len(values) > 2
        return
    dominoes = dominoes_of(ruleset)
    for left, right in dominoes:
        assert Park(ruleset.settings.model_dump(), [posed((left, right), (0, 0), 0)]).legal()
        assert "keeps_clear" not in (left.effect, right.effect) or not any(
            map(is_scorable, (left, right))
        )
        if {left.kind, right.kind} <= set(PATHS) and {left.kind, right.kind} != set(QUEUES):
            assert "east" in left.open
    doubles = sum(all(map(is_scorable, domino)) for domino in dominoes)
    assert doubles >= math.ceil(ruleset.settings.double_scorable * len(dominoes) - 1e-9)
    in_play = [
        each for each in ruleset.sheets["items"] if each.set in ("base", *values["expansions"])
    ]
    items = Counter(half.name for half in halves_of(ruleset) if half.kind not in PATHS)
    assert items == {each.name: each.copies for each in in_play}


def deal(ruleset, seed):
    view = ruleset.prepare(2).start(seeded(seed), None).view(REFEREE)
    return sorted(view["deck"] + view["market"] + view["hands"][0] + view["hands"][1])


def test_the_layout_is_fixed_unless_it_is_fresh():
    fresh = STANDARD.changed({"layout_seed": "fresh"})
    assert deal(STANDARD, 1) == deal(STANDARD, 2) != deal(STANDARD.changed({"layout_seed": 2}), 1)
    assert deal(fresh, 1) != deal(fresh, 2)
    layout = fresh.prepare(2).start(seeded(1), None).view(0)["layout"]
    assert deal(fresh, 1) == deal(STANDARD.changed({"layout_seed": layout}), 2)


def test_a_frozen_deck_survives_a_file_and_ignores_the_generator():
    ruleset = preset(GAME, "all-expansions")
    text = DOMINOES.write(GAME.generated_sheets(ruleset)["dominoes"])
    frozen = STANDARD.changed({"layout_seed": 9}, {"dominoes": DOMINOES.read(text.encode()).rows})
    assert deal(from_data(frozen.to_data()), 1) == deal(ruleset, 1)
