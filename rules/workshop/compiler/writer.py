"""Writes one function's instructions, and keeps the types of its values right.

Types are inferred by compiling a function again whenever a type that it has read widens. So a value
of the type NOTHING is never a mistake: either its type is still to come, or it is None in play.
"""

import ast
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from rules.workshop.compiler.code import LABEL, Choice, Function, Instruction, Place, Slot
from rules.workshop.compiler.unit import Findings, Unit, symbol
from rules.workshop.language import kinds
from rules.workshop.language.constants import checked, type_of
from rules.workshop.language.kinds import NOTHING, Type
from rules.workshop.language.mistakes import Mistake, likely, written
from rules.workshop.machine import layout, ops
from rules.workshop.machine.limits import MAX_CODE
from rules.workshop.machine.memory import IS_NONE

RESULT = Slot(address=layout.RESULT)
EXTRA = Slot(address=layout.EXTRA)
NONE = Slot(constant=layout.NONE)
# A function is compiled a few times, as its types become known.
MAX_WRITTEN = 6 * MAX_CODE


class TooLarge(Exception):
    pass


@dataclass(frozen=True)
class Loop:
    item: Slot
    # Where `continue` and `break` go.
    again: Instruction
    done: Instruction


@dataclass(frozen=True)
class Menu:
    choice: Choice
    done: Instruction
    # How many loops are around the menu.
    loops: int


@dataclass(frozen=True)
class Listing:
    """The code that lists options, which changes nothing and so can run again after a redeal."""

    begin: Instruction
    # In together(), where the listing goes on with the next player, and the loop of the answers.
    next_player: Instruction | None = None
    answers: Loop | None = None


