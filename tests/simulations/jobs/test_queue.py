"""What a job does when chunks come twice, late or never. The test stands in for the worker."""

from datetime import timedelta

import pytest
from django.utils import timezone

from rules.loading.registry import game_named
from rules.problems import Refused
from simulations import local
from simulations.downloads.csv_files import unpack_rows
from simulations.jobs import queue, worker
from simulations.models import Chunk, ChunkQuerySet, Job
from simulations.play.plans import make_plan
from simulations.reports import build
from simulations.studies import Options, make_study
from tests.simulations.jobs.worker import finish, without_seconds
from variants.leases import MAX_ATTEMPTS
from variants.presets import preset_version


@pytest.fixture
def job(owner, version):
    return queue.submit(owner, [version], 2, 500, ["random"], 3)


def assert_whole(job, version):
    plan = make_plan([("any", version.ruleset)], 2, 500, ["random"], 3)
    [expected] = build.reports(plan, local.play(plan))
    assert job.status == "done"
    assert all(
        job.reports[0][key] == expected[key] for key in ("games", "moves", "metrics", "examples")
    )
    assert job.seeds_done == sum(unpack_rows(e.packed).shape[1] for e in job.kept_rows.all()) == 500


def test_a_chunk_delivered_twice_counts_once(job, version):
    finish(job, times=2)
    assert_whole(job, version)


def test_a_chunk_played_by_two_workers_counts_once(job, version, monkeypatch):
    merge = worker.merge
    monkeypatch.setattr(worker, "merge", lambda *played: (merge(*played), merge(*played)))
    finish(job)
    assert_whole(job, version)


