"""How a job trains its bots, keeps them and holds on to their revisions."""

from dataclasses import replace

import pytest

from rules.bots.learning.weights import Weights
from rules.bots.lessons import Lesson
from rules.bots.table import BOTS
from simulations import local
from simulations.jobs import queue, training_steps
from simulations.jobs import trainings as job_trainings
from simulations.models import Chunk, Job, Purpose
from simulations.play.plans import make_plan
from simulations.studies import Options, make_study
from simulations.wording import played
from tests.rules.games.workshop.written import FAULTY_CARDS, shop
from tests.simulations.jobs.test_queue import die_on
from tests.simulations.jobs.worker import finish, without_seconds
from variants import trained_bots
from variants.models import TrainedBot
from variants.versions import create_variant

pytestmark = pytest.mark.usefixtures("trainings")


@pytest.fixture
def old(owner):
    return create_variant(owner, "Shop", shop())


@pytest.fixture
def new(owner, old):
    return create_variant(owner, "Longer", old.ruleset.changed({"goal": 7}), "", old)


def submit(*versions, bots=("learned",), seed=3, **more):
    return queue.submit(versions[0].author, versions, 2, 20, bots, seed, **more)


def weights_for(version, players):
    bot = trained_bots.kept_for(version, players)
    return bot and trained_bots.weights_in(bot)


def alone(*versions, kind="simulation", options=None):
    plan = make_plan([(str(each), each.ruleset) for each in versions], 2, 20, ["learned"], 3)
    return local.carry_out(make_study(kind, plan, options or Options()))


@pytest.mark.slow
def test_a_training_that_is_cut_killed_and_cancelled_gives_the_command_lines_report(
    old, monkeypatch, designer
):
    monkeypatch.setattr(training_steps, "STINT_SECONDS", 0)
    job, shown, checkpoints = submit(old), [], set()
    while chunk := job.chunks.exclude(lease_until=None).first():
        if chunk.training:
            shown.append(designer.get(f"/api/v1/simulations/{job.pk}").json()["training"])
            page = designer.get(job.get_absolute_url()).text
            assert f"Training the bot: {shown[-1]:.0%}" in page
            checkpoints.add(chunk.training.checkpoint)
            die_on(chunk)
            queue.recover()
            assert queue.cancel(job)
            assert designer.get(f"/api/v1/simulations/{job.pk}").json()["training"] is None
            assert queue.retry(job)
            for each in job.chunks.filter(training=None):
                queue.work_on(each.pk)
        for _ in range(2):
            queue.work_on(chunk.pk)
    job.refresh_from_db()
    assert (job.status, job.training, shown[0]) == ("done", None, 0)
    assert len(shown) > 1
    # No step is done twice, though the progress stands still during a trial.
    assert (shown, len(checkpoints)) == (sorted(shown), len(shown))
    assert shown[-1] > 0.5
    assert without_seconds(job.reports) == without_seconds(alone(old).reports)
    assert job.reports[0]["bot_revisions"] == {"learned": BOTS["learned"].revision}


def test_a_kept_bot_serves_any_seed_and_the_tables(old, trainings):
    first = finish(submit(old))
    again, other = finish(submit(old)), finish(submit(old, seed=4))
    assert (len(trainings), other.status) == (1, "done")
    assert without_seconds(again.reports) == without_seconds(first.reports)
    assert weights_for(old, 2) == queue.study_of(first).plan.weights(0)
    assert weights_for(old, 3) is None


@pytest.mark.slow
def test_both_sides_train_at_once_and_alike(old, new, trainings):
    job = submit(old, new)
    queue.work_on(job.chunks.first().pk)
    assert [str(each) for each in Chunk.objects.waiting()] == ["training the bot"] * 2
    assert finish(job).status == "done"
    finish(submit(old, new, go_on=True))
    assert trainings == [(None, 1)] * 2 + [(weights_for(old, 2), 1)] * 2


@pytest.mark.slow
def test_candidates_go_on_from_the_base_and_only_the_reported_stay(old, trainings, monkeypatch):
    monkeypatch.setattr(job_trainings, "SPARE_BOTS", 0)
    options = Options(["turns=1..99"], ["goal=3,4,7"])
    job = finish(submit(old, study="sweep", options=options))
    base = weights_for(old, 2)
    assert trainings[0] == (None, 1)
    assert trainings[1:] == [(base, 0.5)] * (len(trainings) - 1)
    assert TrainedBot.objects.count() == job.trainings.count() == 2 < len(trainings)
    assert job.result == alone(old, kind="sweep", options=options).result


