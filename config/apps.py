from django.apps import AppConfig


class Config(AppConfig):
    name = "config"

    def ready(self) -> None:
        import config.celery  # noqa: F401 (or tasks would go to Celery's default broker)
