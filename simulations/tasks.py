from celery import shared_task


@shared_task
def play_chunk(chunk_id: int) -> None:
    from simulations.jobs import work_on

    work_on(chunk_id)
