"""A ruleset: a game with every setting, sheet and text resolved, as a version holds it."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, SupportsIndex, TypeVar, cast

from pydantic import ValidationError

from rules.carrying import carried_rows, carried_settings, sheets_after, with_looks_carried
from rules.drawing.templates.effort import require_quick_templates
from rules.engine.state import Setup
from rules.fields import (
    Row,
    Settings,
    complaints,
    in_play,
    is_optional,
    kind_of,
    shown,
    split_list,
    tidy_text,
)
from rules.game import Game
from rules.loading.registry import game_named, installed_game
from rules.problems import Problem, Refused, printable, quoted, suggestion
from rules.sheets.sheet import Sheet
from rules.texts import RULES, TextSlot, clean_text
from rules.vetting import vet
from rules.written_game import WrittenGame

# The formats of to_data(), which versions and variant files store.
FORMAT_WITHOUT_TEXTS = 1
FORMAT_WITH_TEXTS = 2

S = TypeVar("S", bound=Settings)
R = TypeVar("R", bound=Row)
T = TypeVar("T")


@dataclass(frozen=True)
class Ruleset:
    game: Game
    settings: Settings
    # The rows in play, which are all that a game sees.
    sheets: Mapping[str, tuple[Row, ...]]
    # Each sheet's rows with no copies, by their place among all its rows.
    spare: Mapping[str, Mapping[int, Row]] = field(default_factory=dict)
    texts: Mapping[str, str] = field(default_factory=dict)

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """Pickles a written game's ruleset as data, since its models are made at run time."""
        if isinstance(self.game, WrittenGame):
            return from_data, (self.to_data(), self.game)
        return super().__reduce_ex__(protocol)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_found"}

    @cached_property
    def _found(self) -> dict[Callable[..., Any], Any]:
        return {}

    def once(self, find: Callable[["Ruleset"], T]) -> T:
        """Returns `find(self)`, which is kept as long as the ruleset. Do not change the result."""
        if find not in self._found:
            self._found[find] = find(self)
        return cast(T, self._found[find])

    @cached_property
    def fingerprint(self) -> str:
        """A hash of all that it holds, as a key for caches."""
        return hashlib.sha256(json.dumps(self.to_data()).encode()).hexdigest()

    def text(self, slot: TextSlot) -> str:
        """Returns a text, or "" if the game has none of that name."""
        return self.texts.get(slot.name, "")

    def typed_settings(self, model: type[S]) -> S:
        return cast(S, self.settings)

    def rows(self, sheet: str, model: type[R]) -> tuple[R, ...]:
        return cast(tuple[R, ...], self.sheets[sheet])

    def all_rows(self, sheet: str, playing: Iterable[Row] | None = None) -> tuple[Row, ...]:
        """Returns the rows, with those that have no copies. `playing` replaces those in play."""
        rows = list(self.sheets[sheet] if playing is None else playing)
        for place, row in self.spare.get(sheet, {}).items():
            rows.insert(place, row)
        return tuple(rows)

    def with_sheets(self, sheets: Mapping[str, Sequence[Row]]) -> "Ruleset":
        """Returns a copy with these sheets replaced, without checking that it can be played."""
        playing, spare = dict(self.sheets), dict(self.spare)
        for name, rows in sheets.items():
            playing[name] = tuple(filter(in_play, rows))
            spare[name] = {place: row for place, row in enumerate(rows) if not in_play(row)}
        return replace(self, sheets=playing, spare={n: rows for n, rows in spare.items() if rows})

    def changed(
        self,
        settings: Mapping[str, Any] | None = None,
        sheets: Mapping[str, Sequence[Row]] | None = None,
        texts: Mapping[str, Any] | None = None,
    ) -> "Ruleset":
        """Returns a checked copy with these settings, sheets and texts, or raises Refused.

        A new rules text may give another game, so read the sheets with `game_after`.
        """
        self.game_after(texts or {})
        changed = with_looks_carried(self, self._with(settings or {}, sheets or {}, texts or {}))
        if isinstance(changed.game, WrittenGame):
            # Finding their excesses takes games, which a study of many numbers cannot afford.
            if changed._words() == self._words():
                require_quick_templates(changed.playable())
                return changed
            vet(_read_new, changed.to_data(), changed.game)
        require_quick_templates(changed.playable())
        # A stored version that is over a limit already can still be pinned, frozen and edited.
        if (excesses := changed.game.excesses(changed)) and not self.game.excesses(self):
            raise Refused(*excesses)
        return changed

    def game_after(self, texts: Mapping[str, Any]) -> Game:
        """Returns the game that this ruleset would have with these texts."""
        after = self._texts_after({}, texts)
        if isinstance(self.game, WrittenGame) and after[RULES] != self.game.rules:
            vet(_game_for, self.game, {RULES: after[RULES]})
        return _game_for(self.game, after)

    def _words(self) -> list[str]:
        """Lists all that a written game might compile: its rules, and each cell that is text."""
        cells = (cell for rows in self.sheets.values() for row in rows for _, cell in row)
        return [self.texts[RULES], *(cell for cell in cells if isinstance(cell, str))]

    def _texts_after(self, settings: Mapping[str, Any], texts: Mapping[str, Any]) -> dict[str, str]:
        given = {name: text_named(self.game, name).checked(text) for name, text in texts.items()}
        for slot in self.game.texts:
            if not slot.also_setting or slot.name not in settings:
                continue
            # A program may send back both copies that it read, of which it changed one or none.
            sent, present = settings[slot.name], self.texts[slot.name]
            other = given.get(slot.name, present)
            if isinstance(sent, str) and clean_text(sent) in (present, other):
                continue
            given[slot.name] = slot.checked(tidy_text(sent) if isinstance(sent, str) else sent)
            if other not in (present, given[slot.name]):
                message = "It is given twice, as a text and as a setting. Leave out the setting."
                raise Refused(Problem(message, text=slot.name))
        return {**self.texts, **given}

    def _with(
        self,
        settings: Mapping[str, Any],
        sheets: Mapping[str, Sequence[Row]],
        texts: Mapping[str, Any],
    ) -> "Ruleset":
        texts = self._texts_after(settings, texts)
        game = _game_for(self.game, texts)
        not_settings = {slot.name for slot in game.texts if slot.also_setting}
        given = {name: value for name, value in settings.items() if name not in not_settings}
        if game is self.game:
            checked = check_settings(game, self.settings.model_dump() | given)
            changed = replace(self, settings=checked, texts=texts)
        else:
            changed = Ruleset(game, self._settings_for(game, given), {}, texts=texts)
            sheets = {
                sheet.name: sheets[sheet.name]
                if sheet.name in sheets
                else self._rows_for(game, sheet)
                for sheet in game.sheets
            }
        return changed.with_sheets(sheets)

    def _settings_for(self, game: Game, given: Mapping[str, Any]) -> Settings:
        """Carries the settings over to the game of another rules text.

        One that was at its default takes the new default. One that the new game lacks is dropped,
        unless `given` tries to change it.
        """
        present, known = self.settings.model_dump(mode="json"), game.settings.model_fields
        values = carried_settings(self, game)
        for name, value in given.items():
            if name in known or name not in present or value != present[name]:
                values[name] = value
        return check_settings(game, values)

    def _rows_for(self, game: Game, sheet: Sheet) -> Sequence[Row]:
        """Carries a sheet over to the game of another rules text. A new one has standard rows."""
        pair = sheets_after(self.game, game).get(sheet.name)
        return carried_rows(self, *pair) if pair else sheet.standard_rows

    def playable(self) -> "Ruleset":
        """Returns this ruleset, or raises Refused if no number of players could play it."""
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
            name = "This game" if isinstance(self.game, WrittenGame) else self.game.name
            raise Refused(f"{name} is for {count} player{plural}, not {players}.")
        if conflicts := self.game.conflicts(self, players):
            raise Refused(*conflicts)
        return self.game.prepare(self, players)

    def to_data(self) -> dict[str, Any]:
        model = type(self.settings)
        unused = {name for name, value in self.settings if not value and is_optional(model, name)}
        optional = [sheet.name for sheet in self.game.sheets if sheet.optional]
        optional_texts = {
            slot.name for slot in self.game.texts if slot.optional and not slot.standard
        }
        texts = {
            name: text for name, text in self.texts.items() if text or name not in optional_texts
        }
        return {
            "format": FORMAT_WITH_TEXTS if texts.keys() - optional_texts else FORMAT_WITHOUT_TEXTS,
            "game": self.game.slug,
            **({"language": self.game.language} if self.game.language else {}),
            "settings": self.settings.model_dump(mode="json", exclude=unused),
            **({"texts": texts} if texts else {}),
            "sheets": {
                name: [row.model_dump(mode="json") for row in self.all_rows(name)]
                for name in self.sheets
                if name not in optional or self.all_rows(name)
            },
        }


