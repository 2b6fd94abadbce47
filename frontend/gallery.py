"""A written game's starters, as the page New game shows them."""

from base64 import b64encode
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from frontend.faces import faces_of
from frontend.shelves import Shelf, players_in_words
from rules.drawing.icons import icon_code, icon_svg
from rules.drawing.piece_faces import TOKEN
from rules.texts import RULES
from rules.written_game import Starter, WrittenGame
from variants.models import Version

FACES_SHOWN = 3


class Preset(NamedTuple):
    starter: Starter
    version: Version


@dataclass
class Offer:
    """One game of the gallery. Most have a single draft, and the last draft stands for them all."""

    drafts: list[Preset]

    @property
    def starter(self) -> Starter:
        return self.drafts[-1].starter

    @property
    def version(self) -> Version:
        return self.drafts[-1].version

    @property
    def summary(self) -> str:
        """Returns the preset's summary, less the title that it may open with."""
        opening, colon, rest = self.version.note.partition(": ")
        if colon and opening.startswith(self.starter.title):
            return rest[:1].upper() + rest[1:]
        return self.version.note

    @property
    def players(self) -> str:
        return players_in_words(self.version.game) if self.version.game else ""

    @property
    def lines(self) -> int:
        return len(self.version.data["texts"][RULES].splitlines())

    @cached_property
    def icon(self) -> str:
        """Returns a data URL of its emoji, drawn as on cards. A device may lack the font."""
        svg = icon_svg(icon_code(self.starter.icon))
        return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"

    @cached_property
    def art(self) -> list[dict[str, Any]]:
        """Its faces, once all of them are painted. Reading this queues them, and no later ones."""
        keys = [face["key"] for face in self.version.rendering.faces]
        shown = [keys.index(key) for key in self.starter.shows if key in keys]
        shown = shown or list(range(len(keys)))[:FACES_SHOWN]
        # The keys are known only once a worker has begun.
        needed = max(shown, default=0) + 1
        faces = faces_of(self.version, count=needed)
        if len(faces) < needed:
            return []
        return [faces[n] | {"is_token": faces[n]["width"] == TOKEN} for n in shown]

    @property
    def is_drawing(self) -> bool:
        return not self.art and self.version.rendering.pending


def gallery(shelf: Shelf) -> dict[str, list[Offer]]:
    """Returns the context of parts/gallery.html."""
    assert isinstance(shelf.game, WrittenGame)
    versions = {version.variant.name: version for version in shelf.presets}
    by_title: dict[str, list[Preset]] = {}
    for name, starter in shelf.game.starters.items():
        if name in versions:
            by_title.setdefault(starter.title, []).append(Preset(starter, versions[name]))
    offers = [Offer(drafts) for drafts in by_title.values()]
    return {"offers": offers, "drawing": [offer for offer in offers if offer.is_drawing]}
