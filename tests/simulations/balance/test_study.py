from dataclasses import replace

import pytest

from benchmarks.balance import named
from benchmarks.planted import BLUNDERS, FIEFS, planted, unplanted
from rules.games.workshop.game import GAME
from rules.rulesets import preset
from simulations import local
from simulations.balance.games import Choices, Rule, Table
from simulations.balance.restricted import Restricted
from simulations.play.plans import make_plan
from simulations.studies import Options, make_study
from tests.rules.games.workshop.written import written
from tests.simulations.games.clans.game import GAME as CLANS
from tests.simulations.studies.bazaar import CARDS, RULES, bazaar

FAIR_CARDS = CARDS.replace("Dragon,2", "Dragon,6")
# Who takes the Crown wins; otherwise a die decides. So a random seat's strength is known.
CROWN = """\
players = seats(1, 6)
stall = row(cards)
def play():
    player = pick(players)
    if choose(player, stall, "Take {}").name == "Crown":
        finish(player)
    finish(pick(players))
"""
# A Seed of the first day pays when the game ends, which `greedy` cannot see. Later ones do nothing.
BETS = """\
players = seats(2)
stall = row(cards)
class Player:
    points = shown(0)
    seeds = shown(0)
def score(player):
    return player.points
def play():
    for day in range(4):
        for player in players:
            name = choose(player, stall, "Take {}").name
            player.points += 3 if name in ["Coin", "Gem"] else 0
            player.seeds += 1 if name == "Seed" and day == 0 else 0
    for player in players:
        player.points += roll(4) + (5 if player.seeds else 0)
    finish()
"""
CHORES = """\
players = seats(2)
class Player:
    points = shown(0)
def score(player):
    return player.points
def play():
    for _ in range(4):
        for player in players:
            chore = choose(player, ["Farm", "Raid", "Nap"])
            player.points += 0 if chore == "Nap" else roll(3)
    finish()
"""


def balance(ruleset, games=100, players=None, bot="greedy", **options):
    plan = make_plan([("v", ruleset)], players, games, [bot])
    return local.carry_out(make_study("balance", plan, Options(**options))).result


def found(result, code):
    return [each["component"] for each in result["findings"] if each["code"] == f"{code}_component"]


def component(result, name):
    return next(each for each in result["components"] if each["name"] == name)


@pytest.mark.slow
def test_the_cheap_card_is_named_and_at_a_fair_price_is_not():
    result = balance(bazaar())
    assert found(result, "dominant") == ["Dragon"]
    dragon = result["components"][0]
    assert (dragon["barred"], dragon["cost_cell"]) == ("Buy Dragon", "cards.Dragon.cost")
    assert dragon["strength"]["value"] > dragon["limit"] > dragon["expected"]
    # The Dragon overshadows them all, and they are taken once it is barred.
    assert (component(result, "Wolf")["taken"], found(result, "weak")) == (0, [])
    assert found(balance(bazaar(FAIR_CARDS)), "dominant") == []


@pytest.mark.slow
def test_two_cheap_cards_are_both_named():
    cards = CARDS.replace("Dragon,2", "Dragon,4") + "Hydra,1,beast,Gain 13.,me.points += 13\n"
    cards = cards.replace("me.points += 6", "me.points += 20")
    assert set(found(balance(bazaar(cards), 200), "dominant")) == {"Dragon", "Hydra"}


@pytest.mark.slow
def test_a_card_that_only_serves_the_strong_one_is_merely_needed():
    rules = RULES.replace("    coins = shown(0)", "    coins = shown(0)\n    dragons = shown(0)")
    cards = CARDS.replace("me.points += 6", '"me.points += 6\nme.dragons = 1"')
    result = balance(bazaar(cards + "Egg,2,beast,Hatch.,me.points += 12 * me.dragons\n", rules))
    assert (found(result, "dominant"), found(result, "needed")) == (["Dragon"], ["Egg"])
    assert "once Dragon is barred" in result["findings"][1]["message"]


@pytest.mark.slow
def test_a_card_that_nobody_wants_is_not_worth_taking():
    result = balance(bazaar(CARDS + "Dud,4,beast,Nothing.,\n"))
    assert found(result, "weak") == ["Dud"]
    assert "even with Dragon barred" in result["findings"][-1]["message"]
    assert component(result, "Dud")["forced"]["low"] > 0


@pytest.mark.slow
def test_a_card_that_is_good_once_and_bad_thrice_is_not_called_weak():
    result = balance(written(BETS, cards="name\nCoin\nGem\nDebt\nSeed\n"), 200)
    assert (found(result, "weak"), found(result, "overlooked")) == (["Debt"], ["Seed"])
    finding = next(each for each in result["findings"] if each["component"] == "Seed")
    assert "made to take it once gains" in finding["message"]
    assert (finding["example"]["times"], component(result, "Seed")["forced"]["high"] < 0) == (
        1,
        True,
    )


