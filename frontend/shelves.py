"""The games as the home page and a game's page show them."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from django.contrib.staticfiles import finders
from django.templatetags.static import static

from frontend.faces import sample_faces
from rules.game import Game
from rules.loading.registry import games
from rules.written_game import WrittenGame
from variants.models import Version


@cache
def cover_of(slug: str) -> str:
    """Returns the URL of a built-in game's static cover picture, or "" for any other game."""
    path = f"boards/{slug}/cover.webp"
    return static(path) if finders.find(path) else ""


def players_in_words(game: Game) -> str:
    low, high = game.players
    return f"{low} to {high} players" if low < high else f"{low} player{'s' * (low > 1)}"


@dataclass
class Shelf:
    # The game that the standard preset plays.
    game: Game
    # The newest version of each preset, with the standard preset first.
    presets: list[Version]

    @property
    def standard(self) -> Version:
        return self.presets[0]

    @property
    def cover(self) -> str:
        return cover_of(self.game.slug)

    @cached_property
    def art(self) -> list[dict[str, Any]]:
        """Sample faces, for a game with no cover. Reading this queues them to be painted."""
        return sample_faces(self.standard)

    @property
    def players(self) -> str:
        return players_in_words(self.game)

    @property
    def has_starters(self) -> bool:
        """Says whether it is a way to make games, and no game itself."""
        return isinstance(self.game, WrittenGame) and bool(self.game.starters)

    @property
    def play_label(self) -> str:
        if not self.game.has_bots:
            return "Open a table"
        return "Play against bots" if self.game.usual_players > 1 else "Play"


def shelves(for_designer: bool) -> list[Shelf]:
    """Lists the games, outside ones first. Those may be unpublished, so only designers see them."""
    presets = Version.objects.filter(variant__owner=None).select_related("variant", "rendering")
    newest = {(each.variant.game, each.variant.name): each for each in presets.order_by("number")}
    found = []
    for game in games().values():
        names = sorted(game.presets, key=lambda name: name != game.standard_preset)
        versions = [newest[key] for name in names if (key := (game.slug, name)) in newest]
        if versions and (for_designer or cover_of(game.slug)):
            found.append(Shelf(versions[0].game or game, versions))
    # The fewer settings a game has, the better it is to begin with.
    return sorted(
        found,
        key=lambda s: (bool(s.cover), not s.game.has_bots, len(s.game.settings.model_fields)),
    )
