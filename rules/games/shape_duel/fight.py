# playbench: compile
"""One fight between two cards."""

from typing import Any, Final, final

from mypy_extensions import i64

from rules.engine.rng import Rng

# Attack and defense are integers in units of 1/POINT, so that they compare exactly.
POINT: Final = 10_000

ATTACKER: Final = 0
DEFENDER: Final = 1
ESCAPE: Final = 2
STANDOFF: Final = 3
RESULT_NAMES: Final = ("attacker", "defender", "escape", "nobody")


@final
class Card:
    def __init__(
        self, row: i64, face: str, name: str, attack: i64, defense: i64, bonus: list[str]
    ) -> None:
        self.row = row
        self.face = face
        self.name = name
        self.attack = attack
        self.defense = defense
        self.bonus = bonus
        self.boosts_attack = "attack" in bonus
        self.boosts_defense = "defense" in bonus
        self.escapes = "escape" in bonus

    def shown(self) -> dict[str, Any]:
        return {
            "face": self.face,
            "name": self.name,
            "attack": self.attack / POINT,
            "defense": self.defense / POINT,
            "bonus": self.bonus.copy(),
        }


@final
class Story:
    """The rolls and final values of a fight, collected only when the game keeps a log."""

    def __init__(self) -> None:
        self.rolls: list[dict[str, Any]] = []
        self.attack: i64 = 0
        self.defense: i64 = 0


@final
class Check:
    """A die roll that succeeds on certain faces. If no face succeeds, the die is not rolled."""

    def __init__(self, purpose: str, die: list[int], faces: list[int]) -> None:
        self.purpose = purpose
        self.die = die
        self.sides: i64 = len(die)
        self.succeeds = [face in faces for face in die]
        self.possible = any(self.succeeds)

    def roll(self, rng: Rng, story: Story | None) -> bool:
        if not self.possible:
            return False
        side = rng.below(self.sides)
        success = self.succeeds[side]
        if story is not None:
            story.rolls.append({"for": self.purpose, "faces": [self.die[side]], "success": success})
        return success


@final
class FightRules:
    def __init__(
        self,
        die: list[int],
        escape_on: list[int],
        escape_needs_activation: bool,
        attack_on: list[int],
        defense_on: list[int],
        defense_multiplies: bool,
        tie_result: i64,
    ) -> None:
        self.die = die
        self.sides: i64 = len(die)
        self.needs_activation = escape_needs_activation
        self.activation = Check("activation", die, attack_on)
        self.escape = Check("escape", die, escape_on)
        self.attack = Check("attack", die, attack_on)
        self.defense = Check("defense", die, defense_on)
        self.defense_multiplies = defense_multiplies
        self.tie_result = tie_result

    def fight(self, attacker: Card, defender: Card, rng: Rng, story: Story | None) -> i64:
        if defender.escapes and self._escapes(rng, story):
            return ESCAPE

        attack = attacker.attack
        if attacker.boosts_attack and self.attack.roll(rng, story):
            attack *= self._higher_of_two("attack_bonus", rng, story)

        defense = defender.defense
        if defender.boosts_defense and self.defense.roll(rng, story):
            bonus = self._higher_of_two("defense_bonus", rng, story)
            defense = defense * bonus if self.defense_multiplies else defense + bonus * POINT

        if story is not None:
            story.attack = attack
            story.defense = defense
        return self.compare(attack, defense)

    def count_results(self, attacker: Card, defender: Card, fights: i64, rng: Rng) -> list[int]:
        won: i64 = 0
        lost: i64 = 0
        fled: i64 = 0
        for _ in range(fights):
            result = self.fight(attacker, defender, rng, None)
            if result == ATTACKER:
                won += 1
            elif result == DEFENDER:
                lost += 1
            elif result == ESCAPE:
                fled += 1
        return [won, lost, fled, fights - won - lost - fled]

    def compare(self, attack: i64, defense: i64) -> i64:
        if attack == defense:
            return self.tie_result
        return ATTACKER if attack > defense else DEFENDER

    def _escapes(self, rng: Rng, story: Story | None) -> bool:
        if not self.escape.possible:
            return False
        if self.needs_activation and not self.activation.roll(rng, story):
            return False
        return self.escape.roll(rng, story)

    def _higher_of_two(self, purpose: str, rng: Rng, story: Story | None) -> i64:
        first: i64 = self.die[rng.below(self.sides)]
        second: i64 = self.die[rng.below(self.sides)]
        if story is not None:
            story.rolls.append({"for": purpose, "faces": [first, second], "success": True})
        return first if first > second else second
