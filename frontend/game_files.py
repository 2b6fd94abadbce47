"""Serves each outside game's static folder, and nothing else of it, under games/SLUG."""

from typing import Any

from django.contrib.staticfiles.finders import FileSystemFinder
from django.core.files.storage import FileSystemStorage

from rules.loading.registry import games


class GameFinder(FileSystemFinder):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.locations, self.storages = [], {}
        for slug, game in games().items():
            if game.static_folder:
                prefix, root = f"games/{slug}", str(game.static_folder)
                self.locations.append((prefix, root))
                self.storages[root] = FileSystemStorage(root)
                self.storages[root].prefix = prefix
