"""Writes the rulebook, with a variant's own numbers."""

from rules.engine.words import listed
from rules.game import Section
from rules.games.shape_duel.box import Contents
from rules.games.shape_duel.settings import DuelSettings


def either(faces: tuple[int, ...], die: tuple[int, ...]) -> str:
    """Describes the faces that succeed, as "1 or 6" or "any face"; "" if the die has none."""
    names = [str(face) for face in sorted(set(faces) & set(die))]
    return "any face" if len(names) > 1 and set(die) <= set(faces) else listed(names, "or")


def _bonuses(settings: DuelSettings) -> list[str]:
    escape, attack, defense = (
        either(faces, settings.die)
        for faces in (settings.escape_on, settings.attack_on, settings.defense_on)
    )
    rules = []
    if escape and (attack or not settings.escape_needs_activation):
        first = f"and on {attack} rolls again" if settings.escape_needs_activation else "once"
        rules.append(
            f"Escape: a defender with this bonus rolls {first}. If that roll shows {escape}, "
            "the fight is off, and each card goes under its own stack."
        )
    if attack:
        rules.append(
            f"Attack: an attacker with this bonus rolls. On {attack}, roll two more dice and "
            "multiply the attack by the higher one."
        )
    if defense:
        effect = (
            "add the higher one to the defense"
            if settings.defense_bonus == "add"
            else "multiply the defense by the higher one"
        )
        rules.append(
            f"Defense: a defender with this bonus rolls. On {defense}, roll two more dice and "
            f"{effect}."
        )
    if not rules:
        return ["No bonus applies in this variant, so no dice are rolled."]
    faces = ", ".join(map(str, settings.die))
    return [f"The dice show {faces}. Before comparing, go through these in order.", *rules]


def rulebook(box: Contents) -> list[Section]:
    settings, deck_size = box.settings, box.deck_size()
    sign = "+" if settings.defense_formula == "sum" else "×"
    tie = {
        "defender": "the defender wins",
        "attacker": "the attacker wins",
        "nobody": "each card goes under its own stack",
    }[settings.ties]
    return [
        Section("Goal", ["Win fights to take the other players' cards. Hold them all to win."]),
        Section(
            "Set-up",
            [
                f"Shuffle the {deck_size} cards and deal {settings.stack_size} to each player as a "
                "face-down stack. The rest stay out of the game. Nobody may look through a stack, "
                "not even their own. The first seat starts."
            ],
        ),
        Section(
            "Your turn",
            [
                "Turn up your top card, then pick an opponent who has cards. "
                "Their top card defends.",
                "Compare your card's attack, (1 + edges) × (1 + symmetry), with their card's "
                f"defense, age {sign} reciprocal. The higher number wins; on a tie, {tie}.",
                "The winner puts their own card under their stack, then the beaten one. "
                "Play passes to the next player on the left who has cards.",
            ],
        ),
        Section("Bonuses", _bonuses(settings)),
        Section(
            "The end",
            [
                "A player with no cards is out, and the last one left wins. "
                f"After {settings.turn_limit:,} turns the game is cut off, and nobody wins."
            ],
        ),
        Section(
            "Credit",
            [
                "Shape Duel was designed by Nicky Reinert. The characters' names, bonuses and "
                "pictures, and the rulings on ties and on the cards after an escape, are "
                "Playbench's."
            ],
        ),
    ]
