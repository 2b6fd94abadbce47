"""Stands in for the worker, where a test has no broker."""

from simulations.jobs import queue


def finish(job, times=1):
    while chunk := job.chunks.filter(lease_until__isnull=False).last():
        for _ in range(times):
            queue.work_on(chunk.pk)
    job.refresh_from_db()
    return job


def without_seconds(reports):
    return [{**report, "seconds": None} for report in reports]
