"""Reads an author's game for bots: what its moves say, and what a seat sees."""

import math
from string import Formatter
from typing import Any

from rules.engine.reading import Meaning, Seen, player_word, whose
from rules.engine.state import State, who
from rules.label_reader import LabelReader
from rules.tabletop.course.adapter import Running
from rules.tabletop.parts.basic import Counter, Die, Grid, Part, Spot, TurnedSpot
from rules.tabletop.parts.boards import Board
from rules.tabletop.parts.cards import Card, Marker
from rules.tabletop.parts.moves import cards_in
from rules.tabletop.parts.zones import Zone

# The most items of a list, a dict, a grid or a board that a bot looks at.
MOST_ITEMS = 64
# A longer text is no word for a state, but something like a history, which never recurs.
LONGEST_WORD = 40
LARGEST = 1e9
# The engine's own attributes of an author's state.
_NOT_OWN = ("_game", "players", "settings")


def _home(game: Running, card: Card, seat: int) -> int | None:
    """Returns the number of the part in which the seat sees a card.

    A move may name any card, as a guess does, and must not give away where that lies.
    """
    for part in game.parts:
        if isinstance(part, Board):
            if card in part and part.face_up(card):
                return part._number
        elif (not isinstance(part, Zone) or part._shows(seat)) and card in part._held():
            return part._number
    return None


def _amount(number: float) -> float:
    return float(max(-LARGEST, min(number, LARGEST)))


