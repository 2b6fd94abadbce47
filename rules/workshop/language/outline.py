"""What the top level of a rules text declares. It needs no sheet and no settings' values."""

import ast
from dataclasses import dataclass, field
from typing import Any

from rules.workshop.language.kinds import NOTHING, Type
from rules.workshop.machine import layout

ZONE_KINDS = {"pile": layout.PILE, "hand": layout.HAND, "row": layout.ROW, "bag": layout.BAG}
# The columns whose cells are rules.
ROLES = ("Effect", "Trigger", "Formula", "Condition")
# Every sheet has these, and rules may read them.
STANDARD_COLUMNS = ("name", "text", "deck", "color", "icon")
SHAPES = ("card", "square", "hex", "token")
# The owner of what is declared at the top level.
TABLE = ""


@dataclass(frozen=True)
class Setting:
    name: str
    line: int
    # A number, decimal, truth value or text, or a list of them.
    default: Any
    help: str = ""
    low: float | None = None
    high: float | None = None
    choices: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Column:
    name: str
    line: int
    type: Type
    # One of ROLES, or "" for a value.
    role: str = ""
    # A one_of's names, in their order.
    choices: tuple[str, ...] = ()
    # What an empty cell means.
    default: Any = None
    # For a Trigger, the Effect column that it sets off.
    then: str = ""


@dataclass
class SheetOutline:
    name: str
    line: int
    columns: dict[str, Column] = field(default_factory=dict)
    # What one of its pieces is called: its class's name, in words.
    noun: str = "card"
    shape: str = "card"
    # The columns that are left off the cards and the table.
    unprinted: tuple[str, ...] = ()


@dataclass(frozen=True)
class Stock:
    """The cards that a zone begins with: a sheet's rows that have one of these values."""

    sheet: str
    where: dict[str, list[Any]]


@dataclass
class Part:
    """A name that the top level or a class declares, and that has a place in memory."""

    name: str
    line: int
    # TABLE, "Player", "Team", "Card" or "Cell".
    owner: str
    # "setting", "names", "variable", "shown", "secret", "metric", "pawn", "dice", "grid", or one
    # of ZONE_KINDS.
    kind: str
    type: Type = NOTHING
    # An address for the table's parts, and else a word of the owner's record.
    offset: int = 0
    # The arguments of its declaration: nodes for `constants.evaluate`, or values if they are fixed.
    given: dict[str, Any] = field(default_factory=dict)
    # True if its type was stated, so that it may not widen.
    typed: bool = False

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").strip().capitalize()

    @property
    def changeable(self) -> bool:
        return self.kind in ("variable", "shown", "secret", "metric", "pawn")


@dataclass(frozen=True)
class Event:
    name: str
    line: int
    values: dict[str, Type]
    heard_in: tuple[Part, ...]
    # A modifier takes a `value` first, which its listeners may change, and returns it.
    is_modifier: bool = False

    @property
    def names(self) -> list[str]:
        """The names of all that it is called with."""
        return ["value", *self.values] if self.is_modifier else list(self.values)


@dataclass
class Outline:
    summary: str = ""
    players: tuple[int, int] = (0, 0)
    # The seats of each team; or how many teams take the seats in turn; or 0.
    teams: list[list[int]] | int = 0
    teams_line: int = 0
    settings: dict[str, Setting] = field(default_factory=dict)
    sheets: dict[str, SheetOutline] = field(default_factory=dict)
    # In the order of the text.
    parts: list[Part] = field(default_factory=list)
    events: dict[str, Event] = field(default_factory=dict)
    functions: dict[str, ast.FunctionDef] = field(default_factory=dict)
    # The words that the table, and a record of each owner, take up.
    sizes: dict[str, int] = field(
        default_factory=lambda: {
            TABLE: layout.HEADER_SIZE,
            "Player": layout.PLAYER_SIZE,
            "Team": layout.TEAM_SIZE,
            "Card": layout.CARD_SIZE,
            "Cell": layout.CELL_SIZE,
        }
    )
    # The top level's asserts, each with what it tells the designer.
    requirements: list[tuple[ast.expr, str]] = field(default_factory=list)
    draws: bool = False
    # Whether a game may end other than by its score, so that a lone player can win or lose.
    names_winners: bool = False

    def parts_of(self, owner: str) -> dict[str, Part]:
        return {part.name: part for part in self.parts if part.owner == owner}

    @property
    def metrics(self) -> list[Part]:
        """Each has a `label` and a `share` among its `given`."""
        return [part for part in self.parts if part.kind == "metric"]

    def teams_for(self, players: int) -> list[list[int]]:
        """Returns the teams of a game. Seats that it does not have are left out."""
        if isinstance(self.teams, int):
            teams = [list(range(first, players, self.teams)) for first in range(self.teams)]
        else:
            teams = [[seat for seat in team if seat < players] for team in self.teams]
        return [team for team in teams if team]
