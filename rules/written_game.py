"""The base class of a game that is defined by a version's rules text."""

from abc import abstractmethod
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.game import Game

if TYPE_CHECKING:
    from rules.rulesets import Ruleset

MAX_CACHED = 64


class Starter(NamedTuple):
    """How a preset is offered to a designer who begins a new game."""

    title: str
    kind: str = ""
    # An emoji, which stands in until its cards are drawn.
    icon: str = "🎲"
    teaches: str = ""
    # Starters of one title are drafts of one game, and are shown together.
    draft: str = ""
    # The keys of up to three faces that picture it. By default, its first ones.
    shows: tuple[str, ...] = ()


class Conversion(NamedTuple):
    ruleset: "Ruleset"
    # A sentence on each thing that it could not carry over as it was.
    losses: list[str]


class WrittenGame(Game):
    """Each rules text gives an instance of its own, and all of them share one slug.

    The settings model, sheets, player counts, metrics, `has_bots` and board may depend on the
    text. The slug, name, `texts` and `presets` may not. The installed game is the instance made
    from the standard text.
    """

    # By preset, in the order in which to offer them.
    starters: Mapping[str, Starter] = {}
    # The slugs of the games whose variants `convert` takes.
    converts: Collection[str] = ()

    def __init__(self, rules: str) -> None:
        self.rules = rules
        self.read_rules()

    @abstractmethod
    def read_rules(self) -> None:
        """Sets the attributes that depend on `self.rules`, or raises Refused."""

    def cell_rules(self, ruleset: "Ruleset") -> set[str]:
        """Returns the different cells in play that hold rules."""
        return set()

    def line_of(self, name: str) -> int:
        """Returns the line that declares this setting or metric, or 0 if that is not known."""
        return 0

    def convert(self, ruleset: "Ruleset", name: str, designer: str) -> Conversion:
        """Writes rules for a variant that has none. It credits `designer` if it names no other."""
        raise NotImplementedError

    def for_rules(self, rules: str) -> Game:
        return self if rules == self.rules else _made_from(type(self), rules)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process reads the text again: classes made at run time cannot be pickled."""
        return _made_from, (type(self), self.rules)


@lru_cache(MAX_CACHED)
def _made_from(kind: type[WrittenGame], rules: str) -> WrittenGame:
    return kind(rules)
