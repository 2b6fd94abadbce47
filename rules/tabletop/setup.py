"""A ruleset's cards and settings, made once and shared by all its games."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any

from rules.bots.allies import Allies
from rules.drawing.templates.showing import sides_of
from rules.engine.rng import Rng
from rules.engine.state import Setup
from rules.problems import quoted, suggestion
from rules.rulesets import Ruleset
from rules.tabletop.author_state import AuthorState
from rules.tabletop.course.adapter import Running
from rules.tabletop.course.effects import pausing_methods
from rules.tabletop.designs import Design
from rules.tabletop.knowing.knowledge import Catalog
from rules.tabletop.parts.cards import Card, CardSides
from rules.tabletop.parts.moves import Numbering
from rules.tabletop.pictures import picture_key


def _sides(ruleset: Ruleset, designs: list[Design]) -> list[CardSides]:
    """Backs are named after their first deck, so a redeal sorts them alike under any template."""
    dressed, names, found = sides_of(ruleset), dict[str, str](), []
    for design in designs:
        up, down = design.shown(), design.shown_down()
        if sides := dressed.get(design.face):
            up, down = sides.front(up), sides.back(down)
        if down["back"] not in names:
            is_taken = design.back in names.values()
            names[down["back"]] = f"{design.back}\n{len(names)}" if is_taken else design.back
        found.append(CardSides(up, down, names[down["back"]]))
    return found


class Kit(Setup):
    """The Setup of an author's game: its cards, settings and move numbers."""

    def __init__(
        self,
        ruleset: Ruleset,
        players: int,
        rules: type[AuthorState],
        designs: Iterable[Design],
        pictures: Collection[str],
        show_known: bool | None,
    ) -> None:
        self.players, self.rules, self.settings = players, rules, ruleset.settings
        self.metrics = [metric.name for metric in ruleset.game.metrics]
        self.teams, self.draws = ruleset.game.teams(ruleset, players), ruleset.game.draws
        self.numbering, self.pausing = Numbering(rules), pausing_methods(rules)
        self.cards: list[Card] = []
        self._pictures, self.show_known = pictures, show_known
        self._sheets: dict[str, list[Card]] = {sheet.name: [] for sheet in ruleset.game.sheets}
        # Each seat's set of a sheet that is among `own_decks`.
        self._sets: defaultdict[tuple[str, int], list[Card]] = defaultdict(list)
        # A card's kind is the number of its first copy.
        kinds: list[int] = []
        designs = list(designs)
        sides = _sides(ruleset, designs)
        # Cards are numbered deck by deck, whatever their templates, so those change no deal.
        for component, design in sorted(enumerate(designs), key=lambda pair: pair[1].back):
            for seat in range(players if design.own else 1):
                numbers = range(len(self.cards), len(self.cards) + design.row.copies)
                copies = [Card(design.row, n, component, sides[component]) for n in numbers]
                kinds += [numbers.start] * len(copies)
                self.cards += copies
                self._sheets[design.sheet] += copies
                if design.own:
                    self._sets[design.sheet, seat] += copies
        self.component_named = {card.name: card._component for card in reversed(self.cards)}
        backs: dict[str, int] = {}
        decks = [backs.setdefault(card._back, len(backs)) for card in self.cards]
        self.catalog = Catalog(kinds, decks)

    def cards_of(self, sheet: str, owner: int | None) -> list[Card]:
        if sheet not in self._sheets:
            raise ValueError(
                f"There is no sheet {quoted(sheet)}. {suggestion(sheet, self._sheets)}"
            )
        if owner is None or not self._sheets[sheet]:
            return self._sheets[sheet].copy()
        if (sheet, owner) not in self._sets:
            raise ValueError(f'To give each player a set, add own_decks=["{sheet}"] to the Game.')
        return self._sets[sheet, owner].copy()

    def picture_face(self, file: str) -> str:
        if file not in self._pictures:
            hint = suggestion(file, self._pictures) if self._pictures else ""
            raise ValueError(f"{quoted(file)} is not among the Game's pictures. {hint}".strip())
        return picture_key(file)

    @cached_property
    def cooperative(self) -> bool:
        """Whether bots should play for a common goal, declared or not."""
        return len(self.teams) == 1 if self.teams else self.players == 1 or self.allies.cooperative

    @cached_property
    def allies(self) -> Allies:
        return Allies(self)

    def start(self, rng: Rng, events: list[dict[str, Any]] | None) -> Running:
        game = Running(self, rng, events)
        game.unseen = set(self.cards)
        game.begin()
        return game