@pytest.mark.slow
@pytest.mark.parametrize(
    ("study", "bots", "options", "trained"),
    [("players", ["learned"], Options(), 2), ("ladder", ["random"], Options(), 1)],
)
def test_other_studies_train_what_they_need(old, trainings, study, bots, options, trained):
    job = finish(submit(old, bots=bots, study=study, options=options))
    assert (job.status, len(trainings)) == ("done", trained)
    assert any("learned" in report["bots"] for report in job.reports)


@pytest.mark.slow
def test_a_fault_in_training_shows_its_line(owner, designer):
    job = finish(submit(create_variant(owner, "Faulty", shop(FAULTY_CARDS))))
    assert job.status == "failed"
    assert "Faulty v1 stopped while the bot was training" in job.error
    page = designer.get(job.get_absolute_url()).text
    assert "player.coins += 2 // card.cost" in page
    assert "#line=15" in page


def raise_revision(monkeypatch, bot):
    monkeypatch.setitem(BOTS, bot, replace(BOTS[bot], revision=99))


def test_a_job_never_pools_two_revisions_of_a_bot(old, monkeypatch):
    begun, unbegun, other = (submit(old, bots=[bot]) for bot in ("greedy", "greedy", "random"))
    for job in (begun, other):
        queue.work_on(job.chunks.first().pk)
    raise_revision(monkeypatch, "greedy")
    assert "An upgrade has changed how greedy would play" in finish(begun).error
    assert finish(unbegun).reports[0]["bot_revisions"] == unbegun.bot_revisions == {"greedy": 99}
    assert played(unbegun.reports[0]).endswith("seed 3, revision 99 of greedy")
    assert finish(other).status == "done"


def test_a_guided_job_holds_on_to_the_learners_revision_too(old):
    assert set(submit(old, bots=["guided:5"]).bot_revisions) == {"guided", "learned"}


@pytest.mark.slow
def test_replays_outlast_the_bots_revision(old, monkeypatch, designer, trainings):
    job = finish(submit(old))
    raise_revision(monkeypatch, "learned")
    page = f"{job.get_absolute_url()}games/{next(iter(job.replays))}/"
    assert designer.get(page, {"data": ""}).json()["result"]
    finish(submit(old))
    assert len(trainings) == 2


@pytest.mark.slow
def test_tables_ask_for_one_training_which_goes_on_from_the_last_version(
    owner, stranger, old, new, trainings
):
    finish(submit(old))
    for designer in (owner, stranger):
        trained_bots.ask_for_training(new, 2, designer)
    finish(Job.objects.get(purpose=Purpose.TABLES))
    assert trainings[1:] == [(weights_for(old, 2), 1)]
    assert weights_for(new, 2)
    trained_bots.ask_for_training(new, 2, owner)
    assert Job.objects.count() == 2


def test_a_shortened_training_does_not_satisfy_the_tables(owner, old):
    trained_bots.keep(Lesson(old.ruleset, 2, effort=0.25), Weights())
    trained_bots.ask_for_training(old, 2, owner)
    assert Job.objects.get().purpose == Purpose.TABLES


@pytest.mark.slow
def test_a_quick_simulation_chooses_in_a_worker_and_names_its_bot(
    owner, old, new, settings, designer, trainings
):
    settings.QUICK_SECONDS = 2
    finish(submit(old))
    job = queue.submit_quick(owner, [old, new], 2)
    assert "Choosing a bot" in designer.get(job.get_absolute_url()).text
    queue.work_on(job.chunks.get().pk)
    assert queue.submit_quick(owner, [old, new], 2) == job
    assert finish(job).status == "done"
    assert trainings[-2:] == [(weights_for(old, 2), job.effort)] * 2
    named = f"Played by {job.bots[0]}, the best bot that fits about 2 seconds"
    assert named in designer.get(job.get_absolute_url()).text
    assert [(each["bots"], each["games"]) for each in job.reports] == [(job.bots, job.games)] * 2


@pytest.mark.slow
def test_a_quick_simulation_of_faulty_rules_keeps_the_game(owner, old, settings):
    settings.QUICK_SECONDS = 10
    faulty = create_variant(owner, "Faulty", shop(FAULTY_CARDS), "", old)
    job = finish(queue.submit_quick(owner, [old, faulty], 2))
    assert (job.status, job.bots, list(job.replays)) == ("failed", ["random"], ["fault"])
