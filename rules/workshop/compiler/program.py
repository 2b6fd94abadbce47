"""Compiles a game's rules and cells into a `Program`, which needs only its settings and cards."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import Any

from rules.problems import Problem, Refused
from rules.workshop.compiler.cells import Cells, RowRules
from rules.workshop.compiler.code import LABEL, PASS, Function, Instruction, Site, Slot
from rules.workshop.compiler.flow import analyse, find_set, forget_needless, unread
from rules.workshop.compiler.functions import add_functions, add_query
from rules.workshop.compiler.names import NOTHING_HAS
from rules.workshop.compiler.statements import Compiler
from rules.workshop.compiler.unit import Mention, Unit
from rules.workshop.compiler.writer import TooLarge
from rules.workshop.language.kinds import DECIMAL, NUMBER
from rules.workshop.language.mistakes import TEXT, Mistake, likely
from rules.workshop.language.outline import TABLE
from rules.workshop.language.reading import MAX_PROBLEMS, read_outline
from rules.workshop.machine import layout, ops
from rules.workshop.machine.limits import MAX_CHARACTERS, MAX_CODE, MAX_DEPTH

_TOO_LARGE = (
    f"The rules and cells come to over {MAX_CODE:,} instructions, or hand a value on through too "
    "many variables to work out its kind. Share code, and give each variable a first value."
)


@dataclass
class Program:
    unit: Unit
    # For each sheet and row, the facts that say which cells' code it runs.
    cell_facts: dict[tuple[str, int], dict[int, int]]
    code: list[int] = field(default_factory=list)
    rom: list[int] = field(default_factory=list)
    # Memory up to the records: the table's variables, constants, and the functions' slots.
    mem: list[int] = field(default_factory=list)
    # For each address in the code divided by `ops.SIZE`, the instruction and its function.
    instructions: list[tuple[Instruction, Function]] = field(default_factory=list)
    # By their place in the rom.
    sites: dict[int, Site] = field(default_factory=dict)
    stride: int = layout.VALUES + 1
    stack_size: int = 0
    # The functions at which the machine starts: "play", and any "score" and "estimate".
    entries: dict[str, Function] = field(default_factory=dict)

    @property
    def mentions(self) -> list[Mention]:
        return [each for findings in self.unit.findings.values() for each in findings.mentions]

    @property
    def remarks(self) -> list[Problem]:
        known = [part.name for part in self.unit.outline.parts]
        found = []
        unused = (each for function in self.unit.findings for each in unread(function))
        for problem in islice(unused, MAX_PROBLEMS):
            name = problem.message
            hint = "Say whose it is." if name in known else likely(name, known).strip()
            found.append(
                replace(problem, message=f'"{name}" is set and never used. {hint}'.strip())
            )
        for slot in (each for own in self.unit.variables.values() for each in own.values()):
            part = slot.part
            if part and part.kind != "metric" and (part.type, slot.type) == (NUMBER, DECIMAL):
                message = (
                    f'"{part.name}" starts as a whole number, but is given decimals. To round '
                    "down, divide with //. If decimals are meant, start it with one, such as 0.0."
                )
                found.append(TEXT.problem(part.line, message))
        return found


def text_code(text: str) -> int:
    """Stands for a text in a move's number, the same in every process."""
    return zlib.crc32(text.encode())


def _leading_back(unit: Unit) -> dict[Function, set[Function]]:
    """For each function, those that may call it, directly or not."""
    callers: dict[Function, set[Function]] = {function: set() for function in unit.findings}
    for function, findings in unit.findings.items():
        for callee in findings.callees:
            callers[callee].add(function)
    reaching = {}
    for function in callers:
        reaching[function] = found = set(callers[function])
        waiting = list(found)
        while waiting:
            more = callers[waiting.pop()] - found
            found |= more
            waiting += more
    return reaching


