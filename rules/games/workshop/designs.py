"""What each row of a written game's sheets holds for the rules, and shows to the players."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from rules.drawing.imprints import (
    CORNERS,
    FITS,
    SUBTITLE,
    Imprint,
    column_label,
    corners_of,
    icon_of,
    place_columns,
)
from rules.drawing.piece_faces import SIDES
from rules.drawing.plain_cards import Drawn, PieceShape, PlainCard
from rules.drawing.plain_faces import COLORS, back_key, deck_color
from rules.drawing.playing_cards import PlayingCard, playing_card
from rules.drawing.screen_colors import token_color
from rules.drawing.templates.privacy import private_columns
from rules.fields import Row, as_text, in_play
from rules.problems import Problem, quoted
from rules.rulesets import Ruleset
from rules.sheets.sheet import face_key, row_keys
from rules.workshop.language.outline import Outline, SheetOutline
from rules.workshop.linking import Design

Cells = Mapping[str, Any]
# The face has a place of its own for each of these.
_PLACED_ANYWAY = ("name", "text", "deck", "icon")


@dataclass(frozen=True)
class Deck:
    """The pieces that have one back."""

    name: str
    back: str
    color: str
    shape: PieceShape


@dataclass(frozen=True)
class Piece:
    """A row that is in play, with its printed face."""

    design: Design
    imprint: Imprint
    deck: Deck
    # If it is one, it is drawn as one, and not from its imprint.
    playing_card: PlayingCard | None
    # Its row's key.
    key: str


def cells_of(sheet: SheetOutline, row: Row) -> dict[str, Any]:
    """Returns a row's cells, with its column's default in each empty one."""
    cells = dict(row)
    for name, column in sheet.columns.items():
        if column.default is not None and cells[name] in (None, "", ()):
            cells[name] = tuple(column.default) if column.type.item else column.default
    return cells


def _paint(color: str | None) -> str:
    """Returns the colour to print. A column `color` of the rules' own may hold any word."""
    color = (color or "").lower()
    return color if color in COLORS or re.fullmatch("#[0-9a-f]{6}", color) else ""


def _draws_sides(sheet: SheetOutline) -> bool:
    column = sheet.columns.get("sides")
    drawn = sheet.shape in SIDES and "sides" not in sheet.unprinted
    return drawn and column is not None and column.type.item is not None


def _painted_sides(sheet: SheetOutline, sides: Sequence[object]) -> tuple[str, ...]:
    """Gives each word that names no colour one of its own, since small words cannot be read."""
    colors: dict[str, str] = {}
    for word in (*sheet.columns["sides"].choices, *(s for s in sides if isinstance(s, str))):
        # A lone icon can be read, and "-" is a blank side.
        worded = any(map(str.isalnum, word))
        if worded and word not in colors and not _paint(word.partition(" ")[0]):
            colors[word] = token_color(
                word, colors.values() if sheet.columns["sides"].choices else ()
            )
    return tuple(f"{colors[s]} {s}" if s in colors else s for s in map(as_text, sides))


def _values(sheet: SheetOutline, cells: Cells) -> dict[str, Any]:
    """Returns the cells that a face must show beside its name, text and picture."""
    unshown = {*_PLACED_ANYWAY, *sheet.unprinted, *["sides"] * _draws_sides(sheet)}
    return {
        name: cells[name]
        for name, column in sheet.columns.items()
        if not (column.role or name in unshown or (name == "color" and _paint(cells[name])))
        and cells[name] is not False
        and cells[name] not in (None, "", ())
    }


def corner_columns(sheet: SheetOutline, rows: Sequence[Cells]) -> dict[str, str]:
    """Gives corners to the columns that are short in every row, so that all cards read alike."""
    lengths = dict.fromkeys(sheet.columns, 0)
    for values in (_values(sheet, cells) for cells in rows):
        for name, value in values.items():
            lengths[name] = max(lengths[name], len(as_text(value)))
    return place_columns({name: most for name, most in lengths.items() if most}, {}, CORNERS)


def _entries(value: Any) -> str:
    return ", ".join(map(as_text, value)) if isinstance(value, tuple) else as_text(value)


def _said(column: str, value: Any) -> str:
    label = column_label(column)
    return label if value is True else f"{label} {_entries(value)}"


def _subtitle(name: str, values: Cells) -> str:
    """Joins what has no corner. Words speak for themselves, unless the name says them already."""
    parts = []
    for column, value in values.items():
        if isinstance(value, str):
            if not re.search(rf"(?<!\w){re.escape(value)}(?!\w)", name, re.IGNORECASE):
                parts.append(value)
        elif isinstance(value, tuple) and isinstance(value[0], str):
            parts.append(", ".join(value))
        else:
            parts.append(_said(column, value))
    return " · ".join(parts)