def test_only_a_few_chunks_are_queued_and_only_on_commit(
    owner, version, settings, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks() as messages:
        job = queue.submit(owner, [version], 2, 10**8, ["random"], 1)
    assert len(messages) == job.chunks.count() == settings.CHUNKS_AHEAD


def test_a_retry_goes_on_from_the_cancel(job, version):
    queue.work_on(job.chunks.first().pk)
    assert queue.cancel(job)
    queue.work_on(job.chunks.first().pk)
    job.refresh_from_db()
    assert (job.status, job.seeds_done) == ("cancelled", queue.FIRST_CHUNK)
    assert queue.retry(job)
    finish(job)
    assert_whole(job, version)
    assert not queue.cancel(job)
    assert not queue.retry(job)


def die_on(chunk):
    row = Chunk.objects.filter(pk=chunk.pk)
    assert row.take()
    row.update(lease_until=timezone.now())


def test_a_dead_workers_chunk_is_sent_again(job, version, django_capture_on_commit_callbacks):
    die_on(job.chunks.first())
    with django_capture_on_commit_callbacks() as messages:
        queue.recover()
        queue.recover()
    assert len(messages) == 1
    finish(job)
    assert_whole(job, version)


def test_a_chunk_that_keeps_killing_workers_fails_its_job(job):
    for _ in range(MAX_ATTEMPTS):
        die_on(job.chunks.first())
        queue.recover()
    job.refresh_from_db()
    assert (job.status, job.error) == ("failed", "Workers kept stopping on 2 seeds from 0.")


def test_a_job_never_pools_two_revisions_of_the_rules(job, monkeypatch):
    monkeypatch.setattr(game_named("shape-duel"), "revision", 99)
    queue.work_on(job.chunks.first().pk)
    job.refresh_from_db()
    assert job.status == "failed"
    assert "rules have changed" in job.error


def test_a_chunk_that_overruns_gives_its_other_seeds_back(job, version, monkeypatch):
    monkeypatch.setattr(worker, "OVERRUN_SECONDS", 0)
    queue.work_on(job.chunks.first().pk)
    assert job.chunks.filter(first=1, count=1).exists()
    monkeypatch.undo()
    finish(job)
    assert_whole(job, version)


def test_a_slow_game_keeps_its_lease_and_hears_of_a_cancel(owner, monkeypatch):
    job = queue.submit(
        owner, [preset_version(game_named("finger-food"), "standard")], 2, 1, ["mcts:100000"], 3
    )
    renew, renewals = ChunkQuerySet.renew, []

    def cancel_at_the_second(chunks):
        renewals.append(renew(chunks))
        return len(renewals) < 2 or not queue.cancel(job)

    monkeypatch.setattr(worker, "LEASE", timedelta(0))
    monkeypatch.setattr(ChunkQuerySet, "renew", cancel_at_the_second)
    finish(job)
    # Python drops what a signal raises inside a finalizer. The next pulse then finds no lease.
    assert (renewals.count(True), job.status, job.seeds_done) == (2, "cancelled", 0)


def test_a_small_job_needs_one_turn_in_the_queue(job, version, monkeypatch):
    monkeypatch.setattr(worker, "CHUNK_SECONDS", 600)
    worker.Turn().take(job.chunks.first().pk)
    job.refresh_from_db()
    assert_whole(job, version)


def test_a_search_survives_a_death_at_every_step_and_ends_as_on_the_command_line(owner, version):
    options = Options(["turns=3"], ["characters.age=1..49", "stack_size=1..3"], trials=15)
    job = queue.submit(owner, [version], 2, 20, ["random"], 3, "tune", options)
    while chunk := job.chunks.last():
        if chunk.run is None:
            die_on(chunk)
            queue.recover()
        for _ in range(2):
            queue.work_on(chunk.pk)
    job.refresh_from_db()
    plan = make_plan([(str(version), version.ruleset)], 2, 20, ["random"], 3)
    alone = local.carry_out(make_study("tune", plan, options))
    assert (job.status, len(job.result["trials"]), job.runs.count()) == ("done", 15, 0)
    assert job.result == alone.result
    assert without_seconds(job.reports) == without_seconds(alone.reports)


def test_the_time_left_follows_the_pace_since_the_last_retry(job):
    assert job.seconds_left is None
    job.status, job.started = "running", timezone.now() - timedelta(hours=1)
    job.seeds_before, job.seeds_done = 200, 300
    assert job.seconds_left == pytest.approx(7200, rel=0.01)


def test_a_designer_has_only_so_many_jobs_under_way(job, owner, version, monkeypatch):
    monkeypatch.setattr(queue, "MAX_ACTIVE_JOBS", 1)
    with pytest.raises(Refused, match="1 jobs under way"):
        queue.submit(owner, [version], 2, 5, ["random"], 1)
    queue.cancel(job)
    assert queue.submit(owner, [version], 2, 5, ["random"], 1).active


def test_a_retry_needs_room_too(job, owner, version, monkeypatch, client):
    monkeypatch.setattr(queue, "MAX_ACTIVE_JOBS", 1)
    queue.cancel(job)
    queue.submit(owner, [version], 2, 5, ["random"], 1)
    client.force_login(owner)
    assert "1 jobs under way" in client.post(f"/api/v1/simulations/{job.pk}/retry").json()["detail"]
    page = client.post(f"{job.get_absolute_url()}retry/", follow=True)
    assert "1 jobs under way" in page.text
    job.refresh_from_db()
    assert job.status == "cancelled"


def test_designers_take_turns_however_many_jobs_one_has(owner, stranger, version, monkeypatch):
    monkeypatch.setattr(worker, "CHUNK_SECONDS", 0)
    queued = [
        queue.submit(each, [version], 2, 500, ["random"], 3) for each in [*[owner] * 3, stranger]
    ]
    served = []
    for _ in range(6):
        worker.Turn().take(Chunk.objects.order_by("pk").first().pk)
        served.append(queued.index(Job.objects.filter(served__isnull=False).latest("served")))
    assert served == [0, 3, 1, 3, 2, 3]


def test_a_message_whose_chunk_is_gone_serves_only_a_new_job(job, monkeypatch):
    monkeypatch.setattr(worker, "CHUNK_SECONDS", 0)
    gone = job.chunks.first().pk
    queue.work_on(gone)
    worker.Turn().take(gone)
    Job.objects.update(created=timezone.now() - worker.NEW_JOB)
    worker.Turn().take(gone)
    assert Job.objects.get().seeds_done == 2 * queue.FIRST_CHUNK
