"""What a job does when chunks come twice, late or never. The test stands in for the worker."""

import pytest
from django.utils import timezone

from rules.registry import game_named
from simulations import jobs, local, reports
from simulations.models import Chunk
from simulations.plans import make_plan
from variants.leases import MAX_ATTEMPTS


@pytest.fixture
def job(owner, version):
    return jobs.queue(owner, [version], 2, 500, ["random"], 3)


def finish(job, times=1):
    while chunk := job.chunks.last():
        for _ in range(times):
            jobs.work_on(chunk.pk)
    job.refresh_from_db()


def assert_whole(job, version):
    plan = make_plan([("any", version.ruleset)], 2, 500, ["random"], 3)
    [expected] = reports.reports(plan, local.play(plan))
    assert job.status == "done"
    assert all(job.reports[0][key] == expected[key] for key in ("games", "moves", "metrics"))


def test_a_chunk_delivered_twice_counts_once(job, version):
    finish(job, times=2)
    assert_whole(job, version)


def test_a_chunk_played_by_two_workers_counts_once(job, version, monkeypatch):
    merge = jobs._merge
    monkeypatch.setattr(jobs, "_merge", lambda *played: (merge(*played), merge(*played)))
    finish(job)
    assert_whole(job, version)


def test_only_a_few_chunks_are_queued_and_only_on_commit(
    owner, version, settings, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks() as messages:
        job = jobs.queue(owner, [version], 2, 10**8, ["random"], 1)
    assert len(messages) == job.chunks.count() == settings.CHUNKS_AHEAD


def test_a_retry_goes_on_from_the_cancel(job, version):
    jobs.work_on(job.chunks.first().pk)
    assert jobs.cancel(job)
    jobs.work_on(job.chunks.first().pk)
    job.refresh_from_db()
    assert (job.status, job.seeds_done) == ("cancelled", jobs.FIRST_CHUNK)
    assert jobs.retry(job)
    finish(job)
    assert_whole(job, version)
    assert not jobs.cancel(job)
    assert not jobs.retry(job)


def die_on(chunk):
    row = Chunk.objects.filter(pk=chunk.pk)
    assert row.take()
    row.update(lease_until=timezone.now())


def test_a_dead_workers_chunk_is_sent_again(job, version, django_capture_on_commit_callbacks):
    die_on(job.chunks.first())
    with django_capture_on_commit_callbacks() as messages:
        jobs.sweep()
        jobs.sweep()
    assert len(messages) == 1
    finish(job)
    assert_whole(job, version)


def test_a_chunk_that_keeps_killing_workers_fails_its_job(job):
    for _ in range(MAX_ATTEMPTS):
        die_on(job.chunks.first())
        jobs.sweep()
    job.refresh_from_db()
    assert (job.status, job.error) == ("failed", "Workers kept stopping on 2 seeds from 0.")


def test_a_job_never_pools_two_revisions_of_the_rules(job, monkeypatch):
    monkeypatch.setattr(game_named("shape-duel"), "revision", 99)
    jobs.work_on(job.chunks.first().pk)
    job.refresh_from_db()
    assert job.status == "failed"
    assert "rules have changed" in job.error
