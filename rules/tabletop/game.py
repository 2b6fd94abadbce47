"""Makes a whole game from an author's rules and the files beside them."""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from rules.bots.strategies.naming import checked_strategies
from rules.drawing.faces import Face, Shape
from rules.drawing.piece_faces import TILE, TOKEN, piece_back, piece_face
from rules.drawing.plain_cards import PieceShape, PlainCard
from rules.drawing.templates.showing import undressed
from rules.fields import Settings, as_text
from rules.game import Component, Game, Metric, Preset, Section
from rules.loading.registry import game_named, games
from rules.problems import Problem, quoted, suggestion
from rules.rulebooks.sections import SETTING, sections
from rules.rulesets import Ruleset
from rules.sheets.grids import read_file
from rules.sheets.sheet import Sheet
from rules.tabletop.author_state import AuthorState
from rules.tabletop.course.reading import AuthorReader
from rules.tabletop.course.results import DRAWS
from rules.tabletop.course.teams import TeamsRule, teams_of
from rules.tabletop.designs import Designer
from rules.tabletop.own_templates import card_texts
from rules.tabletop.parts.cards import Card, CardRow
from rules.tabletop.pictures import Pictures
from rules.tabletop.setup import Kit
from rules.tabletop.sized_settings import with_card_size

MAX_CARDS = 2000
MAX_PLAYERS = 16


def metric(label: str, *, share: bool = False, shortage: bool = False) -> Metric:
    """Describes one of a Game's `metrics`. A share, from 0 to 1, shows as a percentage.

    A shortage is a share that is 1 when a supply ran out, and reports warn of it.
    """
    return Metric("", label, share or shortage, shortage)


