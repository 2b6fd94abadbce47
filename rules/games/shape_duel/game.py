"""Shape Duel, as the platform sees it."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import Any

from rules.arenas import Arena
from rules.faces import Face
from rules.game import Chance, Component, Game, Metric, Section
from rules.games.shape_duel.arena import DuelArena
from rules.games.shape_duel.faces import faces
from rules.games.shape_duel.fight import ATTACKER, DEFENDER, POINT, STANDOFF, Card, FightRules
from rules.games.shape_duel.rulebook import rulebook
from rules.games.shape_duel.settings import CHARACTERS, PRESETS, Character, DuelSettings
from rules.games.shape_duel.state import DuelSetup
from rules.problems import Problem
from rules.rulesets import Ruleset
from rules.sheets.sheet import face_key, row_keys
from rules.state import Setup

MAX_DECK = 10_000
_TIE_RESULTS = {"defender": DEFENDER, "attacker": ATTACKER, "nobody": STANDOFF}


def _parts(ruleset: Ruleset) -> tuple[DuelSettings, tuple[Character, ...]]:
    return ruleset.typed_settings(DuelSettings), ruleset.rows(CHARACTERS.name, Character)


def _deck_size(ruleset: Ruleset) -> int:
    settings, characters = _parts(ruleset)
    return sum(row.copies for row in characters) * settings.siblings


def _cards(ruleset: Ruleset) -> list[Card]:
    """One for each row."""
    settings, characters = _parts(ruleset)
    keys = row_keys(row.name for row in characters)
    cards = []
    for index, row in enumerate(characters):
        attack, defense = int(row.attack() * POINT), int(row.defense(settings) * POINT)
        face = face_key(CHARACTERS.name, keys[index])
        cards.append(Card(index, face, row.name, attack, defense, list(row.bonus)))
    return cards


def _deck(ruleset: Ruleset) -> list[Card]:
    settings, characters = _parts(ruleset)
    copies = [row.copies * settings.siblings for row in characters]
    return [card for card in _cards(ruleset) for _ in range(copies[card.row])]


def _fight_rules(settings: DuelSettings) -> FightRules:
    return FightRules(
        die=list(settings.die),
        escape_on=list(settings.escape_on),
        escape_needs_activation=settings.escape_needs_activation,
        attack_on=list(settings.attack_on),
        defense_on=list(settings.defense_on),
        defense_multiplies=settings.defense_bonus == "multiply",
        tie_result=_TIE_RESULTS[settings.ties],
    )


def _fights(events: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [event["details"] for event in events if event["kind"] == "fight"]


def _dice(events: list[dict[str, Any]]) -> Iterator[Hashable]:
    for fight in _fights(events):
        for roll in fight["rolls"]:
            yield from roll["faces"]


class ShapeDuel(Game):
    slug = "shape-duel"
    name = "Shape Duel"
    designer = "Nicky Reinert"
    summary = "Turn up your top card, pick an opponent, and let geometry and the dice settle it."
    revision = 1
    players = (2, 6)
    usual_players = 4
    has_secrets = True
    settings = DuelSettings
    presets = PRESETS
    sheets = (CHARACTERS,)
    metrics = (
        Metric("attacker_win_share", "Fights won by the attacker", share=True),
        Metric("upset_share", "Fights turned by a bonus", share=True),
        Metric("escapes", "Escapes"),
        Metric("first_knockout", "Turn of the first knockout"),
    )
    variations = ("characters.age=1..49", "characters.reciprocal=1..29")
    board = "boards/shape-duel.js"

    def conflicts(self, ruleset: Ruleset, players: int) -> list[Problem]:
        size, stack = _deck_size(ruleset), _parts(ruleset)[0].stack_size
        if size > MAX_DECK:
            message = f"The deck would hold {size:,} cards, over the limit of {MAX_DECK:,}."
            return [Problem(message, setting="siblings")]
        if size < players * stack:
            message = (
                f"Too few cards: {players} players with {stack} each need {players * stack}, "
                f"and the deck has {size}."
            )
            return [Problem(message, setting="stack_size")]
        return []

    def prepare(self, ruleset: Ruleset, players: int) -> Setup:
        settings, _ = _parts(ruleset)
        rules = _fight_rules(settings)
        return DuelSetup(_deck(ruleset), rules, players, settings.stack_size, settings.turn_limit)

    def rulebook(self, ruleset: Ruleset) -> list[Section]:
        return rulebook(_parts(ruleset)[0], _deck_size(ruleset))

    def faces(self, ruleset: Ruleset) -> Iterable[Face]:
        return faces(*_parts(ruleset))

    def components(self, ruleset: Ruleset) -> list[Component]:
        return [Component("character", row.name) for row in _parts(ruleset)[1]]

    def arena(self, ruleset: Ruleset) -> Arena:
        return DuelArena(_cards(ruleset), _fight_rules(_parts(ruleset)[0]))

    def chances(self, ruleset: Ruleset, players: int) -> list[Chance]:
        cards: Counter[Hashable] = Counter(card.face for card in _deck(ruleset))
        return [
            Chance("the dice", Counter[Hashable](_parts(ruleset)[0].die), _dice),
            Chance(
                "the first attacking card",
                cards,
                lambda events: [_fights(events)[0]["attacking_card"]["face"]],
            ),
            Chance(
                "the first defending card",
                cards,
                lambda events: [_fights(events)[0]["defending_card"]["face"]],
            ),
        ]


GAME = ShapeDuel()
