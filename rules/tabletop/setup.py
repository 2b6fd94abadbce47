"""A ruleset's cards and settings, made once and shared by all its games."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules.drawing.plain_faces import back_key, deck_color
from rules.engine.rng import Rng
from rules.engine.state import Setup
from rules.fields import as_text
from rules.problems import quoted, suggestion
from rules.rulesets import Ruleset
from rules.sheets.sheet import face_key, row_keys
from rules.tabletop.adapter import Running
from rules.tabletop.author_state import AuthorState
from rules.tabletop.cards import Card, CardRow
from rules.tabletop.moves import Numbering


@dataclass(frozen=True)
class Design:
    """One row of a card sheet, with the face, deck and back that all its copies share."""

    sheet: str
    row: CardRow
    face: str
    deck: str
    back: str
    deck_color: str

    def figures(self) -> dict[str, str]:
        """Returns the non-empty values of the columns that the game adds to CardRow, as text."""
        cells = {name: value for name, value in self.row if name not in CardRow.model_fields}
        return {name: as_text(value) for name, value in cells.items() if value not in ("", ())}


def designs(ruleset: Ruleset) -> Iterator[Design]:
    decks: dict[str, int] = {}
    for sheet in ruleset.game.sheets:
        rows = ruleset.rows(sheet.name, CardRow)
        usual = ruleset.game.name if len(ruleset.game.sheets) == 1 else sheet.name.capitalize()
        for row, key in zip(rows, row_keys(row.name for row in rows), strict=True):
            deck = row.deck or usual
            number = decks.setdefault(deck, len(decks))
            back = back_key(deck) if number else "back"
            yield Design(sheet.name, row, face_key(sheet.name, key), deck, back, deck_color(number))


class Kit(Setup):
    """The Setup of an author's game: its cards, settings and move numbers."""

    def __init__(self, ruleset: Ruleset, players: int, rules: type[AuthorState]) -> None:
        self.players, self.rules, self.settings = players, rules, ruleset.settings
        self.metrics = [metric.name for metric in ruleset.game.metrics]
        self.numbering = Numbering(rules)
        self.cards: list[Card] = []
        self._sheets: dict[str, list[Card]] = {sheet.name: [] for sheet in ruleset.game.sheets}
        # Cards are numbered deck by deck, so the order of the backs in a sorted hand tells nothing.
        for component, design in sorted(enumerate(designs(ruleset)), key=lambda pair: pair[1].back):
            row = design.row
            lines = [f"{name} {value}" for name, value in design.figures().items()]
            for number in range(len(self.cards), len(self.cards) + row.copies):
                shown = {"piece": f"card-{number}", "face": design.face, "back": design.back}
                words = {"name": row.name, "lines": [*filter(None, [row.text, *lines])]}
                self.cards.append(Card(row, number, component, shown | words))
                self._sheets[design.sheet].append(self.cards[-1])

    def cards_of(self, sheet: str) -> list[Card]:
        if sheet not in self._sheets:
            raise ValueError(
                f"There is no sheet {quoted(sheet)}. {suggestion(sheet, self._sheets)}"
            )
        return self._sheets[sheet].copy()

    def start(self, rng: Rng, events: list[dict[str, Any]] | None) -> Running:
        game = Running(self, rng, events)
        game.unseen = set(self.cards)
        game.rules.setup()
        return game
