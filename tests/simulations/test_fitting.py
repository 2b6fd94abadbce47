"""Which bot a quick simulation takes, on a clock that charges each bot's games a set time."""

from types import SimpleNamespace

import pytest

from simulations import fitting, local
from simulations.play.plans import Plan, make_plan
from tests.rules.games.workshop.written import shop

TEN_SECONDS = fitting.Allowance(10, cores=2)


@pytest.fixture
def chosen(monkeypatch, trainings):
    clock, play = SimpleNamespace(now=0.0), Plan.play
    monkeypatch.setattr(fitting, "time", SimpleNamespace(process_time=lambda: clock.now))

    def choose(paces, trained=False):
        def charged(plan, first, count):
            clock.now += count * max(paces[bot] for bot in plan.bots)
            return play(plan, first, count)

        monkeypatch.setattr(Plan, "play", charged)
        plan = make_plan([("Shop", shop())], 2, 300, ["learned"])
        if trained:
            local.train(plan)
        choice = fitting.choose(plan, trained, TEN_SECONDS)
        assert choice.note.startswith(f"Played by {choice.bot}, the best bot that fits about 10 s")
        return choice.bot, choice.games

    return choose


@pytest.mark.parametrize(
    ("paces", "expected"),
    [
        ({"random": 5}, ("random", 20)),
        ({"random": 0.12}, ("random", 110)),
        ({"random": 0.01, "greedy": 0.1}, ("random", 300)),
        ({"random": 0.01, "greedy": 0.05}, ("greedy", 250)),
        ({"random": 0.01, "greedy": 0.02, "mcts:25": 0.04}, ("mcts:25", 300)),
    ],
)
def test_the_best_that_fits_plays_and_no_hopeless_bot_is_timed(chosen, paces, expected):
    assert chosen(paces) == expected


@pytest.mark.parametrize(("pace", "expected"), [(0.03, ("learned", 200)), (1, ("random", 300))])
def test_a_trained_bot_plays_unless_it_is_too_slow(chosen, pace, expected):
    assert chosen({"random": 0.02, "learned": pace}, trained=True) == expected
