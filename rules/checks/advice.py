"""Advice on each failed check, for authors of games that are written with `playbench.State`."""

_CHANCE = "Take all chance from shuffle(), a die or self.random(), and never loop over a set."
_SECRET = "hidden cards: another's hand, or a face-down pile"

ADVICE = {
    "endings": "Whoever is to move needs a move, and each turn needs end_turn() or finish().",
    "json": "A counter or a cell holds a number, text, a card or None.",
    "pieces": "Each card that you take() must be added to a zone or a grid in the same move.",
    "legal-moves": "moves() must give each move once, and the same moves each time it is asked.",
    "read-only": "Only setup() and actions may change the game, or roll and shuffle.",
    "clones": "Keep all that changes on self, and nothing in the class or the module.",
    "views": f"A seat's moves(), prompt(), why_not() and score() must not depend on {_SECRET}.",
    "log": "Name a hidden card only to the seat that sees it: self.say(text, to=seat).",
    "bots": f"estimate() and moves() must give the same answer each time. {_CHANCE}",
    "replay": _CHANCE,
    "processes": _CHANCE,
    "seeds": "Shuffle the deck in setup().",
    "settings": "Read it from self.settings, or remove it.",
    "print": "Write the rules in rulebook.md, and have face() return a list of shapes.",
}
