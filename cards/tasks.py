from celery import shared_task


@shared_task
def draw_version(rendering_id: int) -> None:
    from cards.renderings import draw

    draw(rendering_id)


@shared_task
def draw_layout(drawing_id: int) -> None:
    from cards.layouts import draw

    draw(drawing_id)
