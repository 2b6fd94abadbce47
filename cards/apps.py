from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save


class CardsConfig(AppConfig):
    name = "cards"

    def ready(self) -> None:
        from cards.jobs.exports import export_deleted
        from cards.jobs.renderings import version_saved

        post_save.connect(version_saved, sender="variants.Version")
        post_delete.connect(export_deleted, sender="cards.Export")
