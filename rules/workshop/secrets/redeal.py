"""Deals anew all that one viewer cannot know, for a bot to play on.

Only the faces of hidden cards change places. Records stay, so tokens and variables do too.
"""

from collections.abc import Mapping
from functools import partial

from rules.engine.rng import Rng
from rules.engine.state import NOBODY, REFEREE, SPECTATOR
from rules.workshop.inspecting import cards_in
from rules.workshop.linking import Linked
from rules.workshop.machine import layout
from rules.workshop.machine.layout import EVERYONE, EYES, NONE
from rules.workshop.machine.relisting import relist
from rules.workshop.machine.state import WrittenState
from rules.workshop.secrets.grafting import graft_options
from rules.workshop.secrets.memory import Memory, memory_of, past_knowing
from rules.workshop.secrets.whereabouts import Whereabouts

# How many deals are tried for one that offers the viewer what they are really offered.
TRIES = 10


def eye_of(viewer: int, players: int) -> int:
    """Returns a viewer's bit in a mask. The spectator's is set only in EVERYONE."""
    return 1 << (players if viewer == SPECTATOR else viewer)


class Deals:
    """Makes any number of new deals of the cards of one moment, for one viewer."""

    def __init__(self, linked: Linked, state: WrittenState, memory: Memory, viewer: int) -> None:
        self.viewer, self.facts = viewer, linked.facts_of
        self.knowledge, self.zones = memory.knowledge, memory.cards.zones
        self.mem = mem = state.mem[:]
        rom, eye, cards = state.image.rom, eye_of(viewer, state.players), memory.cards
        self.records = {rom[mem[card] + layout.NUMBER]: card for card in linked.card_records}
        # What was revealed to others alone is their secret: the address of each mask, and its rest.
        self.eyes: list[tuple[int, int]] = []
        for number, card in self.records.items() if cards.revealed else ():
            eyes = mem[card + EYES]
            if eyes not in (EVERYONE, rest := cards.plain_eyes(number) | eyes & eye):
                mem[card + EYES] = rest
                self.eyes.append((card + EYES, rest))
        hiding = {
            zone for zone, eyes in zip(cards.where, cards.eyes, strict=True) if not eyes & eye
        }
        zones = sorted(hiding)
        self.places = [list(cards_in(state, zone)) for zone in zones]
        numbers = [[rom[mem[card] + layout.NUMBER] for card in each] for each in self.places]
        kinds = [layout.BAG if zone == linked.box else self.zones.kind[zone] for zone in zones]
        piles, bags = (
            [at for at, kind in enumerate(kinds) if kind == wanted]
            for wanted in (layout.PILE, layout.BAG)
        )
        self.dealer = self.knowledge.dealer(viewer, numbers, piles, bags)
        self.moves_backs = self.dealer.moves_backs

    def deal(self, twin: WrittenState, rng: Rng) -> None:
        mem, facts, records = twin.mem, self.facts, self.records
        laid = None
        if self.moves_backs:
            dealt, replaced = self.dealer.deal(rng)
            laid = {
                number: card
                for numbers, cards in zip(dealt, self.places, strict=True)
                for number, card in zip(numbers, cards, strict=True)
            }
            for number, card in laid.items():
                mem[card] = facts[number]
        else:
            replaced = self.dealer.match(rng)
            for old, new in replaced.items():
                mem[records[old]] = facts[new]
        for address, eyes in self.eyes:
            mem[address] = eyes
        # Few deals are ever looked at, so what is known in them is worked out only then.
        twin.past = past_knowing(partial(self._memory, replaced, laid))

    def _memory(self, replaced: Mapping[int, int], laid: Mapping[int, int] | None) -> Memory:
        laid = laid or {new: self.records[old] for old, new in replaced.items()}
        cards = Whereabouts(self.zones, self.mem, {**self.records, **laid})
        knowledge = self.knowledge.copy()
        knowledge.follow_redeal(self.viewer, replaced)
        knowledge.steps += cards.sightings((1 << len(self.records)) - 1)
        return Memory(knowledge.copy(), cards)


class Redealer:
    """Makes the redeals of one linked game: its cards, its secrets and its options."""

    def __init__(self, linked: Linked) -> None:
        self.linked = linked
        image = linked.image
        # Each secret variable and secret die: the address of its value, which its viewers follow;
        # who sees it anyway; and the values that it is declared with.
        self.secrets: list[tuple[int, int, list[int]]] = []
        for placed in linked.placed:
            if placed.part.kind == "secret":
                start, size = divmod(image.mem[placed.address + 2], layout.LIST)
                values = list(image.heap[start : start + size])
                self.secrets.append((placed.address, image.mem[placed.address + 1], values))
            elif placed.part.kind == "dice" and placed.part.given["secret"]:
                for die in placed.records:
                    at = image.rom[image.mem[die] + layout.FACES]
                    faces = list(image.rom[at + 1 : at + 1 + image.rom[at]])
                    value = die + layout.VALUE
                    self.secrets.append((value, image.mem[value + 1], faces))

    def guess_secrets(self, twin: WrittenState, viewer: int, rng: Rng) -> None:
        """Draws the secrets anew. One that is not set stays so, unless None is among its values."""
        mem, eye = twin.mem, eye_of(viewer, twin.players)
        for address, owners, values in self.secrets:
            eyes = mem[address + 1]
            if eyes != EVERYONE:
                mem[address + 1] = owners | eyes & eye
            if not eyes & eye and values and (mem[address] != NONE or NONE in values):
                mem[address] = values[rng.below(len(values))]

    def _deals(self, state: WrittenState, viewer: int) -> Deals:
        memory = memory_of(self.linked, state)
        deals: Deals | None = memory.deals.get(viewer)
        if deals is None:
            deals = memory.deals[viewer] = Deals(self.linked, state, memory, viewer)
        return deals

    def _dealt(self, state: WrittenState, viewer: int, rng: Rng) -> WrittenState:
        deals = self._deals(state, viewer) if self.linked.facts_of else None
        twin = state.clone()
        # Even the count of movements would tell of what was revealed in private.
        twin.rng, twin.movements = rng.spawn(), 0
        if deals:
            deals.deal(twin, rng)
        if self.secrets:
            self.guess_secrets(twin, viewer, rng)
        return twin

    def redeal(self, state: WrittenState, viewer: int, rng: Rng) -> WrittenState:
        # The scores of a finished game may count hidden cards, and must stand.
        if viewer == REFEREE or state.seat == NOBODY:
            return state.clone()
        for _ in range(TRIES):
            twin = self._dealt(state, viewer, rng)
            if relist(twin, state, viewer, rng):
                return twin
        return graft_options(self.linked, self._dealt(state, viewer, rng), state, viewer, rng)
