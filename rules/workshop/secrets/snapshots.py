"""Describes a whole game as plain data, for its digest.

Open tables store digests for ever. So this says only what the rules declare, by name, and never an
address, a local variable or anything else that a later compiler may arrange otherwise.
"""

from typing import Any

from rules.workshop.inspecting import cards_in
from rules.workshop.language import kinds
from rules.workshop.language.kinds import Type
from rules.workshop.language.outline import ZONE_KINDS
from rules.workshop.linking import Linked, Placed
from rules.workshop.machine import layout
from rules.workshop.machine.layout import NONE
from rules.workshop.machine.lists import items_of
from rules.workshop.machine.memory import Machine, fact
from rules.workshop.machine.relisting import moves_between


def _name(placed: Placed) -> str:
    part = placed.part
    return part.name if placed.owner is None else f"{part.owner} {placed.owner}.{part.name}"


class Snapshots:
    def __init__(self, linked: Linked) -> None:
        self.linked = linked
        self.parts = {
            _name(each): each
            for each in linked.placed
            if each.part.kind not in ("setting", "names")
        }
        self.homes = {
            record: name for name, each in self.parts.items() for record in each.records
        } | {linked.box: "box"}

    def _value(self, state: Machine, type: Type, word: int) -> Any:
        if word == NONE:
            return None
        match type.kind:
            case "list":
                item = type.item or kinds.NOTHING
                return [self._value(state, item, each) for each in items_of(state, word)]
            case "card":
                zone = state.mem[word + layout.ZONE]
                return [self.homes[zone], list(cards_in(state, zone)).index(word)]
            case "cell":
                board, x, y = (
                    fact(state, word, at) for at in (layout.ITS_BOARD, layout.X, layout.Y)
                )
                return [self.homes[board], x, y]
            case "die":
                name = self.homes[word]
                return [name, self.parts[name].records.index(word)]
            case "zone" | "board":
                return self.homes[word]
            case "player" | "team":
                return fact(state, word, layout.CODE)
            case "name":
                return self.linked.texts[word]
            case "decimal":
                # Whether a whole number is held as a decimal is the compiler's affair.
                whole, rest = divmod(word, layout.DECIMAL)
                return word / layout.DECIMAL if rest else whole
        return word

    def _changed(self, state: Machine, owner: str, record: int) -> dict[str, Any]:
        """Returns those variables of a card or a cell that are not as they started."""
        first = self.linked.image.mem
        return {
            name: self._value(state, slot.type, word)
            for name, slot in self.linked.program.unit.variables[owner].items()
            if (word := state.mem[record + slot.address]) != first[record + slot.address]
        }

    def _cards(self, state: Machine, zone: int) -> list[Any]:
        mem, rom, seen_by = state.mem, state.image.rom, fact(state, zone, layout.SEEN_BY)
        tokens, cards = self.linked.program.unit.variables["Card"], list[Any]()
        for card in cards_in(state, zone):
            design = rom[mem[card] + layout.CODE]
            how = mem[card + layout.EYES], mem[card + layout.DOWN], mem[card + layout.ROTATION]
            changed = self._changed(state, "Card", card) if tokens else {}
            cards.append(
                design if how == (seen_by, 0, 0) and not changed else [design, *how, changed]
            )
        return cards

    def _cells(self, state: Machine, board: Placed) -> list[Any]:
        record, size, cells = board.records[0], state.image.cell_size, []
        first, width = fact(state, record, layout.FIRST_CELL), fact(state, record, layout.WIDTH)
        tokens, holds = self.linked.program.unit.variables["Cell"], board.type.item or kinds.CARD
        for place in range(width * fact(state, record, layout.HEIGHT)):
            cell = first + place * size
            content = state.mem[cell + layout.CONTENT]
            changed = self._changed(state, "Cell", cell) if tokens else {}
            if content != NONE or changed:
                held = self._value(state, holds, content)
                cells.append([place % width, place // width, held, changed])
        return cells

    def _part(self, state: Machine, placed: Placed) -> Any:
        kind, mem = placed.part.kind, state.mem
        if kind in ZONE_KINDS:
            return self._cards(state, placed.records[0])
        if kind == "grid":
            return [self._cards(state, placed.records[0]), self._cells(state, placed)]
        if kind == "dice":
            shows = (placed.type.item and placed.type.item.item) or kinds.NUMBER
            values = (die + layout.VALUE for die in placed.records)
            return [[self._value(state, shows, mem[at]), mem[at + 1]] for at in values]
        value = self._value(state, placed.type, mem[placed.address])
        return [value, mem[placed.address + 1]] if kind == "secret" else value

    def _choice(self, state: Machine, seat: int) -> list[Any]:
        player = state.image.seats[seat]
        first, picked, end = (
            state.mem[player + at] for at in (layout.FIRST, layout.PICKED, layout.END)
        )
        line = self.linked.program.sites[state.options[first + layout.SITE]].place.line
        moves = moves_between(state, first, picked), sorted(moves_between(state, picked, end))
        return [seat, state.waiting >> seat & 1, line, *moves]

    def of(self, state: Machine) -> dict[str, Any]:
        mem, asked = state.mem, state.asked if state.waiting else 0
        return {
            "parts": {name: self._part(state, placed) for name, placed in self.parts.items()},
            "box": self._cards(state, self.linked.box),
            "turn": self._value(state, kinds.PLAYER, mem[layout.CURRENT]),
            "round": self._value(state, kinds.NUMBER, mem[layout.ROUND]),
            "out": [seat for seat, at in enumerate(state.image.seats) if mem[at + layout.OUT]],
            "choices": [self._choice(state, at) for at in range(state.players) if asked >> at & 1],
            "winners": [seat for seat in range(state.players) if state.won >> seat & 1],
        }

    def pieces(self, state: Machine) -> list[str]:
        """Walks the zones, so that a card that has dropped out of them would be missed."""
        designs, zones = self.linked.designs, [self.linked.box]
        zones += [
            each.records[0] for each in self.parts.values() if each.type.kind in ("zone", "board")
        ]
        return [
            designs[fact(state, card, layout.CODE)].cells["name"]
            for zone in zones
            for card in cards_in(state, zone)
        ]
