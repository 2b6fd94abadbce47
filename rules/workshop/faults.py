"""The error that written rules raise in play, with its line and the values of that moment."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.problems import Problem
from rules.rulesets import Ruleset
from rules.texts import RULES
from rules.workshop.compiler.code import PASS, Place
from rules.workshop.inspecting import Frame, cards_in, frames, none_in
from rules.workshop.language.kinds import Type
from rules.workshop.language.outline import ZONE_KINDS
from rules.workshop.linking import Linked, Placed
from rules.workshop.machine import layout, ops
from rules.workshop.machine.frames import restore
from rules.workshop.machine.memory import IS_NONE, Fault, Machine, fact
from rules.workshop.showing.wording import Wording

# Of deeper calls, as in an endless recursion, only the innermost and the outermost are described.
MOST_CALLS = 12
MOST_CARDS = 20
MAX_VALUE = 400
_WHY_NONE = {
    **dict.fromkeys((".top`", ".bottom`"), "the zone is empty"),
    "`me`": "the card has no owner and no player was given",
}


@dataclass(frozen=True)
class Call:
    """A function that was under way, and the place that it had reached."""

    function: str
    place: Problem

    def __str__(self) -> str:
        if self.place.sheet:
            return self.place.where
        return f"{self.function}(), line {self.place.line}"


class RulesFault(Exception):
    """Written rules cannot go on. `values` hold secrets, so only the designer may see them."""

    def __init__(self, problem: Problem, calls: list[Call], values: dict[str, str]) -> None:
        super().__init__(problem, calls, values)
        self.problem = problem
        # Innermost first.
        self.calls = calls
        self.values = values

    def __str__(self) -> str:
        return str(self.problem)


def quoted_line(ruleset: Ruleset, problem: Problem) -> str:
    """Returns the line of the rules, or of a cell, that a problem is about."""
    text = ruleset.texts[RULES]
    if problem.sheet:
        text = getattr(ruleset.all_rows(problem.sheet)[problem.row - 2], problem.column)
    lines = text.split("\n")
    return lines[min(max(problem.line, 1), len(lines)) - 1].strip()


def _where(place: Place, message: str = "") -> Problem:
    return place.source.problem(place.line, message)


def _calls_in(frame: Frame) -> Iterator[Call]:
    """Yields a function's call, after those of the short functions that were written into it."""
    place = frame.place
    for name, caller in frame.place.within:
        yield Call(name, _where(place))
        place = caller
    yield Call(frame.function.name, _where(place))


class _Values:
    def __init__(self, linked: Linked, state: Machine) -> None:
        self.linked, self.state = linked, state
        self.wording = Wording(linked, lambda seat: f"seat {seat + 1}")

    def _value(self, type: Type, word: int) -> str:
        if word == layout.NONE:
            return "None"
        if type.kind == "truth":
            return str(bool(word))
        if type.kind == "list" and not word % layout.LIST:
            return "[]"
        try:
            return self.wording.value(self.state, type, word)
        except (LookupError, Fault):
            # The fault may have struck while the heap was being tidied.
            return "?"

    def _zone(self, zone: int) -> str:
        numbers = [fact(self.state, card, layout.NUMBER) for card in cards_in(self.state, zone)]
        names = [self.wording.card(number) for number in reversed(numbers[-MOST_CARDS:])]
        if not numbers:
            return "empty"
        more = ", …" * (len(numbers) > MOST_CARDS)
        return f"{len(numbers)} card{'s' * (len(numbers) > 1)}: {', '.join(names)}{more}"

    def _board(self, board: Placed) -> str:
        state, record, holds = self.state, board.records[0], board.type.item or board.type
        count = fact(state, record, layout.WIDTH) * fact(state, record, layout.HEIGHT)
        first, size = fact(state, record, layout.FIRST_CELL), state.image.cell_size
        filled = [
            f"{self.wording.cell(cell).partition(' of ')[0]}: {self._value(holds, word)}"
            for cell in range(first, first + count * size, size)
            if (word := state.mem[cell + layout.CONTENT]) != layout.NONE
        ]
        return ", ".join(filled) or "empty"

    def of_calls(self, open_calls: list[Frame]) -> Iterator[tuple[str, str]]:
        """Yields the functions' variables. All but the innermost's say whose they are."""
        for depth, frame in enumerate(open_calls):
            others = frame.function.slots_in(frame.variables)
            held = {slot: self.state.mem[slot.address] for slot in others} | frame.live
            for slot, word in held.items():
                if slot.name.isidentifier():
                    name = f"{slot.name} in {frame.function.name}()" if depth else slot.name
                    yield name, self._value(slot.type, word)

    def of_parts(self) -> Iterator[tuple[str, str]]:
        for placed in sorted(self.linked.placed, key=lambda each: each.owner is not None):
            part, name = placed.part, placed.part.name
            if placed.owner is not None:
                name += f" of {'seat' if part.owner == 'Player' else 'team'} {placed.owner + 1}"
            if part.kind in ZONE_KINDS:
                yield name, self._zone(placed.records[0])
            elif part.kind == "grid":
                yield name, self._board(placed)
            elif part.kind != "names":
                yield name, self._value(placed.type, self.state.mem[placed.address])


def _undo_half_a_call(linked: Linked, state: Machine, at: int) -> None:
    """Steps may run out while a call's variables are pushed without its way back on top."""
    instructions, place = linked.program.instructions, at // ops.SIZE
    op = instructions[place][0].op
    if op in (PASS, ops.CALL):
        place -= 1
        while instructions[place][0].op == PASS:
            place -= 1
    if op == ops.RESTORE or (op != ops.KEEP and instructions[place][0].op == ops.KEEP):
        restore(state, state.image.code[place * ops.SIZE + 1])


def explained(linked: Linked, state: Machine, fault: Fault) -> RulesFault:
    at = max(state.pc - ops.SIZE, 0)
    _undo_half_a_call(linked, state, at)
    # The compiler's own functions, which only lead to `score` or to a cell, have no line to blame.
    own = set(linked.program.unit.of_column.values())
    every = frames(linked, state, at)
    open_calls = [each for each in every if each.function.name and each.function not in own]
    place = (open_calls or every)[0].place
    if fault.loop >= 0:
        place = linked.program.instructions[fault.loop // ops.SIZE][0].place
        place = Place(place.source, place.loop or place.line, 0)
    open_calls[MOST_CALLS - 1 : -1] = []
    reader, values = _Values(linked, state), dict[str, str]()
    for name, text in (*reader.of_calls(open_calls), *reader.of_parts()):
        values.setdefault(name, text if len(text) <= MAX_VALUE else f"{text[:MAX_VALUE]}…")
    calls = [call for frame in open_calls for call in _calls_in(frame)]
    calls[MOST_CALLS - 1 : -1] = []
    message = fault.message
    if message == IS_NONE and (what := none_in(linked, state)):
        why = next((f", since {why}" for end, why in _WHY_NONE.items() if what.endswith(end)), "")
        message = f"{what} is None here{why}, and so cannot be used like this."
    return RulesFault(_where(place, message), calls, values)
