"""A form's rows, settings and uploads, read once and kept while its templates are edited."""

import threading
from collections import OrderedDict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from rules.drawing.art import plain_faces
from rules.drawing.faces import Face
from rules.drawing.files import FILES, read_files
from rules.drawing.sizes import has_card_size
from rules.drawing.templates.comments import with_comments_of
from rules.drawing.templates.dressing import Dresser
from rules.drawing.templates.effort import require_quick_dresser
from rules.drawing.templates.following import suited
from rules.drawing.templates.guessing import guessed
from rules.drawing.templates.model import MAX_NAMED, Templates
from rules.drawing.templates.placing import cells_in
from rules.drawing.templates.text import TEMPLATES, read_templates, write_templates
from rules.fields import Settings
from rules.rulesets import Ruleset

# A deck of 1,000 cards takes a few megabytes. One that has gone is sent and read again.
MOST_KEPT = 12
_LONGEST_VALUE = 80


@dataclass(frozen=True)
class Deck:
    # The templates of the version that the form starts from.
    before: str
    # With those templates, or with the guess that a new list gets in their place.
    ruleset: Ruleset
    _plain: dict[str, Face] = field(default_factory=dict)

    @cached_property
    def dresser(self) -> Dresser:
        return Dresser.of(self.ruleset)

    @cached_property
    def guess(self) -> Templates:
        return guessed(self.ruleset, "classic")

    def stored(self, typed: str) -> str:
        """Returns the templates that a save would store, if the form held these."""
        return self.ruleset.text(TEMPLATES) if typed == self.before else typed

    def written(self, templates: Templates, old: str) -> str:
        """Returns the text for the form after a visual edit. Raises Refused if it is too long."""
        text = with_comments_of(old, write_templates(templates))
        if self.stored(text) != text:
            # The version's own text would be given the guess again.
            text += "\n# The list's new columns are left out on purpose."
        return TEMPLATES.checked(text)

    def require_quick(self, typed: str) -> None:
        if typed != self.before:
            require_quick_dresser(replace(self.dresser, templates=read_templates(typed)))

    def with_templates(self, text: str) -> Ruleset:
        return replace(self.ruleset, texts={**self.ruleset.texts, TEMPLATES.name: text})

    def followed(self, earlier: "Deck", text: str) -> str:
        """Gives edited templates the columns that have come since, as a save does for others."""
        return suited(earlier.with_templates(text), self.with_templates(text)).text(TEMPLATES)

    def plain(self, keys: Iterable[str]) -> dict[str, Face]:
        """Returns the game's own faces with these keys. A game only yields them all in turn."""
        if wanted := set(keys) - self._plain.keys():
            for face in plain_faces(self.ruleset):
                if face.key in wanted:
                    self._plain[face.key] = face
                    wanted.remove(face.key)
                if not wanted:
                    break
        return self._plain

    def described(self) -> dict[str, Any]:
        cards, files = self.dresser.cards, read_files(self.ruleset.text(FILES))
        every = (each for columns in self.dresser.columns.values() for each in columns)
        columns = {each.key: each for each in every if each.role != "note"}
        values = {key: list(dict.fromkeys(cells_in(key, cards))) for key in columns}
        values["deck"] = list(dict.fromkeys(card.deck for card in cards))
        values["sheet"] = list(dict.fromkeys(card.sheet for card in cards))
        listed = [{"key": k, "heading": c.heading, "use": c.role} for k, c in columns.items()] + [
            {"key": key, "heading": key.capitalize(), "use": "deck"}
            for key in ("deck", "sheet")
            if key not in columns and values[key][1:]
        ]
        return {
            "cards": [{"key": card.face, "title": card.cells["name"]} for card in cards],
            "columns": listed,
            "values": [
                (key, cells)
                for key, cells in values.items()
                if 0 < len(cells) <= MAX_NAMED and max(map(len, cells)) <= _LONGEST_VALUE
            ],
            "settings": [
                name
                for name, value in self.ruleset.settings
                if type(value) in (int, float) and name not in (*Settings.model_fields, *columns)
            ],
            "fonts": sorted({file.style.family or file.name for file in files if file.style}),
            "pictures": [file.name for file in files if not file.style],
            "sized": has_card_size(self.ruleset.settings),
            "plain": not self.ruleset.text(TEMPLATES),
        }


_kept: OrderedDict[Hashable, Deck] = OrderedDict()
_lock = threading.Lock()


def keep(key: Hashable, deck: Deck) -> None:
    with _lock:
        _kept[key] = deck
        if len(_kept) > MOST_KEPT:
            _kept.popitem(last=False)


def kept(key: Hashable) -> Deck | None:
    with _lock:
        if key in _kept:
            _kept.move_to_end(key)
        return _kept.get(key)
