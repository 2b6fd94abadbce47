from celery import shared_task

from variants.turns import TURN_SECONDS


@shared_task
def draw_version(rendering_id: int) -> None:
    from cards.jobs.renderings import draw

    draw(rendering_id, TURN_SECONDS)


@shared_task
def draw_layout(drawing_id: int) -> None:
    from cards.jobs.layouts import draw

    draw(drawing_id, TURN_SECONDS)


@shared_task
def make_export(export_id: int) -> None:
    from cards.jobs.exports import make

    make(export_id, TURN_SECONDS)


@shared_task
def draw_preview(preview_id: int) -> None:
    from cards.jobs.previews import draw

    draw(preview_id)


@shared_task
def clear_files() -> None:
    from cards.jobs.clearing import clear_images
    from variants.uploads import clear_unused

    clear_images()
    clear_unused()