def check_settings(game: Game, values: Mapping[str, Any]) -> Settings:
    """Validates settings. A list may be given as text, "1 6" or "1,6", or as its only entry."""
    values = {printable(name): value for name, value in values.items()}
    for name in game.settings.model_fields.keys() & values.keys():
        value, kind = values[name], kind_of(game.settings, name)
        if kind.many and isinstance(value, int | float if kind.verbatim else str | int | float):
            values[name] = split_list(value) if isinstance(value, str) else [value]
    try:
        return game.settings.model_validate(values)
    except ValidationError as error:
        found = complaints(game.settings, error.errors())
        raise Refused(*(Problem(text, setting=name) for name, text in found.items())) from None


def sheet_named(game: Game, name: str) -> Sheet:
    sheets = {sheet.name: sheet for sheet in game.sheets}
    if name not in sheets:
        lacks = "These rules have" if isinstance(game, WrittenGame) else f"{game.name} has"
        raise Refused(f"{lacks} no sheet {quoted(name)}. {suggestion(name, sheets)}")
    return sheets[name]


def text_named(game: Game, name: str) -> TextSlot:
    slots = {slot.name: slot for slot in game.texts}
    if name not in slots:
        hint = f" {suggestion(name, slots)}" if slots else ""
        raise Refused(f"{game.name} has no text {quoted(name)}.{hint}")
    return slots[name]


