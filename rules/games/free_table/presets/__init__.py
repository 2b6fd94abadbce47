"""Small games to start a variant from. Their sheets lie beside this file."""

from pathlib import Path

from rules.game import Preset
from rules.texts import RULES

DUEL_RULES = """\
Tide and Ember is a duel for two. Bring your rival's Life down to 0.

# The cards
A card's cost is at the top left. A Fighter has its attack at the bottom left, and its health at \
the bottom right.

# Your turn
1. Turn your sideways cards upright, and set your Energy to 3.
2. Draw a card from your deck, unless this is the first turn of the game.
3. Play cards and attack, in any order. Pay for each card with Energy.

# Playing a card
- A Fighter goes into your Field, sideways: it cannot attack yet.
- Attach Gear to one of your Fighters. Its numbers add to the Fighter's.
- Do what a Spell says, and put it on your Discard.

# Attacking
Turn an upright Fighter of yours sideways, and choose your rival or one of their Fighters. While \
they have a Guard, you must choose a Guard.

Your rival loses Life equal to your attack. A Fighter gets that many Damage tokens instead, and \
strikes back with its own attack if it is upright.

A Shield token stops all the damage of one hit, and is then removed. A Fighter with as much Damage \
as health goes to its owner's Discard, with its Gear.

# The end
You lose when your Life is 0, or when you must draw from an empty deck."""

TILES_RULES = """\
In Lakeland you lay out one country together, of forest 🌲, water 🌊 and corn 🌾, and each try to \
profit most from it.

# Your turn
1. Draw a tile from the Land bag. Or, in its place, take an Estate from your hand: it covers two \
cells, and each half is the same on all its sides.
2. Lay it on the Country, turned as you like. It must touch a tile that is there, unless it is the \
first, and all sides that touch must match. If it fits nowhere, put it back and draw again.
3. Score 1 point for one side that touches, 3 for two, 6 for three, and 10 for four or more. If it \
touches at least two, also score the number in its corner.
4. You may put one of your Camps on the tile that you laid. It stays there.

# The end
The game ends when the bag is empty, or none of its tiles fits. Each Camp scores 1 point for each \
of the eight cells around it that holds a tile. The player with the most points wins."""

RACE_RULES = """\
Lantern Run is a race up the mountain, from space 1 to the lantern on space 36.

# Your turn
1. Roll both dice, choose one of them, and move your Runner forward by that many spaces. With a \
double, you may move by both.
2. If you stop on a marked space, do what it says. On 🍀, draw a Luck card.
3. If you end on the space of other Runners, each of them goes back 2 spaces.

A Runner that is moved by a space, a card or another Runner ignores the space where it arrives. \
Nobody goes back beyond space 1.

# Luck cards
You may play one Luck card in each of your turns, before or after you roll. Then put it on the \
Discard. When the deck is empty, shuffle the Discard into it.

# The end
The first Runner to reach or pass space 36 wins."""


def _preset(summary: str, rules: str, sheets: dict[str, str], **settings: object) -> Preset:
    unused = dict.fromkeys(("face_up_piles", "rows", "dice", "player_rows", "player_counters"), "")
    files = {sheet: Path(__file__).with_name(file) for sheet, file in sheets.items()}
    return Preset(summary, unused | settings, {RULES: rules}, files)


PRESETS = {
    "standard": Preset("A sample game, to be replaced with your own cards and rules."),
    "duel": _preset(
        "A card duel: a deck each, tokens, and cards that turn sideways or are attached.",
        DUEL_RULES,
        {"cards": "duel_cards.csv"},
        player_count="2",
        hand_size=4,
        seat_decks="Tide, Ember",
        tokens="Damage, Shield",
        player_rows="Field",
        player_face_up_piles="Discard",
        player_counters="Life 15, Energy 3",
        player_layout="Field\nTide, Discard, Life, Energy",
        top_left="cost",
        top_right="none",
        bottom_left="attack",
        bottom_right="health",
        subtitle="type",
    ),
    "tiles": _preset(
        "A tile-laying game: tiles from a bag, and dominoes, on a grid that grows.",
        TILES_RULES,
        {"cards": "tiles_cards.csv", "boards": "tiles_boards.csv"},
        player_count="2-4",
        hand_size=2,
        shapes="Estates: domino, Land: square",
        sides="sides",
        bags="Land",
        player_pawns="Camp x2",
        player_counters="Points",
        layout="Country\nLand, Estates",
    ),
    "race": _preset(
        "A race: pawns and dice on a board with a numbered track.",
        RACE_RULES,
        {"cards": "race_cards.csv", "boards": "race_boards.csv"},
        player_count="2-6",
        hand_size=1,
        player_pawns="Runner",
        face_up_piles="Discard",
        dice="2d6",
        layout="Mountain\nd6, Luck, Discard",
    ),
}
