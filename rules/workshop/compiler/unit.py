"""All that is shared while one game's rules are compiled."""

from collections import deque
from dataclasses import dataclass, field

from rules.problems import Problem
from rules.workshop.compiler.code import Function, Slot
from rules.workshop.language import kinds
from rules.workshop.language.kinds import Type
from rules.workshop.language.outline import STANDARD_COLUMNS, TABLE, Outline
from rules.workshop.machine import layout


@dataclass(frozen=True)
class Mention:
    """A text that the rules expect in a column, which only the sheet can confirm."""

    column: str
    text: str
    where: Problem


@dataclass
class Findings:
    """What the latest compilation of one function found."""

    mistakes: list[Problem] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    callees: set[Function] = field(default_factory=set)


class Unit:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        # The variables of the table and of each class.
        self.variables: dict[str, dict[str, Slot]] = {owner: {} for owner in outline.sizes}
        for part in outline.parts:
            widens: dict[Function, None] | None = {} if part.changeable and not part.typed else None
            self.variables[part.owner][part.name] = Slot(
                part.type, part.name, address=part.offset, part=part, line=part.line, readers=widens
            )
        self.variables[TABLE] |= {
            "players": Slot(kinds.list_of(kinds.PLAYER), "players", address=layout.PLAYERS),
            "box": Slot(kinds.ZONE, "box", address=layout.BOX),
        }
        if outline.teams:
            teams = Slot(kinds.list_of(kinds.TEAM), "teams", address=layout.TEAMS)
            self.variables[TABLE]["teams"] = teams

        # The type of each column of values, and the fact of a card that holds each key: a column,
        # or a Trigger column with an event.
        self.columns: dict[str, Type] = {}
        for sheet in outline.sheets.values():
            own = {name: each.type for name, each in sheet.columns.items() if not each.role}
            for name, kind in (dict.fromkeys(STANDARD_COLUMNS, kinds.NAME) | own).items():
                self.columns[name] = kinds.joined(self.columns.get(name, kind), kind) or kind
        self.facts: dict[str | tuple[str, str], int] = {}
        for name in self.columns:
            self.fact(name)
        # The role of each column of rules.
        self.roles = {
            name: each.role
            for sheet in outline.sheets.values()
            for name, each in sheet.columns.items()
            if each.role
        }

        # The rules' own functions and events; those that run a column's cells; and all there are.
        self.named: dict[str, Function] = {}
        self.of_column: dict[str, Function] = {}
        self.findings: dict[Function, Findings] = {}
        self.waiting: deque[Function] = deque()
        self._queued: set[Function] = set()
        self.symbols: dict[str, int] = {}
        self.messages: dict[str, int] = {}
        self.written = 0

    def fact(self, key: str | tuple[str, str]) -> int:
        return self.facts.setdefault(key, layout.CARD_FACTS + len(self.facts))

    def filled(self, column: str) -> int:
        """The fact that says whether a card has rules in this column."""
        return self.fact((column, ""))

    def add(self, function: Function) -> Function:
        self.findings[function] = Findings()
        self.queue(function)
        return function

    def queue(self, function: Function) -> None:
        if function not in self._queued:
            self._queued.add(function)
            self.waiting.append(function)

    def next_waiting(self) -> Function:
        function = self.waiting.popleft()
        self._queued.remove(function)
        return function

    def is_declared(self, name: str) -> bool:
        return name in self.variables[TABLE] or name in self.named or name in self.outline.sheets


def symbol(symbols: dict[str, int], text: str) -> int:
    """Returns the number that stands for a text. An empty text is None."""
    return symbols.setdefault(text, len(symbols) + 1) if text else layout.NONE