class TabletopGame(Game):
    """An outside game. Its SHEET.csv and other files lie beside its state's file."""

    has_secrets = None

    def __init__(
        self,
        *,
        slug: str,
        name: str,
        state: type[AuthorState],
        players: tuple[int, int],
        designer: str = "an unnamed designer",
        summary: str = "",
        settings: type[Settings] = Settings,
        sheets: Mapping[str, type[CardRow]] | None = None,
        shapes: Mapping[str, PieceShape] | None = None,
        own_decks: Collection[str] = (),
        hidden_columns: Collection[str] = (),
        show_known: bool | None = None,
        pictures: Mapping[str, tuple[int, int]] | None = None,
        presets: Mapping[str, Preset] | None = None,
        metrics: Mapping[str, str | Metric] | None = None,
        conflict: Callable[[Any, list[Card], int], str | None] | None = None,
        face: Callable[[Any], Iterable[Shape]] | None = None,
        revision: int = 1,
        teams: TeamsRule = None,
        draws: bool = False,
        strategies: Mapping[str, Callable[..., Any] | str] | None = None,
    ) -> None:
        self._arguments = {key: value for key, value in locals().items() if key != "self"}
        _require_subclass("state", state, AuthorState, "State")
        _require_subclass("settings", settings, Settings, "Settings")
        for row in (sheets or {}).values():
            _require_subclass("A sheet's row", row, CardRow, "CardRow")
        if inspect.isabstract(state):
            missing = " and ".join(f"{name}()" for name in sorted(state.__abstractmethods__))
            raise TypeError(f"{state.__name__} lacks {missing}.")
        if "__init__" in vars(state):
            raise TypeError(f"{state.__name__} must set itself up in setup(), not in __init__().")
        if not (len(players) == 2 and 1 <= players[0] <= players[1] <= MAX_PLAYERS):
            raise ValueError(f"players must be the least and the most, from 1 to {MAX_PLAYERS}.")
        folder = Path(inspect.getfile(state)).parent
        self.slug, self.name, self.designer, self.summary = slug, name, designer, summary
        self.players, self.usual_players = players, sum(players) // 2
        self.settings, self.revision = with_card_size(settings) if sheets else settings, revision
        self.texts = card_texts(folder) if sheets else ()
        self.presets = {"standard": Preset("The standard rules."), **(presets or {})}
        self.sheets = [
            Sheet(key, row, folder / f"{key}.csv") for key, row in (sheets or {}).items()
        ]
        self.metrics = [
            replace(each, name=key) if isinstance(each, Metric) else Metric(key, each)
            for key, each in (metrics or {}).items()
        ]
        if draws:
            if DRAWS in (metrics or {}):
                raise ValueError(f'draws=True adds the metric "{DRAWS}", so rename your own.')
            self.metrics = [Metric(DRAWS, "Draws", share=True), *self.metrics]
        self.strategies = checked_strategies(strategies or {})
        self._teams, self.draws, self._show_known = teams, draws, show_known
        if not callable(teams):
            teams_of(teams, None, players[0])
        self._state, self._conflict, self._face = state, conflict, face
        own_faces = face is not None
        self._designs = Designer(
            sheets or {}, shapes or {}, own_decks, hidden_columns, own_faces
        ).designs
        self._pictures = Pictures(folder, pictures or {})
        rulebook = folder / "rulebook.md"
        self._rulebook = read_file(rulebook) if rulebook.exists() else summary
        for key in SETTING.findall(self._rulebook):
            if key not in settings.model_fields:
                hint = suggestion(key, settings.model_fields)
                raise ValueError(f"rulebook.md names {quoted(key)}, which is no setting. {hint}")
        if (folder / "static").is_dir():
            self.static_folder = folder / "static"
            if (folder / "static" / "board.js").exists():
                self.board = f"games/{slug}/board.js"

    def __reduce__(self) -> tuple[Any, ...]:
        # By its slug where possible, since its functions may be lambdas, which cannot be pickled.
        if games().get(self.slug) is self:
            return game_named, (self.slug,)
        return partial(TabletopGame, **self._arguments), ()

    def conflicts(self, ruleset: Ruleset, players: int) -> list[Problem]:
        every = list(self._designs(ruleset))
        count = sum(design.row.copies * (players if design.own else 1) for design in every)
        if count > MAX_CARDS:
            return [Problem(f"There are {count:,} cards, over the limit of {MAX_CARDS:,}.")]
        if problem := next(filter(None, (design.problem() for design in every)), None):
            return [problem]
        if self._conflict is None:
            return []
        cards = self.prepare(undressed(ruleset), players).cards
        reason = self._conflict(ruleset.settings, cards, players)
        return [Problem(reason)] if reason else []

    def teams(self, ruleset: Ruleset, players: int) -> list[list[int]]:
        return teams_of(self._teams, ruleset.settings, players)

    def prepare(self, ruleset: Ruleset, players: int) -> Kit:
        designs, pictures = self._designs(ruleset), self._pictures.sizes
        return Kit(ruleset, players, self._state, designs, pictures, self._show_known)

    def rulebook(self, ruleset: Ruleset) -> list[Section]:
        return sections(self._rulebook, {key: as_text(value) for key, value in ruleset.settings})

    def own_picture(self, name: str) -> str:
        return self._pictures.in_folder(name)

    def faces(self, ruleset: Ruleset) -> Iterable[Face]:
        every = list(self._designs(ruleset))
        for each in every:
            sets = self.players[1] if each.own else 1
            face = piece_face(each.face, each.imprint(), each.row.copies * sets, each.back)
            shapes = tuple(self._face(each.row)) if self._face else face.shapes
            yield replace(face, shapes=shapes, sets=sets)
        for each in {each.back: each for each in every}.values():
            yield piece_back(each.back, each.deck, each.deck_color, each.shape)
        tiled = any(each.shape in ("square", "hex", "domino") for each in every)
        yield from self._pictures.faces(TILE if tiled else TOKEN)

    def plain_cards(self, ruleset: Ruleset) -> list[PlainCard]:
        return [design.plain_card() for design in self._designs(ruleset)]

    def components(self, ruleset: Ruleset) -> list[Component]:
        return [Component("card", design.row.name) for design in self._designs(ruleset)]

    def reader(self, ruleset: Ruleset, players: int) -> AuthorReader:
        names = [each.name for each in self.components(ruleset)]
        return AuthorReader(players, names, self.teams(ruleset, players))


def _require_subclass(what: str, given: object, base: type, public_name: str) -> None:
    if not (isinstance(given, type) and issubclass(given, base)):
        raise TypeError(f"{what} must be a subclass of playbench.{public_name}, not {given!r}.")
