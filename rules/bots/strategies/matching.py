"""Works out whether a move fits a pattern, by its label and the rows of the cards that it names."""

import math
import operator
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rules.bots.strategies.lists import (
    Filter,
    Gap,
    ListStrategy,
    Pattern,
    folded,
    number_in,
)
from rules.engine.reading import NO_CARD, Meaning, Sight
from rules.problems import Problem, quoted, suggestion

if TYPE_CHECKING:
    from rules.rulesets import Ruleset

# What any gap has, beside the columns of its card.
OWN_COLUMNS = ("name", "place", "number")
_COMPARE = {"<": operator.lt, "<=": operator.le, ">=": operator.ge, ">": operator.gt}
_TRUTHS = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}


@dataclass(frozen=True)
class Fill:
    """What stands in one gap of a move's action."""

    words: str
    card: int = NO_CARD
    place: str = ""


def _filled(meaning: Meaning, words: list[str], names: list[str]) -> Iterator[list[Fill]]:
    """Yields each order of the cards and details that spells the move's text."""
    stack: list[tuple[str, int, int, list[Fill]]] = [(words[0], 0, 0, [])]
    while stack:
        text, cards, details, fills = stack.pop()
        if not meaning.text.startswith(text):
            continue
        if len(fills) == len(words) - 1:
            yield from [fills] * (text == meaning.text)
            continue
        after = words[len(fills) + 1]
        if details < len(meaning.details):
            fill = Fill(meaning.details[details])
            stack.append((text + fill.words + after, cards, details + 1, [*fills, fill]))
        if cards < len(meaning.cards):
            fill = Fill(names[meaning.cards[cards]], meaning.cards[cards], meaning.places[cards])
            stack.append((text + fill.words + after, cards + 1, details, [*fills, fill]))


def pieces_of(meaning: Meaning, names: list[str]) -> tuple[list[str], list[Fill]]:
    """Returns the words of a move's action, and what fills the gaps between them."""
    words = meaning.action.split("{}")
    fills = next(_filled(meaning, words, names), None)
    return ([meaning.text], []) if fills is None else (words, fills)


def number_of(cell: object) -> float | None:
    if isinstance(cell, int | float):
        return float(cell)
    return number_in(cell) if isinstance(cell, str) else None


def _equals(cell: object, value: str) -> bool:
    if isinstance(cell, list | tuple):
        return any(_equals(each, value) for each in cell)
    if isinstance(cell, bool):
        return _TRUTHS.get(value, number_in(value)) == cell
    number = number_of(cell)
    return number == number_in(value) if number is not None else folded(str(cell)) == value


def _passes(cell: object, test: Filter) -> bool:
    if test.sign in _COMPARE:
        number = number_of(cell)
        return number is not None and _COMPARE[test.sign](number, float(test.values[0]))
    return any(_equals(cell, value) for value in test.values) == (test.sign == "=")


def _spaced(words: str) -> str:
    """Folds a piece of a label, and keeps a blank at either end."""
    return folded(f"|{words}|")[1:-1]


class Label:
    """A move's folded text, with the end and the content of the gap that starts at each place."""

    def __init__(self, meaning: Meaning, names: list[str]) -> None:
        words, fills = pieces_of(meaning, names)
        self.text = _spaced(words[0]).lstrip()
        self.gaps: dict[int, tuple[int, Fill]] = {}
        for fill, after in zip(fills, words[1:], strict=True):
            start, self.text = len(self.text), self.text + folded(fill.words)
            self.gaps[start] = len(self.text), fill
            self.text += _spaced(after)
        self.text = self.text.rstrip()


class Cards:
    """The names and cells of a ruleset's components."""

    def __init__(self, ruleset: "Ruleset") -> None:
        self.names = [each.name for each in ruleset.game.components(ruleset)]
        places = ruleset.game.component_rows(ruleset)
        self.rows: list[dict[str, Any]] = [
            (dict(ruleset.sheets[place[0]][place[1]]) if place else {}) | {"name": name}
            for name, place in zip(self.names, places, strict=True)
        ]
        self._cells = [{folded(key): cell for key, cell in row.items()} for row in self.rows]
        self._named = {folded(name): index for index, name in enumerate(self.names)}
        self.columns = list(dict.fromkeys(key for cells in self._cells for key in cells))

    def card_of(self, fill: Fill) -> int:
        """A move may name a card by a word alone, such as its pile's: "Gold pile", "Golds"."""
        if fill.card != NO_CARD:
            return fill.card
        words = folded(fill.words)
        bare = re.sub(r"^(pile|supply|stack)( of)? | (pile|supply|stack)$", "", words)
        names = (words, bare, bare.removesuffix("s"))
        return next((self._named[name] for name in names if name in self._named), NO_CARD)

    def cells(self, card: int) -> Mapping[str, Any]:
        return {} if card == NO_CARD else self._cells[card]

    def totals(self, sight: Sight) -> dict[str, float]:
        """Returns what one such card adds to numbers like "total coins in my hand"."""
        numbers = ((column, number_of(cell)) for column, cell in self.cells(sight.card).items())
        return {f"total {column} in {sight.place}": number for column, number in numbers if number}

    def _rank(self, gap: Gap, fill: Fill) -> list[float] | None:
        own = {"name": fill.words, "place": fill.place, "number": number_in(fill.words)}
        cells = {**own, **self.cells(self.card_of(fill))}
        if not all(_passes(cells.get(each.column), each) for each in gap.filters):
            return None
        numbers = [(number_of(cells.get(column)), sign) for column, sign in gap.orders]
        if numbers and numbers[0][0] is None:
            return None
        return [-math.inf if number is None else number * sign for number, sign in numbers]

    def rank(self, pattern: Pattern, label: Label) -> list[float] | None:
        """Returns how well a move fits, the higher the better, or None if it does not.

        A pattern may stop after any gap, so "Buy Gold" fits "Buy Gold for 6", if less well.
        """
        reached: dict[int, list[float]] = {0: []}
        for piece in pattern.pieces:
            before, reached = reached, {}
            for at, rank in before.items():
                if piece is None:
                    reached = dict.fromkeys(range(at, len(label.text) + 1), rank) | reached
                    break
                if isinstance(piece, str):
                    if label.text.startswith(piece, at):
                        reached[at + len(piece)] = rank
                elif at in label.gaps:
                    end, fill = label.gaps[at]
                    if (more := self._rank(piece, fill)) is not None:
                        reached[end] = rank + more
        if len(label.text) in reached:
            return [*reached[len(label.text)], 1.0]
        return next(
            ([*reached[end], 0.0] for end, _ in label.gaps.values() if end in reached), None
        )

    def mistakes(self, strategy: ListStrategy) -> Iterator[Problem]:
        """Yields a problem for each column that a list names and no card has."""
        known = list(dict.fromkeys([*self.columns, *OWN_COLUMNS]))
        for preference in strategy.preferences:
            pieces = (piece for pattern in preference.patterns for piece in pattern.pieces)
            for gap in (piece for piece in pieces if isinstance(piece, Gap)):
                for column in [*(e.column for e in gap.filters), *(e[0] for e in gap.orders)]:
                    if column not in known:
                        message = f"No card has a column {quoted(column)}."
                        hint = suggestion(column, known)
                        yield Problem(f"{message} {hint}", line=preference.line)
                for column in (each for each, _ in gap.orders if each in self.columns):
                    if all(number_of(cells.get(column)) is None for cells in self._cells):
                        message = f"The column {quoted(column)} has no numbers to rank cards by."
                        yield Problem(message, line=preference.line)
