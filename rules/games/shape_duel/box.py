"""Reads a ruleset into the game's contents: its cards, and the rules that they fight by."""

from typing import NamedTuple

from rules.games.shape_duel.fight import ATTACKER, DEFENDER, POINT, STANDOFF, Card, FightRules
from rules.games.shape_duel.settings import CHARACTERS, Character, DuelSettings
from rules.rulesets import Ruleset
from rules.sheets.sheet import face_key, row_keys

_TIE_RESULTS = {"defender": DEFENDER, "attacker": ATTACKER, "nobody": STANDOFF}


class Contents(NamedTuple):
    settings: DuelSettings
    characters: tuple[Character, ...]

    def deck_size(self) -> int:
        return sum(row.copies for row in self.characters) * self.settings.siblings

    def cards(self) -> list[Card]:
        """Returns one Card for each row of the sheet, whatever its number of copies."""
        keys = row_keys(row.name for row in self.characters)
        cards = []
        for index, row in enumerate(self.characters):
            attack, defense = int(row.attack() * POINT), int(row.defense(self.settings) * POINT)
            face = face_key(CHARACTERS.name, keys[index])
            cards.append(Card(index, face, row.name, attack, defense, list(row.bonus)))
        return cards

    def deck(self) -> list[Card]:
        copies = [row.copies * self.settings.siblings for row in self.characters]
        return [card for card in self.cards() for _ in range(copies[card.row])]

    def fight_rules(self) -> FightRules:
        settings = self.settings
        return FightRules(
            die=list(settings.die),
            escape_on=list(settings.escape_on),
            escape_needs_activation=settings.escape_needs_activation,
            attack_on=list(settings.attack_on),
            defense_on=list(settings.defense_on),
            defense_multiplies=settings.defense_bonus == "multiply",
            tie_result=_TIE_RESULTS[settings.ties],
        )


def box_of(ruleset: Ruleset) -> Contents:
    return Contents(ruleset.typed_settings(DuelSettings), ruleset.rows(CHARACTERS.name, Character))
