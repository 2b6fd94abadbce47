"""What holds in every game, with every beast."""

import random
from collections import Counter

import pytest

from rules.bots import RandomBot
from rules.bots.playouts import play_games, play_out
from rules.checks.variations import random_ruleset
from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import REFEREE, SPECTATOR
from rules.engine.usage import Usage
from rules.games.feed_the_beast.game import GAME
from tests.rules.games.feed_the_beast.model import Position
from tests.rules.games.feed_the_beast.positions import BEASTS, FOODS, STANDARD, Game, pile, steps


@pytest.mark.parametrize("beast", BEASTS)
def test_the_legal_moves_are_those_of_the_slow_model(beast):
    rng, compared = random.Random(beast), 0
    for seed in range(8):
        ruleset = random_ruleset(STANDARD, rng) if seed % 2 else STANDARD
        ruleset = ruleset.changed({"beast": beast, "victims": seed > 1, "turn_limit": 50})
        for state in steps(ruleset, rng.choice(ruleset.player_counts()), seed):
            if state.outcome():
                break
            expected = Position(state, state.view(REFEREE), ruleset.settings).moves()
            if expected is not None:
                moves = (state.move_details(state.seat, m) for m in state.legal_moves(state.seat))
                assert {tuple(sorted(move["pieces"])) for move in moves} - {()} == expected
                compared += 1
    assert compared > 100


@pytest.mark.parametrize("beast", BEASTS)
def test_tokens_are_conserved_at_every_step(beast):
    copies = [row.copies for row in STANDARD.sheets["foods"]]
    for players in range(2, 7):
        ruleset = STANDARD.changed({"beast": beast, "victims": players % 2 == 0})
        for state in steps(ruleset, players, players):
            piles = [state.supply, state.fed, state.markers, *(each.hand for each in state.seats)]
            counts = [each.counts(state.foods) for each in piles]
            assert [sum(column) for column in zip(*counts, strict=True)] == copies
            assert [sum(row) for row in counts] == [each.size for each in piles]


@pytest.mark.parametrize("beast", BEASTS)
@pytest.mark.parametrize("players", range(2, 7))
def test_no_beast_jams_and_each_can_be_beaten(beast, players):
    setup = STANDARD.changed({"beast": beast, "turn_limit": 1000}).prepare(players)
    outcomes = []
    for index in range(300):
        state = setup.start(seeded(1, index), None)
        play_out(state, [RandomBot()] * players, seeded(1, index, BOT_STREAM))
        outcomes.append(state.outcome())
    assert not any(outcome.cut_off for outcome in outcomes)
    # The hardest is the demon for two, which random play beats about once in twelve games.
    assert sum(bool(outcome.winners) for outcome in outcomes) >= 12


def test_every_component_is_offered_and_used():
    ruleset = STANDARD.changed({"victims": True})
    components = GAME.components(ruleset)
    usage = Usage(len(components), 1)
    play_games(ruleset.prepare(4), [RandomBot()] * 4, 1, 0, 1500, [], usage)
    assert Counter(each.kind for each in components) == {
        "food": 10,
        "action": 24,
        "victim": 10,
        "menu": 18,
    }
    printed = {cell for row in GAME.generated_sheets(ruleset)["menus"] for _, cell in row}
    for component, use in zip(components, usage.uses, strict=True):
        in_play = component.kind != "action" or component.name in printed
        assert (use.times_offered > 0, use.times_used > 0) == (in_play, in_play), component


def test_a_redeal_remembers_that_a_secret_hand_has_changed():
    def known(choice):
        game = Game("bread fish", "pie", menu=("bread", "hide_hand and may swap"))
        return game.do("Feed", choice).state.redeal(1, seeded(1)).digest()

    assert known("Swap fish for apple") == known("Swap fish for berries") != known("Leave it")


def secret_upgrade():
    game = Game("bread fish*3", "apple*2", menu=("bread", "hide_hand and upgrade"))
    return game.do("Feed", "Upgrade fish for candy")


def test_the_log_keeps_a_secret_hand_secret():
    game = secret_upgrade()
    assert game.log(0)[-2:] == ["Ann upgrades a token to another.", "In secret: fish for candy."]
    for viewer in (1, SPECTATOR):
        assert game.log(viewer) == game.log(0)[:-1]
    assert [flight["food"] for flight in game.events[-2]["details"]["flights"]] == [None, None]


def test_a_bot_sees_other_secret_hands_and_its_own_as_it_is():
    state = secret_upgrade().state

    def hands(viewer):
        twins = (state.redeal(viewer, seeded(seed)) for seed in range(20))
        return {tuple(twin.view(REFEREE)["players"][0]["hand"]) for twin in twins}

    assert (len(hands(0)), len(hands(1)) > 10) == (1, True)


def test_a_token_is_taken_from_a_secret_hand_at_random():
    game = Game("bread*2", "fish pie", menu=("bread", "take"))
    game.state.seats[1].hand.secret = True
    assert game.do("Feed").options == ["Take a random token from Ben"]
    assert game.do("Take").hand() in (pile("bread fish"), pile("bread pie"))


@pytest.mark.parametrize("seed", range(20))
def test_long_recipes_are_paid_in_the_slow_models_ways_and_each_way_once(seed):
    rng = random.Random(seed)

    def recipe():
        costs = (rng.choices(FOODS, k=rng.randint(1, 4)) for _ in range(rng.randint(1, 3)))
        return " or ".join(map("+".join, costs))

    hand = " ".join(f"{food}*{rng.randint(1, 5)}" for food in rng.sample(FOODS, 7))
    game = Game(hand, "bread", menu=(recipe(), "", recipe(), ""), victims=True, captives=8)
    state, player = game.state, game.state.seats[0]
    if seed % 2:
        teddy = state.terms.victims[-1]
        player.victims, player.sun = [9], state.terms.laws(False, teddy.power)
    if seed % 3 == 0:
        player.ordered = FOODS.index(hand.partition("*")[0])
    game.restart()
    found = [tuple(sorted(state.move_details(0, m)["pieces"])) for m in state.legal_moves(0)]
    assert set(found) == Position(state, game.view, game.ruleset.settings).moves()
    assert len(set(state.legal_moves(0))) == len(found)
