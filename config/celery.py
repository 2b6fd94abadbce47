import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# The checks would load every page into a worker, which serves none.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("playbench")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Views run in threads, and a thread knows only the default app.
app.set_default()