@pytest.mark.slow
def test_an_action_that_does_nothing_is_not_worth_taking():
    result = balance(written(CHORES), 100)
    assert (found(result, "weak"), found(result, "dominant")) == (["Nap"], [])


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 6])
def test_the_interval_holds_the_true_strength(players):
    result = balance(written(CROWN, cards="name\nCrown\nCap\n"), 1200, players, "random")
    # A seat chooses once in `players` games, takes the Crown in half, and then beats the die.
    true = (1 - 1 / players) / players / 2
    for name, sign in (("Crown", 1), ("Cap", -1)):
        strength = component(result, name)["strength"]
        assert strength["low"] < sign * true < strength["high"] < strength["low"] + 0.05


def test_a_lone_player_is_judged_by_the_score():
    result = balance(bazaar(rules=RULES.replace("seats(2)", "seats(1)")), 40)
    assert (result["share"], found(result, "dominant")) == (False, ["Dragon"])
    # In four turns, a roll of 2 to 6 buys 6 points in place of 2, 3, 4, 5 or 5.
    strength = component(result, "Dragon")["strength"]
    assert strength["low"] < 4 * (4 + 3 + 2 + 1 + 1) / 6 < strength["high"]


@pytest.mark.slow
def test_a_team_is_barred_together():
    rules = RULES.replace("seats(2)", "seats(4)\nteams = teams_of(2)")
    result = balance(bazaar(rules=rules), 24)
    (finding,) = (each for each in result["findings"] if each["component"] == "Dragon")
    assert (result["fair"], len(finding["example"]["seats"])) == (0.5, 2)


@pytest.mark.slow
@pytest.mark.parametrize("clans", ["dealt", "chosen", "named"])
def test_a_faction_is_measured_however_a_seat_comes_by_it(clans):
    result = balance(preset(CLANS).changed({"clans": clans}), 100, bot="random")
    elves = result["components"][0]
    assert (elves["name"], elves["method"] == "dealt") == ("Elves", clans == "dealt")
    assert found(result, "dominant") == ["Elves"]


def test_what_is_neither_chosen_nor_seen_is_said_to_be_unmeasured():
    result = balance(preset(GAME, "shape-duel"), 4, bot="random")
    assert (result["components"], len(result["unmeasured"])) == ([], 27)
    assert result["headlines"][0].startswith("Nothing could be measured")
    assert [note[:8] for note in result["notes"]] == ["27 cards"]


def test_a_barred_seat_takes_the_card_only_when_it_must():
    table = Table(make_plan([("v", preset(GAME, "draft"))], 2, 1))
    for game in range(5):
        state = table.start(game)
        before = state.clone()
        for move in table.moves(state, game, Rule("Daisy", [1])):
            labels = {
                each: before.label(before.seat, each) for each in before.legal_moves(before.seat)
            }
            if (
                before.seat == 1
                and labels[move] == "Keep Daisy"
                and "Winter" not in before.decision(1)
            ):
                assert set(labels.values()) == {"Keep Daisy"}
            before = state.clone()


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_a_game_that_forks_from_the_free_one_is_the_barred_game(bot):
    table, free = Table(make_plan([("v", preset(GAME, "duel"))], 2, 1, [bot])), Choices()
    table.play(0, Rule(), free)
    for name, side in [*free.forks][-3:]:
        whole = table.play(0, Rule(name, [side]))
        assert table.play_barred(0, name, side, free).digest() == whole.digest()


def test_a_card_that_nobody_can_afford_is_weak():
    result = balance(bazaar(CARDS + "Moon,40,beast,Wins.,me.points += 99\n"), 4, bot="random")
    assert found(result, "weak") == ["Moon"]


def test_the_sums_are_the_same_however_the_seeds_are_split():
    work = Restricted(make_plan([("v", preset(GAME, "duel"))], 2, 6))
    *_, whole = work.play(0, 6)
    *_, parts = work.play(4, 2)
    parts.merge([*work.play(0, 4)][-1])
    assert replace(parts.variants[0], seconds=0) == replace(whole.variants[0], seconds=0)


@pytest.mark.slow
def test_the_learned_bot_names_a_planted_card_and_no_other(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYBENCH_DATA", str(tmp_path))
    blunder = BLUNDERS[FIEFS][0]
    assert named(planted(FIEFS, blunder), 1, games=200, effort=0.5) == [blunder.card]
    assert named(unplanted(FIEFS), 1, games=200, effort=0.5) == []