def _imprint(sheet: SheetOutline, cells: Cells, corners: Mapping[str, str], deck: Deck) -> Imprint:
    values = _values(sheet, cells)
    rest = {name: value for name, value in values.items() if name not in corners.values()}
    long = [name for name, value in rest.items() if len(as_text(value)) > FITS[SUBTITLE]]
    paragraphs = [f"{column_label(name)}: {_entries(rest.pop(name))}" for name in long]
    sides = _painted_sides(sheet, cells["sides"]) if _draws_sides(sheet) else ()
    # A card of an ordinary pack that has gained a text or a column still shows its suit.
    ordinary = playing_card(as_text(cells.get("rank")), as_text(cells.get("suit")))
    return Imprint(
        cells["name"],
        _paint(cells["color"]) or (ordinary.color_name if ordinary else deck.color),
        "\n".join(filter(None, [cells["text"], *paragraphs])),
        icon_of(cells["icon"] or (ordinary.emoji if ordinary else ""), cells["art"]),
        _subtitle(cells["name"], rest),
        corners_of({name: as_text(value) for name, value in values.items()}, corners),
        deck.shape,
        sides if len(sides) == SIDES.get(deck.shape) else (),
        captioned=True,
    )


def _playing_card(sheet: SheetOutline, cells: Cells) -> PlayingCard | None:
    """Recognises a card of an ordinary pack, which has nothing to show but its rank and suit."""
    values, own_look = _values(sheet, cells), cells["text"] or cells["icon"] or cells["art"]
    if sheet.shape != "card" or own_look or cells["color"] or values.keys() != {"rank", "suit"}:
        return None
    return playing_card(as_text(values["rank"]), as_text(values["suit"]))


def rows_in_play(sheet: SheetOutline, ruleset: Ruleset) -> dict[int, dict[str, Any]]:
    """Returns the cells of each row that has copies, by its number in a spreadsheet."""
    rows = enumerate(ruleset.all_rows(sheet.name), 2)
    return {number: cells_of(sheet, row) for number, row in rows if in_play(row)}


def as_printed(outline: Outline, name: str, ruleset: Ruleset) -> SheetOutline:
    """Leaves off private notes, and the columns that a sheet inherits and has no use for."""
    sheet, rows = outline.sheets[name], ruleset.sheets[name]
    inherited = outline.sheets["cards"].columns if "cards" in outline.sheets.keys() - {name} else {}
    unused = [
        column
        for column, declared in inherited.items()
        if not declared.default and all(getattr(row, column) in (None, "", ()) for row in rows)
    ]
    return replace(sheet, unprinted=(*sheet.unprinted, *unused, *private_columns(ruleset, name)))


def pieces_of(outline: Outline, ruleset: Ruleset) -> Iterator[Piece]:
    decks: dict[tuple[str, str], Deck] = {}
    for sheet in (as_printed(outline, name, ruleset) for name in outline.sheets):
        rows, shape = rows_in_play(sheet, ruleset), cast(PieceShape, sheet.shape)
        corners = corner_columns(sheet, list(rows.values()))
        keys = row_keys(cells["name"] for cells in rows.values())
        blank = dict.fromkeys(private_columns(ruleset, sheet.name) & {"text"}, "")
        for (number, whole), key in zip(rows.items(), keys, strict=True):
            cells: dict[str, Any] = whole | blank
            name = cells["deck"] or column_label(sheet.name)
            if (name, shape) not in decks:
                back = back_key(name if shape == "card" else f"{name} ({shape})")
                decks[name, shape] = Deck(
                    name, back if decks else "back", deck_color(len(decks)), shape
                )
            deck = decks[name, shape]
            imprint = _imprint(sheet, cells, corners, deck)
            said = [_said(*each) for each in _values(sheet, cells).items()]
            said += [_said("sides", cells["sides"])] if imprint.sides else []
            lines = [cells["text"], *said] if cells["text"] else said
            down = {"back": deck.back} | ({} if shape == "card" else {"shape": shape})
            face = face_key(sheet.name, key)
            words: dict[str, Any] = {"face": face, "name": imprint.name, "lines": lines}
            if cells["text"] and shape == "card":
                words["has_text"] = True
            ordinary = _playing_card(sheet, cells)
            up = down | words | (ordinary or imprint).shown()
            design = Design(sheet.name, number, cells["copies"], whole, up, down)
            yield Piece(design, imprint, deck, ordinary, key)


def wrong_sides(outline: Outline, designs: list[Design]) -> Iterator[Problem]:
    for design in designs:
        sheet = outline.sheets[design.sheet]
        if _draws_sides(sheet) and (count := len(design.cells["sides"])):
            due = SIDES[cast(PieceShape, sheet.shape)]
            if count != due:
                name = quoted(design.cells["name"])
                message = f"{name} lists {count} sides, but a {sheet.shape} has {due}."
                yield Problem(message, sheet=sheet.name, row=design.row, column="sides")


def plain_card(sheet: SheetOutline, piece: Piece) -> PlainCard:
    cells = piece.design.cells
    unprinted = {*sheet.unprinted, *(name for name, column in sheet.columns.items() if column.role)}
    texts = {name: "" if cell is False else _entries(cell) for name, cell in cells.items()}
    sided = _draws_sides(sheet) or sheet.shape == "domino"
    drawn: Drawn = "playing card" if piece.playing_card else "sides" if sided else ""
    deck, face = piece.deck, face_key(sheet.name, piece.key)
    return PlainCard(
        sheet.name, face, deck.back, texts, deck.name, deck.shape, frozenset(unprinted), drawn
    )