class Writer(ABC):
    def __init__(self, unit: Unit, function: Function) -> None:
        self.unit, self.function = unit, function
        self.findings = unit.findings[function] = Findings()
        self.code: list[Instruction] = []
        function.code = self.code
        self.source, self.line, self.loop_line = function.source, function.line, 0
        self.within: tuple[tuple[str, Place], ...] = ()
        self.scope: dict[str, Slot] = dict(function.variables)
        self.loops: list[Loop] = []
        # Whose turn it was before the outermost turns() around this place.
        self.turn_before: Slot | None = None
        # The values of calls that were worked out ahead of their statement.
        self.ahead: dict[ast.AST, Slot] = {}
        self.menu: Menu | None = None
        self.listing: Listing | None = None
        # Why nothing may change here, or "".
        self.frozen = ""
        self.changes = 0
        # Where the statement began, and where a listing that begins with it may begin instead.
        self.statement_start = self.fresh_start = 0
        # Whether the value being worked out goes straight into a secret.
        self.secretly = False

    @abstractmethod
    def value(self, node: ast.expr) -> Slot:
        """Writes the code of an expression, and returns the slot that then holds it."""

    @abstractmethod
    def branch(self, node: ast.expr, when: bool, target: Instruction) -> None:
        """Jumps to the target if the condition's truth is `when`."""

    @abstractmethod
    def block(self, body: list[ast.stmt]) -> None:
        """Writes statements. A mistake in one is noted, and the others are still checked."""

    # Instructions

    @property
    def place(self) -> Place:
        return Place(self.source, self.line, self.loop_line, self.within)

    def emit(self, op: int, a: Any = 0, b: Any = 0, c: Any = 0) -> Instruction:
        return self.mark(Instruction(op, a, b, c))

    def label(self) -> Instruction:
        return Instruction(LABEL)

    def mark(self, instruction: Instruction) -> Instruction:
        self.unit.written += 1
        if self.unit.written > MAX_WRITTEN or len(self.code) > 2 * MAX_CODE:
            raise TooLarge
        instruction.place = self.place
        instruction.listing = self.listing.begin if self.listing else None
        self.code.append(instruction)
        return instruction

    def jump(self, target: Instruction) -> None:
        self.emit(ops.JUMP, c=target)

    def temp(self, type: Type = NOTHING) -> Slot:
        return Slot(type, function=self.function)

    def result(self, op: int, type: Type, b: Any = NONE, c: Any = NONE) -> Slot:
        slot = self.temp(type)
        self.emit(op, slot, b, c)
        return slot

    def copy(self, value: Slot) -> Slot:
        return self.result(ops.COPY, value.type, value, 0)

    def set(self, target: Slot, value: Slot) -> None:
        self.emit(ops.COPY, target, value)

    def constant(self, value: Any) -> Slot:
        kind = type_of(checked(value, self.line), self.line)
        if isinstance(value, str):
            return Slot(kind if value else NOTHING, constant=symbol(self.unit.symbols, value))
        if isinstance(value, float):
            return Slot(kind, constant=round(value * layout.DECIMAL))
        return NONE if value is None else Slot(kind, constant=int(value))

    def fail(self, message: str = IS_NONE) -> Slot:
        index = self.unit.messages.setdefault(message, len(self.unit.messages))
        self.emit(ops.FAIL, EXTRA, self.constant(index), NONE)
        return NONE

    @contextmanager
    def having(self, **values: Any) -> Iterator[None]:
        """Sets attributes of the writer for a while."""
        before = {name: getattr(self, name) for name in values}
        vars(self).update(values)
        try:
            yield
        finally:
            vars(self).update(before)

    # Mistakes

    def report(self, mistake: Mistake) -> None:
        source = mistake.source or self.source
        self.findings.mistakes.append(source.problem(mistake.line, mistake.message))

    def change(self, node: ast.AST) -> None:
        """Notes that this changes the game, asks a player, or uses chance."""
        if self.frozen:
            raise Mistake(node, f"{written(node)} changes the game, but {self.frozen}.")
        self.changes += 1
        self.widen(self.function.changing, kinds.TRUTH, node)

    # Types

    def read(self, slot: Slot) -> Slot:
        if slot.readers is not None:
            slot.readers[self.function] = None
        return slot

    def widen(self, slot: Slot, type: Type, at: ast.AST, what: str = "") -> None:
        """Lets a variable hold this type too, or raises Mistake."""
        wider = kinds.joined(slot.type, type)
        fixed = slot.readers is None
        if wider and fixed and wider.kind == "name" == slot.type.kind:
            # Only a text that is written out is sure to be a slip.
            if type.names and len(type.names) == 1 and slot.type.names:
                self.check_possible(slot.type, type, at, f'"{slot.name}"')
            return
        if not wider or (fixed and wider != slot.type):
            since = f" (see line {slot.line})" if slot.line else ""
            holder = what or f'"{slot.name}" holds'
            raise Mistake(at, f"{holder} {slot.type}{since}, so it cannot be {type} here.")
        if wider.kind == "list" and slot.part and slot.part.owner in ("Card", "Cell"):
            raise Mistake(at, f"A {slot.part.owner.lower()}'s variable cannot hold a list.")
        if wider != slot.type:
            if slot.type == NOTHING:
                slot.line = 0 if self.source.sheet else getattr(at, "lineno", 0)
            slot.type = wider
            for reader in slot.readers or ():
                self.unit.queue(reader)

    def check_possible(self, type: Type, literal: Type, at: ast.AST, what: str) -> None:
        """Reports a text that a name can never be."""
        if type.names and literal.names and not type.names & literal.names:
            text, names = min(literal.names), sorted(type.names)
            hint = likely(text, names, f"It is one of: {', '.join(names[:12])}.")
            self.report(Mistake(at, f'{what} is never "{text}".{hint}'))

    def converted(self, value: Slot, type: Type) -> Slot:
        """Returns a value as a type that it joins."""
        if type == kinds.DECIMAL and value.type.kind in ("number", "truth"):
            return self.result(ops.TO_DECIMAL, type, value)
        if type.kind == "list" and value.type.member and value.type.kind not in ("list", "nothing"):
            listed = kinds.list_of(value.type.member)
            if value.type == kinds.TEAM:
                return self.result(ops.GET, listed, value, layout.MEMBERS)
            return self.result(ops.CARDS if value.type == kinds.ZONE else ops.CELLS, listed, value)
        return value

    def fitted(self, slot: Slot, value: Slot, at: ast.AST, what: str = "") -> Slot:
        """Returns the value as the variable holds it, which it widens if it must."""
        self.widen(self.read(slot), value.type, at, what)
        return self.converted(value, slot.type)

    def expect(self, node: ast.expr, type: Type, hint: str = "") -> Slot:
        value = self.value(node)
        if value.type.kind != type.kind and kinds.joined(type, value.type) != type:
            raise Mistake(node, f"{written(node)} is {value.type}, but {type} is needed.{hint}")
        return self.converted(value, type)

    def number(self, node: ast.expr) -> Slot:
        return self.expect(node, kinds.NUMBER)

    def numbers(self, nodes: list[ast.expr]) -> list[Slot]:
        return [self.steady(self.number(node), nodes[at + 1 :]) for at, node in enumerate(nodes)]

    def as_list(self, value: Slot, node: ast.expr) -> Slot:
        if not value.type.member:
            hint = " Did you mean range(…)?" if value.type == kinds.NUMBER else ""
            message = f"{written(node)} is {value.type}, but a list or a zone is needed.{hint}"
            raise Mistake(node, message)
        return self.converted(value, kinds.list_of(value.type.member))

    def listed(self, node: ast.expr) -> Slot:
        return self.as_list(self.value(node), node)

    def steady(self, value: Slot, later: list[ast.expr]) -> Slot:
        """Copies a variable of the game if what is worked out after it might change it."""
        calls = (isinstance(each, ast.Call) for node in later for each in ast.walk(node))
        return self.copy(value) if value.part and value.part.changeable and any(calls) else value

    def values(self, nodes: list[ast.expr]) -> list[Slot]:
        return [self.steady(self.value(node), nodes[at + 1 :]) for at, node in enumerate(nodes)]

    def common(self, values: list[Slot], at: ast.AST) -> Type:
        """Returns the type that holds all these values."""
        type = NOTHING
        for value in values:
            if not (wider := kinds.joined(type, value.type)):
                raise Mistake(at, f"{written(at)} mixes {type} and {value.type}.")
            type = wider
        return type

    def merged(self, copies: list[Instruction], at: ast.AST) -> Slot:
        """Makes COPYs on different paths fill one new slot, converting their values."""
        slot = self.temp(self.common([each.b for each in copies], at))
        for each in copies:
            each.a = slot
            with self.having(code=[]):
                each.b = self.converted(each.b, slot.type)
                conversion = self.code
            if conversion:
                each.op, each.b, each.c = conversion[0].op, conversion[0].b, conversion[0].c
        return slot