def _game_for(game: Game, texts: Mapping[str, str]) -> Game:
    return game.for_rules(texts[RULES]) if RULES in texts else game


@lru_cache(64)
def _preset_rows(sheet: Sheet, content: bytes, file: str) -> tuple[Row, ...]:
    """Kept, since opening any version begins with its game's standard preset."""
    return sheet.read(content, file).rows


def preset(game: Game, name: str = "standard") -> Ruleset:
    if (name := game.preset_name(name)) not in game.presets:
        hint = suggestion(name, game.presets)
        raise Refused(f"{game.name} has no preset {quoted(name)}. {hint}")
    chosen = game.presets[name]
    texts = {
        each.name: each.checked(chosen.texts.get(each.name, each.standard)) for each in game.texts
    }
    game = _game_for(game, texts)
    sheets = {sheet.name: sheet.standard_rows for sheet in game.sheets}
    for sheet, file in chosen.sheets.items():
        sheets[sheet] = _preset_rows(sheet_named(game, sheet), file.read_bytes(), file.name)
    return Ruleset(game, check_settings(game, chosen.settings), sheets, texts=texts)


def split_reference(reference: str) -> tuple[Game, str]:
    """Returns the game and the preset's name, from "game" or "game:preset"."""
    slug, _, name = reference.partition(":")
    game = game_named(slug)
    return game, game.preset_name(name or "standard")


def check_format(data: Mapping[str, Any]) -> None:
    known = (FORMAT_WITHOUT_TEXTS, FORMAT_WITH_TEXTS)
    if (version := data.get("format", known[0])) not in (*known, *map(str, known)):
        raise Refused(f"This Playbench reads format 1 or 2, not {shown(version)}.")


def from_data(data: Mapping[str, Any], game: Game | None = None) -> Ruleset:
    """Reads what to_data() wrote, in any format. What it leaves out is the standard preset's.

    `game` is any game of the data's slug. By default it is the installed one.
    """
    check_format(data)
    if not isinstance(data.get("game"), str):
        raise Refused('It names no game: add a line such as game = "SLUG".')
    standard = preset(game or game_named(data["game"]))
    standard.game.check_language(data)
    settings, sheets, texts = (data.get(part, {}) for part in ("settings", "sheets", "texts"))
    if not all(isinstance(part, dict) for part in (settings, sheets, texts)):
        raise Refused('"settings", "sheets" and "texts" must each be a table of names and values.')
    game = _game_for(standard.game, standard._texts_after({}, texts))
    rows = {name: sheet_named(game, name).from_records(sheets[name]).all_rows for name in sheets}
    return standard._with(settings, rows, texts).playable()


def from_new_data(data: Mapping[str, Any], game: Game | None = None) -> Ruleset:
    """As from_data, for data that no version holds yet, whose rules must be vetted."""
    game = game or installed_game(str(data.get("game")))
    if isinstance(game, WrittenGame):
        vet(_read_new, data, game)
    ruleset = from_data(data, game)
    require_quick_templates(ruleset)
    return ruleset


def _read_new(data: Mapping[str, Any], game: Game) -> None:
    """Does all that the web process will do to accept this data."""
    ruleset = from_data(data, game)
    ruleset.game.excesses(ruleset)
    ruleset.game.remarks(ruleset)


def in_file(error: Refused, file: str) -> Refused:
    return Refused(*(replace(problem, file=file) for problem in error.problems))
