"""The game comes from a version's rules text."""

import gc
import multiprocessing
import pickle
import weakref
from concurrent.futures import ProcessPoolExecutor

import pytest

from rules.loading.registry import game_named, game_of, games
from rules.problems import Refused
from rules.rulesets import from_data, preset
from rules.versions.merging import merged
from rules.versions.variant_files import read_variant, write_variant
from rules.written_game import MAX_CACHED
from simulations import local
from simulations.play.plans import make_plan
from simulations.reports import build
from tables.live import bot_process
from tables.log.lines import Step, built
from tables.log.setups import prepared
from tests.written.game import CROWD, STANDARD, WRITTEN

FEW = preset(WRITTEN)


@pytest.fixture(autouse=True)
def _installed(monkeypatch):
    monkeypatch.setitem(games(), WRITTEN.slug, WRITTEN)


def under(rules, base=FEW, **settings):
    return base.changed(settings, texts={"rules": rules})


def test_an_edit_of_the_rules_gives_another_game():
    crowd = under(f"{CROWD}\nno bots")
    game = crowd.game
    assert (game.slug, crowd.player_counts(), game.has_bots) == ("written", [4, 5], False)
    assert ([each.name for each in game.metrics], game.board) == (["used"], "boards/free-table.js")
    assert (crowd.settings.gift, hasattr(crowd.settings, "bonus")) == (7, False)
    assert [row.name for row in crowd.sheets["prizes"]] == ["Cup", "Medal"]
    assert (FEW.game, FEW.player_counts(), FEW.sheets) == (WRITTEN, [2, 3], {})
    assert under(STANDARD, crowd).to_data() == FEW.to_data()
    assert preset(WRITTEN, "crowd").to_data() == under(CROWD).to_data()


def test_a_built_in_game_gives_itself_whatever_the_text():
    free = game_named("free-table")
    assert game_of(under("players 4 5", preset(free)).to_data()) is free


def test_one_text_gives_one_game_and_old_ones_are_forgotten():
    data = under(CROWD).to_data()
    assert game_of(data) is from_data(data).game is not game_of(FEW.to_data())
    model = weakref.ref(WRITTEN.for_rules("setting once 1"))
    for number in range(MAX_CACHED):
        WRITTEN.for_rules(f"setting many {number}")
    gc.collect()
    assert model() is None


def test_a_setting_follows_a_new_default_unless_it_was_chosen():
    raised = STANDARD.replace("bonus 3", "bonus 5")
    assert under(raised).settings.bonus == 5
    assert under(raised, FEW.changed({"bonus": 4})).settings.bonus == 4
    assert from_data(under(raised, bonus=3).to_data()).settings.bonus == 3


def test_a_removed_setting_may_be_sent_back_but_not_changed():
    assert under(CROWD, bonus=3, gift=1).settings.gift == 1
    with pytest.raises(Refused, match="setting bonus: There is no such name"):
        under(CROWD, bonus=4)


def test_rows_keep_the_columns_that_the_new_rules_still_have():
    both = under("prizes points weight")
    row = both.game.sheets[0].row(name="Vase", points=9, weight=2)
    edited = under("prizes weight size", both.changed(sheets={"prizes": [row]}))
    assert edited.to_data()["sheets"] == {"prizes": [{"name": "Vase", "weight": 2, "size": 0}]}


def test_a_mistake_in_the_rules_names_its_line():
    with pytest.raises(Refused, match=r"^text rules, line 3: This is no rule\.$"):
        under("\r\nplayers 2 3\r\nplay well")


def test_a_variant_file_brings_its_game():
    crowd = under(CROWD, gift=2)
    assert read_variant(write_variant("Crowd", crowd).encode(), "f") == ("Crowd", crowd)


def test_a_merge_takes_in_the_settings_and_sheets_of_their_rules():
    start, mine = FEW.to_data(), under(f"{STANDARD}\nno bots", cards=20).to_data()
    theirs = under(STANDARD.replace("setting bonus 3", "setting gift 7\nprizes points")).to_data()
    data, clashes = merged(start, theirs, mine, WRITTEN)
    both = from_data(data)
    assert (both.settings.gift, both.settings.cards, both.game.has_bots) == (7, 20, False)
    assert (len(both.sheets["prizes"]), clashes) == (2, [])


def test_a_merge_says_when_an_edited_sheet_is_removed():
    start = under("prizes points")
    mine = start.changed(sheets={"prizes": start.sheets["prizes"][:1]})
    data, clashes = merged(start.to_data(), under("", start).to_data(), mine.to_data(), WRITTEN)
    assert from_data(data).sheets == {}
    assert clashes == ["The sheet prizes is gone, although one of you changed it"]


def test_tables_of_two_rules_texts_get_their_own_setups():
    (few, first), (crowd, second) = prepared(FEW.to_data(), 2), prepared(under(CROWD).to_data(), 4)
    assert (few.players, first.settings.bonus) == ((2, 3), 3)
    assert (crowd.players, second.settings.gift) == ((4, 5), 7)


def test_a_new_process_plays_two_games_of_one_slug():
    variants = [("few", FEW), ("gift", under("players 2 2\nsetting gift 70\nprizes points"))]
    plan = make_plan(variants, games=20)
    assert pickle.loads(pickle.dumps(plan)).rulesets[1] == plan.rulesets[1]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        there = pool.submit(local.play, plan).result()
    few, gift = (report["metrics"] for report in build.reports(plan, there))
    assert [few, gift] == [report["metrics"] for report in build.reports(plan, local.play(plan))]
    assert ("spent" in few, "played" in gift) == (True, True)


def test_the_bots_process_plays_by_the_versions_rules():
    line = (Step(1, seed="0" * 31 + "1"),)
    crowd = under(CROWD, cards=5, hand_size=1)
    [only] = built(crowd.prepare(5), line).legal_moves(0)
    assert bot_process.search(crowd.to_data(), 5, line, 0, "random", 1) == only
