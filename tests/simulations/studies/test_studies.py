import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.rng import seeded
from rules.loading.registry import game_named
from rules.problems import Refused
from rules.rulesets import from_data, preset
from simulations.play.metrics import read_targets
from simulations.studies.parameters import read_dials, turned
from tests.rules.sheets.decks import quick
from tests.simulations.lottery import MEAN_TURNS, covers, lottery
from tests.simulations.market import market, study

DUEL = preset(game_named("shape-duel"))


def test_a_sweep_follows_the_setting():
    result = study("sweep", lottery(), 200, vary=["extra_turns=0..30:10", "stalls=0,1"]).result
    assert result["axes"] == [[0, 10, 20, 30], [0, 1]]
    turns = [trial["figures"]["turns"]["value"] for trial in result["trials"]]
    assert [each - turns[0] for each in turns[::2]] == pytest.approx([0, 10, 20, 30])
    assert (turns[1::2], result["best"]) == ([1000] * 4, None)
    assert "100.0% (98.2 to 100.0) of games are cut off" in result["headlines"][0]


def test_the_best_of_20_equal_variants_is_no_better_on_fresh_seeds():
    asked = {"vary": ["burn=1..20:1"], "targets": ["turns=5"]}
    results = [study("sweep", lottery(), 30, seed=seed, **asked).result for seed in range(25)]
    luckiest = [min(t["figures"]["turns"]["value"] for t in each["trials"]) for each in results]
    confirmed = [each["best"]["targets"][0]["value"] for each in results]
    # The mean of 750 lengths has a standard error of 0.7.
    assert sum(luckiest) / 25 < MEAN_TURNS - 4
    assert sum(confirmed) / 25 == pytest.approx(MEAN_TURNS, abs=2.1)


def test_tuning_finds_a_setting():
    best = study("tune", lottery(), 300, vary=["extra_turns=0..500"], targets=["turns=220"])
    assert best.result["best"]["verdict"] == "met"
    assert abs(best.result["best"]["values"]["extra_turns"] - 200) <= 11


def test_variations_stay_in_range_beside_the_unchanged_set():
    result = study("variations", DUEL, 30, sets=3).result
    base, *sets = (trial["values"] for trial in result["trials"])
    assert base == {}
    assert len({tuple(each["characters.age"]) for each in sets}) == 3
    assert all(1 <= age <= 49 for each in sets for age in each["characters.age"])
    assert all(1 <= value <= 29 for each in sets for value in each["characters.reciprocal"])
    assert "One game proves little" in result["headlines"][1]


def test_a_report_for_each_number_of_players():
    reports = study("players", market(), 400).reports
    assert [each["metrics"]["turns"]["value"] for each in reports] == [1, 2, 3, 4]
    assert covers(reports[3]["seat_wins"][0], 0.25)


@pytest.mark.parametrize("players", [1, 3])
def test_the_ladder_tells_skill_from_luck(players):
    skill, luck = (
        study("ladder", market(apple=apple), 120, players, rungs=["random", "greedy"]).result
        for apple in (900, 0)
    )
    assert (skill["rungs"][0]["verdict"], luck["rungs"][0]["verdict"]) == ("higher", "unclear")
    assert skill["headlines"][0].startswith("Skill matters")
    assert "no clear gain" in luck["headlines"][0]


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ("stack_size=2..5", [2, 3, 4, 5]),
        ("stack_size = 1..25", [1, 4, 7, 10, 13, 16, 19, 22, 25]),
        ("characters.symmetry=0..0.3:0.1", [0, 0.1, 0.2, 0.3]),
        ("ties=Nobody, attacker", ["nobody", "attacker"]),
        ("escape_needs_activation", [False, True]),
    ],
)
def test_what_a_dial_means(text, grid):
    assert read_dials([text], DUEL)[0].grid() == grid


_NAMES = ["stack_size", "ties", "characters.age", "characters.copies", "turns", "cut_off", ""]
_PIECES = ["..", ",", ":", "%", "-", ".", "0", "1", "2", "49", "1e999", "nan", "nobody", "٣", "\0"]


@quick(300)
@given(st.sampled_from(_NAMES), st.lists(st.sampled_from(_PIECES), max_size=5))
def test_any_text_is_refused_or_gives_what_a_version_can_hold(name, pieces):
    text = f"{name}={''.join(pieces)}"
    try:
        if name in ("turns", "cut_off"):
            [target] = read_targets([text], DUEL.game, 4)
            assert target.distance(target.high) == pytest.approx(1)
        else:
            [dial] = read_dials([text], DUEL)
            changed = turned(DUEL, {name: dial.draw(seeded(1))})
            assert from_data(changed.to_data()) == changed
    except Refused as error:
        assert str(error).isprintable()  # noqa: PT017 (either way is right)
