"""Names the traits of moves and sights, which are what the learned bot has weights for."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from statistics import fmean, pstdev
from typing import TYPE_CHECKING, Any

from rules.bots.learning.network import SORTINGS, Namer, Traits
from rules.bots.learning.weights import Weights
from rules.engine.reading import MINE, NO_CARD, Meaning, Sight

if TYPE_CHECKING:
    from rules.rulesets import Ruleset

# The trait of every move, and the sight that is always there.
EVERY = "always"
MAX_MOVE_TRAITS = 3000
MAX_SIGHT_TRAITS = 1000
MAX_COLUMNS = 12
# A column of words sorts the cards into kinds if it has at most so many.
MAX_KINDS = 16
# Of a move that names more cards or details, the rest are passed over.
MAX_GAPS = 4
_NO_TRAITS = ("name", "copies", "text", "art", "icon")

Named = Iterator[tuple[str, float]]


def cells_of(ruleset: "Ruleset") -> list[dict[str, Any]]:
    """Returns each component's cells by their columns."""
    rows = ruleset.game.component_rows(ruleset)
    return [dict(ruleset.sheets[row[0]][row[1]]) if row else {} for row in rows]


def _columns(cells: list[dict[str, Any]]) -> dict[str, list[Any]]:
    columns = defaultdict(list)
    for card in cells:
        for name, cell in card.items():
            if name not in _NO_TRAITS and isinstance(cell, int | float | str):
                columns[name].append(cell)
    return columns


def measures(ruleset: "Ruleset") -> dict[str, list[float]]:
    """Returns the mean and the spread of each column of numbers that tells cards apart."""
    found = {
        name: [fmean(cells), pstdev(cells)]
        for name, cells in _columns(cells_of(ruleset)).items()
        if len(set(cells)) > 1 and not any(isinstance(cell, str) for cell in cells)
    }
    return dict(list(found.items())[:MAX_COLUMNS])


def _sortings(cells: list[dict[str, Any]], measured: Mapping[str, list[float]]) -> list[str]:
    """Lists the columns of words that sort the cards into kinds, those with the fewest first."""
    found: dict[tuple[int, ...], str] = {}
    # A colour often says no more than the kind does.
    for name, column in sorted(_columns(cells).items(), key=lambda pair: pair[0] == "color"):
        kinds = list(dict.fromkeys(column))
        # A column that most cards leave empty, as one of rules, says no kind.
        filled = column.count("") <= len(column) / 2
        if filled and name not in measured and 1 < len(kinds) <= min(MAX_KINDS, len(column) / 2):
            found.setdefault(tuple(map(kinds.index, column)), name)
    return [found[places] for places in sorted(found, key=max)][:MAX_COLUMNS]


def _card_traits(
    cells: list[dict[str, Any]], measured: Mapping[str, list[float]], sorting: list[str]
) -> list[dict[str, float]]:
    """Gives each card its numbers, and its kinds, through which it shares what others teach."""
    return [
        {
            name: (card[name] - mean) / spread / 2
            for name, (mean, spread) in sorted(measured.items())
            if isinstance(card.get(name), int | float)
        }
        | {f"{name}={card[name]}"[:80]: 0.5 for name in sorting if name in card}
        for card in cells
    ]


class Names:
    """Numbers the traits. With room, it also takes in new ones."""

    def __init__(self, names: Iterable[str], room: int) -> None:
        self.index = {name: place for place, name in enumerate(dict.fromkeys([EVERY, *names]))}
        self.room = room

    def __len__(self) -> int:
        return len(self.index)

    def numbered(self, traits: Named) -> Traits:
        found, index = [], self.index
        for name, amount in traits:
            if name in index or len(index) < self.room:
                found.append((index.setdefault(name, len(index)), amount))
        return found


class TraitNamer(Namer):
    def __init__(self, ruleset: "Ruleset", weights: Weights, moves: Names, sights: Names) -> None:
        self.moves, self.sights = moves, sights
        self._names = [each.name for each in ruleset.game.components(ruleset)]
        self._cells, self._prices = cells_of(ruleset), weights.prices
        sortings = _sortings(self._cells, weights.columns)
        self._cards = _card_traits(self._cells, weights.columns, sortings)
        # Where the cards have fewer kinds, the copies of one are its kin.
        self._sortings = [*sortings, "name", ""][:SORTINGS]
        kinds = (
            (name, card[name]) for name in self._sortings for card in self._cells if name in card
        )
        self._kinds = {kind: number for number, kind in enumerate(dict.fromkeys(kinds))}

    def of_move(self, meaning: Meaning) -> Traits:
        return self.moves.numbered(self._of_move(meaning))

    def of_sight(self, sight: Sight) -> Traits:
        return self.sights.numbered(self._of_sight(sight))

    def of_deed(self, meaning: Meaning) -> Traits:
        return self.sights.numbered(self._of_deed(meaning))

    def price_of(self, meaning: Meaning) -> tuple[str, float]:
        if meaning.cards and meaning.action in self._prices:
            purse, column = self._prices[meaning.action]
            if isinstance(price := self._cells[meaning.cards[0]].get(column), int | float):
                return purse, float(price)
        return "", 0.0

    def kinds_of_move(self, meaning: Meaning) -> list[int]:
        kinds = self._kinds_of(meaning.cards[0] if meaning.cards else NO_CARD)
        for place, column in enumerate(self._sortings):
            for word in meaning.details:
                kinds[place] = self._kinds.get((column, word), kinds[place])
        return kinds

    def kinds_of_sight(self, sight: Sight) -> list[int]:
        return self._kinds_of(sight.card) if sight.place.startswith(f"{MINE} ") else []

    def _kinds_of(self, card: int) -> list[int]:
        cells = {} if card == NO_CARD else self._cells[card]
        return [self._kinds.get((column, cells.get(column)), -1) for column in self._sortings]

    def _of_move(self, meaning: Meaning) -> Named:
        action = meaning.action
        yield EVERY, 1.0
        yield action, 1.0
        for gap, card in enumerate(meaning.cards[:MAX_GAPS]):
            yield f"{action} | card {gap}: {self._names[card]}", 1.0
            yield f"card {gap}: {self._names[card]}", 0.3
            if place := meaning.places[gap]:
                yield f"{action} | card {gap} in {place}", 0.5
            for name, amount in self._cards[card].items():
                yield f"{action} | card {gap} {name}", amount
        for gap, detail in enumerate(meaning.details[:MAX_GAPS]):
            yield f"{action} | {gap}: {detail}", 1.0
        for gap, number in enumerate(meaning.numbers[:MAX_GAPS]):
            yield f"{action} | number {gap}", math.copysign(math.log1p(abs(number)), number) / 2

    def _of_sight(self, sight: Sight) -> Named:
        yield sight.name, 1.0
        for name, amount in self._cards[sight.card].items() if sight.card != NO_CARD else ():
            yield f"{sight.place} | {name}", amount

    def _of_deed(self, meaning: Meaning) -> Named:
        yield f"made {meaning.name}", 1.0
        if meaning.cards:
            yield f"made {meaning.action}", 1.0
            for name, amount in self._cards[meaning.cards[0]].items():
                yield f"made {meaning.action} | {name}", amount
