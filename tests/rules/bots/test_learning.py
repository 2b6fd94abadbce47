"""The bot that learns: what it finds out, what it keeps, and how well it plays."""

import json
from pathlib import Path

import pytest

from rules.bots.learning.network import WIDTH
from rules.bots.learning.prices import find_prices
from rules.bots.learning.school import School
from rules.bots.learning.training import Training, train
from rules.bots.learning.weights import Weights
from rules.bots.playouts import play_out
from rules.bots.strategies.lists import read_list
from rules.bots.table import Briefing, bot_named
from rules.engine.rng import seeded
from rules.problems import Refused
from rules.rulesets import preset, split_reference
from tests.rules.bots.test_guided import MINES
from tests.rules.games.workshop.written import written

BUY_MONEY = Path(__file__).parents[3] / "benchmarks" / "buy-money.strategy"
# Each card is worth its points, and the bot is told nothing but the winner.
PICKS = """\
players = seats(1, 6)
class Card:
    points: int
class Player:
    points = 0
row_of_cards = row(cards)
def play():
    for player in turns(laps=3):
        player.points += choose(player, row_of_cards, "Take {}").points
    finish([each for each in players if each.points == max(p.points for p in players) > 12])
"""
ENDLESS_TURN = """\
players = seats(2)
def play():
    for player in turns(laps=2):
        while confirm(player, "Dither", decline="Go on"):
            pass
    finish(players[0])
"""


def picks(best="Ruby"):
    rows = "".join(f"{name},{5 if name == best else 1}\n" for name in ("Ruby", "Opal", "Jade"))
    return written(PICKS, cards=f"name,points\n{rows}")


def first_choices(ruleset, players, weights):
    bot = bot_named("learned", Briefing(ruleset, players, weights))
    state = ruleset.prepare(players).start(seeded(1), None)
    return {state.label(0, bot.choose(state, 0, seeded(seed))) for seed in range(10)}


def share(ruleset, players, weights, rival, games, **more):
    """Returns the learned bot's share of the wins, from one seat among its rivals."""
    briefing, setup = Briefing(ruleset, players, weights, **more), ruleset.prepare(players)
    ours, theirs, won = bot_named("learned", briefing), bot_named(rival, briefing), 0
    for game in range(games):
        state, seat = setup.start(seeded(7, game), None), game % players
        play_out(state, [ours if at == seat else theirs for at in range(players)], seeded(8, game))
        winners = state.outcome().winners or range(players)
        won += (seat in winners) / len(winners)
    return won / games


def test_it_learns_what_pays_late():
    mines = written(MINES)
    assert first_choices(mines, 2, train(mines, 2, effort=0.02)) == {"Dig a mine"}


@pytest.mark.parametrize("players", [1, 6])
def test_it_learns_from_wins_alone(players):
    assert first_choices(picks(), players, train(picks(), players, effort=0.02)) == {"Take Ruby"}


def test_it_unlearns_what_a_new_version_has_changed():
    start = train(picks(), 2, effort=0.02)
    weights = train(picks("Opal"), 2, start=start, effort=0.02)
    assert first_choices(picks("Opal"), 2, weights) == {"Take Opal"}


def test_earlier_weights_are_used_only_if_they_beat_random_play():
    def afresh(start):
        return train(picks(), 2, start=start, effort=0.05) == train(picks(), 2, effort=0.05)

    harmful = Weights(moves={"Take {} | card 0: Opal": _row(9.0)})
    helpful = Weights(moves={"Take {} | card 0: Ruby": _row(9.0)})
    assert (afresh(harmful), afresh(helpful)) == (True, False)


def _row(first):
    return [first] + [0.0] * (WIDTH - 1)


def _as_a_database_stores(data):
    return json.loads(json.dumps(data, sort_keys=True, allow_nan=False))


@pytest.mark.parametrize(
    "name",
    [
        "workshop:tic-tac-toe",
        *(pytest.param(name, marks=pytest.mark.slow) for name in ("workshop:duel", "finger-food")),
    ],
)
def test_a_training_gives_the_same_weights_however_it_is_cut_up(name):
    ruleset = preset(*split_reference(name))
    whole = train(ruleset, 2, seed=3, effort=0.01)
    training, progress = Training(ruleset, 2, seed=3, effort=0.01), [0.0]
    while not training.done:
        training.step()
        progress.append(training.progress)
        training = Training.from_data(ruleset, _as_a_database_stores(training.to_data()))
    assert training.weights() == whole != train(ruleset, 2, seed=4, effort=0.01)
    assert progress == sorted(progress)
    assert progress[-1] == 1


def test_weights_are_plain_numbers_with_a_format():
    weights = train(picks(), 2, effort=0.005)
    data = _as_a_database_stores(weights.to_data())
    assert data["format"] == 1
    assert Weights.from_data(data) == weights
    with pytest.raises(Refused, match="newer Playbench"):
        Weights.from_data(data | {"format": 2})


def test_it_finds_the_price_of_a_card():
    school = School(preset(*split_reference("workshop:deck-builder")), 2, 1)
    assert find_prices(school, ["coins", "cost"])["Buy {}"] == ["purse(player)", "cost"]


def test_it_tires_of_a_move_that_leads_nowhere():
    ruleset = written(ENDLESS_TURN)
    bot = bot_named("learned", Briefing(ruleset, 2, Weights(moves={"Dither": _row(10.0)})))
    assert 80 < play_out(ruleset.prepare(2).start(seeded(1), None), [bot, bot], seeded(2)) < 400


@pytest.mark.slow
def test_it_beats_greedy_and_a_script_that_buys_money_at_the_deck_builder():
    """The benchmark measures the share. So few games only tell a good bot from a broken one."""
    ruleset = preset(*split_reference("workshop:deck-builder"))
    weights, strategies = train(ruleset, 2), {"money": read_list(BUY_MONEY.read_text())}
    assert not weights.looks
    assert share(ruleset, 2, weights, "greedy", 120) > 0.55
    assert share(ruleset, 2, weights, "strategy:money", 200, strategies=strategies) > 0.7


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "players", "effort", "games", "least"),
    [
        ("workshop:tic-tac-toe", 2, 1.0, 200, 0.86),
        ("workshop:push-your-luck", 6, 0.1, 60, 0.45),
        ("workshop:crazy-eights", 2, 1.0, 1500, 0.54),
        ("workshop:draft", 4, 0.05, 60, 0.5),
        ("finger-food", 3, 0.05, 60, 0.6),
        ("feed-the-beast", 4, 0.1, 100, 0.45),
    ],
)
def test_it_beats_random_play(name, players, effort, games, least):
    ruleset = preset(*split_reference(name))
    assert share(ruleset, players, train(ruleset, players, effort=effort), "random", games) > least
