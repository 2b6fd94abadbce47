"""Compiles the cells that hold rules, and the events that set their triggers off.

Each different cell is a function. A card's fact says which one it has, counting from 1.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from textwrap import dedent

from rules.problems import Problem
from rules.texts import clean_text
from rules.workshop.compiler.attributes import CARDS, owner_of
from rules.workshop.compiler.calls import call_function
from rules.workshop.compiler.code import Function, Slot
from rules.workshop.compiler.functions import add_variables
from rules.workshop.compiler.loops import over
from rules.workshop.compiler.statements import write_return
from rules.workshop.compiler.turns import CURRENT, first_player
from rules.workshop.compiler.unit import Unit
from rules.workshop.compiler.writer import NONE, Writer
from rules.workshop.language import kinds
from rules.workshop.language.mistakes import Mistake, Source, likely
from rules.workshop.language.outline import TABLE, Column, Event
from rules.workshop.language.parsing import parse, parse_value
from rules.workshop.machine import layout, ops
from rules.workshop.machine.limits import MAX_CELL_CHARACTERS

Key = str | tuple[str, str]


@dataclass(frozen=True)
class RowRules:
    """The cells of one row that hold rules, as pairs of a column and a text."""

    sheet: str
    row: int
    cells: tuple[tuple[str, str], ...]


def _tidied(text: str) -> str:
    if len(text) > MAX_CELL_CHARACTERS:
        raise Mistake(1, f"A cell may hold at most {MAX_CELL_CHARACTERS:,} characters of rules.")
    return dedent(clean_text(text))


def _cell_function(
    unit: Unit, body: Callable[[Writer], None], source: Source, event: Event | None
) -> Function:
    function = Function(source.column, body, source)
    function.parameters = [
        function.add_variable("me", kinds.PLAYER),
        function.add_variable("this", kinds.CARD),
    ]
    if event:
        _add_event_values(function, event)
    return unit.add(function)


def _add_event_values(function: Function, event: Event) -> None:
    for name in event.names:
        type = event.values.get(name, kinds.NOTHING)
        function.parameters.append(function.add_variable(name, type))
    if event.is_modifier:
        function.always_returns = function.variables["value"]


def _write_effect(body: list[ast.stmt], w: Writer) -> None:
    w.block(body)
    write_return(w, NONE, body[-1] if body else ast.Pass())


def _write_value(node: ast.expr, role: str, w: Writer) -> None:
    with w.having(frozen=f"a {role} may change nothing"):
        value = w.value(
            ast.UnaryOp(ast.Not(), ast.UnaryOp(ast.Not(), node)) if role == "Condition" else node
        )
    if not value.type.is_number:
        raise Mistake(node, f"A Formula gives a number, not {value.type}.")
    write_return(w, value, node)


def _write_trigger(guards: list[ast.expr], body: list[ast.stmt], then: Source, w: Writer) -> None:
    silent = w.label()
    with w.having(frozen="a Trigger may change nothing"):
        for guard in guards:
            w.branch(guard, False, silent)
    w.source = then
    w.block(body)
    w.mark(silent)
    write_return(w, NONE, ast.Pass())


def _dispatch(
    w: Writer,
    index: Slot,
    cells: Sequence[Function],
    call: Callable[[Function], None],
    first: int = 1,
) -> None:
    """Runs the cell with this index, found by halving."""
    if len(cells) == 1:
        call(cells[0])
        return
    half, upper, done = len(cells) // 2, w.label(), w.label()
    w.emit(ops.IF_AT_MOST, w.constant(first + half), index, upper)
    _dispatch(w, index, cells[:half], call, first)
    w.jump(done)
    w.mark(upper)
    _dispatch(w, index, cells[half:], call, first + half)
    w.mark(done)


class Cells:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.problems: list[Problem] = []
        self._functions: defaultdict[Key, list[Function]] = defaultdict(list)
        self._known: dict[tuple[str, ...], tuple[Key, int]] = {}
        # For each sheet and row, the value of each of its facts that name a cell.
        self.facts: defaultdict[tuple[str, int], dict[int, int]] = defaultdict(dict)
        for event in unit.outline.events.values():
            function = Function(event.name, partial(self._write_event, event), line=event.line)
            _add_event_values(function, event)
            unit.named[event.name] = unit.add(function)
        for sheet in unit.outline.sheets.values():
            triggered = {column.then for column in sheet.columns.values()}
            for name, column in sheet.columns.items():
                if column.role not in ("", "Trigger") and name not in {*triggered, *unit.of_column}:
                    function = _cell_function(
                        unit, partial(self._write_column, column), Source(), None
                    )
                    function.name, function.line = name, column.line
                    unit.of_column[name] = function

    def add(self, rules: RowRules) -> None:
        columns, texts = self.unit.outline.sheets[rules.sheet].columns, dict(rules.cells)
        triggered = {column.then for column in columns.values()}
        for name, column in columns.items():
            own = (name, texts.get(name, ""), texts.get(column.then, ""))
            if name in triggered or not any(own[1:]):
                continue
            source = Source(rules.sheet, rules.row, name)
            try:
                if own not in self._known:
                    key, function = self._read(column, source, *own[1:])
                    self._functions[key].append(function)
                    self._known[own] = key, len(self._functions[key])
            except Mistake as mistake:
                self.problems.append(
                    (mistake.source or source).problem(mistake.line, mistake.message)
                )
                continue
            key, index = self._known[own]
            facts = self.facts[rules.sheet, rules.row]
            facts[self.unit.fact(key)] = index
            for filled in filter(None, (name, column.then)):
                facts[self.unit.filled(filled)] = 1

    def _read(self, column: Column, source: Source, text: str, then: str) -> tuple[Key, Function]:
        if column.role == "Trigger":
            return self._read_trigger(column, source, text, then)
        if column.role != "Effect":
            writer = partial(_write_value, parse_value(_tidied(text)), column.role)
            return column.name, _cell_function(self.unit, writer, source, None)
        body = parse(_tidied(text))
        function = _cell_function(self.unit, partial(_write_effect, body), source, None)
        add_variables(self.unit, function, body)
        return column.name, function

    def _read_trigger(
        self, column: Column, source: Source, text: str, then: str
    ) -> tuple[Key, Function]:
        if not (text and then):
            raise Mistake(
                1, f'"{column.name}" and "{column.then}" go together. Fill both or neither.'
            )
        node, events = parse_value(_tidied(text)), self.unit.outline.events
        is_and = isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And)
        first, *guards = node.values if is_and and isinstance(node, ast.BoolOp) else [node]
        name = getattr(first, "id", "")
        if name not in events:
            hint = likely(name, events, f"The events: {', '.join(events) or 'none yet'}.")
            raise Mistake(
                node, f"A Trigger is an event's name, and then any `and condition`.{hint}"
            )
        effect = Source(source.sheet, source.row, column.then)
        try:
            body = parse(_tidied(then))
        except Mistake as mistake:
            mistake.source = effect
            raise
        function = _cell_function(
            self.unit, partial(_write_trigger, guards, body, effect), source, events[name]
        )
        add_variables(self.unit, function, body)
        return (column.name, name), function

    def _run(self, w: Writer, key: Key, card: Slot, call: Callable[[Function], None]) -> None:
        if cells := self._functions.get(key):
            index, none = w.result(ops.FACT, kinds.NUMBER, card, self.unit.fact(key)), w.label()
            w.emit(ops.IF_FALSE, index, c=none)
            _dispatch(w, index, cells, call)
            w.mark(none)

    def _write_column(self, column: Column, w: Writer) -> None:
        at, values = ast.Pass(lineno=w.line), w.function.parameters

        def call(cell: Function) -> None:
            result = call_function(w, cell, values, at)
            write_return(w, NONE if column.role == "Effect" else result, at)

        self._run(w, column.name, values[1], call)
        write_return(w, w.constant({"Formula": 0, "Condition": True}.get(column.role)), at)

    def _listeners(self, w: Writer, event: Event) -> Slot:
        """Lists the cards that hear an event, from those of the turn's player onwards."""
        cards, variables = w.result(ops.COPY, CARDS, w.constant(0), 0), self.unit.variables

        def gather(owner: str, record: Slot | None) -> None:
            for part in event.heard_in:
                if part.owner == owner:
                    zone = variables[owner][part.name]
                    zone = w.result(ops.GET, kinds.ZONE, record, part.offset) if record else zone
                    w.emit(ops.JOIN, cards, cards, w.result(ops.CARDS, CARDS, zone))

        owners = {part.owner for part in event.heard_in}
        if "Player" in owners:
            first, known, players = w.copy(CURRENT), w.label(), variables[TABLE]["players"]
            w.emit(ops.IF_TRUE, first, c=known)
            w.set(first, first_player(w, None))
            w.mark(known)
            with over(w, w.result(ops.STARTING, players.type, players, first)) as loop:
                gather("Player", loop.item)
        if "Team" in owners:
            with over(w, variables[TABLE]["teams"]) as loop:
                gather("Team", loop.item)
        gather(TABLE, None)
        return cards

    def _write_event(self, event: Event, w: Writer) -> None:
        at, values = ast.Pass(lineno=w.line), [w.read(each) for each in w.function.parameters]
        keys = [key for key in self._functions if isinstance(key, tuple) and key[1] == event.name]
        parts = self.unit.outline.parts
        with over(
            w, self._listeners(w, event) if keys else w.result(ops.COPY, CARDS, w.constant(0), 0)
        ) as loop:

            def call(cell: Function) -> None:
                # An earlier listener may have moved this one away.
                heard, zone = w.label(), w.result(ops.GET, kinds.ZONE, loop.item, layout.ZONE)
                part = w.result(ops.FACT, kinds.NUMBER, zone, layout.PART)
                for each in event.heard_in:
                    w.emit(ops.IF_EQUAL, part, w.constant(parts.index(each)), heard)
                w.jump(loop.again)
                w.mark(heard)
                result = call_function(w, cell, [owner_of(w, loop.item), loop.item, *values], at)
                if event.is_modifier:
                    w.set(values[0], w.fitted(values[0], result, at))

            for key in keys:
                self._run(w, key, loop.item, call)
        write_return(w, NONE, at)