class _Assembler:
    def __init__(self, program: Program) -> None:
        self.program = program
        program.mem = [layout.NONE] * program.unit.outline.sizes[TABLE]
        self.constants: dict[int, int] = {}
        self.scratch: list[int] = []
        self.frames: dict[Instruction, int] = {}
        self.pushed = 0

    def _word(self, value: int = layout.NONE) -> int:
        self.program.mem.append(value)
        return len(self.program.mem) - 1

    def place_slots(self, function: Function) -> None:
        """Gives slots addresses. All functions share those that no call or pause needs."""
        lasting = 0
        for each in function.code:
            if each.op in (ops.CALL, ops.BEGIN):
                lasting |= each.live_out
        shared = 0
        for place, slot in enumerate(function.slots):
            if slot.name or lasting >> place & 1:
                slot.address = self._word()
                continue
            if shared == len(self.scratch):
                self.scratch.append(self._word())
            slot.address = self.scratch[shared]
            shared += 1

    def _described(self, slots: Iterable[Slot]) -> list[int]:
        return [word for slot in slots for word in (self.address(slot), slot.type.stored_as)]

    def address(self, slot: Slot) -> int:
        if slot.constant is None:
            return slot.address
        if slot.constant not in self.constants:
            self.constants[slot.constant] = self._word(slot.constant)
        return self.constants[slot.constant]

    def frame(self, each: Instruction, function: Function, pushed: bool) -> int:
        if each not in self.frames:
            rom, live = self.program.rom, function.slots_in(each.live_out)
            self.frames[each] = len(rom)
            rom += [int(pushed), len(live), *self._described(live)]
            self.pushed = max(self.pushed, len(live) * pushed)
        return self.frames[each]

    def site(self, site: Site) -> int:
        program, at = self.program, len(self.program.rom)
        text = "".join(piece if isinstance(piece, str) else "{}" for piece in site.template)
        slots = [*(said.slot for said in site.said), *site.kept]
        target = site.target.address if site.target else 0
        program.rom += [
            text_code(text),
            target,
            len(site.said),
            len(site.kept),
            *self._described(slots),
        ]
        program.sites[at] = site
        if site.target:
            program.stride = max(program.stride, layout.VALUES + len(slots))
        return at

    def operand(self, each: Instruction, operand: Any) -> int:
        if isinstance(operand, Slot):
            return self.address(operand)
        if isinstance(operand, Site):
            at = self.site(operand)
            return at if each.op == ops.OFFER else self.address(Slot(constant=at))
        if isinstance(operand, Function):
            return operand.code[0].address
        return operand.address if isinstance(operand, Instruction) else int(operand)

    def assemble(self) -> None:
        program, reaching = self.program, _leading_back(self.program.unit)
        for function in reaching:
            self.place_slots(function)
            if function not in reaching[function]:
                find_set(function)
            for each in function.code:
                each.address = ops.SIZE * len(program.instructions)
                needless = each.op in (ops.KEEP, ops.RESTORE) and each.a.c not in reaching[function]
                if each.op != LABEL and not needless:
                    program.instructions.append((each, function))
        if len(program.instructions) > MAX_CODE:
            raise TooLarge
        for each, function in program.instructions:
            if each.op in (ops.KEEP, ops.RESTORE):
                first = self.frame(each.a, function, True)
            elif each.op in (ops.CALL, ops.BEGIN):
                first = self.frame(each, function, each.c in reaching[function])
            else:
                first = self.operand(each, each.a)
            op = ops.COPY if each.op == PASS else each.op
            program.code += [op, first, self.operand(each, each.b), self.operand(each, each.c)]
        recursive = any(function in callers for function, callers in reaching.items())
        depth = MAX_DEPTH if recursive else min(MAX_DEPTH, len(reaching))
        program.stack_size = (depth + 1) * (1 + self.pushed)


def _refusal(problems: Sequence[Problem]) -> Refused:
    # A short function is checked both alone and where it is called, which knows more.
    vague = {each for each in problems if each.message.startswith(NOTHING_HAS)}
    explained = {each.where for each in set(problems) - vague}
    kept = set(problems) - {each for each in vague if each.where in explained}
    ordered = sorted(kept, key=lambda p: (p.sheet, p.row, p.column, p.line, p.message))
    return Refused(*ordered[:MAX_PROBLEMS])


def write_functions(unit: Unit) -> None:
    """Compiles each function, and again until no type widens. Mistakes are only noted."""
    while unit.waiting:
        compiler = Compiler(unit, unit.next_waiting())
        try:
            compiler.function.body(compiler)
        except Mistake as mistake:
            compiler.report(mistake)


def _compile(text: str, rows: tuple[RowRules, ...]) -> Program:
    unit = Unit(read_outline(text))
    cells = Cells(unit)
    add_functions(unit)
    for row in rows:
        cells.add(row)
    program = Program(unit, dict(cells.facts), entries={"play": unit.named["play"]})
    for name in ("score", "estimate"):
        if query := add_query(unit, name):
            program.entries[name] = query
    write_functions(unit)
    problems = cells.problems + [
        each for found in unit.findings.values() for each in found.mistakes
    ]
    if problems := problems or [each for function in unit.findings for each in analyse(function)]:
        raise _refusal(problems)
    _Assembler(program).assemble()
    for function in unit.findings:
        forget_needless(function)
    return program


@lru_cache(16)
def _compiled_or_refused(text: str, rows: tuple[RowRules, ...]) -> Program | list[Problem]:
    different = {cell for row in rows for cell in row.cells}
    if sum(len(cell) for _, cell in different) > MAX_CHARACTERS:
        message = (
            f"The cells hold over {MAX_CHARACTERS:,} characters of rules. Share code in functions."
        )
        return [Problem(message, sheet=rows[0].sheet)]
    try:
        return _compile(text, rows)
    except TooLarge:
        return [TEXT.problem(1, _TOO_LARGE)]
    except Refused as refusal:
        return refusal.problems


def compiled(text: str, rows: tuple[RowRules, ...] = ()) -> Program:
    """Returns the program of a rules text and its sheets' cells, or raises Refused."""
    result = _compiled_or_refused(text, rows)
    if isinstance(result, list):
        raise Refused(*result)
    return result
