import json
import pickle
import subprocess
import sys
from importlib.metadata import EntryPoint

import pytest

from rules.loading import registry
from rules.problems import Refused
from rules.rulesets import from_data, preset, split_reference

GAME = registry.game_named("shape-duel")
DUEL = preset(GAME)


def test_stored_data_is_json_and_holds_every_setting_and_row():
    ruleset = DUEL.changed({"die": [0, 9]}, {"characters": DUEL.sheets["characters"][:7]})
    data = json.loads(json.dumps(ruleset.to_data()))
    assert data["settings"].keys() == GAME.settings.model_fields.keys()
    assert len(data["sheets"]["characters"]) == 7
    assert from_data(data) == ruleset


def test_a_change_keeps_the_rest_and_leaves_the_original():
    base = preset(GAME, "no-dice")
    changed = base.changed({"stack_size": "4"})
    assert (changed.settings.stack_size, changed.settings.attack_on) == (4, ())
    assert base.settings.stack_size == 3


@pytest.mark.parametrize(
    ("typed", "value"),
    [("1 6", (1, 6)), ("1,6", (1, 6)), ("[1, 6]", (1, 6)), ([1, 6], (1, 6)), (6, (6,)), ("", ())],
)
def test_ways_to_type_a_list(typed, value):
    assert DUEL.changed({"attack_on": typed}).settings.attack_on == value


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("stack_size", 0, "minimum of 1"),
        ("stack_size", True, "not a number"),
        ("stack_size", None, "not a whole number"),
        ("turn_limit", 10**6, "limit of 10,000"),
        ("ties", "atacker", 'Did you mean "attacker"?'),
        ("die", [], "too few entries"),
        ("die", [1] * 101, "limit of 100 entries"),
        ("die", "1 x", '"x" is not a whole number'),
        ("die", True, "not a number"),
        ("escape_needs_activation", "perhaps", "neither true nor false"),
        ("sibling", 2, 'Did you mean "siblings"?'),
        ("stack_size", 14, "Too few cards"),
    ],
)
def test_a_bad_setting_is_named(name, value, words):
    with pytest.raises(Refused) as caught:
        DUEL.changed({name: value})
    (problem,) = caught.value.problems
    assert problem.setting == name
    assert words in problem.message


def test_player_counts_follow_the_deck():
    ruleset = DUEL.changed({"stack_size": 9})
    assert (ruleset.player_counts(), ruleset.usual_players()) == ([2, 3], 3)
    with pytest.raises(Refused, match="4 players with 9 each need 36"):
        ruleset.prepare(4)
    with pytest.raises(Refused, match="for 2 to 6 players, not 1"):
        ruleset.prepare(1)


def test_references():
    assert split_reference("shape-duel") == (GAME, "standard")
    assert split_reference("shape-duel:no-dice") == (GAME, "no-dice")
    with pytest.raises(Refused, match='Did you mean "no-dice"'):
        preset(GAME, "nodice")


def test_a_game_that_fails_to_load_leaves_the_others(monkeypatch, caplog):
    entries = [
        EntryPoint("lost", "tests.no_such_module:GAME", ""),
        EntryPoint("high-card", "tests.toy_games:HIGH_CARD", ""),
    ]
    monkeypatch.setattr(registry, "entry_points", lambda group: entries)
    assert list(registry.games.__wrapped__()) == ["high-card"]
    assert "The game lost is left out" in caplog.text
    assert "no_such_module" in registry.failures.pop("lost")


def test_a_built_in_game_is_imported_only_when_it_is_asked_for():
    code = (
        "import sys; from rules.loading.registry import games; games()['vines'];"
        "print(*(name for name in sys.modules if name.endswith('.game') and '.games.' in name))"
    )
    imported = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert imported.split() == ["rules.games.vines.game"]
    assert [game.slug for game in registry.games().values()] == list(registry.games())


def test_what_is_found_once_stays_out_of_copies_and_pickles():
    ruleset, calls = preset(registry.game_named("free-table")), []

    def count(each):
        calls.append(each)
        return len(each.sheets["cards"])

    assert ruleset.once(count) == ruleset.once(count) > 1
    assert len(calls) == 1
    assert ruleset.with_sheets({"cards": ruleset.sheets["cards"][:1]}).once(count) == 1
    # A local function cannot be pickled.
    assert pickle.loads(pickle.dumps(ruleset)).fingerprint == ruleset.fingerprint
