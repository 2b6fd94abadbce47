"""A ruleset: a game with every setting and sheet resolved. A preset or a version holds one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

from pydantic import ValidationError

from rules.engine.state import Setup
from rules.fields import Row, Settings, complaints, in_play, kind_of, shown, split_list
from rules.game import Game
from rules.loading.registry import game_named
from rules.problems import Problem, Refused, printable, quoted, suggestion
from rules.sheets.sheet import Sheet

# Of to_data(), which versions and variant files store.
FORMAT = 1

S = TypeVar("S", bound=Settings)
R = TypeVar("R", bound=Row)


@dataclass(frozen=True)
class Ruleset:
    game: Game
    settings: Settings
    # The rows in play, which are all that a game sees.
    sheets: Mapping[str, tuple[Row, ...]]
    # Each sheet's rows with no copies, by their place among all its rows.
    spare: Mapping[str, Mapping[int, Row]] = field(default_factory=dict)

    def typed_settings(self, model: type[S]) -> S:
        return cast(S, self.settings)

    def rows(self, sheet: str, model: type[R]) -> tuple[R, ...]:
        return cast(tuple[R, ...], self.sheets[sheet])

    def all_rows(self, sheet: str, playing: Iterable[Row] | None = None) -> tuple[Row, ...]:
        """The sheet as its designer keeps it. `playing` takes the place of the rows in play."""
        rows = list(self.sheets[sheet] if playing is None else playing)
        for place, row in self.spare.get(sheet, {}).items():
            rows.insert(place, row)
        return tuple(rows)

    def with_sheets(self, sheets: Mapping[str, Sequence[Row]]) -> "Ruleset":
        """Each replaces a whole sheet. Nothing is checked."""
        playing, spare = dict(self.sheets), dict(self.spare)
        for name, rows in sheets.items():
            playing[name] = tuple(filter(in_play, rows))
            spare[name] = {place: row for place, row in enumerate(rows) if not in_play(row)}
        return replace(self, sheets=playing, spare={n: rows for n, rows in spare.items() if rows})

    def changed(
        self,
        settings: Mapping[str, Any] | None = None,
        sheets: Mapping[str, Sequence[Row]] | None = None,
    ) -> "Ruleset":
        changed = self._with(settings, sheets)
        # One that is stored, and over a limit already, can still be pinned, frozen and edited.
        if (excesses := self.game.excesses(changed)) and not self.game.excesses(self):
            raise Refused(*excesses)
        return changed

    def _with(
        self, settings: Mapping[str, Any] | None, sheets: Mapping[str, Sequence[Row]] | None
    ) -> "Ruleset":
        values = {**self.settings.model_dump(), **(settings or {})}
        checked = replace(self, settings=check_settings(self.game, values))
        return checked.with_sheets(sheets or {}).playable()

    def playable(self) -> "Ruleset":
        """Itself, unless no number of players could play it."""
        if not self.player_counts():
            raise Refused(*self.game.conflicts(self, self.game.players[0]))
        return self

    def player_counts(self) -> list[int]:
        low, high = self.game.players
        return [count for count in range(low, high + 1) if not self.game.conflicts(self, count)]

    def usual_players(self) -> int:
        return min(self.player_counts(), key=lambda count: abs(count - self.game.usual_players))

    def prepare(self, players: int) -> Setup:
        low, high = self.game.players
        if not low <= players <= high:
            count = f"{low} to {high}" if low < high else low
            plural = "s" if high > 1 else ""
            raise Refused(f"{self.game.name} is for {count} player{plural}, not {players}.")
        if conflicts := self.game.conflicts(self, players):
            raise Refused(*conflicts)
        return self.game.prepare(self, players)

    def to_data(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "game": self.game.slug,
            "settings": self.settings.model_dump(mode="json"),
            "sheets": {
                name: [row.model_dump(mode="json") for row in self.all_rows(name)]
                for name in self.sheets
            },
        }


def check_settings(game: Game, values: Mapping[str, Any]) -> Settings:
    """A list may come as text, "1 6" or "1,6", or as its only entry."""
    values = {printable(name): value for name, value in values.items()}
    for name in game.settings.model_fields.keys() & values.keys():
        value = values[name]
        if kind_of(game.settings, name).many and isinstance(value, str | int | float):
            values[name] = split_list(value) if isinstance(value, str) else [value]
    try:
        return game.settings.model_validate(values)
    except ValidationError as error:
        found = complaints(game.settings, error.errors())
        raise Refused(*(Problem(text, setting=name) for name, text in found.items())) from None


def sheet_named(game: Game, name: str) -> Sheet:
    sheets = {sheet.name: sheet for sheet in game.sheets}
    if name not in sheets:
        raise Refused(f"{game.name} has no sheet {quoted(name)}. {suggestion(name, sheets)}")
    return sheets[name]


def preset(game: Game, name: str = "standard") -> Ruleset:
    if name not in game.presets:
        hint = suggestion(name, game.presets)
        raise Refused(f"{game.name} has no preset {quoted(name)}. {hint}")
    sheets = {sheet.name: sheet.standard_rows for sheet in game.sheets}
    return Ruleset(game, check_settings(game, game.presets[name].settings), sheets)


def split_reference(reference: str) -> tuple[Game, str]:
    """The game and the preset's name in "game" or "game:preset"."""
    slug, _, name = reference.partition(":")
    return game_named(slug), name or "standard"


def check_format(data: Mapping[str, Any]) -> None:
    if (version := data.get("format", FORMAT)) not in (FORMAT, str(FORMAT)):
        raise Refused(f"This Playbench reads format {FORMAT}, not {shown(version)}.")


def from_data(data: Mapping[str, Any], game: Game | None = None) -> Ruleset:
    """The reverse of to_data(). What the data leaves out is the standard preset's."""
    check_format(data)
    if not isinstance(data.get("game"), str):
        raise Refused('It names no game: add a line such as game = "SLUG".')
    game = game or game_named(data["game"])
    settings, sheets = data.get("settings", {}), data.get("sheets", {})
    if not isinstance(settings, dict) or not isinstance(sheets, dict):
        raise Refused('"settings" and "sheets" must each be a table of names and values.')
    rows = {name: sheet_named(game, name).from_records(sheets[name]).all_rows for name in sheets}
    return preset(game)._with(settings, rows)


def in_file(error: Refused, file: str) -> Refused:
    return Refused(*(replace(problem, file=file) for problem in error.problems))
