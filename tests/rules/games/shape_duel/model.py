"""Shape Duel's rules once more, slowly and plainly. It shares no code with the engine."""

from fractions import Fraction


def attack_of(card):
    return (1 + card["edges"]) * (1 + Fraction(str(card["symmetry"])))


def defense_of(card, settings):
    age, reciprocal = card["age"], Fraction(str(card["reciprocal"]))
    return age + reciprocal if settings["defense_formula"] == "sum" else age * reciprocal


class Model:
    """Stacks are lists of rows, top first. `roll(purpose)` gives the next die's face."""

    def __init__(self, settings, stacks):
        self.settings = settings
        self.stacks = stacks
        self.seat = 0
        self.turns = 0
        self.results = []
        self.upsets = 0
        self.first_knockout = None

    def holders(self):
        return [seat for seat, stack in enumerate(self.stacks) if stack]

    def targets(self):
        return [seat for seat in self.holders() if seat != self.seat]

    def winners(self):
        return self.holders() if len(self.holders()) == 1 else []

    def over(self):
        return bool(self.winners()) or self.turns == self.settings["turn_limit"]

    def can_show(self, setting):
        """Nobody bothers with a roll that cannot succeed."""
        return any(face in self.settings[setting] for face in self.settings["die"])

    def rolls_one_of(self, setting, purpose, roll):
        return self.can_show(setting) and roll(purpose) in self.settings[setting]

    def escapes(self, defender, roll):
        if "escape" not in defender["bonus"] or not self.can_show("escape_on"):
            return False
        if self.settings["escape_needs_activation"]:
            activated = self.rolls_one_of("attack_on", "activation", roll)
            return activated and self.rolls_one_of("escape_on", "escape", roll)
        return self.rolls_one_of("escape_on", "escape", roll)

    def higher(self, attack, defense):
        if attack == defense:
            return self.settings["ties"]
        return "attacker" if attack > defense else "defender"

    def fight(self, attacker, defender, roll):
        """The result, and the two values that were compared."""
        if self.escapes(defender, roll):
            return "escape", None, None
        attack, defense = attack_of(attacker), defense_of(defender, self.settings)
        without_dice = self.higher(attack, defense)
        if "attack" in attacker["bonus"] and self.rolls_one_of("attack_on", "attack", roll):
            attack *= max(roll("attack_bonus"), roll("attack_bonus"))
        if "defense" in defender["bonus"] and self.rolls_one_of("defense_on", "defense", roll):
            bonus = max(roll("defense_bonus"), roll("defense_bonus"))
            adds = self.settings["defense_bonus"] == "add"
            defense = defense + bonus if adds else defense * bonus
        self.upsets += self.higher(attack, defense) != without_dice
        return self.higher(attack, defense), attack, defense

    def turn(self, target, roll):
        own, theirs = self.stacks[self.seat], self.stacks[target]
        attacker, defender = own.pop(0), theirs.pop(0)
        result, attack, defense = self.fight(attacker, defender, roll)
        if result == "attacker":
            own += [attacker, defender]
        elif result == "defender":
            theirs += [defender, attacker]
        else:
            own.append(attacker)
            theirs.append(defender)
        self.turns += 1
        self.results.append(result)
        if self.first_knockout is None and not (own and theirs):
            self.first_knockout = self.turns
        to_the_left = [seat for seat in self.holders() if seat > self.seat]
        self.seat = (to_the_left or self.holders())[0]
        return result, attack, defense
