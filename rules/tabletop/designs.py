"""The designs of a Python game's pieces: a sheet's rows, as the Game's keywords have them look."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, get_args

from rules.drawing.imprints import Imprint, icon_of, imprint_of_cells
from rules.drawing.piece_faces import SIDES
from rules.drawing.plain_cards import Drawn, PieceShape, PlainCard
from rules.drawing.plain_faces import back_key, deck_color
from rules.drawing.templates.privacy import private_columns
from rules.fields import as_text, split_list
from rules.problems import Problem, quoted, suggestion
from rules.rulesets import Ruleset
from rules.sheets.sheet import face_key, row_keys
from rules.tabletop.parts.cards import CardRow


@dataclass(frozen=True)
class Design:
    """One row of a card sheet, with the face, deck and back that all its copies share."""

    sheet: str
    row: CardRow
    face: str
    deck: str
    back: str
    deck_color: str
    shape: PieceShape
    # Whether every player has a set of its copies.
    own: bool
    # The non-empty values of the columns that the game adds to CardRow and shows, as text.
    figures: dict[str, str]
    # Whether the game draws the face itself.
    own_face: bool
    # The row's, unless that column holds private notes.
    text: str

    def imprint(self) -> Imprint:
        row = self.row
        color, icon = row.color or self.deck_color, icon_of(row.icon, row.art)
        sides = self._sides()
        cells = {name: cell for name, cell in self.figures.items() if not sides or name != "sides"}
        imprint = imprint_of_cells(row.name, cells, color, self.text, icon, self.shape)
        return replace(imprint, sides=sides) if len(sides) == SIDES.get(self.shape) else imprint

    def _sides(self) -> tuple[str, ...]:
        """Returns the entries of a tile's column `sides`. On a card, that is just a column."""
        return tuple(split_list(self.figures.get("sides", ""))) if self.shape in SIDES else ()

    def plain_card(self) -> PlainCard:
        cells = {name: "" if cell is False else as_text(cell) for name, cell in self.row}
        unprinted = frozenset(cells.keys() - self.figures.keys() - CardRow.model_fields.keys())
        sided = self._sides() or self.shape == "domino"
        drawn: Drawn = "sides" if sided else "own" if self.own_face else ""
        return PlainCard(
            self.sheet, self.face, self.back, cells, self.deck, self.shape, unprinted, drawn
        )

    def problem(self) -> Problem | None:
        count = len(self._sides())
        if not count or count == SIDES[self.shape]:
            return None
        name, due = quoted(self.row.name), SIDES[self.shape]
        message = f"{name} lists {count}, but a {self.shape} has {due}. Write - for a blank one."
        return Problem(message, sheet=self.sheet, column="sides")

    def shown(self) -> dict[str, Any]:
        """Returns what a view says of each copy, apart from its `piece`."""
        lines = [self.text, *(f"{name} {value}" for name, value in self.figures.items())]
        words = {"name": self.row.name, "lines": [line for line in lines if line]}
        printed = self.imprint().shown()
        if self.own_face:
            # With these, a browser would draw the plain face over the game's own.
            printed = {key: each for key, each in printed.items() if key not in ("color", "icon")}
        return {"face": self.face, "back": self.back, **words, **printed}

    def shown_down(self) -> dict[str, Any]:
        return {"back": self.back} | ({} if self.shape == "card" else {"shape": self.shape})


class Designer:
    """Checks the keywords of a Game that describe its sheets, and applies them to a ruleset."""

    def __init__(
        self,
        sheets: Mapping[str, type[CardRow]],
        shapes: Mapping[str, PieceShape],
        own_decks: Collection[str],
        hidden_columns: Collection[str],
        own_faces: bool,
    ) -> None:
        self._own_faces = own_faces
        columns = {name for row in sheets.values() for name in row.model_fields}
        if not isinstance(shapes, Mapping):
            raise TypeError(f'shapes must be like {{"tiles": "square"}}, not {shapes!r}.')
        _require_among("shapes", shapes, "sheet", sheets)
        _require_among("shapes", shapes.values(), "shape", get_args(PieceShape))
        _require_among("own_decks", own_decks, "sheet", sheets)
        own_columns = sorted(columns - CardRow.model_fields.keys())
        _require_among("hidden_columns", hidden_columns, "column of your own", own_columns)
        self._shapes, self._own = shapes, own_decks
        self._unprinted = {*CardRow.model_fields, *hidden_columns}

    def designs(self, ruleset: Ruleset) -> Iterator[Design]:
        decks: dict[tuple[str, PieceShape], int] = {}
        for sheet in (each.name for each in ruleset.game.sheets):
            rows, shape = ruleset.rows(sheet, CardRow), self._shapes.get(sheet, "card")
            usual = ruleset.game.name if len(ruleset.game.sheets) == 1 else sheet.capitalize()
            private = private_columns(ruleset, sheet)
            unprinted = self._unprinted | private
            for row, key in zip(rows, row_keys(row.name for row in rows), strict=True):
                deck = row.deck or usual
                number = decks.setdefault((deck, shape), len(decks))
                back = back_key(deck if shape == "card" else f"{deck} ({shape})")
                cells = {name: value for name, value in row if name not in unprinted}
                yield Design(
                    sheet,
                    row,
                    face_key(sheet, key),
                    deck,
                    back if number else "back",
                    deck_color(number),
                    shape,
                    sheet in self._own,
                    {name: as_text(cell) for name, cell in cells.items() if cell not in ("", ())},
                    self._own_faces,
                    "" if "text" in private else row.text,
                )


def _require_among(keyword: str, names: Iterable[str], what: str, known: Collection[str]) -> None:
    if isinstance(names, str):
        raise TypeError(f'{keyword} must be a list, such as ["{names}"].')
    for name in map(str, names):
        if name not in known:
            hint = suggestion(name, known)
            raise ValueError(f"{keyword} names {quoted(name)}, which is no {what}. {hint}")