class AuthorReader(LabelReader):
    def __init__(self, players: int, cards: list[str], teams: list[list[int]]) -> None:
        super().__init__(players, cards)
        self.look_cost = 50
        self._seats = {who(seat): seat for seat in range(players)}
        # For each seat, the word for every owner, and that owner's part in the mean of its like.
        sides = [[whose(other, seat, teams) for other in range(players)] for seat in range(players)]
        self._sides = [[(side, 1 / row.count(side)) for side in row] for row in sides]
        self._sights: dict[tuple[Any, ...], int] = {}

    def _title(self, part: Part, seat: int) -> str:
        side = "" if part.owner is None else self._sides[seat][part.owner][0]
        return f"{side} {part.name.lower()}".strip()

    # Moves

    def key(self, state: State, seat: int, move: int) -> object:
        assert isinstance(state, Running)
        if state.pause:
            return state.pause.prompt, state.pause.labels[move]
        cards = cards_in(state.move_of(seat, move))
        return move, *[_home(state, card, seat) for card in cards]

    def read(self, state: State, seat: int, move: int) -> Meaning:
        assert isinstance(state, Running)
        meaning, (action, *arguments) = Meaning(), state.move_of(seat, move)
        if state.pause:
            asked = Meaning()
            self.add_label(asked, state.pause.prompt.rstrip(".:?"), seat)
            meaning.say(f"{asked.action.replace('{}', '…')}: " if asked.action else "")
            self.add_label(meaning, state.pause.labels[move], seat)
            return meaning
        unsaid, next_place = dict(enumerate(arguments)), 0
        for words, gap, _, _ in Formatter().parse(getattr(state.rules, action).label):
            meaning.say(words)
            if gap is not None:
                digits = gap.partition(".")[0].partition("[")[0]
                place, next_place = int(digits or next_place), next_place + 1
                if place in unsaid:
                    self._add(meaning, state, seat, unsaid.pop(place))
                else:
                    meaning.add_detail(gap)
        for argument in unsaid.values():
            meaning.say(" ")
            self._add(meaning, state, seat, argument)
        return meaning

    def _add(self, meaning: Meaning, game: Running, seat: int, value: Any) -> None:
        if type(value) is Card:
            home = _home(game, value, seat)
            lies = "" if home is None else self._title(game.parts[home], seat)
            meaning.add_card(value._component, value.name, lies)
        elif isinstance(value, Spot | TurnedSpot):
            meaning.add_detail(f"({value.x}, {value.y})")
            if isinstance(value, TurnedSpot):
                meaning.say(", turned ")
                meaning.add_number(float(value.turn))
        elif isinstance(value, Part) and value.name in self.card_named:
            # A supply pile that is named after its cards.
            self.add_name(meaning, value.name)
        elif isinstance(value, Part | Marker) or value is None or type(value) is bool:
            meaning.add_word(self._word(value, seat))
        elif isinstance(value, tuple):
            for place, each in enumerate(value[:4]):
                meaning.say(", " if place else "")
                self._add(meaning, game, seat, each)
        elif isinstance(value, int | float):
            meaning.add_number(_amount(value))
        elif value in self._seats:
            meaning.add_detail(self._word(value, seat))
        else:
            self.add_name(meaning, str(value))

    def _word(self, value: Any, seat: int) -> str:
        if isinstance(value, Part):
            return self._title(value, seat)
        if isinstance(value, Marker) and value.owner is not None:
            return f"{self._sides[seat][value.owner][0]} {value.name}"
        if value in self._seats:
            return player_word(self._seats[value], seat, self.players)
        return str(value)

    # Sights

    def watch(self, state: State, seat: int, seen: Seen) -> None:
        assert isinstance(state, Running)
        sides = self._sides[seat]
        for part in state.parts:
            side, weight = ("", 1.0) if part.owner is None else sides[part.owner]
            name = (side, part.name)
            if isinstance(part, Zone):
                self._count(seen, seat, ("size of", *name), len(part._cards), weight)
                if part._shows(seat):
                    for card in part._cards[-1 if part._kind == "pile" else -MOST_ITEMS :]:
                        self._count(seen, seat, name, card, weight)
            elif isinstance(part, Counter | Die):
                self._count(seen, seat, name, part.value, weight)
            elif isinstance(part, Grid) and len(part._cells) <= MOST_ITEMS:
                for place, value in enumerate(part._cells):
                    self._count(seen, seat, (*name, place), value, weight)
            elif isinstance(part, Board) and len(part) <= MOST_ITEMS:
                for piece, lying in part._lying.items():
                    if not lying.down:
                        self._count(seen, seat, (*name, lying.x, lying.y), piece, weight)
        # An author's attributes are known to all.
        for attribute, value in vars(state.rules).items():
            if attribute in _NOT_OWN:
                continue
            if self._has_one_a_seat(value):
                for owner, (side, weight) in enumerate(sides):
                    self._attribute(seen, seat, (side, attribute), value[owner], weight, MOST_ITEMS)
            else:
                self._attribute(seen, seat, (attribute,), value, 1.0, MOST_ITEMS)

    def _has_one_a_seat(self, value: Any) -> bool:
        if isinstance(value, dict):
            return len(value) == self.players and all(seat in value for seat in range(len(value)))
        return type(value) in (list, tuple) and len(value) == self.players

    def _attribute(
        self, seen: Seen, seat: int, name: tuple[Any, ...], value: Any, weight: float, room: int
    ) -> None:
        """Adds a value, or its items if there is `room` for them. They share that for their own."""
        if not isinstance(value, list | tuple | dict | set | frozenset):
            self._count(seen, seat, name, value, weight)
            return
        if isinstance(value, set | frozenset):
            # Sorted, since the order of a sum changes its result.
            value = dict.fromkeys(sorted(value, key=str), 1) if len(value) <= room else {}
        if not value or len(value) > room:
            return
        if not isinstance(value, dict) and all(map(self._is_card, value)):
            # Like a zone's, these count wherever they lie in it.
            self._count(seen, seat, ("size of", *name), len(value), weight)
            for each in value:
                self._count(seen, seat, name, each, weight)
            return
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            pieces = key if isinstance(key, tuple) else [key]
            if all(isinstance(piece, str | int | Card) for piece in pieces):
                self._attribute(seen, seat, (*name, key), each, weight, room // len(value))

    def _is_card(self, value: Any) -> bool:
        return type(value) is Card or (type(value) is str and value in self.card_named)

    def _count(
        self, seen: Seen, seat: int, name: tuple[Any, ...], value: Any, weight: float
    ) -> None:
        """Adds an amount, a card or a word. Any other value is passed over."""
        kind = type(value)
        if kind is int or kind is bool or (kind is float and math.isfinite(value)):
            key, weight = name, weight * _amount(value)
        elif kind is Card or (kind is str and value in self.card_named):
            key = (name, value._component if kind is Card else self.card_named[value])
        elif kind is Marker or (kind is str and len(value) <= LONGEST_WORD):
            key = (name, self._word(value, seat))
        else:
            return
        if (sight := self._sights.get(key)) is None:
            title = " ".join(str(each).lower().replace("_", " ") for each in name if each != "")
            if key is name:
                sight = self.sight(title)
            elif isinstance(key[1], int):
                sight = self.card_sight(key[1], title)
            else:
                sight = self.sight(f"{title}: {key[1]}")
            self._sights[key] = sight
        seen.add(sight, weight)
