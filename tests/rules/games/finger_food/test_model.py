import random

import pytest

from rules.bots import bot_named
from rules.bots.playouts import play_games
from rules.checks.variations import random_ruleset
from rules.engine.rng import seeded
from rules.engine.state import NOBODY, SPECTATOR
from rules.engine.usage import Usage
from rules.games.finger_food.vocabulary import EFFECTS
from tests.rules.games.finger_food.model import Model
from tests.rules.games.finger_food.positions import COMBINATIONS, ROWS, STANDARD, names_of


def follow(ruleset, players, seed):
    """Plays a game beside the model, and returns the kinds of its events."""
    events, chooser = [], random.Random(seed)
    state = ruleset.prepare(players).start(seeded(seed), events)
    model = Model(ruleset, state.view(SPECTATOR)["board"], players)
    game = model.play()
    asked = next(game)
    while asked:
        seat, moves = asked
        assert (state.seat, set(state.legal_moves(state.seat))) == asked, (ruleset.settings, seed)
        assert set(state.distinct_moves(seat)) <= moves
        move = chooser.choice(sorted(moves))
        state.apply(seat, move)
        try:
            asked = game.send(move)
        except StopIteration:
            asked = None
    assert (state.seat, state.cut_off) == (NOBODY, False)
    assert model.lawful(model.at)
    view = state.view(SPECTATOR)
    for seat, score in enumerate(view["scores"]):
        assert view["fingers"][seat] == [
            model.at.get(10 * seat + n, -1) for n in range(model.fingers)
        ]
        points = [finger["points"] for finger in score["fingers"] if finger]
        assert score["total"] == sum(points) + sum(model.recipes(seat)) == state.scores()[seat]
    expected = [
        (ruleset.settings.machines, model.machines_used.total()),
        (ruleset.settings.money, model.money_spent),
        (ruleset.settings.recipe_book, sum(len(model.recipes(seat)) for seat in range(players))),
        (True, model.passes),
        (True, players * model.fingers - len(model.at)),
    ]
    metrics = [value if in_play else float("nan") for in_play, value in expected]
    assert state.metrics() == pytest.approx(metrics, nan_ok=True)
    return {event["kind"] for event in events}


@pytest.mark.parametrize("expansions", COMBINATIONS, ids=names_of)
def test_random_settings_have_the_models_moves_and_end(expansions):
    rng, ruleset = random.Random(names_of(expansions)), STANDARD.changed(expansions)
    follow(ruleset, rng.randint(2, 6), rng.randrange(1000))
    follow(random_ruleset(ruleset, rng).changed({"turn_limit": 999}), rng.randint(2, 3), 0)


@pytest.mark.parametrize("adjacency", ["own_apart", "all_apart", "free"])
def test_a_kitchen_full_of_machines_has_the_models_moves(adjacency):
    busy = [
        row.model_copy(update={"weight": 30, "number": row.number + number % 2})
        if EFFECTS[row.effect].code > EFFECTS["lowest_held"].code
        else row
        for number, row in enumerate(ROWS)
    ]
    settings = {"machine_types": (7, 9), "adjacency": adjacency, "machines": True}
    kinds = set()
    for seed in range(12):
        more = {
            "money": seed % 3 == 0,
            "fixed_fingers": seed % 2 == 0,
            "reach": 4 * (seed % 4 == 1),
        }
        kinds |= follow(STANDARD.changed(settings | more, {"squares": busy}), 3 + seed % 2, seed)
    assert kinds >= {"pay", "move", "pick_rival", "pick_finger", "offer", "answer"}


@pytest.mark.parametrize("expansions", COMBINATIONS, ids=names_of)
def test_games_end_before_the_turn_limit(expansions):
    for players in (2, 6):
        rows, setup = [], STANDARD.changed(expansions).prepare(players)
        play_games(setup, [bot_named("random")] * players, 1, 0, 100, rows, Usage(len(ROWS), 60))
        assert not any(rows[2 :: len(rows) // 100])
