"""What the designer found in his playtests, among three random bots."""

from statistics import mean

from rules.bots import bot_named
from rules.bots.playouts import play_out
from rules.engine.rng import BOT_STREAM, seeded
from rules.games.theme_parque.game import GAME
from rules.rulesets import preset


def means(name):
    setup, games = preset(GAME, name).prepare(3), []
    for index in range(200):
        state = setup.start(seeded(1, index), None)
        play_out(state, [bot_named("random")] * 3, seeded(1, index, BOT_STREAM))
        games.append(state.metrics())
    return {metric.name: mean(game[at] for game in games) for at, metric in enumerate(GAME.metrics)}


def test_the_playtests_put_an_end_to_free_turns_and_idle_players():
    before, after = means("before-playtest"), means("standard")
    assert before["turns_alone"] > 1 >= after["turns_alone"]
    assert before["turns_sat_out"] > 0 == after["turns_sat_out"]
