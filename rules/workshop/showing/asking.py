"""The choice that one seat faces: its options, what each says, and which are picked."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from rules.workshop.compiler.code import Choice, Said, Site
from rules.workshop.machine import layout
from rules.workshop.machine.layout import NONE
from rules.workshop.machine.limits import MAX_LABEL
from rules.workshop.machine.lists import items_of
from rules.workshop.machine.memory import Machine
from rules.workshop.machine.options import open_end, said_by, said_values
from rules.workshop.showing.sight import Sight
from rules.workshop.showing.wording import sentence, shortened


def reacts(state: Machine, seat: int) -> bool:
    """Whether a seat that is to move is asked alone, in another's turn."""
    return not state.sealed and state.mem[layout.CURRENT] not in (NONE, state.image.seats[seat])


def is_pass(site: Site) -> bool:
    """Whether everybody sees that an answer takes nothing: a decline, or a menu's bare words."""
    choice = site.choice
    if choice is None or choice.secret:
        return False
    return site.kind == "decline" or (choice.kind == "menu" and not site.said)


@dataclass(frozen=True, eq=False)
class Option:
    move: int
    site: Site
    # What its label says, as it lies in memory.
    values: list[int]

    @property
    def action(self) -> str:
        return self.site.action


class Asking:
    """`sight` is that of the seat who is asked, or the referee's."""

    def __init__(self, sight: Sight, seat: int) -> None:
        self.sight, self.seat = sight, seat
        state, sites = sight.state, sight.scene.linked.program.sites
        self.player = player = state.image.seats[seat]
        first, picked, end = (
            state.mem[player + each] for each in (layout.FIRST, layout.PICKED, layout.END)
        )
        stride, words = state.image.stride, state.options
        self.options = [
            Option(words[at + layout.MOVE_ID], sites[words[at + layout.SITE]], said_by(state, at))
            for at in range(first, end, stride)
        ]
        count = (picked - first) // stride
        self.picked = self.options[:count]
        legal = self.options[count : (open_end(state, player) - first) // stride]
        self.open = {option.move: option for option in legal}
        # How many are due, if several are chosen.
        self.least, self.most = (state.mem[player + each] for each in (layout.LEAST, layout.MOST))
        self.several = self.most != NONE
        self._words: dict[Option, list[str]] = {}

    @property
    def choice(self) -> Choice:
        choice = self.options[0].site.choice
        assert choice
        return choice

    @cached_property
    def kinds(self) -> dict[Site, list[Option]]:
        """The options by their site. Picked ones count, so that picking changes no taps."""
        found = defaultdict(list)
        for option in self.options:
            found[option.site].append(option)
        return dict(found)

    def varying(self, site: Site) -> list[int]:
        """Returns the places of the values in which a site's options differ."""
        return self._varying[site]

    @cached_property
    def _varying(self) -> dict[Site, list[int]]:
        return {
            site: [
                at
                for at in range(len(site.said))
                if len({self.words(option)[at] for option in options}) > 1
            ]
            for site, options in self.kinds.items()
        }

    def words(self, option: Option) -> list[str]:
        if option not in self._words:
            self._words[option] = list(map(self._said, option.site.said, option.values))
        return self._words[option]

    def _said(self, said: Said, value: int) -> str:
        sight, words = self.sight, self.sight.scene.words
        if said.slot.type.kind != "card" or value == NONE:
            return sight.text(said.slot.type, value)
        if not sight.knows(value):
            return "?" if said.column not in ("", "name") else sight.whereabouts(value)
        number = sight.number(value)
        return words.column(number, said.column) if said.column else words.card(number)

    def label(self, option: Option) -> str:
        return shortened(sentence(option.site.template, self.words(option)), MAX_LABEL)

    def note(self, which: int) -> str:
        """Returns what the rules give as the choice's PROMPT or WHY_NOT, or ""."""
        sight, state = self.sight, self.sight.state
        if not (note := state.mem[self.player + which]):
            return ""
        at, *values = items_of(state, note)
        site, frozen = sight.scene.linked.program.sites[at], said_values(state, at, values)
        text = sight.scene.words.filled(site, frozen, sight.may_name, sight.reads)
        return shortened(text, MAX_LABEL)
