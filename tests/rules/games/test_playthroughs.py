import json

import pytest

from rules.loading.registry import games
from tests.rules.games.playthroughs import file_of, record, replay
from tests.toy_games import HIGH_CARD, HighCard, HighCardState


def again(game, old):
    return replay(game, old["preset"], old["players"], old["seed"], old["moves"])


@pytest.mark.parametrize(
    ("slug", "name"), [(slug, name) for slug, game in games().items() for name in game.presets]
)
def test_recorded_games_replay(slug, name):
    game = games()[slug]
    command = f"python -m tests.rules.games.playthroughs {slug}"
    assert file_of(game).exists(), f"Nothing is recorded. Run: {command}"
    recording = json.loads(file_of(game).read_text())
    assert recording["revision"] == game.revision, f"The revision is new. Run: {command}"
    playthroughs = [each for each in recording["playthroughs"] if each["preset"] == name]
    assert playthroughs, f"The preset is new. Run: {command}"
    for old in playthroughs:
        assert again(game, old) == old, f"If meant, raise the game's revision and run: {command}"


def test_a_change_of_rules_breaks_a_recording():
    class HigherDie(HighCardState):
        def roll(self):
            return super().roll() + 1

    class Changed(HighCard):
        state_class = HigherDie

    for old in record(HIGH_CARD)["playthroughs"]:
        assert again(HIGH_CARD, old) == old
        assert again(Changed(), old)["digests"] != old["digests"]
