"""The bot that learns, on the command line and in scripts."""

import os
import shutil
from pathlib import Path

import pytest

from playbench import Match, RulesFault, simulate
from rules.bots.base import Bot
from rules.bots.learning.weights import Weights
from rules.bots.lessons import Lesson
from rules.bots.table import BOTS, BotKind
from rules.loading.registry import game_named, games
from rules.rulesets import preset
from rules.versions.variant_files import write_variant
from simulations import weight_files
from tests.rules.games.workshop.written import FAULTY_CARDS, shop
from tests.simulations.jobs.worker import without_seconds

PLAY = "--bots learned --games 20 --workers 1 --json"


@pytest.fixture(autouse=True)
def files(playbench, trainings):
    Path("shop.toml").write_text(write_variant("Shop", shop()))
    Path("faulty.toml").write_text(write_variant("Faulty", shop(FAULTY_CARDS)))


def test_a_bot_is_trained_once_and_again_if_its_file_is_damaged(playbench, trainings):
    def report():
        return without_seconds([playbench(f"simulate shop.toml {PLAY}").json])

    first = report()
    assert without_seconds([simulate("shop.toml", games=20, bots=["learned"])]) == first
    Match("shop.toml").play_bot("learned")
    assert len(trainings) == 1
    (file,) = Path("data/trained-bots").iterdir()
    whole = file.read_bytes()
    for count, damaged in enumerate([whole[:-9], whole.replace(b"0.", b"9."), b"\xff"], 2):
        file.write_bytes(damaged)
        assert (report(), len(trainings), file.read_bytes()) == (first, count, whole)


@pytest.mark.slow
def test_a_data_folder_that_cannot_be_written_only_loses_the_keeping(playbench):
    Path("data").write_text("A file is in the way.")
    assert playbench(f"simulate shop.toml {PLAY}").json["bots"] == ["learned"]


def test_the_files_used_longest_ago_go_first(monkeypatch):
    for age, key in enumerate("ab"):
        weight_files.write(key, Weights())
        os.utime(f"data/trained-bots/{key}", (age, age))
    monkeypatch.setattr(weight_files, "MAX_BYTES", 2 * Path("data/trained-bots/a").stat().st_size)
    assert weight_files.read("a")
    weight_files.write("c", Weights())
    assert [key for key in "abc" if weight_files.read(key)] == ["a", "c"]


@pytest.mark.slow
def test_both_sides_go_on_from_the_variant_that_is_named(playbench, trainings):
    assert playbench(f"compare shop.toml --set goal=7 --learn-from shop.toml {PLAY}").status == 0
    assert trainings == [(None, 1), *[(weight_files.read(Lesson(shop(), 2).key), 1)] * 2]


def test_a_fault_in_training_is_told_as_one_in_play(playbench):
    told = playbench(f"simulate faulty.toml {PLAY}").status
    assert "while the bot was training, with 2 players" in told
    assert "line 15: A number is divided" in told
    assert "  card = Dud" in told
    with pytest.raises(RulesFault):
        Match("faulty.toml").play_bot("learned")


def test_a_matchs_bot_is_told_every_move_of_its_seat_once(monkeypatch):
    told = []

    class Listener(Bot):
        def pick(self, state, seat, moves, rng):
            return moves[0]

        def note(self, state, seat, move):
            told.append(state.label(seat, move))

    monkeypatch.setitem(BOTS, "listener", BotKind("listener", 1, "", lambda *_: Listener()))
    match, made = Match("workshop:tic-tac-toe"), []
    for turn in range(5):
        move = match.moves()[0]
        made += [move["label"]] * (match.to_move == [0])
        if turn == 2:
            match.play_bot("listener")
        else:
            match.play(move["id"])
    assert (told, len(made)) == (made, 3)


@pytest.mark.slow
def test_an_edit_of_a_python_games_code_makes_a_new_bot(tmp_path, monkeypatch):
    folder = tmp_path / "games" / "edited_orchard"
    shutil.copytree(Path(__file__).parents[2] / "releases/58a2cdc/games/orchard", folder)
    keys = []
    try:
        with monkeypatch.context() as patch:
            patch.setenv("PLAYBENCH_GAMES", str(folder.parent))
            for text in ("BONUS = 1", "BONUS = 1", "BONUS = 2"):
                (folder / "helpers.py").write_text(text)
                games.cache_clear()
                keys.append(Lesson(preset(game_named("orchard")), 2).key)
    finally:
        games.cache_clear()
    assert keys[0] == keys[1] != keys[2]
