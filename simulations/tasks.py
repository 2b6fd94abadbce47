from celery import shared_task


@shared_task
def play_chunk(chunk_id: int) -> None:
    from simulations.jobs.worker import Turn

    Turn().take(chunk_id)
