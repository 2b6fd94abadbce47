import json
import math

import pytest

from rules.bots.table import BOTS, BotKind
from rules.loading.registry import game_named
from rules.problems import Refused
from rules.rulesets import preset
from simulations.play import plans
from simulations.play.batches import play_chunk
from simulations.play.plans import make_plan
from simulations.play.totals import GameFailed, Totals
from tests.simulations.lottery import Always, Lottery, LotteryState, covers, lottery, report

DUEL = preset(game_named("shape-duel"))


@pytest.fixture
def _more_bots(monkeypatch):
    for name, move in {"meek": 0, "twin": 0, "bold": 1}.items():
        monkeypatch.setitem(BOTS, name, BotKind(name, 1, "", lambda *_, move=move: Always(move)))


@pytest.mark.usefixtures("_more_bots")
class TestRotation:
    def test_each_bot_sits_in_each_seat_alike_and_games_round_up(self):
        plan = make_plan([("", lottery())], players=3, games=10, bots=["meek", "bold"])
        assert (plan.seeds, plan.games) == (4, 12)
        assert [seat.count("bold") for seat in zip(*plan.lineups, strict=True)] == [1, 1, 1]

    def test_a_plan_at_the_limit_can_be_made_again_from_its_games(self):
        options = {"variants": [("", lottery())], "players": 3, "bots": ["meek", "bold"]}
        plan = make_plan(games=plans.MAX_GAMES, **options)
        assert make_plan(games=plan.games, **options).seeds == plan.seeds

    def test_a_seats_advantage_is_no_bots(self):
        found = report(lottery(head_start=0.8), games=200, bots=["meek", "twin"])
        assert covers(found["seat_wins"][0], 0.9)
        assert [each["value"] for each in found["bot_wins"].values()] == [0.5, 0.5]

    def test_the_better_bot_is_found(self):
        wins = report(lottery(), games=1000, bots=["meek", "bold"])["bot_wins"]
        assert covers(wins["bold"], 0.75)
        assert wins["meek"]["high"] < 0.5

    def test_replaying_a_seed_adds_no_certainty(self):
        alone = report(lottery(stalls=0.2), players=4, games=100, bots=["meek"])
        rotated = report(lottery(stalls=0.2), players=4, games=400, bots=["meek"] * 3 + ["twin"])
        assert rotated["games"] == 400
        for part in ("cut_off", "seat_wins", "metrics", "median_turns", "findings"):
            assert rotated[part] == alone[part]


def test_any_split_of_a_run_gives_the_same_totals():
    plan = make_plan([("a", DUEL), ("b", DUEL.changed({"ties": "nobody"}))], games=700)
    results = []
    for ranges in ([(0, 700)], [(201, 499), (0, 1), (1, 200)]):
        totals = Totals()
        for first, count in ranges:
            *_, played = play_chunk(plan, first, count)
            totals.merge(Totals.from_data(json.loads(json.dumps(played.to_data()))))
        for tally in totals.variants:
            tally.seconds = 0
        results.append(totals)
    assert results[0] == results[1]
    assert results[0].seeds == 700


def test_the_default_number_of_players_suits_every_variant():
    for_three = Lottery()
    for_three.players = (3, 4)
    assert make_plan([("", lottery()), ("", preset(for_three))]).players == 3
    assert make_plan([("", DUEL), ("", DUEL.changed({"stack_size": 9}))]).players == 3
    with pytest.raises(Refused, match="big: setting stack_size: Too few cards"):
        make_plan([("", DUEL), ("big", DUEL.changed({"stack_size": 9}))], players=4)


@pytest.mark.parametrize(
    ("metrics", "words"),
    [
        (lambda self: [1 / 0], "in game 0 of seed 1.*ZeroDivisionError"),
        (lambda self: [0.0], "must give 3 metrics"),
        (lambda self: [0.0, 0.0, math.inf], "infinite"),
        (lambda self: [0.0, 50.0, 0.0], "third outside 0 to 1"),
    ],
)
def test_a_faulty_game_is_named(monkeypatch, metrics, words):
    monkeypatch.setattr(LotteryState, "metrics", metrics)
    with pytest.raises(GameFailed, match=f"v0 .*{words}"):
        report(lottery(), games=5)
