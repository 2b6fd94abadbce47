from celery import shared_task


@shared_task
def draw_version(rendering_id: int) -> None:
    from cards.renderings import draw

    draw(rendering_id)
