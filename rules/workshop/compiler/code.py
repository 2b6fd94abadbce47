"""The code that the compiler writes, before it has addresses."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from rules.workshop.language.kinds import NOTHING, TRUTH, Type
from rules.workshop.language.mistakes import TEXT, Source
from rules.workshop.language.outline import Part
from rules.workshop.machine import ops

# Operations that only the compiler knows: a place to jump to, and a COPY into a callee's parameter.
LABEL = -1
PASS = -2

BRANCHES = (ops.IF_EQUAL, ops.IF_UNEQUAL, ops.IF_FALSE, ops.IF_TRUE, ops.IF_LESS, ops.IF_AT_MOST)
ITERATORS = (ops.NEXT_ITEM, ops.NEXT_CARD)
_WRITING = (ops.COPY, ops.FACT, ops.GET, ops.ADD, ops.SUBTRACT, ops.MULTIPLY)


@dataclass(eq=False)
class Slot:
    """One word of memory: a variable, a constant, or the result of a part of an expression."""

    type: Type = NOTHING
    name: str = ""
    # The function that it is local to.
    function: "Function | None" = None
    # For a variable of a class, the word of the record.
    address: int = -1
    constant: int | None = None
    # The declaration of a variable of the game.
    part: Part | None = None
    # The expression that it is the value of.
    origin: ast.expr | None = None
    # The line that first gave it a type.
    line: int = 0
    # The functions to compile again when its type widens. None if it cannot.
    readers: "dict[Function, None] | None" = None


class Given(ast.expr):
    """A value that is worked out already, standing in a tree that the compiler makes."""

    # What the designer wrote, for messages.
    _fields = ("quoted",)

    def __init__(self, slot: Slot, at: ast.AST, quoted: ast.expr | None = None) -> None:
        self.slot, self.lineno = slot, getattr(at, "lineno", 1)
        self.quoted = quoted or ast.Name(slot.name or "it")


@dataclass(frozen=True)
class Place:
    """Where an instruction comes from. `loop` is the line of the loop around it, or 0."""

    source: Source
    line: int
    loop: int
    # The short functions whose formulas stand in for their calls here, each with its call's place.
    within: tuple[tuple[str, "Place"], ...] = ()


@dataclass(frozen=True)
class Said:
    """A value in a label. With a `column`, it is a card, of which the label says that column."""

    name: str
    slot: Slot
    column: str = ""


@dataclass(eq=False)
class Choice:
    """One `choose`, `choose_several`, `confirm` or `menu`."""

    kind: str
    secret: bool
    sites: "list[Site]" = field(default_factory=list)


@dataclass(eq=False)
class Site:
    """A label: an option's, a prompt's, or a line for the log."""

    place: Place
    # Texts, and indexes into `said`.
    template: list[str | int]
    said: list[Said]
    # "option"; "decline" for the one that takes nothing; "done", which ends a picking; or "text".
    kind: str = "text"
    choice: Choice | None = None
    target: "Instruction | None" = None
    kept: list[Slot] = field(default_factory=list)

    @property
    def action(self) -> str:
        """The label with gaps for the values, which all options of one kind share."""
        return "".join(each if isinstance(each, str) else "{}" for each in self.template)


@dataclass(eq=False)
class Instruction:
    op: int
    a: Any = 0
    b: Any = 0
    c: Any = 0
    place: Place = Place(TEXT, 0, 0)
    # The BEGIN of the listing that it is part of.
    listing: "Instruction | None" = None
    # The function's own slots that are needed before and after it, as bits.
    live_in: int = 0
    live_out: int = 0
    # The variables that are sure to have been set before it, which a fault can therefore show.
    set_before: int = 0
    address: int = 0

    @property
    def writes(self) -> Slot | None:
        result = self.op in _WRITING or ops.LISTS <= self.op < ops.FAIL
        return self.a if result else None


@dataclass(eq=False)
class Function:
    name: str
    # Writes its code, given a `Writer`.
    body: Callable[[Any], None]
    source: Source = TEXT
    line: int = 1
    parameters: list[Slot] = field(default_factory=list)
    defaults: dict[str, ast.expr] = field(default_factory=dict)
    variables: dict[str, Slot] = field(default_factory=dict)
    # The names that belong to a `for` alone.
    loop_items: set[Slot] = field(default_factory=set)
    result: Slot = field(default_factory=lambda: Slot(readers={}))
    # Its type is TRUTH once the function is known to change the game, and NOTHING until then.
    changing: Slot = field(default_factory=lambda: Slot(readers={}))
    # For a function that only returns a short value, that value, which calls then stand in for.
    formula: ast.expr | None = None
    # A modifier's `value`, which it returns unless it says otherwise.
    always_returns: Slot | None = None
    code: list[Instruction] = field(default_factory=list)
    # The slots whose bits `live_in` and `live_out` have.
    slots: list[Slot] = field(default_factory=list)

    @property
    def changes(self) -> bool:
        return self.changing.type == TRUTH

    def add_variable(self, name: str, type: Type = NOTHING) -> Slot:
        return self.variables.setdefault(name, Slot(type, name, self, readers={}))

    def slots_in(self, bits: int) -> list[Slot]:
        found = []
        while bits:
            lowest = bits & -bits
            found.append(self.slots[lowest.bit_length() - 1])
            bits ^= lowest
        return found
