"""The memory that is being laid out, and how values and records are put in it."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.workshop.compiler.program import Program
from rules.workshop.compiler.unit import symbol
from rules.workshop.language import kinds
from rules.workshop.language.constants import Seat, evaluate, type_of
from rules.workshop.language.kinds import Type
from rules.workshop.language.mistakes import Mistake
from rules.workshop.language.outline import Part
from rules.workshop.linking.linked import Design, Linked
from rules.workshop.machine import layout, limits
from rules.workshop.machine.layout import NONE
from rules.workshop.machine.memory import Image


class Builder:
    def __init__(
        self, program: Program, settings: Mapping[str, Any], designs: Sequence[Design], players: int
    ) -> None:
        self.program, self.unit, self.outline = program, program.unit, program.unit.outline
        self.image = Image(players, settings["turn_limit"])
        self.linked = Linked(program, self.image, designs)
        self.mem, self.rom, self.symbols = program.mem[:], program.rom[:], dict(self.unit.symbols)
        self.heap: list[int] = []
        self.roots: list[int] = []
        self.seats: list[int] = []
        self.settings = settings
        self.known: dict[str, Any] = {"players": list(map(Seat, range(players)))}
        # Each argument's value, which every player, card and cell would else work out again.
        self.values: dict[tuple[int, str, str], Any] = {}
        # How many zones, dice and cells there are so far.
        self.counts = dict.fromkeys(("zone", "die", "cell"), 0)

    def record(self, size: int, facts: list[int]) -> int:
        if len(self.mem) + len(self.heap) + size > limits.MAX_STATE:
            raise Mistake(1, f"The game would need over {limits.MAX_STATE:,} numbers to hold it.")
        self.mem += [len(self.rom), *[0] * (size - 1)]
        self.rom += facts
        return len(self.mem) - size

    def counted(self, what: str) -> int:
        self.counts[what] += 1
        return self.counts[what] - 1

    def heap_list(self, words: list[int]) -> int:
        self.heap += words
        return (len(self.heap) - len(words)) * layout.LIST + len(words) if words else 0

    def rom_list(self, words: list[int]) -> int:
        self.rom += [len(words), *words]
        return len(self.rom) - len(words) - 1

    def value(self, part: Part, argument: str, type: Type) -> Any:
        """Works out an argument of a declaration. Other settings may give it another type."""
        key = part.line, part.name, argument
        if key in self.values:
            return self.values[key]
        node = part.given.get(argument)
        value = node and evaluate(node, self.known)
        found = type_of(value, part.line)
        wider = kinds.joined(type.item or type, found.item or found)
        if not wider or wider.kind != (type.item or type).kind:
            message = f"With these settings this is {found}, but with the usual ones {type}."
            raise Mistake(part.line, message)
        self.values[key] = value
        return value

    def word(self, value: Any, type: Type) -> int:
        if isinstance(value, list | tuple):
            return self.heap_list([self.word(each, type.item or type) for each in value])
        if isinstance(value, str):
            return symbol(self.symbols, value)
        if isinstance(value, Seat):
            return self.seats[value]
        if value is None:
            return NONE
        word = round(value * layout.DECIMAL) if type == kinds.DECIMAL else int(value)
        if abs(word) > limits.MAX_NUMBER:
            raise Mistake(1, f"{value:,} is too large for the rules to hold.")
        return word

    def root(self, address: int, items: int) -> None:
        self.mem[address] = items
        self.roots.append(address)

    def zone(self, kind: int, eyes: int, owner: int, part: int, *more: int) -> int:
        zone = self.record(layout.ZONE_SIZE, [self.counted("zone"), eyes, kind, owner, part, *more])
        self.mem[zone + layout.BOTTOM] = self.mem[zone + layout.TOP] = NONE
        return zone

    def variables(self, owner: str, record: int) -> None:
        """Sets the variables of a card or a cell."""
        for slot in self.unit.variables[owner].values():
            start = slot.part and self.value(slot.part, "start", slot.type)
            self.mem[record + slot.address] = self.word(start, slot.type)
