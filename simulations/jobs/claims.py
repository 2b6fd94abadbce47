"""Lets a worker change a job only while the chunk that it has worked on still counts."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from simulations.jobs.queue import locked
from simulations.models import Chunk, Job

# Keeps a chunk's lease during slow work, in which no query may run. It yields a function to call
# between the parts of that work, so that their sum does not pass for one slow game.
Working = Callable[[], AbstractContextManager[Callable[[], None]]]


class GivenUp(BaseException):
    """Abandons a chunk: its job was stopped, another worker finished it, or no slow place is free.

    A BaseException, since it is raised inside games too, and must not pass for a game's error.
    """


def holding(chunk: Chunk) -> Job:
    """Returns the chunk's job, locked."""
    job = locked(chunk.job_id)
    same_bots = job.bot_revisions == chunk.job.bot_revisions
    if not (job.active and same_bots and job.chunks.filter(pk=chunk.pk).exists()):
        raise GivenUp
    return job


def claim(chunk: Chunk) -> Job:
    """Deletes the chunk and returns its locked job, so that a chunk played twice counts once."""
    job = holding(chunk)
    job.chunks.filter(pk=chunk.pk).delete()
    return job
