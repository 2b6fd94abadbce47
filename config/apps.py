from django.apps import AppConfig
from django.contrib.admin import apps as admin


class Config(AppConfig):
    name = "config"
    default = True

    def ready(self) -> None:
        import config.celery  # noqa: F401 (or tasks would go to Celery's default broker)


class Admin(admin.AdminConfig):
    default = False
    default_site = "config.admin_site.AdminSite"
