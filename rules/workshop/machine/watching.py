# playbench: compile
"""The quick half of the reader of written rules, which bots call at every move."""

from abc import ABC, abstractmethod
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from rules.engine.reading import Meaning, Reader, Seen
from rules.engine.state import State
from rules.workshop.machine.answers import find
from rules.workshop.machine.layout import (
    ABOVE,
    BOTTOM,
    CODE,
    COUNT,
    EYES,
    FIRST,
    IS_DIE,
    NONE,
    PICKED,
    PROMPT,
    SAID,
    SITE,
    SLOTS,
    VALUE,
    VALUES,
)
from rules.workshop.machine.memory import Machine, size_of, start_of
from rules.workshop.machine.options import FAMILY_BITS

# What a watched word holds.
AMOUNT: Final = 0
ONE_OF: Final = 1
A_CARD: Final = 2
A_LIST: Final = 3
A_ZONE: Final = 4
# A card that the seat cannot see.
UNSEEN: Final = -1
_NOT_MET: Final = -2
_STEPS_AN_OPTION: Final = 200


@final
class Watch:
    """One word of memory that a seat looks at."""

    def __init__(self, holds: i64, address: i64, name: str, weight: float) -> None:
        self.holds = holds
        self.address = address
        self.name = name
        self.weight = weight
        # That of an amount, or of a zone's or a list's size.
        self.sight: i64 = -1
        # If the word is a secret, the address of the seats that see it.
        self.eyes: i64 = -1
        # The sight of each value, and of each design in a zone, as they are met.
        self.of_value: dict[int, int] = {}
        self.of_design = vec[i64]()

    def count_cards(self, designs: i64) -> None:
        """Makes a zone's watch count the cards that show, and not only its size."""
        self.of_design = vec[i64]([_NOT_MET] * designs)


@mypyc_attr(allow_interpreted_subclasses=True)
class Glossary(ABC):
    """Finds the words for what a `Watcher` meets for the first time, in plain Python.

    It is no subclass of that, since every call of a method would then go through Python.
    """

    @abstractmethod
    def meaning(self, reader: Reader, state: Machine, seat: i64, move: i64) -> Meaning: ...

    @abstractmethod
    def value_sight(self, reader: Reader, watch: Watch, seat: i64, word: i64) -> i64:
        """Returns the sight of a word that is no amount. A card is given by its design."""

    @abstractmethod
    def prompt_sights(self, reader: Reader, site: i64) -> list[int]:
        """Returns a prompt's own sight, and then that of each value that it says, or -1."""


@final
class Watcher(Reader):
    def __init__(self, players: i64, cards: list[str], glossary: Glossary, says_dice: bool) -> None:
        super().__init__(players, cards)
        self.glossary = glossary
        self.says_dice = says_dice
        self.watches: list[list[Watch]] = [[] for _ in range(players)]
        self._prompts: dict[int, list[int]] = {}
        self._picked = self.sight("picks so far")

    def read(self, state: State, seat: i64, move: i64) -> Meaning:
        assert isinstance(state, Machine)
        return self.glossary.meaning(self, state, seat, move)

    def key(self, state: State, seat: i64, move: i64) -> object:
        """A move's number says all but what its dice show."""
        key = move >> FAMILY_BITS
        if self.says_dice:
            assert isinstance(state, Machine)
            option, rom, mem = find(state, seat, move), state.image.rom, state.mem
            site = state.options[option + SITE]
            for place in range(rom[site + SAID]):
                die = state.options[option + VALUES + place]
                is_die = rom[site + SLOTS + 2 * place + 1] == IS_DIE and die != NONE
                if is_die and (mem[die + VALUE + 1] >> seat) & 1:
                    key = (key * 1009 + mem[die + VALUE] + 1) & (2**50 - 1)
        return key

    def work_of(self, state: State) -> i64:
        assert isinstance(state, Machine)
        return state.spent // _STEPS_AN_OPTION

    def watch(self, state: State, seat: i64, seen: Seen) -> None:
        assert isinstance(state, Machine)
        mem = state.mem
        for watch in self.watches[seat]:
            word, holds = mem[watch.address], watch.holds
            if word == NONE or (watch.eyes >= 0 and not (mem[watch.eyes] >> seat) & 1):
                continue
            if holds == AMOUNT:
                seen.add(watch.sight, float(word) * watch.weight)
            elif holds == A_ZONE:
                self._zone(state, seat, seen, watch, word)
            elif holds == A_LIST:
                seen.add(watch.sight, float(size_of(word)) * watch.weight)
            else:
                if holds == A_CARD:
                    shows = (mem[word + EYES] >> seat) & 1
                    word = state.image.rom[mem[word] + CODE] if shows else UNSEEN
                sight = watch.of_value.get(word)
                if sight is None:
                    sight = self.glossary.value_sight(self, watch, seat, word)
                    watch.of_value[word] = sight
                seen.add(sight, watch.weight)
        self._choice(state, state.image.seats[seat], seen)

    def _zone(self, m: Machine, seat: i64, seen: Seen, watch: Watch, zone: i64) -> None:
        mem, rom, weight = m.mem, m.image.rom, watch.weight
        seen.add(watch.sight, float(mem[zone + COUNT]) * weight)
        if not len(watch.of_design):
            return
        card = mem[zone + BOTTOM]
        while card != NONE:
            if (mem[card + EYES] >> seat) & 1:
                design = rom[mem[card] + CODE]
                if watch.of_design[design] == _NOT_MET:
                    watch.of_design[design] = self.card_sight(design, watch.name)
                seen.add(watch.of_design[design], weight)
            card = mem[card + ABOVE]

    def _choice(self, m: Machine, player: i64, seen: Seen) -> None:
        mem = m.mem
        seen.add(
            self._picked, float((mem[player + PICKED] - mem[player + FIRST]) // m.image.stride)
        )
        if not mem[player + PROMPT]:
            return
        start = start_of(mem[player + PROMPT])
        site = m.heap[start]
        sights = self._prompts.get(site)
        if sights is None:
            sights = self._prompts[site] = self.glossary.prompt_sights(self, site)
        seen.add(sights[0], 1.0)
        for place in range(1, len(sights)):
            if m.heap[start + place] != NONE:
                seen.add(sights[place], float(m.heap[start + place]))
