"""The games of the balance study's proof, and the blunders that are planted in them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rules.games.workshop.game import GAME
from rules.rulesets import Ruleset, preset, sheet_named
from rules.texts import RULES

FIEFS = "fiefs"
_FIEFS_FOLDER = Path(__file__).with_name(FIEFS)
_TILE_SCORING = "player.points += len(touching)"


@dataclass(frozen=True)
class Blunder:
    """A new value for one cell of a card. The column "bonus" is points for laying a tile."""

    card: str
    column: str
    value: Any

    def __str__(self) -> str:
        return f"{self.card}.{self.column}={self.value}".replace("\n", "; ")


BLUNDERS = {
    "deck-builder": [
        Blunder("Elephant", "cost", 4),
        Blunder("Falcon", "effect", "me.miles += 6\ndraw(me, 1)"),
        Blunder("Camel", "effect", "me.miles += 9"),
    ],
    "duel": [
        Blunder("Dragon", "cost", 1),
        Blunder("Fireball", "effect", "hurt(me.next, 14)"),
        Blunder("Hare", "power", 7),
    ],
    "draft": [
        Blunder("Orchard", "points", '15 if me.meadow.has(name="Bee") else 5'),
        Blunder("Butterfly", "points", "3 * len(unique([card.kind for card in me.meadow]))"),
        Blunder("Hawk", "points", "9"),
    ],
    "tile-laying": [Blunder("Mill", "bonus", 8), Blunder("Island", "bonus", 12)],
    FIEFS: [
        Blunder("Scribe", "effect", "draw(me, 3)\nme.actions += 1\nme.purse += 1"),
        Blunder("Crown", "cost", 3),
        Blunder("Bailiff", "effect", "me.purse += 7\nme.buys += 1"),
    ],
}
# Slips that barring the card hardly shows: a reaction stops the Fireball, and a player who leaves
# the insects to the others has the birds alone. They mark where the study's reach ends.
SLIPS = {
    "duel": [Blunder("Fireball", "effect", "hurt(me.next, 10)")],
    "draft": [
        Blunder("Cricket", "points", '4 if number(me, "bird") else 10'),
        Blunder("Bee", "points", '3 * number(me, "flower")'),
    ],
}


def unplanted(game: str) -> Ruleset:
    if game != FIEFS:
        return preset(GAME, game)
    starter, texts = preset(GAME, "duel"), {RULES: (_FIEFS_FOLDER / "game.rules").read_text()}
    sheet = sheet_named(starter.game_after(texts), "cards")
    cards = sheet.read((_FIEFS_FOLDER / "cards.csv").read_bytes()).all_rows
    return starter.changed(sheets={"cards": cards}, texts=texts)


def planted(game: str, blunder: Blunder) -> Ruleset:
    ruleset = unplanted(game)
    if blunder.column == "bonus":
        bonus = f' + ({blunder.value} if tile.name == "{blunder.card}" else 0)'
        rules = ruleset.texts[RULES].replace(_TILE_SCORING, _TILE_SCORING + bonus)
        return ruleset.changed(texts={RULES: rules})
    change = {blunder.column: blunder.value}
    rows = [
        row.model_copy(update=change) if row.name == blunder.card else row
        for row in ruleset.all_rows("cards")
    ]
    return ruleset.changed(sheets={"cards": rows})
