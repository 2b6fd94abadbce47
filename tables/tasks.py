"""The Celery task that stores the replay of a game that is over."""

from celery import shared_task

from variants.turns import TURN_SECONDS


@shared_task
def keep_frames(replay_id: int) -> None:
    from tables.review import replays

    replays.keep_frames(replay_id, TURN_SECONDS)
