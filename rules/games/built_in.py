"""The base class of the games that come with Playbench."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.drawing.faces import Face
from rules.engine.arenas import Arena
from rules.engine.state import Setup
from rules.fields import Row
from rules.game import Chance, Component, Game, Section
from rules.problems import Problem
from rules.rulesets import Ruleset

# A game's own type for a ruleset that has been read into pieces.
Box = TypeVar("Box")


@dataclass(frozen=True, kw_only=True)
class Functions(Generic[Box]):
    """The functions that make up a game. `Game` describes each under the same name."""

    box_of: Callable[[Ruleset], Box]
    # It takes the ruleset, since one with conflicts may have no box.
    conflicts: Callable[[Ruleset, int], list[Problem]]
    prepare: Callable[[Box, int], Setup]
    rulebook: Callable[[Box], list[Section]]
    faces: Callable[[Box], Iterable[Face]]
    chances: Callable[[Box], list[Chance]]
    excesses: Callable[[Box], list[Problem]] | None = None
    components: Callable[[Box], list[Component]] | None = None
    arena: Callable[[Box], Arena] | None = None
    generated_sheets: Callable[[Box], dict[str, Sequence[Row]]] | None = None


class BuiltInGame(Game, Generic[Box]):
    """A subclass sets the attributes of `Game`, and `functions`. It needs no methods."""

    def __init__(self) -> None:
        if missing := [name for name in Game.__annotations__ if not hasattr(self, name)]:
            raise TypeError(f"{type(self).__name__} lacks {', '.join(missing)}.")

    @property
    @abstractmethod
    def functions(self) -> Functions[Box]: ...

    def _box(self, ruleset: Ruleset) -> Box:
        return self.functions.box_of(ruleset)

    def conflicts(self, ruleset: Ruleset, players: int) -> list[Problem]:
        return self.functions.conflicts(ruleset, players)

    def prepare(self, ruleset: Ruleset, players: int) -> Setup:
        return self.functions.prepare(self._box(ruleset), players)

    def rulebook(self, ruleset: Ruleset) -> list[Section]:
        return self.functions.rulebook(self._box(ruleset))

    def faces(self, ruleset: Ruleset) -> Iterable[Face]:
        return self.functions.faces(self._box(ruleset))

    def chances(self, ruleset: Ruleset, players: int) -> list[Chance]:
        return self.functions.chances(self._box(ruleset))

    def excesses(self, ruleset: Ruleset) -> list[Problem]:
        excesses = self.functions.excesses
        return excesses(self._box(ruleset)) if excesses else []

    def components(self, ruleset: Ruleset) -> list[Component]:
        components = self.functions.components
        return components(self._box(ruleset)) if components else []

    def arena(self, ruleset: Ruleset) -> Arena | None:
        arena = self.functions.arena
        return arena(self._box(ruleset)) if arena else None

    def generated_sheets(self, ruleset: Ruleset) -> dict[str, Sequence[Row]]:
        generated = self.functions.generated_sheets
        return generated(self._box(ruleset)) if generated else {}
