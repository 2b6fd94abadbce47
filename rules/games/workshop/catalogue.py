"""How the page New game presents the starters, from the simplest on."""

from rules.written_game import Starter

_BEAST = "Feed the Beast"
_STARTERS = {
    "tic-tac-toe": Starter("Tic-tac-toe", "Board game", "⭕", "Turns, a choice and a board."),
    "crazy-eights": Starter(
        "Crazy Eights", "Shedding game", "🃏", "Hands and piles, settings, and what may be played."
    ),
    "whist": Starter("Whist", "Trick-taking game", "♠️", "Teams, rounds and following suit."),
    "push-your-luck": Starter(
        "Pearl Divers", "Dice game", "🎲", "Dice, picking several things, and rolling again."
    ),
    "draft": Starter(
        "Wild Meadow", "Card draft", "🌼", "Sealed choices, passing hands, and points in cells."
    ),
    "deck-builder": Starter(
        "Caravan", "Deck-builder", "🐪", "A deck each, a market, menus, and effects in cells."
    ),
    "duel": Starter(
        "Hedge Wizards", "Card duel", "🧙", "Triggers, lasting effects, tokens and reactions."
    ),
    "co-op": Starter(
        "Wildfire", "Co-operative game", "🔥", "One team, solo play, hexes, pawns and a bag."
    ),
    "tile-laying": Starter(
        "Lakes and Woods", "Tile-laying game", "🗺️", "Tiles that turn, a growing board, and regions."
    ),
    "shape-duel": Starter(
        "Shape Duel", "Top-card battle", "🔷", "Formulas, dice, knock-outs and metrics."
    ),
    **{
        f"feed-the-beast-{number}": Starter(
            _BEAST, "Shedding game", "🐉", "How a few changed lines mend a game.", draft
        )
        for number, draft in enumerate(("First draft", "Second draft", "Final draft"), 1)
    },
}

_SHOWS = {
    "tic-tac-toe": ("marks/P1", "boards/board", "marks/P2"),
    "crazy-eights": ("cards/5 of spades", "cards/8 of hearts", "cards/8 of spades"),
    "whist": ("cards/Queen of hearts", "cards/Ace of spades", "cards/King of hearts"),
    "draft": ("cards/Sunflower", "cards/Butterfly", "cards/Owl"),
    "deck-builder": ("cards/Salt", "cards/Camel", "cards/Genie"),
    "duel": ("cards/Cauldron", "cards/Dragon", "cards/Fireball"),
    "co-op": ("cards/Fox", "cards/Fire", "cards/Deer"),
    "tile-laying": ("cards/Bay", "cards/Mill", "cards/River"),
    "feed-the-beast-3": ("foods/fish", "menus/Forager’s Lunch", "foods/pie"),
}


def starters_of(presets: list[str]) -> dict[str, Starter]:
    """Describes every preset. One that is not listed here comes last, under its own name."""
    plain = {name: Starter(name.replace("-", " ").capitalize()) for name in presets}
    every = plain | _STARTERS
    return {name: every[name]._replace(shows=_SHOWS.get(name, ())) for name in _STARTERS | plain}
