"""Advice on each failed check, for authors of games that are written with `playbench.State`."""

_CHANCE = "Take all chance from shuffle(), a die or self.random(), and never loop over a set."
_SECRET = "hidden cards: another's hand, or a face-down pile"

AFTER_A_CRASH = "To get there yourself, give playbench.Match this game's seed, and play its moves."
ADVICE = {
    "places": (
        "cards() gives the same cards each time, and neither add() nor place() takes a piece from "
        "another part. For a deck each, use Game(own_decks=[SHEET]) and "
        "cards(owner=seat)."
    ),
    "yields": "Write `yield from self.helper(...)` wherever the helper has a `yield`.",
    "endings": "Whoever is to move needs a move, and each turn needs end_turn() or finish().",
    "json": "A counter or a cell holds a number, text, a card or None.",
    "pieces": "Each card that you take() must be added to a zone or a grid in the same move.",
    "legal-moves": "moves() must give each move once, and the same moves each time it is asked.",
    "read-only": "Only setup() and actions may change the game, or roll and shuffle.",
    "clones": "Keep all that changes on self, and nothing in the class or the module.",
    "views": f"A seat's moves(), prompt(), why_not() and score() must not depend on {_SECRET}.",
    "log": "Name a hidden card to one seat, with say(text, to=seat), or show() it to all.",
    "asking": "Ask the seat whatever it holds, with a way to pass. Or show() the card first.",
    "known": (
        "If the move is open, say() which it was. If it is secret, take() the same cards and add() "
        "them back whichever way it goes."
    ),
    "bots": f"estimate() and moves() must give the same answer each time. {_CHANCE}",
    "replay": _CHANCE,
    "processes": _CHANCE,
    "seeds": "Shuffle the deck in setup().",
    "settings": "Read it from self.settings, or remove it.",
    "print": "Write the rules in rulebook.md, and have face() return a list of shapes.",
}
