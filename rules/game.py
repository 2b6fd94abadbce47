"""The interface between a game and the rest of Playbench."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from rules.drawing.faces import Face
from rules.drawing.plain_cards import PlainCard
from rules.engine.arenas import Arena
from rules.engine.reading import Reader
from rules.engine.state import Setup, State
from rules.fields import Row, Settings, shown
from rules.label_reader import LabelReader
from rules.problems import Problem, Refused
from rules.sheets.sheet import Sheet
from rules.texts import TextSlot

if TYPE_CHECKING:
    from rules.rulesets import Ruleset


@dataclass(frozen=True)
class Preset:
    summary: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    texts: Mapping[str, str] = field(default_factory=dict)
    # A file for each sheet whose rows are not the standard ones.
    sheets: Mapping[str, Path] = field(default_factory=dict)


@dataclass(frozen=True)
class Metric:
    """A number that each game yields. A share lies between 0 and 1, and shows as a percentage."""

    name: str
    label: str
    share: bool = False
    # True if it is the share of games in which a supply, such as the deck, ran out too early.
    shortage: bool = False


DRAWS = Metric("draws", "Draws", share=True)


@dataclass(frozen=True)
class Component:
    """A card, tile or effect whose use is counted. It is compared with the others of its kind."""

    kind: str
    name: str


@dataclass(frozen=True)
class Section:
    """A part of a rulebook, in plain text."""

    title: str
    paragraphs: Sequence[str]
    # If the designer wrote it: its lines, which are shown as Markdown in place of the plain text,
    # and the value of each {setting} in them.
    markdown: str = field(default="", compare=False)
    values: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)


@dataclass(frozen=True)
class Chance:
    """Odds that the rules declare, and how to read independent draws from one game's events."""

    name: str
    weights: Mapping[Hashable, float]
    draws: Callable[[list[dict[str, Any]]], Iterable[Hashable]]


def details_of(events: list[dict[str, Any]], kind: str) -> list[dict[str, Any]]:
    return [event["details"] for event in events if event["kind"] == kind]


