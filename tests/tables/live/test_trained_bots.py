"""Bots that learn, at tables: they are trained elsewhere, and remember what the log holds."""

import json

import pytest

from rules import timed_bots
from rules.bots.learning.training import train
from rules.bots.learning.weights import Weights
from rules.bots.lessons import Lesson
from rules.games.workshop.game import GAME
from rules.rulesets import preset
from rules.timed_bots import Trained
from simulations.jobs import queue
from simulations.models import Job, Purpose
from tables.live import bot_pool, bot_process, trained
from tables.log.lines import Step, built
from tables.models import Table
from tests.players import play, seated
from variants import trained_bots


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
@pytest.mark.parametrize("bot", ["learned", "guided:10"])
def test_a_stand_in_plays_until_the_training_that_the_seat_asked_for_is_kept(
    in_process, monkeypatch, bot
):
    sent, answer = [], bot_pool._answer

    async def noted(pool, work, *task):
        sent.append(task[-1])
        return await answer(pool, work, *task)

    monkeypatch.setattr(bot_pool, "_answer", noted)
    monkeypatch.setattr(trained, "SECONDS_BETWEEN_LOOKS", 0)
    code, _, players = seated([in_process] * 2, "workshop:draft", [bot])
    version = Table.objects.get(code=code).version
    assert Job.objects.get(purpose=Purpose.TABLES).players == 3
    play(*players, moves=6)
    assert set(sent) == {None}
    kept = trained_bots.keep(Lesson(version.ruleset, 3), train(version.ruleset, 3, effort=0.005))
    assert play(*players)["status"] == "finished"
    assert sent[-1] == (kept.key, kept.weights)
    assert Job.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_seat_that_is_handed_to_the_hard_bot_asks_for_training(in_process):
    code = in_process.open_table("high-card", ["human", "human", "mcts:2000"])
    assert not Job.objects.exists()
    in_process.host(code, "seat", seat=1, to="guided:2000")
    assert Job.objects.get().purpose == Purpose.TABLES


@pytest.mark.django_db(transaction=True)
def test_a_table_leaves_a_short_training_for_the_whole_one_and_lets_it_be_cancelled(
    in_process, monkeypatch
):
    monkeypatch.setattr(trained, "SECONDS_BETWEEN_LOOKS", 0)
    table = Table.objects.get(code=in_process.open_table("high-card", ["human", "guided"]))
    watch = trained.WeightsWatch()
    watch.look(table)
    queue.cancel(Job.objects.get())
    for effort in (0.25, 1):
        assert watch.is_due()
        watch.look(table)
        kept = trained_bots.keep(Lesson(table.version.ruleset, 2, effort=effort), Weights())
        watch.look(table)
        assert watch.found.key == kept.key
    assert not watch.is_due()
    assert Job.objects.count() == 1


def test_a_bot_remembers_only_the_moves_that_stand(monkeypatch):
    ruleset, memories = preset(GAME, "deck-builder"), []
    setup, weights = ruleset.prepare(2), Trained("key", json.dumps(Weights().to_data()))

    def remembered(state, seat, bot, seconds):
        deeds = [memory.deeds for memory in bot.memories]
        memories.append([sum(each.values[at] for at in range(each.count)) for each in deeds])

    monkeypatch.setattr(bot_process, "timed_move", remembered)
    monkeypatch.setattr(timed_bots, "_told", {})
    line = (Step(0, "ab" * 16),)
    for seq in range(1, 15):
        state = built(setup, line)
        line += (Step(seq, "", state.seat, state.legal_moves(state.seat)[0]),)
    lines = [line[:4], line, (*line[:9], Step(15, "cd" * 16)), line[:1]]
    for each in lines:
        bot_process.search(ruleset.to_data(), 2, each, 0, "learned", 1, weights)
    made = [[step.seat for step in each if not step.seed] for each in lines]
    assert memories == [[seats.count(0), seats.count(1)] for seats in made]
