# playbench: compile
"""What a move says and what a seat sees, in names that mean the same in every seat and version.

A move's number tells a bot nothing. Bots that learn, follow a strategy or leave a card alone go by
these names, which hold only what the seat may know.
"""

from abc import ABC, abstractmethod
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from rules.engine.state import State

# Whose a part or a player is, to the seat that looks.
MINE: Final = "my"
MATES: Final = "partner's"
THEIRS: Final = "their"
# Stands in a move's name for a number, a cell or a player.
DETAIL: Final = "…"
NO_CARD: Final = -1


def whose(owner: i64, seat: i64, teams: list[list[int]]) -> str:
    if owner == seat:
        return MINE
    return MATES if any(owner in team and seat in team for team in teams) else THEIRS


def player_word(other: i64, seat: i64, players: i64) -> str:
    """Names a player by their place from the seat."""
    places = (other - seat + players) % players
    return "me" if not places else "the next player" if places == 1 else f"the player {places} on"


@final
class Meaning:
    """What one move says, built up from the pieces of its label."""

    def __init__(self) -> None:
        # Three wordings, from the most general: "Lay {} on {}", "Lay Pond on …", "Lay Pond on c2".
        self.action = ""
        self.name = ""
        self.text = ""
        # The components that it names, as indexes into `Game.components`, and where each lies:
        # "market", "my hand", "their field", or "" if that is not known.
        self.cards: list[int] = []
        self.places: list[str] = []
        # All else that fills its gaps, and the numbers among that.
        self.details: list[str] = []
        self.numbers: list[float] = []
        # Its place in `Reader.meanings`.
        self.index: i64 = -1

    def say(self, words: str) -> None:
        self._add(words, words, words)

    def add_card(self, component: i64, name: str, place: str) -> None:
        self.cards.append(component)
        self.places.append(place)
        self._add("{}", name, name)

    def add_word(self, word: str) -> None:
        """Adds one of a few named things, such as a suit or a faction."""
        self.details.append(word)
        self._add("{}", word, word)

    def add_detail(self, words: str) -> None:
        self.details.append(words)
        self._add("{}", DETAIL, words)

    def add_number(self, number: float) -> None:
        self.numbers.append(number)
        self.add_detail(f"{number:g}")

    def _add(self, action: str, name: str, text: str) -> None:
        self.action += action
        self.name += name
        self.text += text


@final
class Sight:
    """One thing that a seat can count: "my miles", or with a `card`, its copies in a `place`."""

    def __init__(self, name: str, place: str, card: i64) -> None:
        self.name = name
        self.place = place
        self.card = card


@final
class Seen:
    """The sights of one moment that are not 0, as indexes into `Reader.sights`."""

    def __init__(self) -> None:
        self.count: i64 = 0
        # The first `count` are in use.
        self.sights = vec[i64]()
        self.values = vec[float]()
        # For each sight, one more than its place in those, or 0.
        self._places = vec[i64]()

    def clear(self) -> None:
        for place in range(self.count):
            self._places[self.sights[place]] = 0
        self.count = 0

    def copy(self) -> "Seen":
        twin = Seen()
        twin.count, twin._places = self.count, self._places[:]
        twin.sights, twin.values = self.sights[:], self.values[:]
        return twin

    def get(self, sight: i64) -> float:
        place = self._places[sight] if sight < len(self._places) else 0
        return self.values[place - 1] if place else 0.0

    def add(self, sight: i64, value: float) -> None:
        """Adds to a sight. One below 0 stands for something that is not worth seeing."""
        if sight < 0 or value == 0.0:
            return
        while sight >= len(self._places):
            self._places = append(self._places, 0)
            self.sights = append(self.sights, 0)
            self.values = append(self.values, 0.0)
        place = self._places[sight]
        if place:
            self.values[place - 1] += value
        else:
            self.sights[self.count] = sight
            self.values[self.count] = value
            self.count += 1
            self._places[sight] = self.count


@mypyc_attr(allow_interpreted_subclasses=True)
class Reader(ABC):
    """Reads the games of one ruleset and number of players. `Game.reader` makes one.

    Its answers never depend on what it has read before. It keeps them all, so make a new one for
    each run of games.
    """

    def __init__(self, players: i64, cards: list[str]) -> None:
        self.players = players
        # The names of the game's components, and the first of each name.
        self.cards = cards
        self.card_named = {cards[index]: index for index in range(len(cards) - 1, -1, -1)}
        # All that it has met so far.
        self.meanings: list[Meaning] = []
        self.sights: list[Sight] = []
        # What a look ahead costs, in units of one option that is weighed. Training counts its work,
        # since a clock would not repeat.
        self.look_cost: i64 = 10
        self._by_key: list[dict[object, Meaning]] = [{} for _ in range(players)]
        self._by_words: dict[str, Meaning] = {}
        self._sight_named: dict[str, int] = {}
        self._turn = self.sight("turn")

    @abstractmethod
    def key(self, state: State, seat: i64, move: i64) -> object:
        """Returns, quickly, a value that is equal only for moves of a seat that say the same."""

    @abstractmethod
    def read(self, state: State, seat: i64, move: i64) -> Meaning:
        """Works out what a legal move says. Call `meaning`, which remembers."""

    def watch(self, state: State, seat: i64, seen: Seen) -> None:  # noqa: B027 (it may see no more)
        """Adds what the seat, which is to move, sees on the table."""

    def work_of(self, state: State) -> i64:
        """Returns what the rules of a game have cost so far, in those units, if they count that."""
        return 0

    def meaning(self, state: State, seat: i64, move: i64) -> Meaning:
        known, key = self._by_key[seat], self.key(state, seat, move)
        found = known.get(key)
        if found is None:
            found = known[key] = self._kept(self.read(state, seat, move))
        return found

    def _kept(self, new: Meaning) -> Meaning:
        words = "\n".join([new.action, new.text, *new.places, *map(str, new.cards)])
        found = self._by_words.get(words)
        if found is None:
            new.index = len(self.meanings)
            self.meanings.append(new)
            found = self._by_words[words] = new
        return found

    def add_name(self, meaning: Meaning, name: str) -> None:
        """Adds a text to a move. It stands for a component if one has that name."""
        if name in self.card_named:
            meaning.add_card(self.card_named[name], name, "")
        else:
            meaning.add_word(name)

    def sight(self, name: str, place: str = "", card: i64 = NO_CARD) -> i64:
        """Returns the index of the sight of this name, which may be new."""
        if name not in self._sight_named:
            self._sight_named[name] = len(self.sights)
            self.sights.append(Sight(name, place, card))
        return self._sight_named[name]

    def card_sight(self, card: i64, place: str) -> i64:
        return self.sight(f"{self.cards[card]} in {place}", place, card)

    def observe(self, state: State, seat: i64, seen: Seen) -> None:
        seen.clear()
        seen.add(self._turn, float(state.turns + 1))
        self.watch(state, seat, seen)

    def numbers(self, state: State, seat: i64) -> dict[str, float]:
        """Returns what a seat sees by name, such as "turn", "my miles" and "Camel in my hand".

        Whatever is 0 is left out. Of several rivals or partners, it gives the mean.
        """
        seen = Seen()
        self.observe(state, seat, seen)
        return {self.sights[seen.sights[at]].name: seen.values[at] for at in range(seen.count)}