class Game(ABC):
    slug: str
    name: str
    designer: str
    summary: str
    # Raise it whenever the same seed and moves would give another game.
    revision: int
    # The revision of the language that its rules text is in, which versions store; else 0.
    language = 0
    players: tuple[int, int]
    usual_players: int
    # Whether anything but future chance is hidden from any viewer; None if the game does not say.
    has_secrets: bool | None
    # False where the code does not know the rules, so that only people can play.
    has_bots = True
    # False where there are too many moves to list, so that `legal_moves` gives only some.
    lists_all_moves = True
    # True if a move that logs nothing only tidies, as sorting a hand does. Undo passes over those.
    tidies_silently = False
    # True if a move that logs nothing is one pick of several. Undo takes them all back.
    picks_silently = False
    # True if each variant is a game of its own, and is printed under its own name and designer.
    is_blank = False
    # How to play on the screen. A table shows it after the rulebook, and it is never printed.
    table_help: Sequence[Section] = ()
    # Whether a game can end in a draw.
    draws = False
    settings: type[Settings]
    presets: Mapping[str, Preset]
    # The preset that "standard" stands for, and that the game's slug alone means.
    standard_preset = "standard"
    sheets: Sequence[Sheet] = ()
    texts: Sequence[TextSlot] = ()
    metrics: Sequence[Metric] = ()
    # Strategies that it ships with, by name: each a function, or the text of a list.
    strategies: Mapping[str, Callable[..., Any] | str] = MappingProxyType({})
    # What random variations draw unless told otherwise, each as --vary takes it.
    variations: Sequence[str] = ()
    # The static path of the module that draws its table.
    board: str = "boards/plain.js"
    # Files of an outside game, which are served under the static path games/SLUG.
    static_folder: Path | None = None

    def preset_name(self, name: str) -> str:
        """Returns the name under which `presets` has this one."""
        return self.standard_preset if name == "standard" else name

    def for_rules(self, rules: str) -> "Game":
        """Returns the game that a version with this rules text plays. See `WrittenGame`."""
        return self

    def check_language(self, data: Mapping[str, Any]) -> None:
        """Refuses stored rules of a revision that this Playbench might play in another way."""
        given = data.get("language", self.language)
        if type(given) is not int or given < min(self.language, 1):
            raise Refused(f"The language is a revision's number, not {shown(given)}.")
        if given > self.language:
            raise Refused(
                f"These rules are in revision {shown(given)[1:-1]} of the language, from a newer "
                f"Playbench. This one reads {self.language or 'none for this game'}. "
                "Upgrade it first."
            )

    def summary_of(self, ruleset: "Ruleset") -> str:
        """Returns the sentence that tells players what this ruleset's game is."""
        return self.summary

    def designer_of(self, ruleset: "Ruleset") -> str:
        """Returns who is credited for this ruleset. It may be "" if the game `is_blank`."""
        return self.designer

    @property
    def why_no_bots(self) -> str:
        if self.has_bots:
            return ""
        return (
            f"{self.name} has no bots or simulations: its rules are text that only people read, "
            "so a bot would not know what it may do, or who wins."
        )

    def require_bots(self) -> None:
        if not self.has_bots:
            raise Refused(self.why_no_bots)

    def conflicts(self, ruleset: "Ruleset", players: int) -> list[Problem]:
        """Lists why valid settings and sheets still make no game for this many players."""
        return []

    def excesses(self, ruleset: "Ruleset") -> list[Problem]:
        """Lists why a playable ruleset would be too slow at a table, or unfair with bots.

        Only new variants are refused for these problems, so that stored ones still open.
        """
        return []

    def teams(self, ruleset: "Ruleset", players: int) -> list[list[int]]:
        """Lists the seats that win and lose together, in order; [] if each plays alone.

        Every seat is in one team. A co-operative game has a single team.
        """
        return []

    def brief_moves(self, state: State, seat: int) -> list[int]:
        """Lists the seat's moves that give the others nothing to read, so a bot need not pause."""
        return []

    def settings_to_suit(self, old: "Ruleset", new: "Ruleset") -> dict[str, str]:
        """Returns new values for the settings that name something which `new`'s sheets have lost.

        The two have the same settings, and neither need be playable.
        """
        return {}

    def remarks(self, ruleset: "Ruleset") -> list[str]:
        """Lists what in a playable ruleset has no effect, and may be a slip."""
        return []

    def placed_remarks(self, ruleset: "Ruleset") -> list[Problem]:
        """Lists the same remarks, each with its line or cell where the game knows that."""
        return list(map(Problem, self.remarks(ruleset)))

    @abstractmethod
    def prepare(self, ruleset: "Ruleset", players: int) -> Setup:
        """Builds the `Setup` that starts games. The ruleset has no conflicts."""

    @abstractmethod
    def rulebook(self, ruleset: "Ruleset") -> list[Section]:
        """Writes the rules for players, with this ruleset's own numbers."""

    def written_rulebook(self, ruleset: "Ruleset") -> str:
        """Returns the Markdown that the designer wrote for the rulebook, if the version has any."""
        return ""

    def own_picture(self, name: str) -> str:
        """Returns the id of a picture that lies in the game's own folder, or ""."""
        return ""

    def faces(self, ruleset: "Ruleset") -> Iterable[Face]:
        """Describes each printed piece. Use a generator, so that a large deck fits in memory."""
        return []

    def plain_cards(self, ruleset: "Ruleset") -> list[PlainCard]:
        """Lists the rows whose faces a template may replace, in a game that has `CARD_TEXTS`."""
        return []

    def chosen_places(self, ruleset: "Ruleset") -> dict[str, str]:
        """Maps each corner or the subtitle that a setting fills to its column, or to ""."""
        return {}

    def places_to_fix(self, old: "Ruleset", new: "Ruleset") -> dict[str, str]:
        """Returns the settings that keep an edit from moving columns on the plain face."""
        return {}

    def components(self, ruleset: "Ruleset") -> list[Component]:
        """Lists the cards, tiles or effects whose use a simulation counts."""
        return []

    def empty_cell(self, sheet: str, column: str) -> Any:
        """Returns the value that an empty cell of this column stands for, or None."""
        return None

    def component_rows(self, ruleset: "Ruleset") -> list[tuple[str, int] | None]:
        """For each of the `components`, its sheet and its index in `ruleset.sheets`, if it has one.

        By default, they are matched by their names, in order.
        """
        named: dict[str, list[tuple[str, int]]] = {}
        for sheet, rows in ruleset.sheets.items():
            for index, row in enumerate(rows):
                named.setdefault(row.name, []).append((sheet, index))
        found = (named.get(each.name) for each in self.components(ruleset))
        return [(rows.pop(0) if rows[1:] else rows[0]) if rows else None for rows in found]

    def reader(self, ruleset: "Ruleset", players: int) -> Reader:
        """Returns a new reader, through which bots know the moves and the table by name."""
        return LabelReader(players, [each.name for each in self.components(ruleset)])

    def arena(self, ruleset: "Ruleset") -> Arena | None:
        """Returns what the matchups study needs, in a game whose cards fight one against one."""
        return None

    def generated_sheets(self, ruleset: "Ruleset") -> dict[str, Sequence[Row]]:
        """Returns the generated components as rows of sheets, so that they can be frozen."""
        return {}

    def chances(self, ruleset: "Ruleset", players: int) -> list[Chance]:
        """Lists the odds that the rules declare, which `checkgame` compares with played games."""
        return []
