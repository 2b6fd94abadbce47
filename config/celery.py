import os

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# Django's system checks would load every page into a worker, which serves none.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("playbench")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Celery's current app is per thread. Views run in other threads, which get the default one.
app.set_default()


# Connected here, since a pool's process that is spawned, as on macOS, inherits no handler.
@signals.worker_process_init.connect
def _process_started(**_: object) -> None:
    from config.workers import pool_processes

    pool_processes.started()
    signals.task_prerun.connect(pool_processes.task_began, weak=False)
    signals.task_postrun.connect(pool_processes.task_ended, weak=False)
